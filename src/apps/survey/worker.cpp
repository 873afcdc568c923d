#include "apps/survey/worker.hpp"

#include <malloc.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "base/budget.hpp"
#include "os/spawn.hpp"

namespace whowins::apps::survey {
namespace {

constexpr const char* kWorkerVariable = "WHOWINS_SURVEY_WORKER";
// After this long, the rest of a task goes back, for workers that may be idle.
constexpr double kMaxTaskSeconds = 0.25;
// For a worker to end its provers and compilers.
constexpr double kSecondsToLeave = 2;

// A message is its length in 8 bytes, and then itself.
void send_message(int socket, std::string message) {
    const u64 size = message.size();
    message.insert(0, reinterpret_cast<const char*>(&size), sizeof size);
    for (std::string_view rest = message; !rest.empty();) {
        const ssize_t sent = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return;
        rest.remove_prefix(std::max<ssize_t>(sent, 0));
    }
}

bool receive_bytes(int socket, char* bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t got = recv(socket, bytes + done, size - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR)) return false;
        done += std::max<ssize_t>(got, 0);
    }
    return true;
}

// Nothing once the other end is gone.
std::optional<std::string> receive_message(int socket) {
    u64 size = 0;
    if (!receive_bytes(socket, reinterpret_cast<char*>(&size), sizeof size)) return {};
    std::string message(size, '\0');
    if (!receive_bytes(socket, message.data(), size)) return {};
    return message;
}

// Returns errno, or 0.
int spawn_worker(const File& socket, int& id) {
    Launch launch{"/proc/self/exe",
                  {"whowins", "survey"},
                  our_environment(),
                  {socket.descriptor(), kOurs, kOurs}};
    launch.environment.push_back(kWorkerVariable + std::string("=1"));
    launch.is_ours = true;
    id = spawn(std::move(launch));
    return id > 0 ? 0 : errno;
}

Reply answer_task(const Examiner& examiner, const Task& task) {
    Reply reply;
    const Clock::time_point end = deadline_in(kMaxTaskSeconds);
    for (const std::string& game : task.games) {
        const Clock::time_point began = Clock::now();
        std::optional<Row> row = examiner.examine(game, task.look, task.sharers);
        reply.games.push_back({std::move(row), Seconds(Clock::now() - began).count()});
        if (Clock::now() > end) break;
    }
    return reply;
}

}  // namespace

Worker::Worker(const std::string& packed_plan) {
    std::array<int, 2> ends = {-1, -1};
    const bool has_ends = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
    socket_ = File(ends[0]);
    errno = has_ends ? spawn_worker(File(ends[1]), id_) : errno;
    if (errno != 0)
        throw LimitError("cannot start a worker: " + system_reason(), "try fewer --threads");
    send_message(socket_.descriptor(), packed_plan);
}

Worker::~Worker() {
    if (id_ == 0) return;
    dismiss();
    for (const Clock::time_point end = deadline_in(kSecondsToLeave);
         waitpid(id_, nullptr, WNOHANG) == 0; poll(nullptr, 0, 1)) {
        if (Clock::now() > end) kill(id_, SIGKILL);
    }
}

void Worker::dismiss() {
    if (id_ != 0 && socket_) kill(id_, SIGTERM);
    socket_ = File();
}

void Worker::give(const Task& task) { send_message(socket_.descriptor(), pack(task)); }

Reply Worker::reply() {
    if (const std::optional<std::string> message = receive_message(socket_.descriptor()))
        return unpack<Reply>(*message);
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return {.death = status};
}

bool is_worker() { return std::getenv(kWorkerVariable) != nullptr; }

void work(const std::atomic<bool>& cancel) {
    prctl(PR_SET_NAME, "whowins");
    // So that none works on after the survey was killed.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const std::optional<std::string> plan = receive_message(STDIN_FILENO);
    if (!plan) return;
    const Examiner examiner(unpack<Plan>(*plan), cancel);
    try {
        while (const std::optional<std::string> message = receive_message(STDIN_FILENO)) {
            const Task task = unpack<Task>(*message);
            Reply reply = answer_task(examiner, task);
            // The same signal may have ended a prover, and so changed a row.
            if (cancel) return;
            // The next game may be another worker's, with all the memory of the machine.
            if (task.look != Look::Glance) malloc_trim(0);
            send_message(STDIN_FILENO, pack(std::move(reply)));
        }
    } catch (const Cancelled&) {
        return;
    }
}

}  // namespace whowins::apps::survey

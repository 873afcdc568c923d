#include "apps/survey/cluster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "apps/survey/module.hpp"
#include "base/text.hpp"

namespace whowins::apps::survey {
namespace {

using std::chrono::microseconds;

// MPI has no way to sleep until a letter comes, so ranks look this often while they expect one.
constexpr microseconds kNap{1000};
constexpr microseconds kShortNap{100};
constexpr microseconds kLongNap{50'000};
// A rank that has had no task for this long is at the end of the survey, and takes long naps.
constexpr double kSecondsOfHope = 1;
constexpr double kSecondsForFarewells = 20;
constexpr std::chrono::seconds kTimeForRankZero{2};

// The variables for the rank and the count of ranks: of Open MPI's mpirun; of srun, and not of a
// batch script; and of other launchers, whose MPI is then found not to be ours.
constexpr std::array<std::array<const char*, 2>, 3> kLaunchers = {
    {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
     {"PMI_RANK", "PMI_SIZE"},
     {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}}};

// Rank 0 keeps receiving until all have said farewell, so this ends.
void say_farewell(Post& post) {
    post.send(0, {});
    for (; post.is_under_way(); std::this_thread::sleep_for(kNap)) post.receive();
    post.close();
}

}  // namespace

ClusterPlace ClusterPlace::from_environment() {
    for (const auto& [rank_name, ranks_name] : kLaunchers) {
        const char* const rank = std::getenv(rank_name);
        const char* const ranks = std::getenv(ranks_name);
        if (rank != nullptr && ranks != nullptr) return {std::atoi(rank), std::atoi(ranks)};
    }
    return {};
}

std::unique_ptr<Post> join_cluster(const ClusterPlace& launch) {
    try {
        std::unique_ptr<Post> post(static_cast<Post*>(make_from_module(
            "whowins-mpi.so",
            fmt::format("whowins was started as {} ranks, but has no MPI support", launch.ranks),
            "install Open MPI and build with -DWHOWINS_MPI=ON; or start it once, and it uses all "
            "the cores of this machine")));
        if (post->ranks() == launch.ranks) return post;
        post->close();
        throw InputError(fmt::format("whowins was started as {} ranks, but its MPI sees {}",
                                     launch.ranks, post->ranks()),
                         "use the mpirun of the Open MPI that it was built with, or srun "
                         "--mpi=pmix; for separate surveys, start each as a job step of one task");
    } catch (const InputError&) {
        // The launcher may end all ranks once one has failed, so rank 0 gets time to say why first.
        if (launch.rank != 0) std::this_thread::sleep_for(kTimeForRankZero);
        throw;
    }
}

void relay(Post& post, size_t workers, const std::string& arguments,
           const std::atomic<bool>& cancel) {
    LocalCrew crew(workers);
    post.send(0, pack(Greeting{machine_name(), workers, arguments}));
    Clock::time_point hope_ends = deadline_in(kSecondsOfHope);
    for (bool has_plan = false;;) {
        if (cancel) return;
        if (const std::optional<Post::Letter> letter = post.receive()) {
            if (letter->bytes.empty()) break;
            if (std::exchange(has_plan, true)) {
                crew.give(unpack<Task>(letter->bytes));
            } else {
                crew.begin(unpack<Plan>(letter->bytes));
            }
            continue;
        }
        const bool expects_letter = !crew.is_all_busy() && Clock::now() < hope_ends;
        for (Reply& reply : crew.wait(post.is_under_way() ? kShortNap
                                      : expects_letter    ? kNap
                                                          : kLongNap)) {
            post.send(0, pack(std::move(reply)));
            hope_ends = deadline_in(kSecondsOfHope);
        }
    }
    crew.dismiss();
    say_farewell(post);
}

// After Ctrl-C the launcher ends the others, and they may never answer.
ClusterCrew::~ClusterCrew() {
    for (int rank = 1; rank < post_.ranks(); ++rank) post_.send(rank, {});
    local_.dismiss();
    const Clock::time_point end = deadline_in(kSecondsForFarewells);
    for (int others = post_.ranks() - 1; others > 0 || post_.is_under_way();) {
        if (*budget_.limits().cancel || Clock::now() > end) return;
        const std::optional<Post::Letter> letter = post_.receive();
        if (!letter) std::this_thread::sleep_for(kNap);
        if (letter && letter->bytes.empty()) --others;
    }
    post_.close();
}

void ClusterCrew::meet(const std::string& arguments) {
    greetings_.resize(post_.ranks());
    for (int others = post_.ranks() - 1; others > 0; budget_.check()) {
        if (const std::optional<Post::Letter> letter = post_.receive()) {
            greetings_.at(letter->from) = unpack<Greeting>(letter->bytes);
            --others;
        } else {
            std::this_thread::sleep_for(kNap);
        }
    }
    for (int rank = 1; rank < post_.ranks(); ++rank) {
        if (greetings_[rank].arguments == arguments) continue;
        throw InputError(fmt::format("rank {} was given {}, but rank 0 {}", rank,
                                     quote(greetings_[rank].arguments), quote(arguments)),
                         "the ranks of one launch share one survey, so give all the same "
                         "arguments; start separate surveys one by one");
    }
}

std::vector<std::string> ClusterCrew::begin(const Plan& plan) {
    std::vector<std::string> machines = local_.begin(plan);
    first_worker_ = {0};
    for (int rank = 1; rank < post_.ranks(); ++rank) {
        post_.send(rank, pack(plan));
        first_worker_.push_back(machines.size());
        machines.insert(machines.end(), greetings_[rank].workers, greetings_[rank].machine);
    }
    return machines;
}

void ClusterCrew::give(const Task& task) {
    const auto first = std::ranges::upper_bound(first_worker_, task.worker) - 1;
    if (first == first_worker_.begin()) return local_.give(task);
    Task sent = task;
    sent.worker -= *first;
    post_.send(static_cast<int>(first - first_worker_.begin()), pack(std::move(sent)));
}

std::vector<Reply> ClusterCrew::wait(microseconds longest) {
    for (const Clock::time_point end = Clock::now() + longest;;) {
        std::vector<Reply> replies;
        while (const std::optional<Post::Letter> letter = post_.receive()) {
            replies.push_back(unpack<Reply>(letter->bytes));
            replies.back().worker += first_worker_.at(letter->from);
        }
        const microseconds nap = !replies.empty()       ? microseconds(0)
                                 : post_.is_under_way() ? kShortNap
                                                        : kNap;
        std::ranges::move(local_.wait(nap), std::back_inserter(replies));
        if (!replies.empty() || Clock::now() > end) return replies;
    }
}

}  // namespace whowins::apps::survey

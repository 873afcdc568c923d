#include "apps/survey/database.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include "apps/survey/module.hpp"
#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins::apps::survey {
namespace {

// The ranks of an mpirun that was killed take a moment to notice.
constexpr double kSecondsForOtherSurvey = 3;
constexpr int kLockMilliseconds = 50;
// So that the last rows can be saved after Ctrl-C, with a reader at work.
constexpr double kSecondsOfGrace = 2;

}  // namespace

Database::Database(std::string path, Access access, Budget& budget, Notify notify)
    : path_(std::move(path)),
      budget_(budget),
      notify_(std::move(notify)),
      connection_(static_cast<SqlConnection*>(make_from_module(
          "whowins-sqlite.so", "a survey needs SQLite", "install whowins and libsqlite3 again"))) {
    const int mode = access == Access::Write ? O_RDWR | O_CREAT : O_RDONLY;
    file_ = File(open(path_.c_str(), mode | O_CLOEXEC | O_NONBLOCK, 0666));
    if (!file_) {
        throw InputError(
            fmt::format("cannot open {}: {}", quote(path_), system_reason()),
            access == Access::Write
                ? "give --db a file that you can write"
                : "to begin a survey, name a family, as in 'whowins survey octal:3 --db FILE'");
    }
    struct stat facts{};
    if (fstat(file_.descriptor(), &facts) != 0 || !S_ISREG(facts.st_mode)) refuse_as_foreign();
    if (access == Access::Write) lock();
    need_done(connection_->open(path_, access == Access::Read ? budget.limits().cancel : nullptr));
    // SQLite takes a file of one byte for an empty database.
    if (facts.st_size == 1) refuse_as_foreign();
}

// The first byte, which SQLite never locks. This kind of lock belongs to the descriptor, so
// SQLite's unlocking leaves it alone, and it ends with the process.
void Database::lock() {
    const Clock::time_point end = deadline_in(kSecondsForOtherSurvey);
    const struct flock first_byte{F_WRLCK, SEEK_SET, 0, 1, 0};
    while (fcntl(file_.descriptor(), F_OFD_SETLK, &first_byte) != 0) {
        if (errno != EAGAIN && errno != EACCES) {
            throw InputError(fmt::format("cannot lock {}: {}", quote(path_), system_reason()),
                             "put the file on a file system that has locks");
        }
        if (Clock::now() > end) {
            throw InputError(fmt::format("another survey is writing to {}", quote(path_)),
                             "wait for it, or give --db another file; without FAMILY, the file "
                             "can be read meanwhile");
        }
        budget_.check();
        poll(nullptr, 0, kLockMilliseconds);
    }
}

void Database::refuse_as_foreign() const {
    throw InputError(fmt::format("{} is not a survey, and is left as it is", quote(path_)),
                     "give --db a new file, or one that a survey made");
}

void Database::need_done(const SqlOutcome& outcome) const {
    using Kind = SqlOutcome::Kind;
    if (outcome.kind == Kind::Done) return;
    if (outcome.kind == Kind::Stopped) throw Cancelled();
    if (outcome.kind == Kind::Foreign) refuse_as_foreign();
    throw InputError(
        fmt::format("cannot use {}: {}", quote(path_), outcome.message),
        outcome.kind == Kind::Full
            ? "the rows saved so far are kept; make room, and run the same command again"
        : outcome.kind == Kind::Damaged
            ? "the command .recover of sqlite3 may save its rows; or give --db a new file"
            : "check that you can write to its folder, and that its tables are as a survey made "
              "them");
}

void Database::run(const std::string& sql, const std::vector<Cell>& values,
                   SqlConnection::Hear hear) {
    const Clock::time_point end_of_grace = deadline_in(kSecondsOfGrace);
    for (bool is_told = false;;) {
        const SqlOutcome outcome = connection_->run(sql, values, hear);
        if (outcome.kind != SqlOutcome::Kind::Busy) return need_done(outcome);
        if (Clock::now() < end_of_grace) continue;
        budget_.check();
        if (!std::exchange(is_told, true) && notify_)
            notify_(fmt::format("waiting for another program to let go of {}", quote(path_)));
    }
}

void Database::run(const std::string& sql, const std::vector<Cell>& values) {
    run(sql, values, [](std::vector<Cell>&) {});
}

std::vector<Cell> Database::first(const std::string& sql, const std::vector<Cell>& values) {
    std::vector<Cell> found;
    run(sql, values, [&](std::vector<Cell>& row) {
        if (found.empty()) found = std::move(row);
    });
    return found;
}

// With the file to itself from the start, only BEGIN can be busy, and that may be run again.
void Database::transaction(FunctionRef<void()> work) {
    run("BEGIN EXCLUSIVE");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        // It fails, harmlessly, if SQLite has rolled back already.
        connection_->run("ROLLBACK", {}, [](std::vector<Cell>&) {});
        throw;
    }
}

}  // namespace whowins::apps::survey

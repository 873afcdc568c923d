// The work of one request, in the process that does nothing else.
#pragma once

#include <atomic>
#include <mutex>

#include "apps/web/protocol.hpp"
#include "os/file.hpp"
#include "whowins/question.hpp"

namespace whowins::web {

// The lines of a reply that come before its last. Threads share it.
class Reply {
public:
    explicit Reply(const File& socket) : socket_(socket) {}

    void say(const Json& message);
    // Of a table. Cells are held back until the next line is said.
    void add_cell(const std::optional<Verdict>& verdict, bool with_grundy);
    void say_line(const std::string& line);

private:
    const File& socket_;
    std::mutex saying_;
    std::string cells_;
};

// Says the whole reply, which ends in a result or an error. Throws Cancelled once `cancel` is set.
void work(Task task, std::string_view body, const JobLimits& limits,
          const std::atomic<bool>& cancel, Reply& reply);

// These give a task's result.
Json describe(const Rules& rules);
Json fill_table(const JobRequest& request, Question& question, Reply& reply);
Json play_moves(const JobRequest& request, Question& question);

}  // namespace whowins::web

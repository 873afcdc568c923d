// The work of one request.
#pragma once

#include <atomic>
#include <mutex>

#include "api/requests/protocol.hpp"
#include "api/workings.hpp"

namespace whowins {

// The lines of a reply that come before its last. Threads share it.
class Reply {
public:
    explicit Reply(const Print& print) : print_(print) {}

    void say(const Json& message);
    // Of a table. Cells are held back until the next line is said.
    void add_cell(const std::optional<Verdict>& verdict, bool with_grundy);
    void say_line(const std::string& line);

private:
    const Print& print_;
    std::mutex saying_;
    std::string cells_;
};

// These give a task's result.
Json describe(const Rules& rules);
Json test_expectations(const Rules& rules, const Limits& limits);
Json write_program(const JobRequest& request, Question& question);
Json answer_sample(const JobRequest& request, Question& question);
Json fill_table(const JobRequest& request, Question& question, Reply& reply);
Json play_moves(const JobRequest& request, Question& question);

}  // namespace whowins

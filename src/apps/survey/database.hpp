// An SQLite file, whose faults are errors for people.
#pragma once

#include <functional>
#include <memory>

#include "apps/survey/modules/sqlite.hpp"
#include "base/budget.hpp"
#include "os/file.hpp"

namespace whowins::apps::survey {

using Notify = std::function<void(const std::string&)>;

enum class Access : u8 { Read, Write };

// Each call may throw InputError, or what the Budget throws while another program holds the file.
class Database {
public:
    // With Write, it makes the file if there is none, and keeps other surveys out of it.
    Database(std::string path, Access access, Budget& budget, Notify notify);

    const std::string& path() const { return path_; }
    // One statement, with a value for each '?'.
    void run(const std::string& sql, const std::vector<Cell>& values = {});
    void run(const std::string& sql, const std::vector<Cell>& values, SqlConnection::Hear hear);
    // The first row; empty if there is none.
    std::vector<Cell> first(const std::string& sql, const std::vector<Cell>& values = {});
    // All of `work` is kept, or none of it, whatever happens to the process.
    void transaction(FunctionRef<void()> work);

    [[noreturn]] void refuse_as_foreign() const;

private:
    void lock();
    void need_done(const SqlOutcome& outcome) const;

    std::string path_;
    Budget& budget_;
    Notify notify_;
    // Closing any descriptor of the file would drop SQLite's locks, so this outlives the
    // connection.
    File file_;
    std::unique_ptr<SqlConnection> connection_;
};

}  // namespace whowins::apps::survey

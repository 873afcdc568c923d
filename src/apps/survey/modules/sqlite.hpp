// What the module whowins-sqlite.so offers. It is loaded only by a survey, so that no other command
// waits for SQLite's library.
#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "apps/survey/cell.hpp"
#include "base/function_ref.hpp"

namespace whowins::apps::survey {

struct SqlOutcome {
    enum class Kind : std::uint8_t { Done, Busy, Stopped, Full, Foreign, Damaged, Failed };

    Kind kind = Kind::Done;
    std::string message = {};
};

// It knows the collation `by_numbers`, in which "m=9" comes before "m=10".
class SqlConnection {
public:
    using Hear = FunctionRef<void(std::vector<Cell>&)>;

    virtual ~SqlConnection() = default;

    // The file has to exist. It is opened for reading alone if it cannot be written. Once `stop` is
    // set, a long statement is Stopped; it may be null.
    virtual SqlOutcome open(const std::string& path, const std::atomic<bool>* stop) = 0;
    // One statement. It waits a moment for a lock, and if it is then Busy, can be run again.
    virtual SqlOutcome run(const std::string& sql, std::span<const Cell> values, Hear hear) = 0;
};

}  // namespace whowins::apps::survey

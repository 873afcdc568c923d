#pragma once

#include <optional>
#include <span>
#include <string>

#include "apps/cli/console.hpp"
#include "base/buffer.hpp"
#include "base/result.hpp"
#include "whowins/answers.hpp"

namespace whowins::apps::cli {

// A table for people: a strip for one range, folded so that a period lines up, and a map for two.
class TablePicture {
public:
    // `shown` says which value goes in the cells.
    TablePicture(const std::vector<TableAxis>& axes, Goal shown) : axes_(axes), shown_(shown) {}

    // The next row; it has no verdict if it was refused.
    void add(const std::optional<Verdict>& verdict);
    // The rows so far.
    void print(Console& console) const;

private:
    std::string cell(i64 value) const;
    std::string legend() const;
    void print_strip(Console& console) const;
    void print_losses(Console& console) const;
    void print_map(size_t first, Console& console) const;

    const std::vector<TableAxis>& axes_;
    Goal shown_;
    Buffer<i64> cells_;
    size_t width_ = 1;
    bool has_draw_ = false;
    bool has_refusal_ = false;
};

struct SeenPeriod {
    size_t length = 0;  // 0 if there is none.
    size_t from = 0;
};

// The period that explains the end of the sequence with the fewest values, if it is seen at least
// three times over and covers half of the sequence. O(n).
SeenPeriod seen_period(std::span<const i64> values);

}  // namespace whowins::apps::cli

// The name=value words of a command line or of an `expect` line.
#pragma once

#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "rules/eval/collections.hpp"
#include "rules/lang/program.hpp"

namespace whowins::rules {

// Here and below, `input` is a Setting of the program, or null for `turn`.
struct FixedInput {
    const Setting* input;
    Value value;
};

// The values that an int or a bool takes in a table. Never empty.
struct InputRange {
    const Setting* input = nullptr;
    std::string name;
    Type type;
    Progression steps;
    Value listed;  // Takes the place of `steps` unless it is empty.

    u64 size() const {
        return listed.size() > 0 ? listed.size()
                                 : static_cast<u64>(std::min<i128>(steps.count, kMaxInt));
    }
    i64 at(u64 index) const {
        return listed.size() > 0 ? listed.numbers()[index] : steps.at(index);
    }
};

struct Inputs {
    std::vector<FixedInput> fixed;
    std::vector<InputRange> ranges;

    bool gives(const Setting* input) const;
    // The same inputs, as those of another copy of the rules.
    Inputs moved_to(const Program& rules) const;
    // The index of each range and its value in a row of the table, from the last range, which
    // runs fastest, to the first.
    template <class Visit>
    void each_value(u64 row, const Visit& visit) const {
        for (size_t range = ranges.size(); range-- > 0;) {
            const u64 size = ranges[range].size();
            visit(range, ranges[range].at(range == 0 ? row : row % size));
            if (range > 0) row /= size;
        }
    }
    // Such as "a=1 b=2".
    std::string show_row(u64 row) const;
};

// Throws InputError or LimitError. The result points into the program.
Inputs read_inputs(const Program& program, const std::vector<std::string>& words, bool allow_ranges,
                   Budget& budget);

}  // namespace whowins::rules

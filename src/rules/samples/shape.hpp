// The inputs that a test may try, and which of two is the smaller.
//
// A number's rank is its place in 0, 1, -1, 2, -2, ..., counting only those that it may be. An
// input's weight is the sum of its ranks, plus the elements that its collections have beyond their
// least lengths. The lighter input is the smaller.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/input/inputs.hpp"

namespace whowins::rules::samples {

// The numbers that one place may hold, by rank. Never empty.
class Ladder {
public:
    Ladder() = default;
    Ladder(i64 least, i64 greatest) : Ladder(Progression{least, 1, i128{greatest} - least + 1}) {}
    explicit Ladder(Progression steps);
    explicit Ladder(std::vector<i64> listed);

    u64 size() const { return static_cast<u64>(std::min<i128>(steps_.count, kMaxInt)); }
    i64 at(u64 rank) const;
    std::optional<u64> rank_of(i64 number) const;
    // Such as "-5..5".
    std::string show(Type type) const;

private:
    Progression steps_{0, 1, 1};  // Ascending.
    i128 origin_ = 0;             // The index of the step nearest to 0.
    std::vector<i64> listed_;     // By rank. Takes the place of the steps unless it is empty.
};

// One value of a Shape.
struct Pick {
    u64 rank = 0;
    std::vector<Pick> items;
};

struct Shape {
    enum class Kind : u8 {
        Number,      // An int, a bool, or a character of a str.
        Collection,  // `inner` is the shape of each element.
        Record,      // A tuple, or all the inputs; `inner` has the shape of each field.
    };

    Kind kind = Kind::Record;
    Type type;
    Ladder numbers;
    u64 least_length = 0;
    u64 most_length = 0;
    bool is_given = false;  // Its numbers, or its lengths, were chosen by the user.
    std::vector<Shape> inner;

    const Shape& of_item(size_t index) const { return inner[kind == Kind::Record ? index : 0]; }
    bool is_unordered() const { return kind == Kind::Collection && (type == kSet || type == kBag); }
    bool is_all_given() const;

    // Upper bounds: on the weight, on the count of values, and on the numbers in one value.
    double most_weight() const;
    double most_values() const;
    double most_cells() const;

    u128 weight_of(const Pick& pick) const;
    // Sorts the members of sets and bags by rank, and drops a set's repeats. False if a length is
    // then out of bounds.
    bool tidy(Pick& pick) const;
    Value value_of(const Pick& pick) const;
};

}  // namespace whowins::rules::samples

// Functions of the cells of a position, as reduced, ordered decision diagrams (Bryant, 1986). A
// node asks for the value of one cell and has a child for each; a leaf is any Value.
//
// Equal functions are the same node, however the rules word them. That is what lets symmetries be
// proved by comparing numbers.
#pragma once

#include <bitset>
#include <cassert>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "rules/lang/value.hpp"

namespace whowins::solve::board {

// The most values that a cell may have.
inline constexpr int kMaxValues = 256;
// Some of a cell's values, by their codes.
using Codes = std::bitset<kMaxValues>;

// Thrown when the allowance of work is used up. A larger one may do.
struct TooMuchWork {};

// Counts work in units of about 10 ns. Unlike a clock, it runs out at the same point in every run.
class WorkLimit {
public:
    WorkLimit(i64 units, Meter& meter) : units_(units), meter_(meter) {}

    void spend(i64 units = 1) {
        meter_.spend(units);
        units_ -= units;
        if (units_ < 0) throw TooMuchWork();
    }
    void renew(i64 units) { units_ = units; }
    Meter& meter() const { return meter_; }

private:
    i64 units_;
    Meter& meter_;
};

using Ref = u32;
inline constexpr Ref kFalse = 0;  // The leaf of 0, and of an empty collection.
inline constexpr Ref kTrue = 1;
inline constexpr Ref kNone = 2;  // A leaf that is no value.

class Diagrams {
public:
    static constexpr int kNoCell = 1 << 30;

    // `arities` says how many values each cell has. It keeps the reference.
    Diagrams(std::vector<int> arities, WorkLimit& allowance);

    WorkLimit& allowance() const { return allowance_; }
    int arity(int cell) const { return arities_[cell]; }

    Ref leaf(const Value& value);
    Ref leaf(i64 number) { return leaf(Value(number)); }
    Ref node(int cell, std::span<const Ref> children);
    // Whether the cell has one of these values.
    Ref literal(int cell, const Codes& codes);

    bool is_leaf(Ref f) const { return nodes_[f].cell == kNoCell; }
    const Value& value(Ref leaf) const { return values_[nodes_[leaf].first]; }
    // The first cell that it reads.
    int cell(Ref f) const { return nodes_[f].cell; }
    // What is left of it where `cell` has this code.
    Ref child(Ref f, int cell, int code) const {
        assert(nodes_[f].cell >= cell);
        return nodes_[f].cell == cell ? children_[nodes_[f].first + code] : f;
    }

    // It assumes that the leaves of a condition are kFalse and kTrue.
    Ref choose(Ref condition, Ref then, Ref otherwise);
    Ref both(Ref a, Ref b) { return choose(a, b, kFalse); }
    Ref either(Ref a, Ref b) { return choose(a, kTrue, b); }
    Ref negated(Ref a) { return choose(a, kFalse, kTrue); }
    Ref without(Ref a, Ref b) { return choose(b, kFalse, a); }

    // These work leaf by leaf.
    Ref map(Ref f, FunctionRef<Ref(Ref)> change);
    Ref combine(Ref f, Ref g, FunctionRef<Ref(Ref, Ref)> change);
    Ref is(Ref f, Ref leaf);

    // A function that agrees with `f` wherever `care` holds, and is usually smaller (Coudert and
    // Madre's "restrict").
    Ref simplified(Ref f, Ref care);
    // With each cell c read in the place of the cell to[c]. It assumes that their arities agree.
    Ref renamed(Ref f, const std::vector<int>& to, std::unordered_map<Ref, Ref>& memo);

    // Each node after all its children.
    std::vector<Ref> nodes_of(Ref f);
    // Not kNone.
    std::vector<Ref> leaves_of(Ref f);
    // In ascending order.
    std::vector<int> cells_of(Ref f);

private:
    struct Node {
        int cell;
        u32 first;  // In children_, or for a leaf in values_.
    };
    struct Choice {
        Ref condition = kFalse;
        Ref then = 0;
        Ref otherwise = 0;
        Ref result = 0;
    };

    // An order on values of any types.
    struct Before {
        bool operator()(const Value& a, const Value& b) const;
    };

    Ref new_leaf(const Value& value);
    size_t slot_for(int cell, std::span<const Ref> children) const;
    // The node whose child for each code is make(code).
    template <class Make>
    Ref build(int cell, const Make& make);
    Ref combine(Ref f, Ref g, FunctionRef<Ref(Ref, Ref)> change,
                std::unordered_map<u64, Ref>& memo);
    Ref simplified(Ref f, Ref care, std::unordered_map<u64, Ref>& memo);
    void collect(Ref f, std::vector<Ref>& found);

    std::vector<int> arities_;
    WorkLimit& allowance_;
    std::vector<Node> nodes_;
    std::vector<Ref> children_;
    std::vector<Value> values_;
    std::unordered_map<i64, Ref> numbers_;
    std::map<Value, Ref, Before> collections_;
    std::vector<Ref> unique_;  // By hash; 0 is an empty slot.
    std::vector<Choice> choices_;
    std::vector<Ref> unfinished_;
    std::vector<u32> marks_;
    u32 mark_ = 0;
};

}  // namespace whowins::solve::board

// Values of the rules language that depend on the position, and the operations on them.
//
// A number is one diagram. So is a collection that takes few values. A board would take too many,
// so it is a row of items, each with a diagram for whether it is there.
#pragma once

#include <memory>
#include <vector>

#include "solve/board/diagrams.hpp"

namespace whowins::solve::board {

struct Item;
using Items = std::vector<Item>;

// One of: a plain `value`; a diagram `whole`, if that is not kNone; `items`, if that is not null.
struct Symbolic {
    Value value;
    Ref whole = kNone;
    std::shared_ptr<const Items> items;

    bool is_plain() const { return whole == kNone && !items; }
};

// The items of a set are plain, in ascending order. Those of a str are strs of one character.
struct Item {
    Ref present = kTrue;
    Symbolic value;
};

inline Symbolic plain(Value value) { return {std::move(value), kNone, nullptr}; }
inline Symbolic plain(i64 number) { return plain(Value(number)); }

Value appended(Value collection, const Value& element, const Type& type);

// Where an operation raises an error, that is noted, and its result is 0 or empty there.
class Symbolics {
public:
    explicit Symbolics(Diagrams& diagrams) : d_(diagrams) {}

    Diagrams& diagrams() const { return d_; }

    // While it lives, errors count only where the condition holds.
    class Assuming {
    public:
        Assuming(Symbolics& symbolics, Ref condition) : assumed_(symbolics.assumed_) {
            assumed_.push_back(condition);
        }
        Assuming(const Assuming&) = delete;
        Assuming& operator=(const Assuming&) = delete;
        ~Assuming() { assumed_.pop_back(); }

    private:
        std::vector<Ref>& assumed_;
    };
    void fail_where(Ref condition);
    // Where errors were raised since the last call.
    Ref take_failures() { return std::exchange(failures_, kFalse); }

    Symbolic of(Ref whole) const;
    static Symbolic of(Items items);
    Ref whole(const Symbolic& value, const Type& type);
    Ref number(const Symbolic& value) { return whole(value, kInt); }
    // Whether a number is not 0.
    Ref truth(const Symbolic& value, const Type& type);
    std::shared_ptr<const Items> items(const Symbolic& collection, const Type& type);

    static bool are_all_present(const Items& items);

    Symbolic choose(Ref condition, const Symbolic& then, const Symbolic& otherwise,
                    const Type& type);
    // The value of `work` for each number that the diagram may give.
    Symbolic by_cases(Ref number, const Type& type, FunctionRef<Symbolic(i64)> work);
    Symbolic simplified(const Symbolic& value, Ref care);

    // Value by value. `work` throws PlayError, or returns nothing, where it fails.
    using Work = FunctionRef<std::optional<Value>(const Value&, const Value&)>;
    Ref apply(Ref a, Ref b, Work work);
    // Of counts and positions, which cannot overflow.
    Ref add(Ref a, Ref b);

    Ref equal(const Symbolic& a, const Symbolic& b, const Type& type);
    Ref length(const Symbolic& collection, const Type& type);
    struct Index {
        Ref number;
        bool counts_from_end = false;
    };
    // For each item, where it is the one at `index`. Fails where there is none.
    std::vector<Ref> locate(const Items& list, Index index);
    Symbolic element(const Symbolic& list, const Type& type, Index index);
    // The list with the element at these indices replaced, where the condition holds.
    Symbolic stored(const Symbolic& list, const Type& type, std::span<const Index> indices,
                    const Symbolic& element, Ref condition);

    // A set from where each number is a member.
    static Symbolic set_of(const std::map<i64, Ref>& members);
    std::map<i64, Ref> members(const Symbolic& collection, const Type& type);
    // Member by member.
    Symbolic combine_sets(const Symbolic& a, const Symbolic& b, FunctionRef<Ref(Ref, Ref)> keeps);

private:
    Diagrams& d_;
    std::vector<Ref> assumed_;
    Ref failures_ = kFalse;
};

}  // namespace whowins::solve::board

#pragma once

#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "rules/lang/expr.hpp"

namespace whowins::rules {

// `count` numbers from `first` on, `step` apart.
struct Progression {
    i64 first = 0;
    i64 step = 1;
    i128 count = 0;

    i64 at(i128 index) const { return static_cast<i64>(first + index * step); }
    bool contains(i64 number) const;
    // From `first` up to but not including `stop`.
    static Progression until(i64 first, i128 stop, i64 step);
};

// Operations on lists, sets and strs, as the language defines them. `at` is the expression that
// is being worked out. They throw PlayError, and LimitError for a result that is too large.
class Collections {
public:
    Collections(const Source& source, Meter& meter) : source_(source), meter_(meter) {}

    // Gathers the elements of a list or a str.
    class Builder {
    public:
        Builder(Collections& collections, const Expr& at) : collections_(collections), at_(at) {}
        void add(const Value& element);
        void add_all(const Value& elements);
        Value finish();

    private:
        Collections& collections_;
        const Expr& at_;
        Buffer<i64> numbers_;
        std::vector<Value> items_;
    };

    // Refuses a collection of this many elements if it is past a limit.
    void need_room(const Expr& at, i128 length) const;
    // The index from the front. Throws PlayError if there is no such element.
    i64 locate(Span at, const Value& collection, i64 index, bool counts_from_end) const;
    void store(Span at, Value& collection, Type type, i64 index, Value element) const;
    // Concat, in place.
    void append(const Expr& at, Value& list, const Value& more) const;
    Value slice(const Expr& at, const Value& collection, std::optional<i64> begin,
                std::optional<i64> end, i64 step);
    Value list_of(const Expr& at, const Progression& numbers);
    // Sorted, Reversed, ToList, ToSet, Divisors, Primes, Digits and the conversions.
    Value unary(const Expr& at, const Value& value);
    // Concat, Repeat and the operations on sets.
    Value binary(const Expr& at, const Value& a, const Value& b);
    // Contains, Substring and Count.
    i64 search(const Expr& at, const Value& collection, const Value& wanted);

private:
    Value combine_sets(Op op, const Value& a, const Value& b);
    Value sorted(const Value& list);
    Value converted(const Expr& at, const Value& value);
    Value of_number(const Expr& at, i64 n);

    const Source& source_;
    Meter& meter_;
};

}  // namespace whowins::rules

#include "analysis/shapes/row_terms.hpp"

#include <algorithm>
#include <cassert>

#include "analysis/algebra/bounds.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr int kMaxTerms = 100'000;
constexpr size_t kMaxLists = 256;
constexpr i64 kLargestPart = i64{1} << 60;

[[noreturn]] void may_fail() { throw Unproved{"a calculation may overflow or fail"}; }

Axis joint(Axis a, Axis b) {
    if (a == Axis::None || a == b) return b;
    return b == Axis::None ? a : Axis::Mixed;
}

Value prefix_sums(std::span<const i64> numbers) {
    Buffer<i64> sums(numbers.size() + 1);
    for (size_t i = 0; i < numbers.size(); ++i) {
        if (__builtin_add_overflow(sums[i], numbers[i], &sums[i + 1])) may_fail();
    }
    return Value(std::move(sums));
}

}  // namespace

Affine Affine::plus(const Affine& other, i64 times) const {
    const auto part = [&](i64 own, i64 added, i64 largest) {
        const i128 sum = own + i128{times} * added;
        if (sum < -largest || sum > largest) may_fail();
        return static_cast<i64>(sum);
    };
    return {part(per_column, other.per_column, kLargestPart / kMaxIntervalRows),
            part(per_row, other.per_row, kLargestPart / kMaxIntervalRows),
            part(constant, other.constant, kLargestPart)};
}

int RowTerms::add(const RowTerm& term) {
    const auto [known, is_new] = numbers_.try_emplace(
        {term.op, term.axis, term.first, term.second, term.list, term.slope, term.constant},
        size());
    if (is_new) terms_.push_back(term);
    if (size() > kMaxTerms) throw Unproved{"the moves work out too many different values"};
    return known->second;
}

int RowTerms::literal(Axis axis, i64 slope, i64 constant) {
    const i64 far = constant + slope * kMaxIntervalRows;
    return add({.axis = slope == 0 ? Axis::None : axis,
                .slope = slope,
                .constant = constant,
                .low = std::min(constant, far),
                .high = std::max(constant, far)});
}

int RowTerms::of(const Affine& affine) {
    const i64 per_front = affine.per_column + affine.per_row;
    if (affine.per_column == 0) return literal(Axis::Row, affine.per_row, affine.constant);
    if (per_front == 0) return literal(Axis::Back, affine.per_row, affine.constant);
    const int front = literal(Axis::Front, per_front, affine.constant);
    return affine.per_row == 0 ? front
                               : operation(Op::Add, front, literal(Axis::Back, affine.per_row, 0));
}

int RowTerms::operation(Op op, int first, int second) {
    const RowTerm& a = terms_[first];
    const RowTerm& b = terms_[second];
    const std::optional<Bounds> bounds =
        bounds_of_operation(op, Bounds::between(a.low, a.high), Bounds::between(b.low, b.high));
    if (!bounds) may_fail();
    return add({.op = op,
                .axis = joint(a.axis, b.axis),
                .first = first,
                .second = second,
                .low = bounds->low,
                .high = bounds->high});
}

int RowTerms::look_up(Op op, Form form, const Value& list, int operand) {
    const auto [known, is_new] = list_numbers_.try_emplace(
        {form, list.numbers().data(), list.size()}, static_cast<int>(lists_.size()));
    if (is_new) {
        if (lists_.size() == kMaxLists) throw Unproved{"the moves read too many different lists"};
        Value numbers = form == Form::Sums ? prefix_sums(list.numbers()) : list;
        if (form == Form::Sorted) {
            Buffer<i64> members;
            members.append(list.numbers().data(), list.numbers().size());
            numbers = Value::set_of(std::move(members));
        }
        const Bounds bounds =
            form == Form::Sorted ? Bounds::between(0, 1) : Bounds::of(numbers, kIntList);
        lists_.push_back({list, numbers, bounds.low, bounds.high});
    }
    const List& kept = lists_[known->second];
    return add({.op = op,
                .axis = terms_[operand].axis,
                .first = operand,
                .second = operand,
                .list = known->second,
                .low = kept.low,
                .high = kept.high});
}

int RowTerms::element(const Value& list, int index) {
    assert(list.size() > 0);
    return look_up(Op::Index, Form::Plain, list, index);
}

int RowTerms::prefix_sum(const Value& list, int count) {
    return look_up(Op::Index, Form::Sums, list, count);
}

int RowTerms::membership(const Value& collection, int wanted) {
    return look_up(Op::Contains, Form::Sorted, collection, wanted);
}

i64 RowTerms::value(const RowTerm& term, i64 first, i64 second) const {
    if (term.op != Op::Index && term.op != Op::Contains) return calculate(term.op, first, second);
    const std::span<const i64> numbers = lists_[term.list].numbers.numbers();
    if (term.op == Op::Index) return numbers[std::clamp<i64>(first, 0, std::ssize(numbers) - 1)];
    return std::binary_search(numbers.begin(), numbers.end(), first) ? 1 : 0;
}

i64 RowTerms::calculate(Op op, i64 first, i64 second) {
    const std::optional<i64> result = result_of(operator_of(op), first, second);
    if (!result) may_fail();
    return *result;
}

}  // namespace whowins::analysis

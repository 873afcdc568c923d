// The part of the grammar that turns a collection into a number: a fold (sum, xor, least, greatest)
// of a function of the elements, over all of them, every other one, or the gaps between them.
#include "laws/guess/features.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kMaxFoldModulus = 5;
constexpr i64 kMaxNamedModulus = 30;

class FoldMaker {
public:
    FoldMaker(const Table& table, const Variable& collection)
        : table_(table),
          whole_(collection.expr(), 1),
          ordered_(collection.type == kIntList
                       ? whole_
                       : Candidate::unary(Op::Sorted,
                                          Candidate::unary(Op::ToList, whole_, kIntList).priced(1),
                                          kIntList)),
          index_(spare_local(table.evidence().family().rules(), 0), 1),
          element_(spare_local(table.evidence().family().rules(), 1, collection.type.element()),
                   1) {}

    std::vector<Candidate> folds(int tier) {
        if (tier == 0) folds_.push_back(Candidate::unary(Op::Length, whole_));
        if (whole_.expr->type == kStr) {
            if (tier < 2) add_counts_of_texts(tier);
        } else if (tier == 0) {
            folds_.push_back(Candidate::unary(Op::Total, whole_));
            folds_.push_back(extreme(Op::Max, whole_));
        } else if (tier == 1) {
            add_plain();
        } else if (tier == 2) {
            add_mapped();
            add_gaps();
        } else {
            add_columns_of_bits();
        }
        return std::move(folds_);
    }

private:
    Candidate fold(Op op, const Candidate& function, const Candidate& source) const {
        const bool is_bare = function.expr == element_.expr;
        return {fold_over(op, element_.expr, source.expr, function.expr),
                1 + source.cost + (is_bare ? 0 : function.cost)};
    }

    void add_over_indices(Op op, const ExprPtr& function, const ExprPtr& indices, int cost) {
        folds_.emplace_back(fold_over(op, index_.expr, indices, function), cost);
    }

    // It is 0 for an empty collection.
    Candidate extreme(Op op, const Candidate& source) const {
        return {make(op, kInt, {}, {fold(op, element_, source).expr->args[0], make_int(0)}), 3};
    }

    static Candidate count(const Candidate& source, const Candidate& wanted) {
        return {make(Op::Count, kInt, {}, {source.expr, wanted.expr}),
                1 + source.cost + wanted.cost};
    }

    void add_counts_of_texts(int tier) {
        for (const Value& value : table_.evidence().literals().texts) {
            const Candidate text(make_literal(value, kStr), 1);
            if (value.size() == 1) {
                if (tier == 0) folds_.push_back(count(whole_, text));
            } else if (tier == 1) {
                folds_.push_back(
                    fold(Op::Sum, {make(Op::Substring, kBool, {}, {text.expr, element_.expr}), 3},
                         whole_));
                const ExprPtr window =
                    make(Op::Slice, kStr, {},
                         {whole_.expr, index_.expr, shifted(index_.expr, value.size()),
                          make(Op::Omitted, kInt, {})});
                add_over_indices(Op::Sum, apply(Op::Equal, window, text.expr),
                                 indices_in(whole_.expr), 6);
            }
        }
    }

    // [1::2], [::2], [::-2], [-2::-2], [1:] and [:-1].
    std::vector<Candidate> slices() const {
        constexpr i64 kNone = 0;
        constexpr std::array<std::array<i64, 3>, 6> kBounds = {{{1, kNone, 2},
                                                                {kNone, kNone, 2},
                                                                {kNone, kNone, -2},
                                                                {-2, kNone, -2},
                                                                {1, kNone, kNone},
                                                                {kNone, -1, kNone}}};
        std::vector<Candidate> made;
        for (const std::array<i64, 3>& bounds : kBounds) {
            std::vector<ExprPtr> args = {ordered_.expr};
            for (const i64 bound : bounds)
                args.push_back(bound == kNone ? make(Op::Omitted, kInt, {}) : make_int(bound));
            made.emplace_back(make(Op::Slice, kIntList, {}, std::move(args), kAnyBounds),
                              ordered_.cost + 2);
        }
        return made;
    }

    void add_plain() {
        folds_.push_back(fold(Op::Xor, element_, whole_));
        folds_.push_back(extreme(Op::Min, whole_));
        for (const Candidate& slice : slices()) {
            folds_.push_back(fold(Op::Xor, element_, slice));
            folds_.push_back(Candidate::unary(Op::Total, slice));
        }
        for (const i64 number : {0, 1}) folds_.push_back(count(ordered_, number));
        for (const i64 end : {0, -1}) {
            folds_.emplace_back(
                make(Op::Index, kInt, {}, {ordered_.expr, make_int(end)}, from_end(1, end < 0)),
                ordered_.cost + 2);
        }
    }

    // Small numbers, and one more than each number or param of the rules.
    std::vector<Candidate> moduli() const {
        std::vector<Candidate> made;
        for (i64 modulus = 2; modulus <= kMaxFoldModulus; ++modulus) made.emplace_back(modulus);
        for (const i64 number : table_.evidence().literals().numbers) {
            if (kMaxFoldModulus <= number && number < kMaxNamedModulus)
                made.emplace_back(number + 1);
        }
        for (const Variable& variable : table_.variables()) {
            if (variable.type == kInt && !variable.is_state())
                made.push_back(Candidate(variable.expr(), 1) + 1);
        }
        return made;
    }

    void add_mapped() {
        const std::vector<Candidate> parts = slices();
        for (const Candidate& modulus : moduli()) {
            for (const Candidate& source : {whole_, parts[0], parts[1]})
                folds_.push_back(fold(Op::Xor, element_ % modulus, source));
        }
        for (const Candidate& function :
             {element_ + 1, element_ - 1, element_ / 2, element_ % 2, less(element_, 2),
              Candidate::unary(Op::BitLength, element_)}) {
            for (const Op op : {Op::Xor, Op::Sum}) folds_.push_back(fold(op, function, whole_));
        }
        const ExprPtr indices = indices_in(ordered_.expr);
        const Candidate here = ordered_.element(index_);
        add_over_indices(Op::Sum, (index_ * here).expr, indices, 8);
        for (const Candidate& place : {index_, index_ + 1})
            add_over_indices(Op::Xor,
                             make(Op::When, kInt, {}, {equal(here % 2, 1).expr, place.expr}),
                             indices, 8);
        folds_.emplace_back(length_of(make(Op::ToSet, kSet, {}, {ordered_.expr})), 5);
        for (const Op op : {Op::Min, Op::Max})
            folds_.push_back(count(ordered_, extreme(op, ordered_)).priced(5));
    }

    // The gaps between neighbours, paired off from the end. An odd one out is paired with a wall.
    void add_gaps() {
        const ExprPtr every_other =
            make(Op::Stride, kIntList, {},
                 {shifted(length_of(ordered_.expr), -1), make_int(-1), make_int(-2)});
        for (const auto& [width, wall] : {std::pair(0, 0), {1, -1}, {1, 0}}) {
            const Candidate before =
                Candidate::choose(less(0, index_), ordered_.element(index_ - 1), wall);
            add_over_indices(Op::Xor, (ordered_.element(index_) - before - width).expr, every_other,
                             10);
        }
    }

    // Xor adds each column of bits modulo 2. This counts the columns that another modulus leaves.
    void add_columns_of_bits() {
        const Candidate bit =
            Candidate::binary(Op::BitAnd, Candidate::binary(Op::ShiftRight, element_, index_), 1);
        const ExprPtr columns =
            range_of(make_int(0), Candidate::unary(Op::BitLength, extreme(Op::Max, whole_)).expr);
        for (const Candidate& modulus : moduli())
            add_over_indices(Op::Sum, (fold(Op::Sum, bit, whole_) % modulus).expr, columns,
                             10 + modulus.cost);
    }

    const Table& table_;
    Candidate whole_;
    Candidate ordered_;
    Candidate index_;
    Candidate element_;
    std::vector<Candidate> folds_;
};

}  // namespace

std::vector<Candidate> folds_of(const Table& table, const Variable& collection, int tier) {
    return FoldMaker(table, collection).folds(tier);
}

}  // namespace whowins::laws

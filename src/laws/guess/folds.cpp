// The elements of all rows stand in one long Column, so a term of an element is worked out just as
// one of a row is.
#include "laws/guess/folds.hpp"

#include <algorithm>

namespace whowins::laws {
namespace {

constexpr i64 kMaxFoldModulus = 5;
constexpr i64 kMaxNamedModulus = 30;
constexpr size_t kMostParams = 3;

// A term of `1 if c else 0`, as one of c.
ExprPtr on_mask(Op fold, const ExprPtr& term) {
    if (fold == Op::Sum && is_indicator(*term)) return term->args[0];
    if (term->op != Op::Equal || !is_indicator(term->arg(0)) || term->arg(1).op != Op::Literal)
        return term;
    return term->arg(1).is_number(0)   ? opposite(term->arg(0).args[0])
           : term->arg(1).is_number(1) ? term->arg(0).args[0]
                                       : term;
}

class Folder {
public:
    Folder(const Table& table, const Viewing& viewing, int least, int most,
           FunctionRef<void(Column)> add)
        : table_(table),
          viewing_(viewing),
          list_(viewing.view.term.expr),
          least_(least - viewing.view.term.cost),
          most_(most - viewing.view.term.cost),
          add_(add),
          x_{{spare_local(table.evidence().family().rules(), 3), 0}, {}},
          i_{{table.index(), 0}, {}} {
        for (const Value& row : viewing.view.rows) {
            for (i64 i = 0; i < row.size(); ++i) {
                x_.values.push_back(row.numbers()[i]);
                i_.values.push_back(i);
            }
            ends_.push_back(x_.values.size());
            has_empty_row_ = has_empty_row_ || row.size() == 0;
        }
        for (const Variable& variable : table.variables()) {
            if (variable.type == kInt && variable.input != nullptr && params_.size() < kMostParams)
                params_.push_back(spread(table.column(variable)));
        }
    }

    void run() {
        if (!x_.is_valid()) return;
        add_plain();
        if (!viewing_.is_reordering) add_mapped();
        add_tests();
        if (!viewing_.is_part) add_by_index();
        if (!viewing_.is_part && !viewing_.is_reordering) add_with_params();
    }

private:
    using Cells = std::span<const i64>;

    bool wants(int cost) const { return least_ < cost && cost <= most_; }

    Column over_rows(const ExprPtr& term, int cost, const Column& cells,
                     FunctionRef<std::optional<i64>(Cells)> fold) const {
        Column made{{term, viewing_.view.term.cost + cost}, {}};
        table_.meter().spend(std::ssize(cells.values) / 16);
        for (size_t row = 0; row < ends_.size() && cells.is_valid(); ++row) {
            const size_t begin = row == 0 ? 0 : ends_[row - 1];
            const std::optional<i64> value =
                fold(Cells(cells.values).subspan(begin, ends_[row] - begin));
            if (!value) return {made.term, {}};
            made.values.push_back(*value);
        }
        return made;
    }

    // The number of each row, beside each of its elements.
    Column spread(const Column& of_rows) const {
        Column made{of_rows.term, {}};
        for (size_t row = 0; row < of_rows.values.size(); ++row)
            made.values.resize(ends_[row], of_rows.values[row]);
        return made;
    }

    ExprPtr fold_term(Op op, const ExprPtr& term) const { return fold_term(op, term, list_); }
    ExprPtr fold_term(Op op, const ExprPtr& term, const ExprPtr& list) const {
        const Expr& element = *x_.term.expr;
        const ExprPtr& index = i_.term.expr;
        if (term->reads_local(index->slot))
            return fold_over(op, index, indices_in(list),
                             substituted(term, element, element_of(list, index)));
        const ExprPtr source = in_any_order(list);
        if (op == Op::Sum && same(*term, element) && source->op != Op::Collect)
            return make(Op::Total, kInt, {}, {source});
        if (source->op != Op::Collect || source->arg(0).arg(1).op == Op::When)
            return fold_over(op, x_.term.expr, source, term);
        const Expr& each = source->arg(0);
        return fold_over(op, variable_of(each), each.args[0],
                         on_mask(op, substituted(term, element, each.args[1])));
    }

    // It has a variable of its own, so it may stand inside another fold.
    Column inner(Op op) const {
        Column made = folded(op, x_, 0);
        const ExprPtr own = spare_local(table_.evidence().family().rules(), 4);
        const ExprPtr source = in_any_order(list_);
        const ExprPtr term = fold_over(op, own, source, own);
        made.term.expr = op != Op::Xor && has_empty_row_ ? or_default(term, make_int(0)) : term;
        return spread(made);
    }

    Column folded(Op op, const Column& cells, int cost) const {
        ExprPtr term = fold_term(op, cells.term.expr);
        const bool is_extreme = op == Op::Min || op == Op::Max;
        if (is_extreme && has_empty_row_) term = or_default(term, make_int(0));
        return over_rows(term, cost, cells, [op](Cells row) -> std::optional<i64> {
            if (row.empty()) return 0;
            if (op == Op::Min) return std::ranges::min(row);
            if (op == Op::Max) return std::ranges::max(row);
            i128 total = 0;
            for (const i64 cell : row) total = op == Op::Sum ? total + cell : total ^ cell;
            return fits_int(total) ? std::optional(static_cast<i64>(total)) : std::nullopt;
        });
    }

    // The least index at which the test holds, or else the length.
    Column first_where(const Column& test, int cost) const {
        const ExprPtr term = fold_term(Op::Min, only_if(test.term.expr, i_.term.expr));
        return over_rows(or_default(term, count_of_elements(list_)), cost, test, [](Cells row) {
            return std::ranges::find_if(row, [](i64 holds) { return holds != 0; }) - row.begin();
        });
    }

    void add_folds(std::initializer_list<Op> ops, int cost, FunctionRef<Column()> make_cells) {
        if (!wants(cost)) return;
        const Column cells = make_cells();
        for (const Op op : ops) add_(folded(op, cells, cost));
    }

    void add_test(int cost, FunctionRef<Column()> make_test) {
        const bool counts = wants(cost) && !viewing_.is_reordering;
        const bool finds = wants(cost + 1) && !viewing_.is_part;
        if (!counts && !finds) return;
        const Column test = make_test();
        if (counts) add_(folded(Op::Sum, test, cost));
        if (finds) add_(first_where(test, cost + 1));
    }

    Column end(i64 index, int cost) const {
        ExprPtr term = make(Op::Index, kInt, {}, {list_, make_int(index)}, from_end(1, index < 0));
        if (has_empty_row_)
            term =
                choose(apply(Op::Less, make_int(0), count_of_elements(list_)), term, make_int(0));
        return over_rows(term, cost, x_, [index](Cells row) {
            return row.empty() ? 0 : index < 0 ? row.back() : row.front();
        });
    }

    void add_plain() {
        const bool is_mask = std::ranges::all_of(x_.values, [](i64 x) { return x == 0 || x == 1; });
        if (!viewing_.is_reordering) {
            add_folds({Op::Sum}, 1, [&] { return x_; });
            add_folds({Op::Xor, Op::Min, Op::Max}, is_mask ? 3 : 1, [&] { return x_; });
        }
        if (wants(1) && !viewing_.is_part) {
            add_(over_rows(count_of_elements(list_), 1, x_,
                           [](Cells row) { return std::ssize(row); }));
            add_(end(0, 1));
            add_(end(-1, 1));
        }
        if (wants(3) && !viewing_.is_part && !viewing_.is_reordering) {
            const ExprPtr different = length_of(make(Op::ToSet, kSet, {}, {in_any_form(list_)}));
            add_(over_rows(
                apply(Op::Subtract, count_of_elements(list_), different), 3, x_, [](Cells row) {
                    return std::ssize(row) - std::ssize(std::set(row.begin(), row.end()));
                }));
        }
        if (wants(3) && !viewing_.is_part) add_halves();
        if (wants(3) && !viewing_.is_reordering)
            add_(priced(folded(Op::Max, x_, 0) - folded(Op::Min, x_, 0), 3));
    }

    // How much the first half outweighs the second.
    void add_halves() {
        const ExprPtr half = tidy(Op::Divide, count_of_elements(list_), make_int(2));
        const auto total = [&](const ExprPtr& begin, const ExprPtr& end) {
            return fold_term(Op::Sum, x_.term.expr, slice_of(list_, begin, end));
        };
        add_(over_rows(apply(Op::Subtract, total(nullptr, half), total(half, nullptr)), 3, x_,
                       [](Cells row) -> std::optional<i64> {
                           i128 lead = 0;
                           for (size_t i = 0; i < row.size(); ++i)
                               lead += i < row.size() / 2 ? i128{row[i]} : -i128{row[i]};
                           return fits_int(lead) ? std::optional(static_cast<i64>(lead))
                                                 : std::nullopt;
                       }));
    }

    Column priced(Column column, int cost) const {
        column.term = column.term.priced(viewing_.view.term.cost + cost);
        return column;
    }

    // Small numbers, and one more than each number or param of the rules.
    std::vector<Column> moduli() const {
        std::vector<Column> made;
        const auto add = [&](i64 modulus) {
            made.push_back({modulus, std::vector(x_.values.size(), modulus)});
        };
        for (i64 modulus = 3; modulus <= kMaxFoldModulus; ++modulus) add(modulus);
        for (const i64 number : table_.evidence().literals().numbers) {
            if (kMaxFoldModulus <= number && number < kMaxNamedModulus) add(number + 1);
        }
        for (const Column& param : params_) made.push_back(param + 1);
        return made;
    }

    void add_mapped() {
        add_folds({Op::Sum}, 2, [&] { return x_ % 2; });
        add_folds({Op::Xor}, 3, [&] { return x_ - 1; });
        add_folds({Op::Sum}, 3, [&] { return x_ * (x_ % 2); });
        add_folds({Op::Sum, Op::Xor}, 4, [&] { return x_ / 2; });
        if (wants(4)) {
            for (const Column& modulus : moduli())
                add_folds({Op::Xor}, 4, [&] { return x_ % modulus; });
        }
        if (viewing_.is_part) return;
        add_folds({Op::Xor}, 4, [&] { return x_ + 1; });
        add_folds({Op::Sum}, 4, [&] { return abs(x_); });
        add_folds({Op::Sum, Op::Xor}, 5, [&] { return bit_length(x_); });
        add_folds({Op::Sum}, 5, [&] { return popcount(x_); });
        if (wants(7) && viewing_.view.term.cost == 1) add_columns_of_bits();
    }

    void add_tests() {
        const auto is = [](const Column& x, i64 number) { return combine(Op::Equal, x, number); };
        for (const i64 number : {0, 1}) {
            add_test(2, [&] { return is(x_, number); });
            add_test(2, [&] { return combine(Op::LessEqual, x_, number); });
        }
        if (viewing_.is_part) return;
        add_test(2,
                 [&] { return combine(Op::Less, {1, std::vector<i64>(x_.values.size(), 1)}, x_); });
        for (const i64 rest : {0, 1}) add_test(2, [&] { return is(x_ % 2, rest); });
        for (const i64 rest : {0, 1, 2}) add_test(3, [&] { return is(x_ % 3, rest); });
        for (const Op op : {Op::Min, Op::Max})
            add_test(3, [&] { return combine(Op::Equal, x_, inner(op)); });
        // Those with the top bit of the xor.
        add_test(5, [&] { return combine(Op::Less, x_ ^ inner(Op::Xor), x_); });
    }

    void add_by_index() {
        add_folds({Op::Sum}, 4, [&] { return i_ * x_; });
        add_folds({Op::Min, Op::Max}, 4, [&] { return x_ - i_; });
        for (const i64 first : {0, 1})
            add_folds({Op::Xor}, 5, [&] { return (i_ + first) * (x_ % 2); });
        add_test(3, [&] { return combine(Op::NotEqual, x_, i_); });
        add_test(3, [&] { return combine(Op::NotEqual, x_, i_ + 1); });
        if (!wants(4)) return;
        add_neighbours();
        // Where the elements cross their indices, and how far the list reaches from there each way.
        const Column crossing = first_where(combine(Op::LessEqual, x_, i_), 4);
        add_(crossing);
        add_(
            priced(folded(Op::Sum, combine(Op::LessEqual, spread(crossing), x_), 0) - crossing, 4));
        const ExprPtr before = element_of(list_, shifted(crossing.term.expr, -1));
        add_(priced(table_.evaluate({before, 0}) - crossing, 4));
    }

    // How often two small numbers stand side by side.
    void add_neighbours() {
        const ExprPtr& index = i_.term.expr;
        for (const std::vector<i64>& pair : {std::vector<i64>{0, 0}, {0, 1}, {1, 0}, {1, 1}}) {
            const ExprPtr test = make(Op::Equal, kBool, {},
                                      {slice_of(list_, index, shifted(index, 2)), list_of(pair)});
            add_(over_rows(fold_over(Op::Sum, index, indices_in(list_), test), 4, x_,
                           [&](Cells row) {
                               i64 count = 0;
                               for (size_t i = 1; i < row.size(); ++i)
                                   count += row[i - 1] == pair[0] && row[i] == pair[1] ? 1 : 0;
                               return count;
                           }));
        }
    }

    void add_with_params() {
        for (const Column& p : params_) {
            const auto divides = [&](const Column& by) { return combine(Op::Equal, x_ % by, 0); };
            add_test(2, [&] { return combine(Op::Less, x_, p); });
            add_test(2, [&] { return combine(Op::LessEqual, x_, p); });
            add_test(2, [&] { return divides(p); });
            add_folds({Op::Sum, Op::Xor, Op::Max}, 3, [&] { return x_ % p; });
            add_folds({Op::Sum, Op::Xor}, 3, [&] { return x_ / p; });
            for (const Column& q : params_) {
                if (&q <= &p) continue;
                add_test(3, [&] {
                    const Column first = divides(p);
                    const Column second = divides(q);
                    return Column{both(first.term, second.term), (first * second).values};
                });
                for (const Column* bound : {&p, &q})
                    add_test(3, [&] { return combine(Op::LessEqual, *bound, x_ % (p + q)); });
                for (const Column* step : {&p, &q})
                    add_folds({Op::Xor}, 6, [&] { return x_ % (p + q) / *step; });
            }
        }
    }

    // Xor adds each column of bits modulo 2. This counts the columns that another modulus leaves.
    void add_columns_of_bits() {
        const Candidate place = i_.term;
        const Candidate bit =
            Candidate::binary(Op::BitAnd, Candidate::binary(Op::ShiftRight, x_.term, place), 1);
        const Candidate ones(fold_over(Op::Sum, x_.term.expr, list_, bit.expr), 0);
        const ExprPtr places = range_of(make_int(0), bit_length(folded(Op::Max, x_, 0)).term.expr);
        for (const Column& modulus : moduli())
            add_(
                priced(table_.evaluate(
                           {fold_over(Op::Sum, place.expr, places, (ones % modulus.term).expr), 0}),
                       7));
    }

    const Table& table_;
    const Viewing& viewing_;
    ExprPtr list_;
    int least_;  // Of the cost beyond that of the list.
    int most_;
    FunctionRef<void(Column)> add_;
    Column x_;  // The elements, their indices, and the ints of their rows.
    Column i_;
    std::vector<Column> params_;
    std::vector<size_t> ends_;
    bool has_empty_row_ = false;
};

}  // namespace

void each_fold(const Table& table, const Viewing& viewing, int least, int most,
               FunctionRef<void(Column)> add) {
    Folder(table, viewing, least, most, add).run();
}

}  // namespace whowins::laws

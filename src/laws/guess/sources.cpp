#include "laws/guess/sources.hpp"

#include <algorithm>

namespace whowins::laws {
namespace {

constexpr size_t kMostLetters = 3;

class SourceFinder {
public:
    explicit SourceFinder(const Table& table)
        : table_(table), family_(table.evidence().family()), index_(table.index(), 0) {}

    Sources run() {
        std::vector<Candidate> plain;
        for (const Variable& variable : table_.variables()) {
            const Type& type = variable.type;
            const Candidate whole(variable.expr(), 1);
            if (type.is_number() || type.is_tuple()) continue;
            add_measure(Candidate::unary(Op::Length, whole));
            if (type == kStr) add_letters(whole);
            if (type == kStr.list_of() || type == kIntList.list_of()) add_lines(whole);
            if (may_be_edges(type)) add_tree(whole);
            if (may_be_edges(type)) add_fields(whole);
            if (type == kIntList || type == kSet || type == kBag)
                plain.push_back(add_numbers(whole));
        }
        for (size_t i = 0; i + 1 < plain.size(); ++i) add_together(plain[i], plain[i + 1]);
        return std::move(found_);
    }

private:
    void add_measure(const Candidate& term) { found_.measures.push_back(table_.evaluate(term)); }
    void add_other(const ExprPtr& term, int cost) {
        found_.others.push_back(table_.evaluate({term, cost}));
    }
    bool add_list(const ExprPtr& list, int cost) {
        View view = table_.view({list, cost});
        if (!view.is_valid()) return false;
        found_.lists.push_back(std::move(view));
        return true;
    }
    bool add_mapped(const ExprPtr& variable, const ExprPtr& source, const ExprPtr& element,
                    int cost) {
        return add_list(fold_over(Op::Collect, variable, source, element), cost);
    }

    static ExprPtr count_of(const ExprPtr& where, const ExprPtr& wanted) {
        return make(Op::Count, kInt, {}, {where, wanted});
    }

    Candidate add_numbers(const Candidate& whole) {
        const ExprPtr list = whole.expr->type == kIntList ? whole.expr : sorted_of(whole.expr);
        add_list(list, 1);
        add_measure(Candidate::unary(Op::Total, whole));
        add_order(list);
        const ExprPtr each = table_.element();
        for (const Op op : {Op::Max, Op::Min}) {
            const ExprPtr extreme = fold_over(op, each, whole.expr, each);
            add_measure({extreme, 2});
            if (!found_.measures.back().is_valid())
                add_measure({or_default(extreme, make_int(0)), 3});
        }
        return {list, 1};
    }

    // How far it is from ascending, from a palindrome, and from holding each number from 0 on; and
    // what its elements have in common.
    void add_order(const ExprPtr& list) {
        if (list->op != Op::Sorted) {
            add_other(make(Op::Equal, kBool, {}, {list, sorted_of(list)}), 3);
            add_other(make(Op::Equal, kBool, {}, {list, make(Op::Reversed, kIntList, {}, {list})}),
                      3);
        }
        const ExprPtr plain = in_any_order(list);
        const ExprPtr is_missing = negated(
            make(Op::Contains, kBool, {}, {make(Op::ToSet, kSet, {}, {plain}), index_.expr}));
        add_other(fold_over(Op::Min, index_.expr, range_of(make_int(0), length_of(plain)),
                            only_if(is_missing, index_.expr)),
                  4);
        const ExprPtr common = family_.call("gcd_of_all", {list});
        const ExprPtr each = table_.element();
        add_other(common, 3);
        for (const ExprPtr& amount :
             {fold_over(Op::Max, each, plain, each), make(Op::Total, kInt, {}, {plain})})
            add_other(tidy(Op::Divide, amount, common), 4);
    }

    // Of the two parts of each pair.
    void add_pairs(const ExprPtr& variable, const ExprPtr& source, const Candidate& a,
                   const Candidate& b) {
        add_mapped(variable, source, (a + b).expr, 2);
        add_mapped(variable, source, (a - b).expr, 2);
        for (const Candidate& term :
             {Candidate::unary(Op::Abs, a - b), Candidate::binary(Op::MaxOfTwo, a, b)})
            add_mapped(variable, source, term.expr, 4);
        for (const Op op : {Op::MinOfTwo, Op::Less})
            add_other(fold_over(Op::Sum, variable, source, Candidate::binary(op, a, b).expr), 4);
        add_other(fold_over(Op::Sum, variable, source, less(b, a).expr), 4);
    }

    void add_together(const Candidate& a, const Candidate& b) {
        const auto add_likeness = [&](const ExprPtr& first, const ExprPtr& second, int cost) {
            add_other(make(Op::Equal, kBool, {}, {first, second}), cost);
        };
        add_likeness(a.expr, b.expr, 1);
        add_likeness(a.expr, make(Op::Reversed, kIntList, {}, {b.expr}), 2);
        const Column apart =
            table_.evaluate({apply(Op::NotEqual, length_of(a.expr), length_of(b.expr)), 0});
        if (rows_of(apart).none()) {
            add_pairs(index_.expr, indices_in(a.expr), a.element(index_), b.element(index_));
        } else {
            add_list(make(Op::Concat, kIntList, {}, {a.expr, b.expr}), 3);
        }
    }

    void add_fields(const Candidate& rows) {
        const Type type = rows.expr->type.element();
        const ExprPtr row = table_.element(type);
        const auto field = [&](i64 at) {
            return Candidate(make(Op::Index, kInt, {}, {row, make_int(at)}), 0);
        };
        for (i64 at = 0; at < std::ssize(type.fields()); ++at) {
            if (type.element(at) != kInt) continue;
            add_mapped(row, rows.expr, field(at).expr, 3);
            add_measure({fold_over(Op::Sum, row, rows.expr, field(at).expr), 3});
        }
        add_pairs(row, rows.expr, field(0), field(1));
    }

    // Pairs of other numbers make no valid lists here.
    void add_tree(const Candidate& edges) {
        const ExprPtr adjacent =
            family_.call("neighbours", {shifted(length_of(edges.expr), 1), edges.expr});
        const ExprPtr near = table_.element(kIntList);
        if (!add_mapped(near, adjacent, length_of(near), 2)) return;
        add_measure({family_.call("diameter", {adjacent}), 2});
        std::vector<ExprPtr> vertices;
        for (const Variable& variable : table_.variables()) {
            if (variable.type == kInt && variable.input != nullptr)
                vertices.push_back(variable.expr());
        }
        vertices.insert(vertices.end(), {make_int(1), make_int(0)});
        for (const ExprPtr& root : vertices) {
            const ExprPtr depths = family_.call("distances", {root, adjacent});
            add_list(depths, 4);
            add_other(length_of(element_of(adjacent, root)), 3);
            for (const ExprPtr& other : vertices) add_other(element_of(depths, other), 4);
        }
    }

    // The letters that the rules name alone, or else the first of those that they name together.
    std::vector<ExprPtr> letters() const {
        std::vector<ExprPtr> found;
        std::set<i64> seen;
        for (const size_t most : {size_t{1}, kMostLetters + 1}) {
            for (const Value& text : table_.evidence().literals().texts) {
                for (i64 i = 0; i < text.size() && std::cmp_less_equal(text.size(), most); ++i) {
                    if (seen.insert(text.numbers()[i]).second && found.size() <= kMostLetters)
                        found.push_back(make_literal(text.element(i, kStr), kStr));
                }
            }
        }
        return found;
    }

    void add_letters(const Candidate& text) {
        const ExprPtr letter = table_.element(kStr);
        const auto add_mask = [&](const ExprPtr& test) {
            add_mapped(letter, text.expr, choose(test, make_int(1), make_int(0)), 3);
        };
        const std::vector<ExprPtr> named = letters();
        const ExprPtr first = element_of(text.expr, make_int(0));
        const ExprPtr last = make(Op::Index, kStr, {}, {text.expr, make_int(-1)}, from_end(1));
        for (const ExprPtr& one : named) {
            for (const ExprPtr& end : {first, last})
                add_other(make(Op::Equal, kBool, {}, {end, one}), 2);
            add_measure({count_of(text.expr, one), 2});
            add_mask(make(Op::Equal, kBool, {}, {letter, one}));
            for (const ExprPtr& other : named) add_windows(text.expr, {one, other});
            add_windows(text.expr, {one, one, one});
        }
        for (const Value& group : table_.evidence().literals().texts) {
            if (group.size() == 1) continue;
            const ExprPtr is_among =
                make(Op::Substring, kBool, {}, {make_literal(group, kStr), letter});
            add_other(fold_over(Op::Sum, letter, text.expr, is_among), 4);
            if (group.size() > 2) add_mask(is_among);
            if (group.numbers().front() == '0' && group.numbers().back() == '9')
                add_mapped(letter, text.expr,
                           choose(is_among, make(Op::ParseInt, kInt, {}, {letter}), make_int(0)),
                           3);
        }
        add_list(family_.call("runs", {text.expr}), 3);
        add_list(family_.call("runs", {sorted_of(text.expr)}), 3);
        const ExprPtr backwards = make(Op::Reversed, kStr, {}, {text.expr});
        for (const auto& [a, b] : {std::pair(first, last), {text.expr, backwards}})
            add_other(make(Op::Equal, kBool, {}, {a, b}), 4);
        const ExprPtr mirrored =
            make(Op::NotEqual, kBool, {},
                 {element_of(text.expr, index_.expr), element_of(backwards, index_.expr)});
        add_other(tidy(Op::Divide, fold_over(Op::Sum, index_.expr, indices_in(text.expr), mirrored),
                       make_int(2)),
                  5);
    }

    // How often those letters stand in a row.
    void add_windows(const ExprPtr& text, const std::vector<ExprPtr>& letters) {
        Value word;
        for (const ExprPtr& letter : letters) word.append(letter->value);
        const ExprPtr window = slice_of(text, index_.expr, shifted(index_.expr, word.size()));
        add_other(fold_over(Op::Sum, index_.expr, indices_in(text),
                            make(Op::Equal, kBool, {}, {window, make_literal(word, kStr)})),
                  4);
    }

    void add_lines(const Candidate& grid) {
        const Type type = grid.expr->type.element();
        const ExprPtr line = table_.element(type);
        const ExprPtr columns = indices_in(element_of(grid.expr, make_int(0)));
        const auto add_totals = [&](const ExprPtr& of_line, const ExprPtr& of_cell) {
            const ExprPtr of_column = fold_over(Op::Sum, line, grid.expr, of_cell);
            add_measure({fold_over(Op::Sum, line, grid.expr, of_line), 2});
            for (const bool is_valid : {add_mapped(line, grid.expr, of_line, 2), false}) {
                if (is_valid || add_mapped(index_.expr, columns, of_column, 2))
                    add_measure({count_of(found_.lists.back().term.expr, make_int(0)), 3});
            }
        };
        add_measure({length_of(element_of(grid.expr, make_int(0))), 2});
        const ExprPtr cell = element_of(line, index_.expr);
        if (type == kStr) {
            for (const ExprPtr& letter : letters())
                add_totals(count_of(line, letter), make(Op::Equal, kBool, {}, {cell, letter}));
            return;
        }
        const auto total = [](const ExprPtr& list) { return make(Op::Total, kInt, {}, {list}); };
        add_totals(total(line), cell);
        add_mapped(line, grid.expr, length_of(line), 3);
        const ExprPtr half = tidy(Op::Divide, length_of(line), make_int(2));
        add_measure({fold_over(Op::Sum, line, grid.expr, total(slice_of(line, nullptr, half))), 4});
        const ExprPtr is_odd =
            tidy(Op::Equal, tidy(Op::Modulo, length_of(line), make_int(2)), make_int(1));
        if (add_mapped(line, grid.expr, only_if(is_odd, element_of(line, half)), 4))
            add_measure({total(found_.lists.back().term.expr), 4});
    }

    const Table& table_;
    const Family& family_;
    Candidate index_;
    Sources found_;
};

}  // namespace

Sources sources_of(const Table& table) { return SourceFinder(table).run(); }

}  // namespace whowins::laws

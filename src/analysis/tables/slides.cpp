// A move's worth is split into a term of the position and a term of the place t that it lands on.
// If that second term depends on less than the whole position, then a line of cells shares it, and
// each of them asks for its greatest value over a range of t. A window keeps that from cell to
// cell.
//
// Only the split has to be exact. A window that is moved the wrong way starts afresh, so the
// direction is a guess that bears on the speed alone.
#include "analysis/tables/slides.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/tables/spans.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

using Kind = Statement::Kind;
using Row = std::vector<i64>;  // A factor for each axis, and then for each outer loop.

constexpr i64 kShortRange = 8;
constexpr size_t kMaxIndices = 2;
constexpr int kMaxCases = 2;
constexpr i64 kMaxFactor = 1000;

size_t rank_of(std::vector<Row> rows) {
    size_t rank = 0;
    for (size_t column = 0; !rows.empty() && column < rows[0].size(); ++column) {
        const auto pivot = std::find_if(rows.begin() + rank, rows.end(),
                                        [&](const Row& row) { return row[column] != 0; });
        if (pivot == rows.end()) continue;
        std::iter_swap(rows.begin() + rank, pivot);
        const Row& lead = rows[rank++];
        for (Row& row : std::span(rows).subspan(rank)) {
            const i64 times = row[column];
            for (size_t i = 0; i < row.size(); ++i)
                row[i] = row[i] * lead[column] - lead[i] * times;
            if (std::ranges::any_of(row,
                                    [](i64 x) { return std::abs(x) > kMaxFactor * kMaxFactor; }))
                throw Unproved{"the numbers are too large to reason about"};
        }
    }
    return rank;
}

// What is still to be placed of one way through a move.
struct Rest {
    std::vector<Choice> choices;
    Path path;

    Rest with(const Rule& rule) const {
        const MoveForm made = transform(MoveForm{choices, {path}, {}}, rule);
        return {made.choices, made.paths[0]};
    }
    bool is_chosen(const Expr& expr) const {
        return std::ranges::any_of(
            choices, [&](const Choice& choice) { return expr.reads_local(choice.variable->slot); });
    }
};

class Slider {
public:
    Slider(Script& script, const Box& box, const FillOrder& order, bool for_mex, i64& effort)
        : script_(script),
          box_(box),
          order_(order),
          for_mex_(for_mex),
          facts_(script.facts(effort)) {
        for (const FillOrder::Axis& axis : order.axes)
            axes_.push_back(script.variables()[axis.slot]);
        for (const ExprPtr& premise : box.premises(script)) facts_.assume(premise);
    }

    // The bodies of the moves that the path becomes. Nothing if it has no range that slides.
    std::optional<std::vector<Block>> run(const Rest& way, int cases = 0) {
        const auto is_range = [](const Choice& choice) { return choice.source->op == Op::Range; };
        if (way.choices.empty() || !std::ranges::all_of(way.choices, is_range) ||
            (for_mex_ && way.choices.size() > 1))
            return {};
        outer_.clear();
        if (std::optional<Block> body = level(way)) return std::vector<Block>{std::move(*body)};
        const ExprPtr fork = cases < kMaxCases ? mixed_extreme(way) : nullptr;
        if (!fork) return {};
        std::vector<Block> bodies;
        for (const size_t side : {0, 1}) {
            Rest half = way.with([&](const ExprPtr& node) {
                return same(*node, *fork) ? fork->args[side] : nullptr;
            });
            const size_t lesser = fork->op == Op::MinOfTwo ? side : 1 - side;
            half.path.conditions.push_back(apply(side == 0 ? Op::LessEqual : Op::Less,
                                                 fork->args[lesser], fork->args[1 - lesser]));
            const std::optional<std::vector<Block>> more = run(half, cases + 1);
            if (!more) return {};
            bodies.insert(bodies.end(), more->begin(), more->end());
        }
        return bodies;
    }

private:
    // A min or a max that reads both a choice and the position, as `max(m, x)` does.
    static ExprPtr mixed_extreme(const Rest& way) {
        ExprPtr found;
        Rest{{}, way.path}.with([&](const ExprPtr& node) {
            const bool is_extreme = node->op == Op::MinOfTwo || node->op == Op::MaxOfTwo;
            if (is_extreme && node->type == kInt && node->reads_state && node->locals.size() == 1 &&
                way.is_chosen(*node))
                found = node;
            return nullptr;
        });
        return found;
    }

    std::optional<Block> level(Rest rest) {
        Block body;
        add_conditions(taken_from(rest.path.conditions,
                                  [&](const Expr& test) { return !rest.is_chosen(test); }),
                       body);
        if (rest.choices.empty()) {
            body.push_back(ending_of(rest.path));
            return body;
        }
        Choice& choice = rest.choices.front();
        const Rest inner{{rest.choices.begin() + 1, rest.choices.end()}, {}};
        std::vector<ExprPtr> own = taken_from(
            rest.path.conditions, [&](const Expr& test) { return !inner.is_chosen(test); });
        choice.source = narrowed_range(*choice.variable, *choice.source, own, facts_);
        rest.path.conditions.insert(rest.path.conditions.begin(), own.begin(), own.end());
        if (facts_.at_most(choice.source->args[1], shifted(choice.source->args[0], kShortRange)))
            return {};
        for (const ExprPtr& offset : offsets_of(rest)) {
            if (add_loop(rest, offset, body)) return body;
        }
        return {};
    }

    // The ways to number the first choice: as it is, or by where it lands on some axis.
    static std::vector<ExprPtr> offsets_of(const Rest& rest) {
        const ExprPtr& variable = rest.choices.front().variable;
        std::vector<ExprPtr> offsets = {make_int(0)};
        for (const Next& part : rest.path.parts) {
            for (const ExprPtr& value : part) {
                const Linear sum = linear(value);
                const i64 factor = sum.factor_of(*variable);
                const ExprPtr offset =
                    written(Linear().plus(sum, factor).plus(linear(variable), -1));
                if (std::abs(factor) == 1 && !rest.is_chosen(*offset)) offsets.push_back(offset);
            }
        }
        return offsets;
    }

    bool add_loop(const Rest& whole, const ExprPtr& offset, Block& body) {
        const Choice& choice = whole.choices.front();
        // A choice that is taken away is better counted by what it leaves.
        const Linear shift = linear(offset);
        const bool is_turned = !shift.terms.empty() && shift.terms[0].factor < 0;
        const i64 sign = is_turned ? -1 : 1;
        const ExprPtr place = script_.new_local(
            kInt, offset->is_number(0) ? script_.name_of(*choice.variable) : "to");
        const auto place_of = [&](size_t end) {
            return written(Linear().plus(linear(choice.source->args[end]).plus(shift, 1), sign));
        };
        const ExprPtr range = range_of(place_of(is_turned ? 1 : 0), place_of(is_turned ? 0 : 1));
        const ExprPtr chosen = written(Linear().plus(linear(place), sign).plus(shift, -1));
        Rest rest = whole.with([&](const ExprPtr& node) {
            return tidied_throughout(substituted(node, *choice.variable, chosen));
        });
        rest.choices.erase(rest.choices.begin());

        Linear outside = linear(rest.path.score ? rest.path.score : make_int(0));
        std::erase_if(outside.terms, [&](const Linear::Addend& term) {
            return term.atom->reads_local(place->slot) || rest.is_chosen(*term.atom);
        });
        if (rest.path.score) rest.path.score = written(linear(rest.path.score).plus(outside, -1));

        const std::optional<Slide> slide = slide_of(rest, *range);
        if (!slide) return false;
        outer_.push_back({place, range});
        std::optional<Block> inside = level(std::move(rest));
        outer_.pop_back();
        if (!inside) return false;
        script_.slides[place->slot] = *slide;
        if (const ExprPtr points = written(outside); !points->is_number(0))
            body.push_back(statement_of(Kind::Score, points));
        body.push_back(statement_of(Kind::For, range, place));
        body.back().body = std::move(*inside);
        return true;
    }

    std::vector<ExprPtr> dimensions() const {
        std::vector<ExprPtr> all = axes_;
        for (const Choice& loop : outer_) all.push_back(loop.variable);
        return all;
    }

    // The sums of dimensions through which the expression depends on them.
    void add_dependences(const ExprPtr& expr, std::vector<Row>& rows) const {
        if (expr->is_fixed()) return;
        const std::vector<ExprPtr>& args = expr->args;
        const bool compares = is_comparison(*expr) && args[0]->type.is_number();
        if (!compares && !is_polynomial(expr->op) && !is_variable(expr->op)) {
            for (const ExprPtr& arg : args) add_dependences(arg, rows);
            return;
        }
        const Linear sum = compares ? linear(args[0]).plus(linear(args[1]), -1) : linear(expr);
        Row& row = rows.emplace_back();
        for (const ExprPtr& dimension : dimensions()) {
            row.push_back(sum.factor_of(*dimension));
            if (std::abs(row.back()) > kMaxFactor) throw Unproved{"a factor is too large"};
        }
        for (const Linear::Addend& term : sum.terms) {
            for (const ExprPtr& arg : term.atom->args) add_dependences(arg, rows);
        }
    }

    std::optional<Slide> slide_of(const Rest& rest, const Expr& range) {
        std::vector<Row> rows;
        Rest used = rest;
        used.path.held.clear();
        for (Next& part : used.path.parts) part = next_position(script_, used.path.again, part);
        used.with([&](const ExprPtr& expr) {
            add_dependences(expr, rows);
            return expr;
        });
        const std::optional<bool> falls = direction_of(range, rows);
        if (!falls) return {};
        Slide slide{0, {}, *falls};
        const auto unit = [&](size_t axis) {
            Row row(dimensions().size());
            row[axis] = 1;
            return row;
        };
        const auto adds_to = [](std::vector<Row> some, const Row& row) {
            const size_t before = rank_of(some);
            some.push_back(row);
            return rank_of(some) > before;
        };
        std::vector<Row> basis;
        while (!adds_to(rows, unit(slide.depth))) basis.push_back(unit(slide.depth++));
        for (Row row : rows) {
            if (!adds_to(basis, row)) continue;
            basis.push_back(row);
            std::fill_n(row.begin(), slide.depth, 0);
            slide.indices.push_back(index_of(row));
        }
        if (slide.indices.size() > (for_mex_ ? 0 : kMaxIndices)) return {};
        if (for_mex_ && mex_depth_.value_or(slide.depth) != slide.depth) return {};
        mex_depth_ = slide.depth;
        return slide;
    }

    Slide::Index index_of(const Row& row) const {
        Linear sum;
        for (size_t i = 0; i < row.size(); ++i) sum = sum.plus(linear(dimensions()[i]), row[i]);
        const ExprPtr least = box_.extent(script_, written(sum), true, outer_);
        const ExprPtr most = box_.extent(script_, written(sum), false, outer_);
        return {written(sum.plus(linear(least), -1)),
                tidied(shifted(apply(Op::Subtract, most, least), 1))};
    }

    // Whether the range falls from one cell of a line to the next. Nothing if the lines are no more
    // than a few cells long, or its ends go different ways.
    std::optional<bool> direction_of(const Expr& range, const std::vector<Row>& rows) const {
        for (size_t first = axes_.size(); first-- > 0;) {
            if (axes_[first]->op == Op::Turn || axes_[first]->type == kBool) continue;
            Row step(axes_.size());
            step[first] = order_.axes[first].falls ? 1 : -1;
            if (!stays_on_line(step, first + 1, rows)) continue;
            std::set<i64> slopes;
            for (const ExprPtr& end : range.args) slopes.merge(slopes_of(end, step));
            if (*slopes.begin() < 0 && *slopes.rbegin() > 0) return {};
            return *slopes.begin() < 0;
        }
        return {};
    }

    // Sets the step along the axes from `axis` on, so that it changes none of the rows' sums.
    static bool stays_on_line(Row& step, size_t axis, const std::vector<Row>& rows) {
        if (axis == step.size()) {
            return std::ranges::all_of(rows, [&](const Row& row) {
                return std::inner_product(step.begin(), step.end(), row.begin(), i64{0}) == 0;
            });
        }
        return std::ranges::any_of(std::array{0, 1, -1}, [&](int change) {
            step[axis] = change;
            return stays_on_line(step, axis + 1, rows);
        });
    }

    // How the number may change with the step. Any other function is taken to rise slowly.
    std::set<i64> slopes_of(const ExprPtr& number, const Row& step) const {
        std::set<i64> sums = {0};
        for (const auto& [atom, factor] : linear(number).terms) {
            std::set<i64> own = {0};
            const auto axis = std::ranges::find_if(
                axes_, [&, &atom = atom](const ExprPtr& one) { return same(*one, *atom); });
            if (axis != axes_.end()) {
                own = {step[axis - axes_.begin()]};
            } else if (atom->op == Op::MinOfTwo || atom->op == Op::MaxOfTwo) {
                own = slopes_of(atom->args[0], step);
                own.merge(slopes_of(atom->args[1], step));
            } else if (is_arithmetic(atom->op)) {
                own.merge(slopes_of(atom->args[0], step));
            }
            for (const i64 before : std::exchange(sums, {})) {
                for (const i64 slope : own)
                    sums.insert(static_cast<i64>(
                        std::clamp<i128>(before + i128{factor} * slope, -kMaxFactor, kMaxFactor)));
            }
        }
        return sums;
    }

    Script& script_;
    const Box& box_;
    const FillOrder& order_;
    bool for_mex_;
    Facts facts_;
    std::vector<ExprPtr> axes_;
    std::vector<Choice> outer_;  // The loops around the one in hand.
    std::optional<size_t> mex_depth_;
};

}  // namespace

bool slide_ranges(Script& script, const NormalForm& form, const Box& box, const FillOrder& order,
                  bool for_mex, i64& effort) {
    Slider slider(script, box, order, for_mex, effort);
    std::vector<Move> moves;
    bool has_slid = false;
    for (size_t index = 0; index < script.program.moves.size(); ++index) {
        const Move& written = script.program.moves[index];
        std::vector<Move> flat;
        bool slides = false;
        for (const MoveForm& move : form.moves) {
            for (const Path& path : move.move == index ? move.paths : std::vector<Path>()) {
                const Attempt<std::optional<std::vector<Block>>> bodies(
                    [&] { return slider.run({move.choices, path}); });
                if (bodies.if_any() != nullptr && bodies.get()) {
                    slides = true;
                    for (const Block& body : *bodies.get())
                        flat.push_back({written.name, {}, body});
                    continue;
                }
                flat.push_back({written.name, move.choices, {}});
                add_conditions(path.conditions, flat.back().body);
                flat.back().body.push_back(ending_of(path));
            }
        }
        if (!slides) flat = {written};
        moves.insert(moves.end(), flat.begin(), flat.end());
        has_slid = has_slid || slides;
    }
    script.program.moves = std::move(moves);
    return has_slid;
}

bool is_sliding(const Script& script, const Move& move) {
    return move.body.back().kind == Kind::For &&
           script.slides.contains(move.body.back().target->slot);
}

}  // namespace whowins::analysis

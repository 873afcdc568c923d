#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "tools/emit/forms/forms.hpp"

namespace whowins::tools::emit {
namespace {

constexpr i64 kMaxSpareCells = 10;

class TableWriter {
public:
    TableWriter(Writer& writer, Worth worth, Box box, const FillOrder& sweep, bool is_rolling)
        : writer_(writer),
          script_(writer.script()),
          worth_(worth),
          box_(std::move(box)),
          axes_(sweep.axes),
          step_(is_rolling ? sweep.longest_step.value() : 0) {
        // The start is in the last row, which a rolling table must end with.
        Box::Side& outer = box_.sides[axes_[0].slot];
        (axes_[0].falls ? outer.high : outer.low) =
            script_.start_at(axes_[0].slot, !axes_[0].falls);
    }

    Solution run() {
        for (const FillOrder::Axis& axis : axes_) keep_bounds(axis.slot);
        allocate();
        const std::string name = writer_.names().take(function_name(worth_));
        writer_.blank();
        writer_.function(name, {}, position_variables(script_), returned_type(worth_), [&] {
            write_valuation(writer_, worth_, [&](std::vector<ExprPtr> next) {
                for (size_t slot = 0; slot < box_.sides.size(); ++slot) {
                    const Box::Side& side = box_.sides[slot];
                    if (side.may_pass_low) next[slot] = apply(Op::MaxOfTwo, next[slot], side.low);
                    if (side.may_pass_high) next[slot] = apply(Op::MinOfTwo, next[slot], side.high);
                }
                const ExprPtr now = script_.state(axes_[0].slot);
                const ExprPtr& then = next[axes_[0].slot];
                return cell(next, axes_[0].falls ? apply(Op::Subtract, now, then)
                                                 : apply(Op::Subtract, then, now));
            });
        });
        writer_.blank();
        fill(name, 0);
        const ExprPtr value = value_of_start(writer_, [&] {
            return writer_.verbatim(cell(start_position(script_), make_int(0)),
                                    worth_ == Worth::Wins ? kBool : kInt);
        });
        return {value, worth_, why(), cost()};
    }

private:
    std::string name_of(int slot) const { return script_.name_of(*script_.state(slot)); }

    void keep_bounds(int slot) {
        for (ExprPtr* bound : {&box_.sides[slot].low, &box_.sides[slot].high}) {
            if (is_small(**bound) || (*bound)->reads_state) continue;
            const bool is_low = bound == &box_.sides[slot].low;
            const ExprPtr kept =
                script_.new_constant(kInt, (is_low ? "least_" : "most_") + name_of(slot));
            writer_.declare(kept, with_overflow_checks(std::exchange(*bound, kept)));
        }
    }

    // The number that index 0 stands for. A few spare cells are better than an offset.
    ExprPtr origin_of(int slot) const {
        const ExprPtr& low = box_.sides[slot].low;
        const bool is_near =
            low->op == Op::Literal && low->number() > 0 && low->number() <= kMaxSpareCells;
        return is_near ? make_int(0) : low;
    }

    // The first index of a window has the most room when the window is empty.
    ExprPtr width_of(int slot) const {
        const Box::Side& side = box_.sides[slot];
        const ExprPtr high = transform(side.high, [](const ExprPtr& node) {
            return node->op == Op::State ? make_int(0) : nullptr;
        });
        return with_overflow_checks(tidied(shifted(apply(Op::Subtract, high, origin_of(slot)), 1)));
    }

    // One number and a little more can only overflow to a size that no vector accepts.
    static ExprPtr with_overflow_checks(const ExprPtr& bound) {
        if (bound->args.empty() || bound->op == Op::Length) return bound;
        const ExprPtr inner = transform_args(bound, with_overflow_checks);
        const bool may_wrap = bound->op == Op::Multiply ||
                              ((bound->op == Op::Add || bound->op == Op::Subtract) &&
                               bound->arg(1).op != Op::Literal && bound->arg(1).op != Op::Length);
        return may_wrap ? with_checks(inner, kFits) : inner;
    }

    // One for each axis, and one for the turn, in the order that the table has them.
    std::vector<ExprPtr> dimensions(FunctionRef<ExprPtr(int)> of_slot, const ExprPtr& of_step,
                                    const ExprPtr& of_turn) const {
        std::vector<ExprPtr> all;
        if (step_ > 0) all.push_back(of_step);
        if (script_.program.partizan) all.push_back(of_turn);
        for (const FillOrder::Axis& axis : std::span(axes_).subspan(step_ > 0 ? 1 : 0))
            all.push_back(of_slot(axis.slot));
        return all;
    }

    void allocate() {
        const std::vector<ExprPtr> sizes =
            dimensions([&](int slot) { return width_of(slot); }, make_int(step_ + 1), make_int(2));
        holds_numbers_ = step_ > 0 && sizes.size() == 1;
        table_ = writer_.names().take(step_ > 0 ? "ahead" : "table");
        if (step_ > 0) {
            writer_.comment(fmt::format("{}[k] is for when {} has {} by k.", table_,
                                        name_of(axes_[0].slot),
                                        axes_[0].falls ? "fallen" : "risen"));
        }
        std::string type = stored_type(worth_);
        if (holds_numbers_ && writer_.is_cpp())
            return writer_.line(fmt::format("{} {}[{}] = {{}}", type, table_, step_ + 1));
        std::string code;
        for (auto size = sizes.rbegin(); size != sizes.rend(); ++size) {
            const Piece count = writer_.piece(*size);
            if (writer_.is_cpp()) {
                code = code.empty() ? fmt::format("({})", count.text)
                                    : fmt::format("({}, {}{})", count.text, type, code);
                type = fmt::format("vector<{}>", type);
            } else {
                code = code.empty() ? "[0] * " + count.within(Level::Unary)
                                    : fmt::format("[{} for _ in range({})]", code, count.text);
            }
        }
        writer_.line(writer_.either(type + " " + table_ + code, table_ + " = " + code));
    }

    std::string cell(const std::vector<ExprPtr>& position, const ExprPtr& step) {
        const auto index = [&](int slot) {
            const ExprPtr low = origin_of(slot);
            return low->is_number(0) ? position[slot]
                                     : tidied(apply(Op::Subtract, position[slot], low));
        };
        std::string code = table_;
        for (const ExprPtr& at : dimensions(index, tidied(step), position.back()))
            code += "[" + writer_.text(at) + "]";
        return code;
    }

    void roll() {
        if (!writer_.is_cpp()) return writer_.line(fmt::format("{0}.insert(0, {0}.pop())", table_));
        if (!holds_numbers_)
            return writer_.line(
                fmt::format("rotate({0}.begin(), {0}.end() - 1, {0}.end())", table_));
        for (i64 k = step_; k > 0; --k)
            writer_.line(fmt::format("{0}[{1}] = {0}[{2}]", table_, k, k - 1));
    }

    void fill(const std::string& function, size_t depth) {
        const std::vector<ExprPtr> position = position_variables(script_);
        if (depth == position.size()) {
            return writer_.line(fmt::format("{} = {}({})", cell(position, make_int(0)), function,
                                            join(position_texts(writer_, position), ", ")));
        }
        const auto inner = [&] {
            if (depth == 0 && step_ > 0) roll();
            fill(function, depth + 1);
        };
        if (depth == axes_.size())
            return writer_.each(position.back(), range_of(make_int(0), make_int(1)), inner);
        const auto [slot, falls] = axes_[depth];
        const ExprPtr range = range_of(box_.sides[slot].low, box_.sides[slot].high);
        writer_.each(position[slot], falls ? range : make(Op::Reversed, kIntList, {}, {range}),
                     inner);
    }

    std::string why() const {
        std::vector<std::string> changes;
        changes.reserve(axes_.size());
        for (const auto& [slot, falls] : axes_)
            changes.push_back((falls ? "lowers " : "raises ") + name_of(slot));
        if (!script_.windows.empty() && axes_.size() == 2 && script_.windows[0].first >= 0)
            changes.pop_back();
        return fmt::format(
            "{} Every move {}, so the table is filled from the end of the game back to its start.",
            recurrence_of(worth_, script_), join(changes, ", or else "));
    }

    std::string cost() const {
        std::vector<std::string> names;
        names.reserve(axes_.size());
        for (const FillOrder::Axis& axis : axes_) names.push_back(name_of(axis.slot));
        return fmt::format("each move is tried once for each {} {}. {}",
                           names.size() > 1 ? "combination of" : "value of", join(names, " and "),
                           step_ > 0 ? fmt::format("Only the latest {} {} are kept.", step_ + 1,
                                                   holds_numbers_ ? "values" : "rows")
                                     : "The table has a cell for each.");
    }

    Writer& writer_;
    Script& script_;
    Worth worth_;
    Box box_;
    std::vector<FillOrder::Axis> axes_;
    i64 step_;  // The longest, in a rolling table; else 0.
    std::string table_;
    bool holds_numbers_ = false;  // It rolls, and its rows are single values.
};

}  // namespace

Solution write_table(Writer& writer, Worth worth, const Box& box, const FillOrder& sweep,
                     bool is_rolling) {
    return TableWriter(writer, worth, box, sweep, is_rolling).run();
}

}  // namespace whowins::tools::emit

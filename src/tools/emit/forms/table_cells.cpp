#include "tools/emit/forms/table_cells.hpp"

#include <fmt/format.h>

#include <array>
#include <ranges>

#include "base/text.hpp"

namespace whowins::tools::emit {
namespace {

constexpr i64 kMaxSpareCells = 10;

// One number and a little more can only overflow to a size that no vector accepts.
ExprPtr with_overflow_checks(const ExprPtr& bound) {
    if (bound->args.empty() || bound->op == Op::Length) return bound;
    const ExprPtr inner = transform_args(bound, with_overflow_checks);
    const bool may_wrap = bound->op == Op::Multiply ||
                          ((bound->op == Op::Add || bound->op == Op::Subtract) &&
                           bound->arg(1).op != Op::Literal && bound->arg(1).op != Op::Length);
    return may_wrap ? with_checks(inner, kFits) : inner;
}

}  // namespace

double Table::bytes(Worth worth) const {
    const double each =
        has_short_scores ? 4 : std::array{1, 1, 8, 4, 8}.at(static_cast<size_t>(worth));
    const TableCost& known = cost.value();
    const double rows =
        is_rolling ? static_cast<double>(order.longest_step.value() + 1) : known.first_width;
    return each * known.cells / std::max(known.first_width, 1.0) * rows;
}

TableCells::TableCells(Writer& writer, Worth worth, Table table)
    : writer_(writer),
      script_(writer.script()),
      worth_(worth),
      table_(std::move(table)),
      sides_(table_.box.sides),
      axes_(table_.order.axes),
      position_(script_.variables()),
      step_(table_.is_rolling ? table_.order.longest_step.value() : 0) {
    // The start is in the last row, which a rolling table must end with.
    const auto [slot, falls] = axes_[0];
    if (position_[slot]->op == Op::State && position_[slot]->type == kInt)
        (falls ? sides_[slot].high : sides_[slot].low) = script_.start_at(slot, !falls);
}

void TableCells::keep_bounds(size_t slot) {
    for (ExprPtr* bound : {&sides_[slot].low, &sides_[slot].high}) {
        if (is_small(**bound) || (*bound)->reads_state) continue;
        const ExprPtr kept =
            script_.new_constant(kInt, (bound == &sides_[slot].low ? "least_" : "most_") +
                                           script_.name_of(*position_[slot]));
        writer_.declare(kept, with_overflow_checks(std::exchange(*bound, kept)));
    }
}

// The number that index 0 stands for. A few spare cells are better than an offset.
ExprPtr TableCells::origin_of(size_t slot) const {
    const ExprPtr& low = sides_[slot].low;
    const bool is_near =
        low->op == Op::Literal && low->number() > 0 && low->number() <= kMaxSpareCells;
    return is_near ? make_int(0) : low;
}

// The first index of a window has the most room when the window is empty.
ExprPtr TableCells::width(size_t slot) const {
    const ExprPtr high = transform(sides_[slot].high, [](const ExprPtr& node) {
        return node->op == Op::State ? make_int(0) : nullptr;
    });
    return with_overflow_checks(tidied(shifted(apply(Op::Subtract, high, origin_of(slot)), 1)));
}

void TableCells::allocate() {
    std::vector<ExprPtr> sizes;
    for (const FillOrder::Axis& axis : axes_) {
        keep_bounds(axis.slot);
        sizes.push_back(sizes.empty() && step_ > 0 ? make_int(step_ + 1) : width(axis.slot));
    }
    name_ = writer_.names().take(step_ > 0 ? "ahead" : "table");
    if (step_ > 0) {
        writer_.comment(fmt::format("{}[k] is for when {} has {} by k.", name_,
                                    script_.name_of(*position_[axes_[0].slot]),
                                    axes_[0].falls ? "fallen" : "risen"));
    }
    std::string held = type();
    if (holds_numbers() && writer_.is_cpp())
        return writer_.line(fmt::format("{} {}[{}] = {{}}", held, name_, step_ + 1));
    std::string code;
    std::string bytes = fmt::format("double(sizeof({}))", held);
    for (const ExprPtr& size : std::views::reverse(sizes)) {
        const Piece count = writer_.piece(size);
        // A row has a few words of its own.
        bytes =
            fmt::format("({} + {}) * {}", bytes, code.empty() ? 0 : 40, count.within(Level::Unary));
        if (writer_.is_cpp()) {
            code = code.empty() ? fmt::format("({})", count.text)
                                : fmt::format("({}, {}{})", count.text, held, code);
            held = fmt::format("vector<{}>", held);
        } else {
            code = code.empty() ? "[0] * " + count.within(Level::Unary)
                                : fmt::format("[{} for _ in range({})]", code, count.text);
        }
    }
    if (writer_.variant().tags.contains("hosted")) writer_.line("host.need_room(" + bytes + ")");
    writer_.line(writer_.either(held + " " + name_ + code, name_ + " = " + code));
}

void TableCells::roll() {
    if (step_ == 0) return;
    if (!writer_.is_cpp()) return writer_.line(fmt::format("{0}.insert(0, {0}.pop())", name_));
    if (!holds_numbers())
        return writer_.line(fmt::format("rotate({0}.begin(), {0}.end() - 1, {0}.end())", name_));
    for (i64 k = step_; k > 0; --k)
        writer_.line(fmt::format("{0}[{1}] = {0}[{2}]", name_, k, k - 1));
}

Next TableCells::within_margins(Next position) const {
    for (size_t slot = 0; slot < sides_.size(); ++slot) {
        const Box::Side& side = sides_[slot];
        if (same(*position[slot], *position_[slot])) continue;
        if (side.may_pass_low) position[slot] = apply(Op::MaxOfTwo, position[slot], side.low);
        if (side.may_pass_high) position[slot] = apply(Op::MinOfTwo, position[slot], side.high);
    }
    return position;
}

// How far the first axis has gone, in the direction of play.
ExprPtr TableCells::steps_from(const ExprPtr& from, const Next& position) const {
    const ExprPtr& to = position[axes_[0].slot];
    return tidied(axes_[0].falls ? apply(Op::Subtract, from, to) : apply(Op::Subtract, to, from));
}

std::string TableCells::cell(const Next& position, const ExprPtr& from, size_t axes) {
    std::string code = name_;
    for (size_t depth = 0; depth < axes; ++depth) {
        const size_t slot = axes_[depth].slot;
        const ExprPtr low = origin_of(slot);
        const ExprPtr index = depth == 0 && step_ > 0 ? steps_from(from, position)
                              : low->is_number(0)
                                  ? position[slot]
                                  : tidied(apply(Op::Subtract, position[slot], low));
        code += "[" + writer_.text(index) + "]";
    }
    return code;
}

std::string TableCells::after_move(const Next& position) {
    return cell(within_margins(position), position_[axes_[0].slot], axes_.size());
}

std::string TableCells::row_after_move(const Next& position) {
    return cell(position, position_[axes_[0].slot], axes_.size() - 1);
}

std::string TableCells::column(const ExprPtr& number) {
    return "[" + writer_.text(tidied(apply(Op::Subtract, number, origin_of(axes_.back().slot)))) +
           "]";
}

std::string TableCells::from_start(const Next& position) {
    return cell(position, step_ > 0 ? script_.start()[axes_[0].slot] : nullptr, axes_.size());
}

ExprPtr TableCells::holds(const Next& position) const {
    std::vector<ExprPtr> tests;
    for (size_t slot = 0; slot < sides_.size(); ++slot) {
        const ExprPtr high = at_state(sides_[slot].high, position);
        tests.push_back(apply(Op::LessEqual, sides_[slot].low, position[slot]));
        tests.push_back(apply(Op::LessEqual, position[slot], high));
    }
    if (step_ > 0)
        tests.push_back(apply(Op::LessEqual, steps_from(script_.start()[axes_[0].slot], position),
                              make_int(step_)));
    return joined(Op::And, tests);
}

std::string TableCells::describe_size() const {
    std::string words = step_ > 0 ? fmt::format("Only the latest {} {} are kept.", step_ + 1,
                                                holds_numbers() ? "values" : "rows")
                                  : "The table has a cell for each.";
    if (!table_.cost) return words;
    return fmt::format("{} At the limits that is about {} steps, and {}.", words,
                       show_about(table_.cost->steps),
                       show_bytes(static_cast<u64>(std::min(table_.bytes(worth_), 1e19))));
}

}  // namespace whowins::tools::emit

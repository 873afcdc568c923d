#include <fmt/format.h>

#include <algorithm>

#include <ranges>
#include "base/text.hpp"
#include "tools/emit/forms/forms.hpp"
#include "tools/emit/forms/table_cells.hpp"

namespace whowins::tools::emit {
namespace {

class TableWriter final : public MoveListener {
public:
    TableWriter(Writer& writer, Worth worth, const Table& table)
        : writer_(writer),
          script_(writer.script()),
          axes_(table.order.axes),
          reach_(table.order.reach),
          position_(script_.variables()),
          how_(valuation_for(writer, worth)),
          cells_(std::make_shared<TableCells>(writer, worth, table)) {
        how_.may_overflow =
            !table.has_short_scores && may_scores_overflow(script_, table.is_rolling);
        if (worth == Worth::Score) nothing_ = table.has_short_scores ? "INT_MIN" : "LLONG_MIN";
    }

    Solution run() {
        cells_->allocate();
        declare_windows();
        if (has_own_moves()) write_function();
        writer_.blank();
        fill(0);
        const Worth worth = how_.worth;
        const auto value_of = [&writer = writer_, cells = cells_, worth](const Next& position) {
            return writer.verbatim(cells->from_start(position),
                                   worth == Worth::Wins ? kBool : kInt);
        };
        const auto covers = [cells = cells_, reach = reach_,
                             slot = axes_.back().slot](const Next& position) {
            if (!reach) return cells->holds(position);
            return apply(Op::And, cells->holds(position),
                         apply(Op::LessEqual, position[slot], at_state(reach, position)));
        };
        return with_winner(writer_, {value_of, worth, why(), cost(), covers}, how_);
    }

    void end(Result /*result*/) override { unreachable(); }
    void begin_moves() override {}
    void finish(Result /*result*/) override { unreachable(); }
    void go_on(const Statement& /*split*/) override { unreachable(); }
    bool takes_over(const Move& /*move*/) const override { return true; }

    // The loop of a row move. With its bounds and rows at hand, the compiler can use vectors.
    void write_rest(std::span<const Statement> rest) override {
        const Statement& loop = rest.back();
        const Statement& split = loop.body.back();
        const Next next = next_position(script_, split, split.parts[0]);
        const std::string from =
            writer_.let("next", "const auto*", cells_->row_after_move(next) + ".data()");
        const ExprPtr last = script_.new_local(kInt, "last");
        writer_.declare(last, loop.value->args[1]);
        writer_.watch_loops(false);
        writer_.each(loop.target, range_of(loop.value->args[0], last), [&] {
            const auto offer = [&] {
                const ExprPtr theirs =
                    writer_.verbatim(from + cells_->column(next[axes_.back().slot]),
                                     how_.worth == Worth::Wins ? kBool : kInt);
                const std::string own = row_ + cells_->column(loop.target);
                const std::string worth = writer_.text(worth_of(split, theirs, how_));
                writer_.line(how_.worth == Worth::Wins ? own + " |= " + worth
                                                       : fmt::format("{0} = max<{1}>({0}, {2})",
                                                                     own, cells_->type(), worth));
            };
            return loop.body.size() == 1 ? offer() : writer_.when(loop.body[0].value, offer);
        });
        writer_.watch_loops(true);
    }

private:
    std::string name_of(size_t slot) const { return script_.name_of(*position_[slot]); }
    bool has_rows() const { return !script_.row_moves.empty(); }
    bool has_own_moves() const {
        return !has_rows() || how_.worth != Worth::Wins || !script_.program.moves.empty() ||
               !script_.program.endings.empty();
    }

    void write_function() {
        function_ = writer_.names().take(function_name(how_.worth));
        const std::string so_far = has_rows() ? writer_.names().take("so_far") : "";
        how_.so_far = so_far;
        how_.nothing = has_rows() ? nothing_ : "";
        writer_.blank();
        writer_.function(
            function_, has_rows() ? fmt::format("{} {}", returned_type(how_.worth), so_far) : "",
            position_, returned_type(how_.worth), [&] {
                write_valuation(writer_, how_,
                                [&](const Next& next) { return cells_->after_move(next); });
            });
    }

    // Only the slides that are still among the moves.
    void each_slide(FunctionRef<void(int, const Slide&)> visit) const {
        for (const Move& move : script_.program.moves) {
            each_statement(move.body, [&](const Statement& statement) {
                const auto slide = statement.kind == Statement::Kind::For
                                       ? script_.slides.find(statement.target->slot)
                                       : script_.slides.end();
                if (slide != script_.slides.end()) visit(slide->first, slide->second);
            });
        }
    }

    std::string fresh_windows(const Slide& slide) {
        if (how_.worth == Worth::Grundy) return "SlidingMex()";
        const int way = slide.falls ? -1 : 1;
        const bool is_watch = only_seeks_win(how_.worth, script_);
        std::string type = fmt::format("{}<{}>", is_watch ? "Watch" : "Window", way);
        std::string code = writer_.either(
            type + "()", fmt::format("Window({}{})", way, is_watch ? ", False" : ""));
        for (const Slide::Index& index : std::views::reverse(slide.indices)) {
            const std::string count = writer_.text(apply(Op::MaxOfTwo, index.count, make_int(0)));
            type = fmt::format("vector<{}>", type);
            code = writer_.either(fmt::format("{}({}, {})", type, count, code),
                                  fmt::format("[{} for _ in range({})]", code, count));
        }
        return code;
    }

    void declare_windows() {
        each_slide([&](int slot, const Slide& slide) {
            if (how_.worth == Worth::Grundy && how_.shared.empty())
                how_.shared = writer_.let("options", "auto", fresh_windows(slide));
            if (how_.worth != Worth::Grundy)
                how_.windows[slot] = writer_.let("window", "auto", fresh_windows(slide));
        });
    }

    void renew_windows(size_t depth) {
        std::set<std::string> renewed;
        each_slide([&](int slot, const Slide& slide) {
            const std::string& name =
                how_.worth == Worth::Grundy ? how_.shared : how_.windows.at(slot);
            if (slide.depth == depth && renewed.insert(name).second)
                writer_.set(name, fresh_windows(slide));
        });
    }

    void fill(size_t depth) {
        if (depth == axes_.size()) {
            std::vector<std::string> args = position_texts(writer_, position_);
            const std::string cell = has_rows()
                                         ? row_ + cells_->column(position_[axes_.back().slot])
                                         : cells_->after_move(position_);
            if (has_rows()) args.insert(args.begin(), cell);
            return writer_.set(cell, fmt::format("{}({})", function_, join(args, ", ")));
        }
        const bool is_last = depth + 1 == axes_.size();
        if (is_last && writer_.variant().tags.contains("hosted") && depth > 0)
            writer_.line(
                fmt::format("host.visit({})", writer_.text(cells_->width(axes_[depth].slot))));
        if (is_last && has_rows()) {
            row_ = writer_.let("row", "auto*", cells_->row_after_move(position_) + ".data()");
            writer_.line(fmt::format("fill_n({}, {}, {})", row_,
                                     writer_.text(cells_->width(axes_[depth].slot)),
                                     how_.worth == Worth::Wins ? "false" : nothing_));
            write_moves(writer_, *this, script_.row_moves);
            if (!has_own_moves()) return;
        }
        const auto [slot, falls] = axes_[depth];
        ExprPtr range = cells_->range(slot);
        if (is_last && reach_)
            range = range_of(range->args[0],
                             with_checks(apply(Op::MinOfTwo, range->args[1], reach_), kPlain));
        writer_.watch_loops(false);
        writer_.each(position_[slot], falls ? range : make(Op::Reversed, kIntList, {}, {range}),
                     [&] {
                         writer_.watch_loops(true);
                         if (depth == 0) cells_->roll();
                         if (depth == 0 && is_last) count_position(writer_);
                         renew_windows(depth + 1);
                         fill(depth + 1);
                     });
    }

    std::string why() const {
        std::vector<std::string> changes;
        for (const auto& [slot, falls] :
             std::span(axes_).first(std::max<size_t>(cells_->deciding(), 1)))
            changes.push_back((falls ? "lowers " : "raises ") + name_of(slot));
        return fmt::format(
            "{} Every move {}, so the table is filled from the end of the game back to its start.",
            recurrence_of(how_.worth, script_), join(changes, ", or else "));
    }

    std::string cost() const {
        std::vector<std::string> names;
        names.reserve(axes_.size());
        for (const FillOrder::Axis& axis : axes_) names.push_back(name_of(axis.slot));
        bool slides = false;
        each_slide([&](int, const Slide&) { slides = true; });
        return fmt::format(
            "each move is tried once for each {} {}{}. {}",
            names.size() > 1 ? "combination of" : "value of", join(names, " and "),
            slides ? ", but a range of moves counts as one, since a window slides along with it"
                   : "",
            cells_->describe_size());
    }

    Writer& writer_;
    Script& script_;
    std::vector<FillOrder::Axis> axes_;
    ExprPtr reach_;
    Next position_;
    Valuation how_;
    std::shared_ptr<TableCells> cells_;
    std::string nothing_;
    std::string function_;
    std::string row_;
};

}  // namespace

Solution write_table(Writer& writer, Worth worth, const Table& table) {
    return TableWriter(writer, worth, table).run();
}

}  // namespace whowins::tools::emit

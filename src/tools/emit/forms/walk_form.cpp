// The form that tries every walk of a token, with one copy of its trail.
#include <fmt/format.h>

#include <algorithm>
#include "tools/emit/forms/forms.hpp"

namespace whowins::tools::emit {
namespace {

class WalkWriter final : public MoveListener {
public:
    WalkWriter(Writer& writer, const Trail& trail)
        : writer_(writer), script_(writer.script()), trail_(trail) {}

    void declare_trail() {
        const std::string set = writer_.bind(trail_.before);
        writer_.bind_to(trail_.after, {set});
        const std::string were_new = writer_.names().take("were_new");
        writer_.line(writer_.either("set<long long> " + set, set + " = set()"));
        writer_.line(writer_.either("vector<bool> " + were_new, were_new + " = []"));
        for (const Trail::View& view : trail_.views) declare(view);
        const ExprPtr vertex = script_.new_local(kInt, "vertex");
        const ExprPtr by = script_.new_local(kInt, "by");
        visit_ = writer_.names().take("visit");
        writer_.blank();
        writer_.function(visit_, {}, {vertex, by}, "void", [&] {
            const std::string toggle = fmt::format("toggled({}, {}, {}, {})", set, were_new,
                                                   writer_.text(vertex), writer_.text(by));
            if (trail_.views.empty()) return writer_.line(toggle);
            writer_.when(writer_.verbatim(toggle, kBool), [&] {
                for (const Trail::View& view : trail_.views) keep_up(view, vertex, by);
            });
        });
    }

    std::string write_steps() {
        Next parameters = without_trail(script_.variables());
        declare_position(writer_, parameters);
        std::string name = writer_.names().take("steps");
        const ExprPtr found = script_.new_local(kInt, "found");
        if (writer_.is_cpp()) writer_.bind(found);
        if (!writer_.is_cpp()) parameters.insert(parameters.begin(), found);
        writer_.blank();
        writer_.function(name, writer_.is_cpp() ? "vector<Step>& " + writer_.text(found) : "",
                         parameters, "void", [&] {
                             found_ = writer_.text(found);
                             count_position(writer_);
                             write_moves(writer_, *this);
                         });
        writer_.blank();
        return name;
    }

    Next without_trail(Next position) const {
        position.erase(position.begin() + trail_.slot);
        return position;
    }
    const std::string& visit() const { return visit_; }

    void end(Result result) override {
        finish(result);
        writer_.line("return");
    }
    void begin_moves() override {}
    void finish(Result result) override {
        add(writer_.either("{}", "None"), "0", name_of(result), "0");
    }

    void go_on(const Statement& split) override {
        const Next next = next_position(script_, split, split.parts[0]);
        std::vector<std::string> values = position_texts(writer_, next);
        const std::string added = values[trail_.slot];
        values.erase(values.begin() + trail_.slot);
        add(position_of(writer_, values), added, writer_.text(split.value),
            split.indices[0]->is_number(1) ? "1" : "-1");
    }

    bool takes_over(const Move& /*move*/) const override { return true; }

    // The trail gains its vertex for as long as the rest of the move needs that.
    void write_rest(std::span<const Statement> rest) override {
        const Statement& first = rest.front();
        const auto then = [&] { write_rest(rest.subspan(1)); };
        if (first.kind == Statement::Kind::Require) return writer_.when(first.value, then);
        if (first.kind == Statement::Kind::Finish) return finish(first.result);
        if (first.kind == Statement::Kind::Split) return go_on(first);
        writer_.declare(first.target, first.value);
        const bool is_read = reads_grown_trail({rest.begin(), rest.end()});
        if (is_read) writer_.line(fmt::format("{}({}, 1)", visit_, writer_.text(first.target)));
        then();
        if (is_read) writer_.line(fmt::format("{}({}, -1)", visit_, writer_.text(first.target)));
    }

private:
    // Python can change a number from inside a function only if it is in a list.
    void declare(const Trail::View& view) {
        const bool is_sum = view.names[0]->type == kInt;
        std::string name = writer_.bind(view.names[0]);
        writer_.line(is_sum ? writer_.either("long long " + name + " = 0", name + " = [0]")
                            : writer_.either("InOrder " + name, name + " = InOrder()"));
        if (is_sum && !writer_.is_cpp()) name += "[0]";
        for (const ExprPtr& alias : view.names) writer_.bind_to(alias, {name});
    }

    void keep_up(const Trail::View& view, const ExprPtr& vertex, const ExprPtr& by) {
        const ExprPtr value = substituted(view.value, *view.member, vertex);
        const std::string name = writer_.text(view.names[0]);
        if (view.names[0]->type != kInt)
            return writer_.line(
                fmt::format("{}.change({}, {})", name, writer_.text(value), writer_.text(by)));
        writer_.set(name,
                    writer_.text(with_checks(
                        apply(Op::Add, view.names[0], apply(Op::Multiply, by, value)), kFits)));
    }

    bool reads_grown_trail(Block rest) const {
        bool reads = false;
        each_expression_in(rest, [&](const ExprPtr& expr) {
            reads = reads || mentions(*expr, *trail_.after) ||
                    std::ranges::any_of(trail_.views, [&](const Trail::View& view) {
                        return mentions(*expr, *view.names[1]);
                    });
        });
        return reads;
    }

    void add(const std::string& next, const std::string& added, const std::string& points,
             const char* sign) {
        writer_.line(fmt::format(fmt::runtime(writer_.either("{}.push_back({{{}, {}, {}, {}}})",
                                                             "{}.append(({}, {}, {}, {}))")),
                                 found_, next, added, points, sign));
    }

    Writer& writer_;
    Script& script_;
    const Trail& trail_;
    std::string visit_;
    std::string found_;
};

}  // namespace

Solution write_walk(Writer& writer, Worth worth, const Trail& trail) {
    Script& script = writer.script();
    const bool is_score = worth == Worth::Score;
    writer.variant().fillings["$Stuck"] = is_score ? "0" : name_of(script.program.stuck);
    writer.variant().fillings["$Best"] = is_score ? writer.either("LLONG_MAX", "inf") : "WIN";
    WalkWriter walk(writer, trail);
    walk.declare_trail();
    const std::string steps = walk.write_steps();
    const auto value_of = [&writer, steps, visit = walk.visit(),
                           slot = trail.slot](const Next& position) {
        const auto visit_all = [&](int by) {
            const ExprPtr vertex = writer.script().new_local(kInt, "vertex");
            writer.each(vertex, position[slot], [&] {
                writer.line(fmt::format("{}({}, {})", visit, writer.text(vertex), by));
            });
        };
        Next rest = position;
        rest[slot] = make_int(0);
        std::vector<std::string> values = position_texts(writer, rest);
        values.erase(values.begin() + slot);
        visit_all(1);
        const std::string value = writer.let(
            "value", "const long long",
            fmt::format("best_walk({}, {}, {})", position_of(writer, values), steps, visit));
        if (!writer.script().asked.empty()) visit_all(-1);
        return writer.verbatim(value, kInt);
    };
    const Worth found = is_score ? worth : Worth::Outcome;
    return {
        value_of, found,
        fmt::format(
            "{} The token never comes back to a vertex, so every walk is tried, and one copy of {} "
            "follows the search.",
            recurrence_of(found, script), script.name_of(*trail.before)),
        "each walk is tried once. On a tree there is one to each vertex; on another graph there "
        "may be very many."};
}

}  // namespace whowins::tools::emit

// The form in which only losses do work: each marks the positions that can move to it as wins.
#include <fmt/format.h>

#include "tools/emit/forms/forms.hpp"

namespace whowins::tools::emit {
namespace {

// Every step that is ever legal is legal at the start, so the start's moves list them all.
class StepLister final : public MoveListener {
public:
    StepLister(Writer& writer, std::string steps) : writer_(writer), steps_(std::move(steps)) {}

    void end(Result /*result*/) override { unreachable(); }
    void begin_moves() override {}
    void finish(Result /*result*/) override { unreachable(); }
    void go_on(const Statement& split) override {
        const ExprPtr step =
            tidied(apply(Op::Subtract, writer_.script().state(0), split.parts[0].values[0]));
        writer_.line(
            fmt::format("{}.{}({})", steps_, writer_.either("insert", "add"), writer_.text(step)));
    }

private:
    Writer& writer_;
    std::string steps_;
};

}  // namespace

Solution write_sieve(Writer& writer, const ExprPtr& lowest) {
    Script& script = writer.script();
    const ExprPtr top = script.start_at(0, false);
    const std::string found = writer.names().take("found");
    const std::string list = writer.names().take("list_steps");
    writer.line(writer.either("set<long long> " + found, found + " = set()"));
    writer.blank();
    writer.function(list, {}, script.variables(), "void", [&] {
        StepLister lister(writer, found);
        write_moves(writer, lister);
        if (!writer.is_cpp()) writer.line("return");
    });
    writer.blank();
    writer.line(fmt::format("{}({})", list, writer.text(top)));
    const std::string steps = writer.names().take("steps");
    writer.line(fmt::format(
        fmt::runtime(writer.either("const vector<long long> {0}({1}.begin(), {1}.end())",
                                   "{0} = sorted({1})")),
        steps, found));

    const ExprPtr depth = script.new_local(kInt, "depth");
    const ExprPtr fall = tidied(apply(Op::Subtract, top, lowest));
    writer.declare(depth,
                   apply(Op::MaxOfTwo, fall->op == Op::Subtract ? with_checks(fall, kFits) : fall,
                         make_int(0)));
    const std::string wins = writer.names().take("wins");
    const std::string name = script.name_of(*script.state(0));
    writer.comment(fmt::format("{}[k] is for when {} has fallen by k.", wins, name));
    writer.line(
        fmt::format(fmt::runtime(writer.either("vector<bool> {}({})", "{} = bytearray({})")), wins,
                    writer.text(shifted(depth, 1))));
    const ExprPtr fallen = script.new_local(kInt, "fallen");
    const ExprPtr step = script.new_local(kInt, "step");
    const auto cell = [&](const ExprPtr& index) {
        return writer.verbatim(fmt::format("{}[{}]", wins, writer.text(index)), kBool);
    };
    writer.each(fallen, make(Op::Reversed, kIntList, {}, {range_of(make_int(0), depth)}), [&] {
        writer.when(cell(fallen), [&] { writer.line("continue"); });
        writer.each(step, writer.verbatim(steps, kIntList), [&] {
            writer.when(apply(Op::Less, fallen, step), [&] { writer.line("break"); });
            writer.line(writer.text(cell(apply(Op::Subtract, fallen, step))) + " = " +
                        writer.text(truth(true)));
        });
    });
    const auto value_of = [=, &writer](const Next& position) {
        const ExprPtr index = tidied(apply(Op::Subtract, top, position[0]));
        const ExprPtr is_won =
            writer.verbatim(fmt::format("bool({}[{}])", wins, writer.text(index)), kBool);
        return index->is_number(0) ? is_won
                                   : apply(Op::And, apply(Op::Less, lowest, position[0]), is_won);
    };
    return {value_of, Worth::Wins,
            fmt::format("A position is lost unless some move leads to a lost one. The steps by "
                        "which {} falls do not depend on it, so from the end of the game upwards, "
                        "each lost position marks those that can move to it as won.",
                        name),
            "one operation for each lost position and each step, and a table with a cell for each "
            "position."};
}

}  // namespace whowins::tools::emit

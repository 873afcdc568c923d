#include <fmt/format.h>

#include "tools/emit/forms/forms.hpp"

namespace whowins::tools::emit {
namespace {

class PlacementLister final : public MoveListener {
public:
    PlacementLister(Writer& writer, std::string visit, std::string number)
        : writer_(writer), visit_(std::move(visit)), number_(std::move(number)) {}

    void end(Result /*result*/) override { unreachable(); }
    void begin_moves() override {}
    void finish(Result /*result*/) override { unreachable(); }
    void go_on(const Statement& split) override {
        writer_.line(
            fmt::format("{}({}, {})", visit_, number_,
                        position_of(writer_, position_texts(writer_, split.parts[0].values))));
    }

private:
    Writer& writer_;
    std::string visit_;
    std::string number_;
};

}  // namespace

// Every choice is counted, legal or not, so a move has one number in all positions.
Solution write_placements(Writer& writer) {
    Script& script = writer.script();
    const std::string name = writer.names().take("moves");
    const std::string visit = writer.is_cpp() ? writer.names().take("visit") : "";
    declare_position(writer, script.variables());
    Next parameters = script.variables();
    if (!writer.is_cpp()) parameters.insert(parameters.begin(), script.new_local(kInt, "visit"));
    writer.blank();
    writer.function(name, "auto " + visit, parameters, "void", [&] {
        const std::string number = writer.let("number", "long long", "0");
        const ExprPtr counter = writer.verbatim(number, kInt);
        std::vector<Move> moves = script.program.moves;
        for (Move& move : moves)
            move.body.insert(move.body.begin(),
                             statement_of(Statement::Kind::Assign, shifted(counter, 1), counter));
        PlacementLister lister(writer, writer.is_cpp() ? visit : writer.text(parameters[0]),
                               number);
        write_moves(writer, lister, moves);
    });
    writer.blank();
    const auto value_of = [&writer, name](const Next& position) {
        return writer.verbatim(
            fmt::format("Placements({}, {}{}).value()",
                        position_of(writer, position_texts(writer, position)), name,
                        writer.variant().tags.contains("hosted") ? ", host" : ""),
            kInt);
    };
    return {
        value_of, Worth::Grundy,
        "No move makes another possible, and a move is only ever ruled out by some one earlier "
        "move. So "
        "the moves that are left fall into groups that have no bearing on each other, and by the "
        "Sprague-Grundy theorem the value is the xor of theirs.",
        "every pair of first moves is looked at, and then each move of each group that play can "
        "come to."};
}

}  // namespace whowins::tools::emit

// The form for any game of wins, losses and draws: a function that lists the moves of a position,
// and a search that needs no more than that.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "tools/emit/forms/forms.hpp"

namespace whowins::tools::emit {
namespace {

// Python yields each move, so that none is made after one that wins.
class Lister final : public MoveListener {
public:
    // In C++, the moves are added to the list of this name, or else to one that is returned.
    Lister(Writer& writer, std::string found)
        : writer_(writer), script_(writer.script()), found_(std::move(found)) {}

    void end(Result result) override {
        finish_with(result);
        writer_.line("return");
    }

    void begin_moves() override {
        if (writer_.is_cpp() && script_.program.splits)
            writer_.line("vector<vector<Part>> " + found_);
    }

    void finish(Result result) override {
        return result == Result::Win ? end(result) : finish_with(result);
    }

    void go_on(const Statement& split) override {
        if (script_.program.splits) return add_pieces(split);
        std::string move = position_of(
            writer_, position_texts(writer_, next_position(script_, split, split.parts[0])));
        if (script_.moves_again) move += ", " + writer_.text(split.indices[0]);
        add(writer_.either("{" + move + "}", move));
    }

    void close() {
        if (writer_.is_cpp() && script_.program.splits) writer_.line("return " + found_);
        if (!writer_.is_cpp() && script_.program.moves.empty()) writer_.line("yield from ()");
    }

private:
    void add(const std::string& move) {
        writer_.line(writer_.either(found_ + ".push_back(" + move + ")", "yield " + move));
    }

    void finish_with(Result result) {
        writer_.variant().tags.insert("ends");
        add(writer_.either(fmt::format("ending({})", name_of(result)), name_of(result)));
    }

    void add_pieces(const Statement& split) {
        const auto piece_of = [&](const Part& part) {
            return position_of(writer_, position_texts(writer_, part.values), "Part");
        };
        const auto is_spread = [](const Part& part) { return part.source != nullptr; };
        if (std::none_of(split.parts.begin(), split.parts.end(), is_spread)) {
            std::vector<std::string> pieces;
            pieces.reserve(split.parts.size());
            for (const Part& part : split.parts) pieces.push_back(piece_of(part));
            const std::string all = join(pieces, ", ");
            return add(writer_.either("vector<Part>{" + all + "}", "[" + all + "]"));
        }
        const std::string pieces = writer_.names().take("pieces");
        writer_.line(writer_.either("vector<Part> " + pieces, pieces + " = []"));
        each_part(writer_, split, [&](const Part& part) {
            writer_.line(fmt::format("{}.{}({})", pieces, writer_.either("push_back", "append"),
                                     piece_of(part)));
        });
        add(pieces);
    }

    Writer& writer_;
    Script& script_;
    std::string found_;
};

// A position of the whole game is its parts, in order, and the turn.
std::string whole_position(Writer& writer, const Next& position) {
    const Script& script = writer.script();
    std::vector<std::string> values = position_texts(writer, position);
    const std::string turn = values.back();
    values.resize(script.program.state.size());
    const std::string part = position_of(writer, values, "Part");
    std::vector<std::string> whole = {
        writer.either("vector<Part>{" + part + "}", "(" + part + ",)")};
    if (script.program.partizan) whole.push_back(turn);
    return position_of(writer, whole);
}

}  // namespace

Solution write_search(Writer& writer) {
    const Script& script = writer.script();
    const Program& program = script.program;
    Variant& variant = writer.variant();
    if (script.moves_again) variant.tags.insert("again");
    if (program.partizan) variant.tags.insert("partizan");
    if (program.stuck != Result::Loss) variant.tags.insert({"stuck", "ends"});
    variant.fillings["$Stuck"] = name_of(program.stuck);

    Next variables = script.variables();
    const std::string name = writer.names().take(program.splits ? "splits" : "moves");
    const std::string found = writer.is_cpp() ? writer.names().take("found") : "";
    Lister lister(writer, found);
    writer.blank();
    writer.function(name, program.splits ? "" : "vector<Move>& " + found, variables,
                    program.splits ? "vector<vector<Part>>" : "void", [&] {
                        count_position(writer);
                        write_moves(writer, lister);
                        lister.close();
                    });
    writer.blank();
    declare_position(writer, variables);
    std::string moves = name;
    if (program.splits) {
        variables.resize(program.state.size());
        declare_position(writer, variables, "$Part");
        variant.fillings["$Position"] =
            program.partizan ? "vector<Part>, long long" : "vector<Part>";
        moves = writer.let("moves", "auto", "in_any_part(" + name + ")");
    }
    const std::string search = writer.names().take("search");
    writer.line(fmt::format(
        fmt::runtime(writer.either("Search<decltype({1})> {0}{{{1}}}", "{0} = Search({1})")),
        search, moves));
    const auto value_of = [&writer, search](const Next& position) {
        const std::string start = writer.script().program.splits
                                      ? whole_position(writer, position)
                                      : position_of(writer, position_texts(writer, position));
        return writer.verbatim(fmt::format("{}.of({})", search, start), kInt);
    };
    return {
        value_of, Worth::Outcome,
        fmt::format(
            "A position is won if some move wins, and lost if every move loses; {}. A memo keeps "
            "each position that is met.",
            program.splits
                ? "Grundy values do not decide this game, so a position is all its parts together"
                : "anything else, endless play included, is a draw"),
        "time for each move, and memory for each position, that the search comes to. It stops at "
        "the first move that wins, and keeps its own stack, so a game may be of any length."};
}

}  // namespace whowins::tools::emit

// The form for any game of wins, losses and draws: a function that lists the moves of a position,
// and a search that needs no more than that.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "tools/emit/forms/forms.hpp"

namespace whowins::tools::emit {
namespace {

// Python yields each move, so that none is made after one that wins.
class Lister final : public MoveListener {
public:
    explicit Lister(Writer& writer) : writer_(writer), script_(writer.script()) {}

    void end(Result result) override {
        if (writer_.is_cpp()) {
            writer_.variant().tags.insert("ends");
            return writer_.line(fmt::format("return {{ending({})}}", name_of(result)));
        }
        finish_with(result);
        writer_.line("return");
    }

    void begin_moves() override {
        if (!writer_.is_cpp()) return;
        found_ = writer_.names().take("found");
        writer_.line(list_type() + " " + found_);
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
        if (writer_.is_cpp()) writer_.line("return " + found_);
    }

    std::string list_type() const {
        return script_.program.splits ? "vector<vector<Part>>" : "vector<Move>";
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

std::string types_of(const Writer& writer, const std::vector<ExprPtr>& variables) {
    std::vector<std::string> types;
    types.reserve(variables.size());
    for (const ExprPtr& variable : variables) types.push_back(writer.type_name(variable->type));
    return join(types, ", ");
}

// A position of the whole game is its parts, in order, and the turn.
std::string declare_whole_position(Writer& writer) {
    const Script& script = writer.script();
    std::vector<ExprPtr> state = position_variables(script);
    state.resize(script.start.size());
    writer.variant().fillings["$Part"] = types_of(writer, state);
    writer.variant().fillings["$Position"] =
        script.program.partizan ? "vector<Part>, long long" : "vector<Part>";
    const std::string part = position_of(writer, position_texts(writer, script.start), "Part");
    std::vector<std::string> whole = {
        writer.either("vector<Part>{" + part + "}", "(" + part + ",)")};
    if (script.program.partizan) whole.push_back(std::to_string(script.turn));
    return position_of(writer, whole);
}

}  // namespace

std::string position_of(const Writer& writer, const std::vector<std::string>& values,
                        const char* type) {
    const std::string all = join(values, ", ");
    return writer.either(fmt::format("{}({})", type, all),
                         "(" + all + (values.size() == 1 ? ",)" : ")"));
}

std::string declare_position(Writer& writer) {
    writer.variant().fillings["$Position"] = types_of(writer, position_variables(writer.script()));
    return position_of(writer, position_texts(writer, start_position(writer.script())));
}

Solution write_search(Writer& writer) {
    const Script& script = writer.script();
    const Program& program = script.program;
    Variant& variant = writer.variant();
    if (script.moves_again) variant.tags.insert("again");
    if (program.partizan) variant.tags.insert("partizan");
    if (program.stuck != Result::Loss) variant.tags.insert("stuck");
    variant.fillings["$Stuck"] = name_of(program.stuck);

    const std::string name = writer.names().take(program.splits ? "splits" : "moves");
    Lister lister(writer);
    writer.blank();
    writer.function(name, {}, position_variables(script), lister.list_type(), [&] {
        write_moves(writer, lister);
        lister.close();
    });
    writer.blank();
    const std::string search =
        program.splits
            ? fmt::format("outcome_of({}, in_any_part({}))", declare_whole_position(writer), name)
            : fmt::format("outcome_of({}, {})", declare_position(writer), name);
    return {
        writer.verbatim(search, kInt), Worth::Outcome,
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

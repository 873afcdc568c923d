#include "tools/play/move_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/input/value_reader.hpp"

namespace whowins::tools::play {
namespace {

// Cuts at the separator wherever it stands outside brackets and quotes. Empty pieces are dropped.
std::vector<std::string> pieces_of(std::string_view text, std::string_view separator) {
    std::vector<std::string> pieces;
    int depth = 0;
    char mark = 0;
    size_t begin = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (mark != 0) {
            at += c == '\\' ? 1 : 0;
            if (c == mark) mark = 0;
        } else if (c == '"' || c == '\'') {
            mark = c;
        } else if (std::string_view("([{)]}").find(c) != std::string_view::npos) {
            depth += c == '(' || c == '[' || c == '{' ? 1 : -1;
        } else if (depth == 0 && at >= begin && text.substr(at).starts_with(separator)) {
            pieces.emplace_back(trim(text.substr(begin, at - begin)));
            begin = at + separator.size();
        }
    }
    pieces.emplace_back(trim(text.substr(begin)));
    std::erase(pieces, "");
    return pieces;
}

std::vector<const Expr*> shown_choices(const Move& move) {
    std::vector<const Expr*> shown;
    for (const Choice& choice : move.choices) {
        if (std::ranges::count(move.unshown, choice.variable->slot) == 0)
            shown.push_back(choice.variable.get());
    }
    return shown;
}

std::vector<std::string> arguments_in(std::string_view text, size_t wanted) {
    if (text.starts_with('(') && text.ends_with(')') && pieces_of(text, " ").size() == 1)
        text = text.substr(1, text.size() - 2);
    std::vector<std::string> arguments = pieces_of(text, ",");
    return arguments.size() == wanted ? arguments : pieces_of(text, " ");
}

// A move with its values read: its name as the interpreter writes it, and its first choices.
struct Call {
    std::string name;
    Hint hint;
};

Call read_call(const Move& move, std::string_view text, Budget& budget) {
    const std::vector<const Expr*> shown = shown_choices(move);
    const std::vector<std::string> arguments = arguments_in(text, shown.size());
    if (arguments.size() != shown.size()) {
        throw InputError(fmt::format("{} takes {}, not {}", quote(move.name),
                                     counted(shown.size(), "value"), arguments.size()));
    }
    Call call{move.name, {}};
    std::vector<std::string> values;
    for (size_t i = 0; i < shown.size(); ++i) {
        const Type type = shown[i]->type;
        Value value;
        try {
            if (arguments[i].starts_with('@')) throw InputError("a move is not read from a file");
            value = ValueReader(move.name, type, budget).read(arguments[i]);
        } catch (const InputError&) {
            throw InputError(
                fmt::format("cannot read {} as {}", quote(arguments[i]), type.with_article()));
        }
        values.push_back(show(value, type));
        if (move.choices[i].variable.get() == shown[i]) call.hint.choices.push_back(value);
    }
    if (!move.choices.empty()) call.name += "(" + join(values, ", ") + ")";
    return call;
}

std::string without_blanks(std::string text) {
    std::erase(text, ' ');
    return text;
}

// In each different part that is shown as `place`, or in all if that is empty.
std::vector<LegalMove> options_for(Call call, const std::string& place, Analyst& analyst,
                                   const Layout& layout, size_t game) {
    std::vector<LegalMove> found;
    const std::vector<Position>& parts = layout.parts;
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        if (static_cast<size_t>(part->game) != game ||
            std::find(parts.begin(), part, *part) != part)
            continue;
        const std::string shown = without_blanks(analyst.interpreter(game).show(*part));
        if (!place.empty() && shown != place && shown.substr(shown.find('=') + 1) != place)
            continue;
        call.hint.part = part - parts.begin();
        if (auto option = analyst.option_named(layout, call.hint, call.name))
            found.push_back(std::move(*option));
    }
    return found;
}

}  // namespace

std::optional<LegalMove> read_move(Analyst& analyst, const Layout& layout, std::string_view text,
                                   size_t game) {
    const std::vector<std::string> halves = pieces_of(text, " in ");
    if (halves.empty() || halves.size() > 2) return {};
    const std::string name = halves[0].substr(0, halves[0].find_first_of(" \t("));
    const std::string_view rest = trim(std::string_view(halves[0]).substr(name.size()));
    const std::string place = halves.size() == 2 ? without_blanks(halves[1]) : "";
    Interpreter& interpreter = analyst.interpreter(game);
    const std::vector<Move>& moves = interpreter.program().moves;
    std::optional<InputError> error;
    for (size_t move = 0; move < moves.size(); ++move) {
        if (moves[move].name != name) continue;
        Call call;
        try {
            call = read_call(moves[move], rest, interpreter.evaluator().meter().budget());
        } catch (const InputError& unread) {
            if (!error) error = unread;
            continue;
        }
        call.hint.move = move;

        std::vector<LegalMove> found = options_for(call, place, analyst, layout, game);
        if (found.size() == 1) return std::move(found[0]);
        if (found.size() > 1) {
            throw InputError(fmt::format("{} can be made in several parts", call.name),
                             "say which, as in " + found[0].name);
        }
        error = InputError(fmt::format("{} is not a legal move {}", call.name,
                                       place.empty() ? "here" : "in " + quote(halves[1])));
    }
    if (error) throw InputError(*error);
    return {};
}

std::optional<LegalMove> read_move_in_sum(Analyst& analyst, const Layout& layout,
                                          std::string_view text) {
    if (analyst.games() == 1) return read_move(analyst, layout, text);
    constexpr std::string_view kMark = " in game ";
    if (const size_t mark = text.rfind(kMark); mark != std::string_view::npos) {
        const std::string_view number = trim(text.substr(mark + kMark.size()));
        for (size_t game = 0; game < analyst.games(); ++game) {
            if (number == std::to_string(game + 1))
                return read_move(analyst, layout, text.substr(0, mark), game);
        }
        throw InputError(fmt::format("the sum has no game {}", quote(number)),
                         fmt::format("give a number from 1 to {}", analyst.games()));
    }
    std::optional<LegalMove> found;
    std::optional<InputError> error;
    for (size_t game = 0; game < analyst.games(); ++game) {
        std::optional<LegalMove> option;
        try {
            option = read_move(analyst, layout, text, game);
        } catch (const PlayError&) {
            throw;
        } catch (const InputError& refused) {
            if (!error) error = refused;
        }
        if (option && found)
            throw InputError(fmt::format("{} can be made in several games", found->name),
                             "say which, as in " + full_name(analyst, *found));
        if (option) found = std::move(option);
    }
    if (!found && error) throw InputError(*error);
    return found;
}

std::string full_name(const Analyst& analyst, const LegalMove& option) {
    return analyst.games() == 1 ? option.name
                                : fmt::format("{} in game {}", option.name, option.game + 1);
}

// The move is read as if the part stood alone, since equal parts cannot be told apart by name.
std::optional<LegalMove> read_move_in(size_t part, Analyst& analyst, const Layout& layout,
                                      std::string_view text) {
    std::optional<LegalMove> option = read_move(analyst, {{layout.parts[part]}, layout.turn}, text);
    if (!option) return {};
    std::vector<Position> others = layout.parts;
    for (Position& other : others) other.turn = option->next.turn;
    std::vector<Position>& made = option->next.parts;
    const auto at = others.begin() + static_cast<i64>(part);
    made.insert(made.begin(), others.begin(), at);
    made.insert(made.end(), at + 1, others.end());
    option->part = part;
    return option;
}

std::string bare_name(const LegalMove& option) { return pieces_of(option.name, " in ").front(); }

// While it visits a move, the interpreter's evaluator still looks at what the move has made.
std::optional<std::vector<Value>> state_at_end(Analyst& analyst, const Layout& layout,
                                               const LegalMove& option) {
    Interpreter& interpreter = analyst.interpreter(option.game);
    const Program& program = interpreter.program();
    const std::string name = bare_name(option);
    const size_t bracket = std::min(name.find('('), name.size());
    std::optional<std::vector<Value>> state;
    const auto look = [&](const Step& step) {
        if (step.result != option.result || interpreter.move_name() != name) return true;
        std::vector<Value> values;
        values.reserve(program.shown.size());
        for (const Shown& shown : program.shown)
            values.push_back(interpreter.evaluator().value(*shown.value));
        state = std::move(values);
        return false;
    };
    for (size_t move = 0; move < program.moves.size() && !state; ++move) {
        if (program.moves[move].name != name.substr(0, bracket)) continue;
        try {
            const Call call = read_call(program.moves[move], std::string_view(name).substr(bracket),
                                        interpreter.evaluator().meter().budget());
            interpreter.one_move(layout.parts[option.part], move, call.hint.choices, look);
        } catch (const InputError&) {
            continue;  // It is another move of that name.
        }
    }
    return state;
}

}  // namespace whowins::tools::play

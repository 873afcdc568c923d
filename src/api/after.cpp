// The position that some moves lead to, as inputs. So every question takes it as it takes any
// start.
#include <fmt/format.h>

#include "api/workings.hpp"
#include "base/text.hpp"
#include "solve/answers/open_game.hpp"
#include "tools/play/move_reader.hpp"
#include "whowins/play.hpp"

namespace whowins {
namespace {

// Blanks and commas outside brackets and quotes part the moves. What says where a move is made, as
// "in game 2" or "in n=5" does, stays with it.
std::vector<std::string> moves_in(std::string_view text) {
    std::vector<std::string> words(1);
    int depth = 0;
    char quotes = '\0';
    for (const char c : text) {
        if (quotes == '\0' && depth == 0 && std::string_view(" \t\r\n,;").find(c) != text.npos) {
            if (!words.back().empty()) words.emplace_back();
            continue;
        }
        words.back() += c;
        if (c == '"' || c == '\'') quotes = quotes == '\0' ? c : quotes == c ? '\0' : quotes;
        if (quotes == '\0')
            depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
    }
    std::erase(words, "");
    std::vector<std::string> moves;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const bool names_part = word.find('=') < word.find('(');
        const bool goes_on =
            i > 0 && (!is_letter(word[0]) || word == "in" || words[i - 1] == "in" || names_part);
        if (goes_on) {
            moves.back() += " " + word;
        } else {
            moves.push_back(word);
        }
    }
    return moves;
}

Layout play_moves_of(std::string_view text, Analyst& analyst) {
    Layout layout = analyst.start();
    int number = 0;
    for (const std::string& move : moves_in(text)) {
        try {
            ++number;
            if (analyst.result(layout) != Result::Continue)
                throw InputError("the game is over before " + quote(move), "give fewer moves");
            const std::optional<LegalMove> option = play::read_move_in_sum(analyst, layout, move);
            if (!option) {
                throw InputError(quote(move) + " is not the name of a move",
                                 "write each as 'solve --moves' does, with blanks between them");
            }
            if (option->result != Result::Continue) {
                throw InputError(
                    quote(move) + " ends the game, so no position is left to ask about",
                    "leave it out");
            }
            layout = option->next;
        } catch (InputError& error) {
            error.add_note(fmt::format("at move {} of the list", number));
            throw;
        }
    }
    return layout;
}

}  // namespace

std::vector<Component> after_moves(const std::vector<Component>& games, std::string_view moves,
                                   const Limits& limits) {
    // With no shortcut, the state is as the rules declare it, and nothing is solved beforehand.
    Question question(games, {.method = Method::Reference, .without = {Shortcut::Parts}}, limits);
    return detail::Access::budget(question).guard([&] {
        OpenGame game(detail::Access::games(question));
        const Layout layout = play_moves_of(moves, game.analyst());
        if (layout.parts.empty())
            throw InputError("the moves leave nothing to play in", "give fewer moves");
        std::vector<Component> left;
        for (const Position& part : layout.parts) {
            const Program& rules = game.analyst().rules(part.game);
            Component& component = left.emplace_back(games[part.game]);
            const auto give = [&](const std::string& name, const std::string& value) {
                std::erase_if(component.inputs, [&](std::string_view word) {
                    return trim(word.substr(0, word.find('='))) == name;
                });
                component.inputs.push_back(fmt::format("{}={}", name, value));
            };
            Evaluator& evaluator = game.analyst().interpreter(part.game).evaluator();
            evaluator.look_at(part);
            for (const auto& [name, value] : rules.shown)
                give(name, show(evaluator.value(*value), value->type));
            if (std::ranges::any_of(games,
                                    [](const Component& one) { return one.rules.is_partizan(); })) {
                give("turn", std::to_string(layout.turn));
                if (!rules.partizan) component.inputs.pop_back();
            }
        }
        return left;
    });
}

}  // namespace whowins

#include "whowins/text.hpp"

#include <fmt/format.h>

namespace whowins {

std::string move_text(const Answer& answer, const std::string& name, size_t game) {
    return answer.games.empty() ? name : fmt::format("{} in game {}", name, game + 1);
}

std::string line_text(const Answer& answer, bool is_cut) {
    std::string text = fmt::format("\nBest play from {}:\n", answer.start);
    size_t width = 0;
    for (const PlayedMove& move : answer.line)
        width = std::max(width, move_text(answer, move.name, move.game).size());
    size_t number = 0;
    for (const PlayedMove& move : answer.line) {
        text.append(fmt::format(
            "  {:{}}. {:6}  {:{}}  {}{}\n", ++number, std::to_string(answer.line.size()).size(),
            player_name(answer.turn ^ move.player), move_text(answer, move.name, move.game), width,
            answer.verdict.score ? fmt::format("{:+}  ", move.points) : "",
            move.position.empty() ? "ends the game" : move.position));
    }
    if (is_cut) text.append("  ...\n");
    const int outcome = answer.verdict.outcome;
    return text.append(
        answer.line_repeats ? "This position has come back, so play goes on for ever.\n"
        : outcome == 0      ? "It is a draw.\n"
                            : fmt::format("The {} player wins.\n",
                                          player_name(answer.turn ^ (outcome > 0 ? 0 : 1))));
}

}  // namespace whowins

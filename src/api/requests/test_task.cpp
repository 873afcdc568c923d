// The `expect` lines of the rules, tested. A slow line must not keep a false one from being found,
// so the lines take turns, with more time in each round.
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "api/requests/answer.hpp"

namespace whowins {
namespace {

constexpr double kSecondsOfFirstTurn = 0.05;
constexpr double kGrowthOfTurns = 6;

}  // namespace

Json test_expectations(const Rules& rules, const Limits& limits) {
    rules.check_known_answers(limits);
    const std::vector<KnownAnswer> known = rules.known_answers();
    const Budget whole(limits);
    const auto seconds_left = [&] { return limits.seconds.value_or(HUGE_VAL) - whole.seconds(); };
    std::vector<size_t> waiting(known.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    size_t held = 0;
    Json conflicts = Json::array();
    // False if the line deserves another turn.
    const auto is_done = [&](size_t index, double seconds) {
        Limits turn = limits;
        turn.began = Clock::now();
        turn.seconds = std::min(seconds, seconds_left());
        if (turn.seconds <= 0) return true;
        const Clock::time_point end = deadline_in(*turn.seconds * 0.9);
        try {
            const std::optional<std::string> found = rules.test_known_answer(index, {}, turn);
            held += found ? 0 : 1;
            if (found) {
                conflicts.push_back({{"line", known[index].line},
                                     {"expected", known[index].expected},
                                     {"found", *found}});
            }
        } catch (const LimitError&) {
            return Clock::now() < end;
        }
        return true;
    };
    for (double seconds = kSecondsOfFirstTurn; !waiting.empty() && conflicts.empty();
         seconds *= kGrowthOfTurns)
        std::erase_if(waiting, [&](size_t index) { return is_done(index, seconds); });
    const size_t untested = known.size() - held - conflicts.size();
    return {{"held", held}, {"conflicts", std::move(conflicts)}, {"untested", untested}};
}

}  // namespace whowins

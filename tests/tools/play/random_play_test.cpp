// Sessions and strategies on random games, against the judge and the plain interpreter.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "random/judge.hpp"
#include "random/random_board.hpp"
#include "random/random_game.hpp"
#include "solve/answers/open_game.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"
#include "tools/play/explain.hpp"
#include "tools/play/move_reader.hpp"
#include "tools/play/session.hpp"

namespace whowins::testing {
namespace {

constexpr int kLongestGame = 300;

RandomGame any_game() {
    const std::array makers = {random_general_game, random_number_game, random_list_game,
                               random_splitting_game, random_moving_game};
    return makers.at(pick(0, makers.size() - 1))();
}

JobOptions without_compiler() {
    JobOptions options = interpreted();
    options.eager = one_in(2);
    return options;
}

struct Trial {
    explicit Trial(const RandomGame& game)
        : job(program_of(game.rules), without_compiler(), budget),
          inputs(read_inputs(job.program(), game.inputs, false, budget)),
          setup(job.rules(), meter) {
        for (const auto& [input, value] :
             read_inputs(job.rules(), game.inputs, false, budget).fixed)
            setup.set(input, value);
        if (setup.settle([](const ExprPtr&) { return false; }) != nullptr) return;
        const Judge judge(job.rules(), setup.constants(), setup.start(), false);
        if (!judge.is_too_large()) verdict = judge.verdict();
    }

    Budget budget;
    Meter meter{budget};
    PlannedJob job;
    Inputs inputs;
    rules::Setup setup;
    std::optional<Verdict> verdict;
};

// Returns how many games were checked. One whose rules fail on the way is passed over.
int for_all_games(int count, const std::function<std::string(Trial&)>& check) {
    int checked = 0;
    for_all(count, [&]() -> std::string {
        const RandomGame game = any_game();
        try {
            Trial trial(game);
            if (!trial.verdict) return {};
            const std::string complaint = check(trial);
            ++checked;
            return complaint.empty()
                       ? ""
                       : complaint + "\n" + game.rules + ::testing::PrintToString(game.inputs);
        } catch (const PlayError&) {
            return {};
        }
    });
    return checked;
}

std::string play_randomly(Trial& trial) {
    const GivenGame given{&trial.job, &trial.inputs};
    OpenGame game({&given, 1}, true);
    Analyst& analyst = game.analyst();
    const int machine = pick(0, 1);
    play::Session session(analyst, 1 - machine);
    const i64 due = trial.verdict->number() * (machine == 0 ? 1 : -1);
    int persons_moves = 0;
    for (int moves = 0; moves < kLongestGame && !session.is_over(); ++moves) {
        if (session.now().player == machine) {
            session.play(session.best_option());
            continue;
        }
        const Layout layout = session.now().layout;
        const std::vector<LegalMove> options = analyst.options(layout, 50).options;
        const LegalMove& option = options.at(pick(0, static_cast<int>(options.size()) - 1));
        const std::optional<LegalMove> named = play::read_move(analyst, layout, option.name);
        if (!named || named->name != option.name) return "cannot read " + option.name;
        session.play(option);
        if (++persons_moves > 3 || !one_in(3)) continue;
        if (!session.undo() || session.now().layout != layout) return "undo went elsewhere";
    }
    if (!session.is_over()) return due > 0 ? "the machine never got to its win" : "";
    const i128 got =
        analyst.is_scoring() ? session.margin_for(machine) : session.outcome_for(machine);
    return got >= due ? "" : fmt::format("the machine got {}, but {} was due", got, due);
}

TEST(RandomPlay, TheMachineGetsAtLeastWhatIsDue) {
    EXPECT_GE(for_all_games(300, play_randomly), enough(120));
}

// Plays every line of a whole strategy by the rules as written.
class Replay {
public:
    Replay(const Explanation& strategy, Trial& trial)
        : strategy_(strategy),
          interpreter_(trial.job.rules(), trial.setup.constants(), trial.meter) {}

    // The least that the hero gets: points or an outcome. Endless play is a draw. Throws if a move
    // is illegal, or a reply is missing.
    i64 worst(size_t index, const Position& position) {
        if (const auto known = values_.find(index); known != values_.end()) return known->second;
        values_[index] = 0;
        const Explanation::Node& node = strategy_.nodes[index];
        const bool is_heros = node.player == strategy_.hero;
        const int sign = is_heros ? 1 : -1;
        const Result ending = interpreter_.ending(position);
        const std::vector<Made> moves =
            ending == Result::Continue ? moves_at(position) : std::vector<Made>{};
        if (moves.empty()) {
            const Result result =
                ending == Result::Continue ? interpreter_.program().stuck : ending;
            return values_[index] = sign * value_of(result, Goal::Outcome);
        }
        if (node.edges.size() != (is_heros ? 1 : moves.size()))
            throw std::runtime_error("moves are missing");
        i64 least = kMaxInt;
        for (size_t i = 0; i < node.edges.size(); ++i) {
            const Explanation::Edge& edge = node.edges[i];
            const auto made =
                !is_heros
                    ? moves.begin() + static_cast<i64>(i)
                    : std::ranges::find_if(moves, [&](const Made& move) { return is(edge, move); });
            if (made == moves.end() || !is(edge, *made))
                throw std::runtime_error("illegal: " + edge.name);
            if (edge.to && (strategy_.nodes[*edge.to].player == node.player) != made->again)
                throw std::runtime_error("the wrong player follows " + edge.name);
            least = std::min(least, edge.to ? sign * made->score + worst(*edge.to, made->next)
                                            : sign * value_of(made->result, Goal::Outcome));
        }
        return values_[index] = least;
    }

private:
    struct Made {
        std::string name;
        Result result;
        bool again;
        i64 score;
        Position next;
    };

    bool is(const Explanation::Edge& edge, const Made& move) {
        return edge.name == move.name && edge.result == ending_of(move.result) &&
               edge.points == move.score &&
               (!edge.to || strategy_.nodes[*edge.to].position == interpreter_.show(move.next));
    }

    std::vector<Made> moves_at(const Position& position) {
        std::vector<Made> moves;
        interpreter_.each_move(position, [&](const Step& step) {
            moves.push_back({interpreter_.move_name(), step.result, step.again, step.score,
                             step.parts.empty() ? Position{} : step.parts[0]});
            return true;
        });
        return moves;
    }

    const Explanation& strategy_;
    Interpreter interpreter_;
    std::map<size_t, i64> values_;
};

TEST(RandomPlay, AWholeStrategyHoldsAgainstEveryReply) {
    int replayed = 0;
    for_all_games(300, [&](Trial& trial) -> std::string {
        if (trial.job.rules().splits) return {};
        const GivenGame given{&trial.job, &trial.inputs};
        OpenGame game({&given, 1}, true);
        const Explanation strategy = play::explain(
            game.analyst(), answer_for(trial.job, trial.inputs), {1000, 1000, 2000, {}});
        if (!strategy.is_whole()) return {};
        ++replayed;
        const i64 got = Replay(strategy, trial).worst(0, trial.setup.start());
        return got == std::abs(trial.verdict->number()) ? "" : fmt::format("the hero gets {}", got);
    });
    EXPECT_GE(replayed, enough(90));
}

}  // namespace
}  // namespace whowins::testing

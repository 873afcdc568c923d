// A user's game on the engines that need no analysis: search on all cores or the method that was
// asked for, and retrograde analysis once a position comes back.
#include "whowins/detail/raw_solver.hpp"

#include "api/user_game.hpp"
#include "solve/general/driver.hpp"
#include "solve/plan/options.hpp"
#include "solve/solver.hpp"

namespace whowins::detail {
namespace {

// Each step of a search's path takes about 300 bytes, where the deep memo needs a few.
constexpr u64 kLongestPath = 20'000;
constexpr size_t kMovesAtAGlance = 2000;

}  // namespace

class RawSolver::Workings {
public:
    Workings(std::unique_ptr<const RawGame> game, const Options& options, Limits limits)
        : raw(std::move(game)),
          budget(std::move(limits)),
          options_(options),
          convention_(convention_for(*raw, options)),
          meter_(budget),
          game_(*raw, convention_, meter_),
          driver(first_technique(options_), convention_.goal == Goal::Outcome,
                 [this](Technique technique) { return make_engine(technique); }) {
        options_.tuning.longest_path = kLongestPath;
    }

    template <class Work>
    auto run(const Work& work) {
        decltype(work()) result;
        budget.check();
        try {
            budget.guard([&] { driver.run([&](Engine&) { result = work(); }); });
        } catch (const CycleFound& cycle) {
            refuse(cycle);
        }
        meter_.flush();
        return result;
    }

    Verdict verdict_of(i64 value) const {
        return make_verdict(value, convention_.goal, convention_.goal == Goal::Grundy);
    }

    Engine& engine() const { return *driver.engine(); }

    std::vector<RawChoice> moves(Key position) {
        std::vector<RawChoice> choices;
        each_choice(position, false, [&](RawChoice& choice, i64 /*value*/) {
            choices.push_back(std::move(choice));
            return true;
        });
        return choices;
    }

    // Moves that the engine has no value for yet are tried last. Where it knows distances, the
    // winner takes the shortest way and the loser the longest.
    std::optional<RawChoice> best_move(Key position) {
        const i64 value = engine().value(position);
        engine().find_best(position);
        const bool ranked =
            driver.has_distances() && convention_.goal == Goal::Outcome && value != 0;
        std::optional<RawChoice> best;
        i64 best_rank = 0;
        const auto consider = [&](RawChoice& choice, i64 found) {
            if (convention_.goal == Goal::Grundy ? value != 0 && found != 0 : found != value)
                return true;
            const i64 rank =
                !ranked ? 0
                        : value * (choice.parts.empty() ? -1 : engine().distance(choice.parts[0]));
            if (!best || rank < best_rank) {
                best = std::move(choice);
                best_rank = rank;
            }
            return ranked;
        };
        // Every move loses then, and what a search knows of them depends on its threads.
        const bool is_lost = convention_.goal != Goal::Score && verdict_of(value).outcome < 0;
        if (!is_lost && convention_.goal != Goal::Grundy) each_choice(position, true, consider);
        if (!best) each_choice(position, false, consider);
        if (!best || ranked || convention_.goal != Goal::Outcome || value == 0) return best;
        // As a person would, it takes a win in one, and in a lost position leaves none.
        const auto suits = [&](const RawChoice& choice) {
            return value > 0 ? outcome_at_once(choice) == 1 : !loses_soon(choice);
        };
        if (suits(*best)) return best;
        for (RawChoice& choice : unvalued_choices(position)) {
            choice.verdict = best->verdict;
            if (suits(choice)) return std::move(choice);
        }
        return best;
    }

    const std::unique_ptr<const RawGame> raw;
    Budget budget;

private:
    std::shared_ptr<Engine> make_engine(Technique technique) {
        const auto make_game = [this](Meter& meter) {
            return std::make_shared<UserGame>(*raw, convention_, meter);
        };
        return solve::make_engine(technique, make_game, convention_,
                                  options_.tuning_for(budget.threads()), meter_);
    }
    static RawChoice choice_of(const KeyStep& step, size_t index) {
        RawChoice choice{index, ending_of(step.result), step.score, step.again, {}, {}};
        for (const rt::Bytes part : parts_of(step)) choice.parts.emplace_back(key_of(part));
        return choice;
    }

    std::vector<RawChoice> unvalued_choices(Key position) {
        std::vector<RawChoice> choices;
        game_.expand(position, [&](const KeyStep& step) {
            choices.push_back(choice_of(step, choices.size()));
            return choices.size() < kMovesAtAGlance;
        });
        return choices;
    }

    // For the mover, if the game is over after the move.
    std::optional<i64> outcome_at_once(const RawChoice& choice) {
        for (const Result result : {Result::Win, Result::Loss, Result::Draw}) {
            if (choice.ending == ending_of(result)) return convention_.value_of(result);
        }
        bool has_move = false;
        const Result ending =
            game_.expand(choice.parts[0], [&](const KeyStep&) { return !(has_move = true); });
        if (has_move) return {};
        return value_of_move(
            0, choice.again,
            convention_.value_of(ending == Result::Continue ? convention_.stuck : ending));
    }

    bool loses_soon(const RawChoice& choice) {
        const auto wins = [&](const RawChoice& reply) { return outcome_at_once(reply) == 1; };
        return outcome_at_once(choice) ||
               (!choice.again && std::ranges::any_of(unvalued_choices(choice.parts[0]), wins));
    }

    // Visits each move with its value for the mover or, for Grundy values, that of what it leaves.
    void each_choice(Key position, bool only_if_known, FunctionRef<bool(RawChoice&, i64)> visit) {
        size_t index = 0;
        // Looking ahead uses game_, while this one is in the middle of a position.
        UserGame(*raw, convention_, meter_).expand(position, [&](const KeyStep& step) {
            RawChoice choice = choice_of(step, index++);
            i64 value = step.result == Result::Continue ? 0 : convention_.value_of(step.result);
            for (const Key key : choice.parts) {
                const std::optional<i64> next =
                    only_if_known ? engine().known(key) : engine().value(key);
                if (!next) return true;
                value = convention_.goal == Goal::Grundy
                            ? value ^ *next
                            : value_of_move(step.score, step.again, *next);
            }
            choice.verdict = verdict_of(value);
            if (convention_.goal == Goal::Grundy) choice.verdict.outcome = -choice.verdict.outcome;
            return visit(choice, value);
        });
    }

    [[noreturn]] void refuse(const CycleFound& cycle) {
        Program facts;
        facts.scoring = raw->scoring;
        facts.splits = raw->splits;
        refuse_cycle(facts, game_, cycle);
    }

    JobOptions options_;
    Convention convention_;
    Meter meter_;
    UserGame game_;

public:
    Driver driver;
};

RawSolver::RawSolver(std::unique_ptr<const RawGame> game, const Options& options, Limits limits)
    : workings_(std::make_unique<Workings>(std::move(game), options, std::move(limits))) {}

RawSolver::RawSolver(RawSolver&& other) noexcept = default;
RawSolver& RawSolver::operator=(RawSolver&& other) noexcept = default;
RawSolver::~RawSolver() = default;

const RawGame& RawSolver::game() const { return *workings_->raw; }

Verdict RawSolver::value(std::string_view position) {
    return workings_->run(
        [&] { return workings_->verdict_of(workings_->engine().value(position)); });
}

std::optional<RawChoice> RawSolver::best_move(std::string_view position) {
    return workings_->run([&] { return workings_->best_move(position); });
}

std::vector<RawChoice> RawSolver::moves(std::string_view position) {
    return workings_->run([&] { return workings_->moves(position); });
}

MethodUsed RawSolver::method() const { return {workings_->driver.technique(), true}; }

Statistics RawSolver::statistics() const {
    return {workings_->budget.positions(), workings_->budget.seconds(), {}};
}

}  // namespace whowins::detail

#include "solve/answers/sum.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "solve/plan/start.hpp"
#include "solve/plan/sum_solver.hpp"

namespace whowins {
namespace {

const char* word_for(Result result) {
    return result == Result::Win ? "win" : result == Result::Loss ? "lose" : "draw";
}

std::string label(const Program& program, size_t game) {
    return fmt::format("game {} ({})", game + 1, program.source->name());
}

// A sum ends only when a player is stuck in every game. So no game may end the play, except by a
// `lose if` that says no more than that the player has no move there.
void refuse_endings(const Program& program, bool misere) {
    constexpr const char* kWayOut = "write the rules so that play ends by having no legal move";
    for (const Ending& ending : program.endings) {
        if (ending.result == Result::Loss && !misere) continue;
        program.source->fail(
            ending.condition->span,
            ending.result == Result::Loss
                ? "'lose if' has no meaning in a misère sum, where a player with no move wins"
                : fmt::format(
                      "'{} if' has no meaning in a sum, where play goes on in the other games",
                      word_for(ending.result)),
            kWayOut);
    }
    for (const Move& move : program.moves) {
        each_statement(move.body, [&](const Statement& statement) {
            if (statement.kind != Statement::Kind::Finish) return;
            program.source->fail(
                statement.span,
                fmt::format("'{}' in a move has no meaning in a sum, where play goes on in the "
                            "other games",
                            word_for(statement.result)),
                kWayOut);
        });
    }
}

void refuse_unsound(const std::vector<Summand>& games, const JobOptions& options) {
    const Program& first = games[0].rules;
    for (size_t game = 0; game < games.size(); ++game) {
        const Program& program = games[game].rules;
        const auto one_but_not_other = [&](bool is_first, const char* verb) {
            return fmt::format("{} {}, but {} does not",
                               is_first ? label(first, 0) : label(program, game), verb,
                               is_first ? label(program, game) : label(first, 0));
        };
        refuse_endings(program, options.misere || program.stuck == Result::Win);
        if (program.scoring != first.scoring) {
            throw InputError(one_but_not_other(first.scoring, "keeps a score"),
                             "add scoring games only to each other; their points are then added");
        }
        if (options.misere || program.scoring) continue;
        if (program.stuck == Result::Draw) {
            throw InputError(label(program, game) + " uses 'stuck draws', which a sum may not",
                             "write 'stuck loses' or 'stuck wins' in every game");
        }
        if (program.stuck != first.stuck) {
            throw InputError(one_but_not_other(first.stuck == Result::Win, "uses 'stuck wins'"),
                             "a sum has one rule for a player who cannot move: add --misere, or "
                             "let that player lose in every game");
        }
    }
}

bool is_turn(const std::string& word) {
    const size_t sign = word.find('=');
    return sign != std::string::npos && trim(std::string_view(word).substr(0, sign)) == "turn";
}

}  // namespace

Sum::Sum(std::vector<Summand> games, JobOptions options, Budget& budget)
    : options_(std::move(options)), budget_(budget) {
    // Each Job would report the same missing compiler.
    if (options_.notify) {
        options_.notify = [this, notify = options_.notify](const std::string& sentence) {
            const std::lock_guard lock(telling_);
            if (told_.insert(sentence).second) notify(sentence);
        };
    }
    refuse_unsound(games, options_);
    make_jobs(games);
    read_all_inputs(games);
}

void Sum::in_game(size_t game, FunctionRef<void()> work) const {
    try {
        work();
    } catch (InputError& error) {
        error.add_note(fmt::format("in game {} of the sum", game + 1));
        throw;
    }
}

void Sum::make_jobs(std::vector<Summand>& games) {
    for (size_t game = 0; game < games.size(); ++game) {
        Program& rules = games[game].rules;
        const auto same = std::ranges::find_if(
            jobs_, [&](const Job& job) { return job.program().source == rules.source; });
        if (same != jobs_.end()) {
            job_of_.push_back(&*same);
            continue;
        }
        JobOptions options = options_;
        options.grundy = options.grundy || (!options.misere && !rules.why_no_grundy());
        in_game(game, [&] {
            job_of_.push_back(&jobs_.emplace_back(std::move(rules), options, budget_));
        });
    }
}

std::optional<i64> Sum::read_turn(const std::vector<Summand>& games) const {
    const auto partizan =
        std::ranges::find_if(jobs_, [](const Job& job) { return job.program().partizan; });
    const Program& reader = (partizan != jobs_.end() ? *partizan : jobs_[0]).program();
    std::optional<i64> turn;
    for (const Summand& game : games) {
        for (const std::string& word : game.inputs) {
            if (!is_turn(word)) continue;
            const i64 given = read_inputs(reader, {word}, false, budget_).fixed[0].value.number();
            if (turn.value_or(given) != given) {
                throw InputError("both turn=0 and turn=1 are given, but a sum has one turn",
                                 "give 'turn' once, with any of the games");
            }
            turn = given;
        }
    }
    return turn;
}

void Sum::read_all_inputs(const std::vector<Summand>& games) {
    const std::optional<i64> turn = read_turn(games);
    for (size_t game = 0; game < games.size(); ++game) {
        const Program& program = job_of_[game]->program();
        std::vector<std::string> words = games[game].inputs;
        std::erase_if(words, is_turn);
        in_game(game, [&] { inputs_.push_back(read_inputs(program, words, false, budget_)); });
        if (turn && program.partizan) inputs_.back().fixed.push_back({nullptr, Value(*turn)});
    }
}

Answer Sum::solve(Wishes wishes) {
    Meter meter(budget_);
    std::deque<Start> starts;
    std::vector<GameInPlay> games;
    for (Job* job : job_of_) {
        Start& start = starts.emplace_back(*job, inputs_[games.size()], meter);
        in_game(games.size(), [&] { start.settle_or_refuse(); });
        games.push_back({job, &start.setup().constants(), &start.setup().start()});
    }
    SumSolver solver(games, options_, wishes, meter, facts_);
    Answer answer = analyse(games, solver, wishes, meter);
    for (const Job* job : job_of_) answer.games.push_back(job->program().source->name());
    return answer;
}

std::vector<std::string> Sum::facts() const {
    std::vector<std::string> facts = facts_;
    for (const Job& job : jobs_) {
        for (const std::string& fact : job.facts())
            facts.push_back(fmt::format("{}: {}", job.program().source->name(), fact));
    }
    return facts;
}

}  // namespace whowins

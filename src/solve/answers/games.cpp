#include "solve/answers/games.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace whowins::solve {
namespace {

const char* word_for(Result result) {
    return result == Result::Win ? "win" : result == Result::Loss ? "lose" : "draw";
}

std::string label(const Program& program, size_t game) {
    return fmt::format("game {} ({})", game + 1, program.source->name());
}

void refuse_unsound(const std::vector<Summand>& games, const JobOptions& options) {
    if (options.method == Method::Law)
        throw InputError("--method law does not apply to a sum of games", "leave --method out");
    if (!options.checkpoint.empty()) {
        throw InputError("--checkpoint keeps the table of one game, not those of a sum",
                         "solve each game by itself with --grundy, and xor the values");
    }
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

void in_game(size_t game, size_t count, FunctionRef<void()> work) {
    try {
        work();
    } catch (InputError& error) {
        if (count > 1) error.add_note(fmt::format("in game {} of the sum", game + 1));
        throw;
    }
}

Games::Games(std::vector<Summand> games, JobOptions options, Strategies strategies, Budget& budget)
    : budget_(budget) {
    if (games.empty()) throw InputError("the sum has no game", "give at least one");
    options.is_summand = options.is_summand || games.size() > 1;
    if (games.size() > 1) refuse_unsound(games, options);
    // Each Job would report the same missing compiler.
    if (options.is_summand && options.notify) {
        options.notify = [this, notify = options.notify](const std::string& sentence) {
            const std::lock_guard lock(telling_);
            if (told_.insert(sentence).second) notify(sentence);
        };
    }
    for (Summand& game : games) {
        const auto same = std::ranges::find_if(
            jobs_, [&](const Job& job) { return job.program().source == game.rules.source; });
        in_game(job_of_.size(), games.size(), [&] {
            job_of_.push_back(
                same != jobs_.end()
                    ? &*same
                    : &jobs_.emplace_back(std::move(game.rules), options, budget_, strategies));
        });
        words_.push_back(std::move(game.inputs));
    }
    if (games.size() > 1) given();
}

std::optional<i64> Games::read_turn() const {
    const auto partizan =
        std::ranges::find_if(jobs_, [](const Job& job) { return job.program().partizan; });
    const Program& reader = (partizan != jobs_.end() ? *partizan : jobs_[0]).program();
    std::optional<i64> turn;
    for (const std::vector<std::string>& words : words_) {
        for (const std::string& word : words) {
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

std::span<const GivenGame> Games::given() {
    if (!given_.empty()) return given_;
    const std::optional<i64> turn = words_.size() > 1 ? read_turn() : std::nullopt;
    inputs_.resize(words_.size());
    for (size_t game = 0; game < words_.size(); ++game) {
        const Program& program = job_of_[game]->program();
        std::vector<std::string> words = words_[game];
        if (turn) std::erase_if(words, is_turn);
        in_game(game, words_.size(),
                [&] { inputs_[game] = read_inputs(program, words, false, budget_); });
        if (turn && program.partizan) inputs_[game].fixed.push_back({nullptr, Value(*turn)});
    }
    for (Job* job : job_of_) given_.push_back({job, &inputs_[given_.size()]});
    return given_;
}

Job& Games::job() {
    if (job_of_.size() == 1) return jobs_[0];
    throw InputError("a sum of games can only be solved or played",
                     "ask about each game by itself");
}

const Inputs& Games::inputs() {
    job();
    return *given()[0].inputs;
}

const Inputs& Games::ranged_inputs() {
    if (!ranged_) ranged_ = read_inputs(job().program(), words_[0], true, budget_);
    return *ranged_;
}

// What is said of the sum as a whole comes first. The rest has the name of its game in front.
std::vector<Fact> Games::facts() const {
    if (job_of_.size() == 1) return jobs_[0].facts();
    std::vector<Fact> facts;
    for (const Job& job : jobs_) {
        for (Fact fact : job.facts()) {
            if (!fact.id.starts_with("sum-"))
                fact.sentence.insert(0, job.program().source->name() + ": ");
            facts.push_back(std::move(fact));
        }
    }
    std::ranges::stable_partition(facts,
                                  [](const Fact& fact) { return fact.id.starts_with("sum-"); });
    return facts;
}

}  // namespace whowins::solve

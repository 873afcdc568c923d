// A Solver knows only values. Moves and their names come from the interpreter, whichever strategy
// answered.
#include "solve/answers/analyst.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/text.hpp"

#include "rules/eval/move_limit.hpp"
#include "solve/general/forecast.hpp"
#include "solve/general/search.hpp"

namespace whowins::solve {
namespace {

// A guard may refuse nearly all of 10^18 choices, so a count of moves does not bound a walk.
constexpr std::chrono::seconds kLongestListing{3};
constexpr u64 kMovesBeforeForecast = 2048;

}  // namespace

Analyst::Analyst(std::span<const GameInPlay> games, std::unique_ptr<Solver> solver, Goal goal,
                 Meter& meter)
    : games_(games), solver_(std::move(solver)), goal_(goal), meter_(meter) {
    for (const GameInPlay& game : games) {
        start_.parts.push_back(
            {game.start->state, game.start->turn, static_cast<int>(start_.parts.size())});
        start_.turn = std::max(start_.turn, game.start->turn);
        const Program& program = game.job->program();
        interpreters_.emplace_back(program, *game.constants, meter,
                                   game.job->options().uses(Shortcut::PrefixSums));
        interpreters_.back().filter_rows(game.job->options().uses(Shortcut::Indexes));
        partizan_ = partizan_ || program.partizan;
        may_repeat_ = may_repeat_ || (goal_ == Goal::Outcome && !program.splits);
    }
}

// It analyses every position that play can reach, whatever strategy found the values.
std::unique_ptr<Solver> Analyst::make_retrograde_solver() {
    const auto [job, constants, start] = games_.front();
    if (games_.size() == 1 && !job->program().splits) {
        auto search =
            std::make_unique<Search>(*job, *constants, Goal::Outcome,
                                     Demand{{*start}, true, meter_.budget().threads()}, meter_);
        search->use_retrograde_analysis();
        return search;
    }
    std::vector<size_t> all(games_.size());
    std::iota(all.begin(), all.end(), 0);
    auto search = std::make_unique<SumSearch>(
        games_, all, Convention{Goal::Outcome, job->program().stuck}, meter_);
    search->use_retrograde_analysis();
    return search;
}

// Only a solver of outcomes can go round a cycle.
void Analyst::need_progress() {
    if (goal_ == Goal::Outcome && !std::exchange(makes_progress_, true))
        solver_ = make_retrograde_solver();
}

void Analyst::show_boards_as_rows(bool as_rows) {
    for (Interpreter& interpreter : interpreters_) interpreter.show_boards_as_rows(as_rows);
}

Answer Analyst::answer(Wishes wishes, size_t longest_line) {
    show_boards_as_rows(!wishes.boards_as_lists);
    for (const Position& part : start_.parts) {
        if (wishes.moves) need_listable_moves(interpreters_[part.game], part, sizeof(ValuedMove));
    }
    if (wishes.distance && is_scoring()) {
        throw InputError("--distance does not apply to a scoring game, where both play for points",
                         "leave it out; --line shows a game of best play");
    }
    wants_distances_ = wishes.distance;
    Answer answer;
    answer.start = show(start_);
    answer.turn = start_.turn;
    answer.partizan = partizan_;
    answer.verdict = verdict(start_);
    answer.method = solver_->method();
    answer.law = solver_->law();
    for (const GameInPlay& game : games_) {
        if (games_.size() > 1) answer.games.push_back(game.job->program().source->name());
    }
    answer.is_over = ending(start_) != Result::Continue;
    if (wishes.distance && answer.verdict.outcome != 0)
        answer.distance = distance(start_, answer.verdict.outcome);
    if (wishes.line && !play_line(answer, longest_line)) {
        need_progress();
        play_line(answer, longest_line);
    }
    if (!answer.line.empty()) {
        answer.move = answer.line.front().name;
        answer.game = answer.line.front().game;
    } else if (const std::optional<LegalMove> best = natural_option(start_)) {
        answer.move = best->name;
        answer.game = best->game;
    }
    if (wishes.moves) list_moves(answer);
    return answer;
}

LegalMove Analyst::option_of(const Step& step, const Layout& layout, size_t part) {
    meter_.spend(std::ssize(layout.parts));
    const int game = layout.parts[part].game;
    LegalMove option{step.result, step.again, step.score, layout, static_cast<size_t>(game),
                     part,        {}};
    std::vector<Position>& parts = option.next.parts;
    parts.insert(parts.erase(parts.begin() + static_cast<i64>(part)), step.parts.begin(),
                 step.parts.end());
    for (Position& made : std::span(parts).subspan(part, step.parts.size())) made.game = game;
    if (step.again || !partizan_) return option;
    option.next.turn = 1 - layout.turn;
    for (Position& one : parts) {
        if (interpreters_[one.game].program().partizan) one.turn = option.next.turn;
    }
    return option;
}

bool Analyst::each_option_by(const Hint& hint, const Layout& layout, Visit visit) {
    const Position& position = layout.parts[hint.part];
    Interpreter& interpreter = interpreters_[position.game];
    return interpreter.ending(position) != Result::Continue ||
           interpreter.one_move(position, hint.move, hint.choices, [&](const Step& step) {
               LegalMove option = option_of(step, layout, hint.part);
               return visit(option);
           });
}

bool Analyst::each_option_in(size_t part, const Layout& layout, Visit visit) {
    const Position& position = layout.parts[part];
    Interpreter& interpreter = interpreters_[position.game];
    return interpreter.ending(position) != Result::Continue ||
           interpreter.each_move(position, [&](const Step& step) {
               LegalMove option = option_of(step, layout, part);
               return visit(option);
           });
}

// A part that equals an earlier one has the same moves, so it is passed over.
bool Analyst::each_option(const Layout& layout, std::optional<size_t> only_part, Visit visit) {
    if (only_part) return each_option_in(*only_part, layout, visit);
    const std::vector<Position>& parts = layout.parts;
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        if (std::find(parts.begin(), part, *part) == part &&
            !each_option_in(part - parts.begin(), layout, visit))
            return false;
    }
    return true;
}

// The interpreter must not be visiting a move.
void Analyst::name_part(LegalMove& option, const Layout& layout) {
    if (parts_in(layout.parts, option.game).size() > 1)
        option.name += " in " + interpreters_[option.game].show(layout.parts[option.part]);
}

Result Analyst::ending(const Layout& layout) {
    const bool is_alone = games_.size() == 1 && layout.parts.size() == 1;
    return is_alone ? interpreters_[0].ending(layout.parts[0]) : Result::Continue;
}

Result Analyst::result(const Layout& layout) {
    if (const Result ended = ending(layout); ended != Result::Continue) return ended;
    const bool is_stuck = each_option(layout, {}, [](LegalMove&) { return false; });
    return is_stuck ? interpreters_[0].program().stuck : Result::Continue;
}

Analyst::Listing Analyst::options(const Layout& layout, size_t most, size_t skipped) {
    Listing listing{{}, true};
    try {
        const Meter::Trial trial(meter_, Clock::now() + kLongestListing);
        size_t seen = 0;
        listing.has_more = !each_option(layout, {}, [&](LegalMove& option) {
            if (++seen <= skipped) return true;
            if (listing.options.size() == most) return false;
            option.name = interpreters_[option.game].move_name();
            listing.options.push_back(std::move(option));
            return true;
        });
    } catch (const TrialOver&) {
        listing.has_more = true;
    }
    for (LegalMove& option : listing.options) name_part(option, layout);
    return listing;
}

std::optional<LegalMove> Analyst::option_named(const Layout& layout, const Hint& hint,
                                               const std::string& name) {
    std::optional<LegalMove> found;
    each_option_by(hint, layout, [&](LegalMove& option) {
        option.name = interpreters_[option.game].move_name();
        if (option.name == name) found = std::move(option);
        return !found;
    });
    if (found) name_part(*found, layout);
    return found;
}

// For the mover; but a Grundy value is that of what the move leaves.
std::optional<i64> Analyst::value_of(const LegalMove& option, bool only_if_known) {
    if (option.result != Result::Continue) return whowins::value_of(option.result, goal_);
    const std::optional<i64> next =
        only_if_known ? solver_->known(option.next.parts) : solver_->value(option.next.parts);
    if (!next || goal_ == Goal::Grundy) return next;
    return value_of_move(option.score, option.again, *next);
}

Verdict Analyst::verdict(const LegalMove& option) {
    Verdict verdict = verdict_of(value_of(option, false).value());
    if (goal_ == Goal::Grundy) verdict.outcome = -verdict.outcome;
    return verdict;
}

// Moves that the solver has no value for yet are tried last.
std::optional<LegalMove> Analyst::best_option(const Layout& layout) {
    const i64 value = solver_->value(layout.parts).value();
    const std::optional<size_t> part = solver_->find_best(layout.parts);
    const bool ranked = goal_ == Goal::Outcome && value != 0 && solver_->distance(layout.parts);
    // Every move loses, and a search that prunes has not valued them all.
    const bool is_lost =
        goal_ == Goal::Grundy ? value == 0 : goal_ == Goal::Outcome && value < 0 && !ranked;
    std::optional<LegalMove> best;
    i64 best_rank = 0;
    bool only_if_known = false;
    const auto consider = [&](LegalMove& option) {
        if (!is_lost && value_of(option, only_if_known) != (goal_ == Goal::Grundy ? 0 : value))
            return true;
        const bool ends = option.result != Result::Continue;
        const i64 rank =
            !ranked ? 0 : value * (ends ? -1 : solver_->distance(option.next.parts).value_or(0));
        if (!best || rank < best_rank) {
            option.name = interpreters_[option.game].move_name();
            best = std::move(option);
            best_rank = rank;
        }
        return ranked && !(ends && value > 0);
    };
    const auto try_hint = [&](const Hint& hint) { return each_option_by(hint, layout, consider); };
    if (std::ranges::all_of(solver_->hints(layout.parts, 0), try_hint)) {
        for (const bool is_first_pass : {true, false}) {
            only_if_known = is_first_pass;
            each_option(layout, part, consider);
            if (best) break;
        }
    }
    if (best) name_part(*best, layout);
    return best;
}

void Analyst::list_moves(Answer& answer) {
    const auto add = [&](const Hint& move, i64 left) {
        Verdict valued = make_verdict(left, Goal::Grundy, answer.verdict.grundy.has_value());
        valued.outcome = -valued.outcome;
        answer.moves.push_back({interpreters_[0].name_of(move.move, move.choices), valued});
    };
    if (!wants_distances_ && !answer.is_over && solver_->each_move(start_.parts[0], add)) return;
    std::vector<LegalMove> options;
    each_option(start_, {}, [&](const LegalMove& option) {
        const Verdict valued = verdict(option);
        answer.moves.push_back({interpreters_[option.game].move_name(), valued, option.game});
        if (wants_distances_) options.push_back(option);
        return true;
    });
    for (size_t i = 0; i < options.size(); ++i)
        answer.moves[i].distance = distance(options[i], answer.moves[i].verdict.outcome);
}

std::string Analyst::show(const Layout& layout) {
    std::vector<std::string> games;
    while (games.size() < games_.size()) {
        const Parts parts = parts_in(layout.parts, games.size());
        std::vector<std::string> shown;
        for (const Position& part : parts) shown.push_back(interpreters_[games.size()].show(part));
        games.push_back(parts.empty() ? "nothing" : join(shown, " + "));
    }
    return games.size() == 1 ? games[0] : "(" + join(games, ") + (") + ")";
}

Layout Analyst::after(const LegalMove& option) {
    Layout layout = option.next;
    Interpreter& interpreter = interpreters_[option.game];
    const Program& program = interpreter.program();
    if (!program.splits) return layout;
    std::erase_if(layout.parts, [&](const Position& part) {
        return static_cast<size_t>(part.game) == option.game && interpreter.is_stuck(part) &&
               (!program.partizan || interpreter.is_stuck({part.state, 1 - part.turn}));
    });
    return layout;
}

// False if the winner's moves went round a cycle, which only distances prevent.
bool Analyst::play_line(Answer& answer, size_t longest) {
    answer.line.clear();
    std::set<Layout> passed;
    int player = 0;
    u64 glanced = 0;
    const GameInPlay& game = games_[0];
    Forecast forecast(*game.start, kMovesBeforeForecast, sizeof(PlayedMove), meter_);
    const bool is_watched = game.job->options().uses(Shortcut::Forecast) && games_.size() == 1;
    for (Layout layout = start_; answer.line.size() < longest;) {
        answer.line_repeats = may_repeat_ && !passed.insert(layout).second;
        if (answer.line_repeats) return answer.verdict.outcome == 0;
        if (is_watched && forecast.counts(1) && !layout.parts.empty()) {
            forecast.see(
                layout.parts[0],
                [&] {
                    return landmarks_of(game.job->program(), *game.constants, *game.start, meter_);
                },
                [&] { return show(layout); });
        }
        const std::optional<LegalMove> best = natural_option(layout, glanced);
        if (!best) break;
        const bool ends = best->result != Result::Continue;
        answer.line.push_back(
            {player, best->name, best->score, ends ? "" : show(best->next), best->game});
        if (ends) break;
        if (!best->again) player = 1 - player;
        layout = after(*best);
    }
    return true;
}

Layout with_sorted_parts(Layout layout) {
    std::ranges::sort(layout.parts, {},
                      [](const Position& part) { return std::tie(part.game, part.state); });
    return layout;
}

}  // namespace whowins::solve

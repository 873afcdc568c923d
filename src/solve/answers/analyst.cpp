// A Valuer knows only values. Moves and their names come from the interpreter, whichever engine
// or kernel answered.
#include "solve/answers/analyst.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

#include "rules/eval/move_limit.hpp"
#include "solve/answers/distances.hpp"
#include "solve/plan/forecast.hpp"
#include "solve/plan/heap_list_valuer.hpp"

namespace whowins {
namespace {

// A guard may refuse nearly all of 10^18 choices, so a count of moves does not bound a walk.
constexpr std::chrono::seconds kLongestListing{3};
// With fewer heaps, a copy of the list for each move costs less than a second table of one heap.
constexpr i64 kManyHeaps = 64;
constexpr u64 kMovesBeforeForecast = 2048;

}  // namespace

Analyst::Analyst(std::span<const GameInPlay> games, Valuer& valuer, Meter& meter)
    : games_(games), valuer_(valuer), goal_(valuer.goal()), meter_(meter), start_(start_of(games)) {
    for (const GameInPlay& game : games) {
        const Program& program = game.job->program();
        interpreters_.emplace_back(program, *game.constants, meter,
                                   game.job->options().uses(Shortcut::PrefixSums));
        partizan_ = partizan_ || program.partizan;
        may_repeat_ = may_repeat_ || (goal_ == Goal::Outcome && !program.splits);
    }
}

Analyst::~Analyst() = default;

void Analyst::show_boards_as_rows(bool as_rows) {
    for (Interpreter& interpreter : interpreters_) interpreter.show_boards_as_rows(as_rows);
}

Answer Analyst::answer(Wishes wishes, size_t longest_line) {
    show_boards_as_rows(!wishes.boards_as_lists);
    for (size_t game = 0; wishes.moves && game < start_.games.size(); ++game) {
        for (const Position& part : start_.games[game])
            need_listable_moves(interpreters_[game], part, sizeof(ValuedMove));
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
    answer.method = valuer_.method();
    answer.is_over = ending(start_) != Result::Continue;
    if (wishes.distance && answer.verdict.outcome != 0)
        answer.distance = distance(start_, answer.verdict.outcome);
    if (wishes.line && !play_line(answer, longest_line)) {
        valuer_.need_distances();
        play_line(answer, longest_line);
    }
    if (!answer.line.empty()) {
        answer.move = answer.line.front().name;
        answer.game = answer.line.front().game;
    } else if (const std::optional<LegalMove> best = natural_option(start_)) {
        answer.move = best->name;
        answer.game = best->game;
    }
    if (wishes.moves && !list_heap_moves(answer)) list_moves(answer);
    return answer;
}

void Analyst::pass_turn(Layout& layout) const {
    if (!partizan_) return;
    layout.turn = 1 - layout.turn;
    for (size_t game = 0; game < layout.games.size(); ++game) {
        if (!interpreters_[game].program().partizan) continue;
        for (Position& part : layout.games[game]) part.turn = layout.turn;
    }
}

LegalMove Analyst::option_of(const Step& step, const Layout& layout, size_t game, size_t part) {
    for (const Parts& parts : layout.games) meter_.spend(std::max<i64>(std::ssize(parts), 1));
    LegalMove option{step.result, step.again, step.score, layout, game, part, {}};
    Parts& parts = option.next.games[game];
    const auto at = parts.erase(parts.begin() + static_cast<i64>(part));
    parts.insert(at, step.parts.begin(), step.parts.end());
    if (!step.again) pass_turn(option.next);
    return option;
}

bool Analyst::each_option_by(const Hint& hint, const Layout& layout, Visit visit) {
    Interpreter& interpreter = interpreters_[hint.game];
    const Position& position = layout.games[hint.game][hint.part];
    return interpreter.ending(position) != Result::Continue ||
           interpreter.one_move(position, hint.move, hint.choices, [&](const Step& step) {
               LegalMove option = option_of(step, layout, hint.game, hint.part);
               return visit(option);
           });
}

bool Analyst::each_option_in(size_t game, size_t part, const Layout& layout, Visit visit) {
    Interpreter& interpreter = interpreters_[game];
    const Position& position = layout.games[game][part];
    return interpreter.ending(position) != Result::Continue ||
           interpreter.each_move(position, [&](const Step& step) {
               LegalMove option = option_of(step, layout, game, part);
               return visit(option);
           });
}

// A part that equals an earlier one has the same moves, so it is passed over.
bool Analyst::each_option(const Layout& layout, std::optional<size_t> only_game, Visit visit) {
    for (size_t game = 0; game < layout.games.size(); ++game) {
        if (only_game.value_or(game) != game) continue;
        const Parts& parts = layout.games[game];
        for (auto part = parts.begin(); part != parts.end(); ++part) {
            if (std::find(parts.begin(), part, *part) == part &&
                !each_option_in(game, part - parts.begin(), layout, visit))
                return false;
        }
    }
    return true;
}

// Not while the interpreter is visiting a move.
void Analyst::name_part(LegalMove& option, const Layout& layout) {
    if (const Parts& parts = layout.games[option.game]; parts.size() > 1)
        option.name += " in " + interpreters_[option.game].show(parts[option.part]);
}

Result Analyst::ending(const Layout& layout) {
    const bool is_alone = layout.games.size() == 1 && layout.games[0].size() == 1;
    return is_alone ? interpreters_[0].ending(layout.games[0][0]) : Result::Continue;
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
        only_if_known ? valuer_.known(option.next) : valuer_.value(option.next);
    if (!next || goal_ == Goal::Grundy) return next;
    return value_of_move(option.score, option.again, *next);
}

Verdict Analyst::verdict(const LegalMove& option) {
    Verdict verdict = valuer_.verdict_of(value_of(option, false).value());
    if (goal_ == Goal::Grundy) verdict.outcome = -verdict.outcome;
    return verdict;
}

// Moves that the valuer has no value for yet are tried last.
std::optional<LegalMove> Analyst::best_option(const Layout& layout) {
    const i64 value = valuer_.value(layout);
    const std::optional<size_t> game = valuer_.find_best(layout);
    const bool ranked = valuer_.has_distances() && goal_ == Goal::Outcome && value != 0;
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
        const i64 rank = !ranked ? 0 : value * (ends ? -1 : valuer_.distance(option.next));
        if (!best || rank < best_rank) {
            option.name = interpreters_[option.game].move_name();
            best = std::move(option);
            best_rank = rank;
        }
        return ranked && !(ends && value > 0);
    };
    const auto try_hint = [&](const Hint& hint) { return each_option_by(hint, layout, consider); };
    if (std::ranges::all_of(valuer_.hints(layout, 0), try_hint)) {
        for (const bool is_first_pass : {true, false}) {
            only_if_known = is_first_pass;
            each_option(layout, game, consider);
            if (best) break;
        }
    }
    if (best) name_part(*best, layout);
    return best;
}

void Analyst::list_moves(Answer& answer) {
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

bool Analyst::list_heap_moves(Answer& answer) {
    const auto [job, constants, start] = games_[0];
    if (answer.method.technique != Technique::HeapList || wants_distances_ || answer.is_over ||
        games_.size() > 1 || start->state[0].size() < kManyHeaps)
        return false;
    return each_heap_move(*job, *constants, *start, meter_, [&](const Hint& move, i64 left) {
        Verdict valued = make_verdict(left, Goal::Grundy, job->options().grundy);
        valued.outcome = -valued.outcome;
        answer.moves.push_back({interpreters_[0].name_of(move.move, move.choices), valued});
    });
}

std::string Analyst::show(const Layout& layout) {
    std::vector<std::string> games;
    for (const Parts& parts : layout.games) {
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
    std::erase_if(layout.games[option.game], [&](const Position& part) {
        return interpreter.is_stuck(part) &&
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
        if (is_watched && forecast.counts(1) && !layout.games[0].empty()) {
            forecast.see(
                layout.games[0][0],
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
    for (Parts& parts : layout.games) std::ranges::sort(parts);
    return layout;
}

Layout start_of(std::span<const GameInPlay> games) {
    Layout layout;
    for (const GameInPlay& game : games) {
        layout.games.push_back({*game.start});
        layout.turn = std::max(layout.turn, game.start->turn);
    }
    return layout;
}

Answer analyse(std::span<const GameInPlay> games, Valuer& valuer, Wishes wishes, Meter& meter) {
    return Analyst(games, valuer, meter).answer(wishes);
}

}  // namespace whowins

// A Valuer knows only values. Moves and their names come from the interpreter, whichever engine
// or kernel answered.
#include "solve/analyst.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

#include "eval/move_limit.hpp"

namespace whowins {
namespace {

// A guard may refuse nearly all of 10^18 choices, so a count of moves does not bound a walk.
constexpr std::chrono::seconds kLongestListing{3};
constexpr std::chrono::seconds kLongestGlance{1};
constexpr size_t kMovesAtAGlance = 200;

}  // namespace

Analyst::Analyst(std::span<const GameInPlay> games, Valuer& valuer, Meter& meter)
    : valuer_(valuer), goal_(valuer.goal()), meter_(meter), start_(start_of(games)) {
    for (const GameInPlay& game : games) {
        const Program& program = game.job->program();
        interpreters_.emplace_back(program, *game.constants, meter,
                                   game.job->options().uses(Shortcut::PrefixSums));
        partizan_ = partizan_ || program.partizan;
        may_repeat_ = may_repeat_ || (goal_ == Goal::Outcome && !program.splits);
    }
}

void Analyst::show_boards_as_rows(bool as_rows) {
    for (Interpreter& interpreter : interpreters_) interpreter.show_boards_as_rows(as_rows);
}

Answer Analyst::answer(Wishes wishes, size_t longest_line) {
    show_boards_as_rows(!wishes.boards_as_lists);
    for (size_t game = 0; wishes.moves && game < start_.games.size(); ++game) {
        for (const Position& part : start_.games[game])
            need_listable_moves(interpreters_[game], part, sizeof(ValuedMove));
    }
    Answer answer;
    answer.start = show(start_);
    answer.turn = start_.turn;
    answer.partizan = partizan_;
    answer.verdict = verdict(start_);
    answer.method = valuer_.method();
    answer.is_over = ending(start_) != Result::Continue;
    if (wishes.line && !play_line(answer, longest_line)) {
        valuer_.need_distances();
        play_line(answer, longest_line);
    }
    if (!answer.line.empty()) {
        answer.move = answer.line.front().name;
        answer.game = answer.line.front().game;
    } else if (const std::optional<LegalMove> best = best_option(start_)) {
        answer.move = best->name;
        answer.game = best->game;
    }
    if (wishes.moves) list_moves(answer);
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
    meter_.spend(std::ssize(layout.games));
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

// For the mover, if the game is over after the move.
Result Analyst::result_at_once(const LegalMove& option) {
    if (option.result != Result::Continue) return option.result;
    return option.again ? result(option.next) : for_the_other(result(option.next));
}

bool Analyst::loses_soon(const LegalMove& option) {
    if (result_at_once(option) != Result::Continue) return true;
    const auto wins = [&](const LegalMove& reply) { return result_at_once(reply) == Result::Win; };
    return !option.again &&
           std::ranges::any_of(options(option.next, kMovesAtAGlance).options, wins);
}

// A move that wins at once is a best one, and so is any move of a lost position.
std::optional<LegalMove> Analyst::natural_option(const Layout& layout) {
    std::optional<LegalMove> best = best_option(layout);
    const int outcome = verdict(layout).outcome;
    if (!best || goal_ == Goal::Score || outcome == 0) return best;
    const auto suits = [&](const LegalMove& option) {
        return outcome > 0 ? result_at_once(option) == Result::Win : !loses_soon(option);
    };
    try {
        const Meter::Trial trial(meter_, Clock::now() + kLongestGlance);
        if (suits(*best)) return best;
        for (const LegalMove& option : options(layout, kMovesAtAGlance).options) {
            if (suits(option)) return option;
        }
    } catch (const TrialOver&) {
        return best;
    } catch (const PlayError&) {
        return best;  // It lies on a move that the answer does not need.
    }
    return best;
}

void Analyst::list_moves(Answer& answer) {
    each_option(start_, {}, [&](const LegalMove& option) {
        const Verdict valued = verdict(option);
        answer.moves.push_back({interpreters_[option.game].move_name(), valued, option.game});
        return true;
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
    for (Layout layout = start_; answer.line.size() < longest;) {
        answer.line_repeats = may_repeat_ && !passed.insert(layout).second;
        if (answer.line_repeats) return answer.verdict.outcome == 0;
        const std::optional<LegalMove> best = best_option(layout);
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
    Answer answer = Analyst(games, valuer, meter).answer(wishes);
    for (const GameInPlay& game : games) {
        for (const std::string& name : game.job->relies_on()) {
            if (std::ranges::count(answer.relies_on, name) == 0) answer.relies_on.push_back(name);
        }
    }
    return answer;
}

}  // namespace whowins

// A Valuer knows only values. Moves and their names come from the interpreter, whichever engine
// or kernel answered.
#include "solve/analyst.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "base/text.hpp"
#include "eval/interpreter.hpp"

namespace whowins {
namespace {

class Analyst {
public:
    Analyst(std::span<const GameInPlay> games, Valuer& valuer, Meter& meter)
        : valuer_(valuer), goal_(valuer.goal()), meter_(meter), start_(start_of(games)) {
        for (const GameInPlay& game : games) {
            const Program& program = game.job->program();
            interpreters_.emplace_back(program, *game.constants, meter,
                                       game.job->options().uses(Shortcut::PrefixSums));
            partizan_ = partizan_ || program.partizan;
            may_repeat_ = may_repeat_ || (goal_ == Goal::Outcome && !program.splits);
        }
    }

    Answer run(Wishes wishes) {
        for (Interpreter& interpreter : interpreters_)
            interpreter.show_boards_as_rows(!wishes.boards_as_lists);
        Answer answer;
        answer.start = show(start_);
        answer.turn = start_.turn;
        answer.partizan = partizan_;
        answer.verdict = valuer_.verdict_of(valuer_.value(start_));
        answer.method = valuer_.method();
        answer.is_over = interpreters_.size() == 1 &&
                         interpreters_[0].ending(start_.games[0][0]) != Result::Continue;
        if (wishes.line && !play_line(answer)) {
            valuer_.need_distances();
            play_line(answer);
        }
        if (!answer.line.empty()) {
            answer.move = answer.line.front().name;
            answer.game = answer.line.front().game;
        } else if (const std::optional<Option> best = best_option(start_)) {
            answer.move = best->name;
            answer.game = best->game;
        }
        if (wishes.moves) list_moves(answer);
        return answer;
    }

private:
    struct Option {
        Result result = Result::Continue;
        bool again = false;
        i64 score = 0;
        Layout next;
        size_t game = 0;  // The one moved in.
        size_t part = 0;
        std::string name;
    };

    void pass_turn(Layout& layout) const {
        if (!partizan_) return;
        layout.turn = 1 - layout.turn;
        for (size_t game = 0; game < layout.games.size(); ++game) {
            if (!interpreters_[game].program().partizan) continue;
            for (Position& part : layout.games[game]) part.turn = layout.turn;
        }
    }

    Option option_of(const Step& step, const Layout& layout, size_t game, size_t part) {
        meter_.spend(std::ssize(layout.games));
        Option option{step.result, step.again, step.score, layout, game, part, {}};
        Parts& parts = option.next.games[game];
        const auto at = parts.erase(parts.begin() + static_cast<i64>(part));
        parts.insert(at, step.parts.begin(), step.parts.end());
        if (!step.again) pass_turn(option.next);
        return option;
    }

    // False if it was stopped.
    bool each_hinted_option(const Layout& layout, FunctionRef<bool(Option&)> visit) {
        return std::ranges::all_of(valuer_.hints(layout, 0), [&](const Hint& hint) {
            Interpreter& interpreter = interpreters_[hint.game];
            const Position& position = layout.games[hint.game][hint.part];
            return interpreter.ending(position) != Result::Continue ||
                   interpreter.one_move(position, hint.move, hint.choices, [&](const Step& step) {
                       Option option = option_of(step, layout, hint.game, hint.part);
                       return visit(option);
                   });
        });
    }

    // False if it was stopped.
    bool each_option_in(size_t game, const Layout& layout, FunctionRef<bool(Option&)> visit) {
        Interpreter& interpreter = interpreters_[game];
        for (size_t part = 0; part < layout.games[game].size(); ++part) {
            const Position& position = layout.games[game][part];
            if (interpreter.ending(position) != Result::Continue) continue;
            const bool finished = interpreter.each_move(position, [&](const Step& step) {
                Option option = option_of(step, layout, game, part);
                return visit(option);
            });
            if (!finished) return false;
        }
        return true;
    }

    void each_option(const Layout& layout, std::optional<size_t> only_game,
                     FunctionRef<bool(Option&)> visit) {
        for (size_t game = 0; game < layout.games.size(); ++game) {
            if (only_game.value_or(game) == game && !each_option_in(game, layout, visit)) return;
        }
    }

    // For the mover; but a Grundy value is that of what the move leaves.
    std::optional<i64> value_of(const Option& option, bool only_if_known) {
        if (option.result != Result::Continue) return whowins::value_of(option.result, goal_);
        const std::optional<i64> next =
            only_if_known ? valuer_.known(option.next) : valuer_.value(option.next);
        if (!next || goal_ == Goal::Grundy) return next;
        return value_of_move(option.score, option.again, *next);
    }

    // The first move that keeps the value. Where distances are known, the quickest win or the
    // slowest loss. Moves that the valuer has no value for yet are tried last.
    std::optional<Option> best_option(const Layout& layout) {
        const i64 value = valuer_.value(layout);
        const std::optional<size_t> game = valuer_.find_best(layout);
        const bool ranked = valuer_.has_distances() && goal_ == Goal::Outcome && value != 0;
        // Every move loses, and a search that prunes has not valued them all.
        const bool is_lost =
            goal_ == Goal::Grundy ? value == 0 : goal_ == Goal::Outcome && value < 0 && !ranked;
        std::optional<Option> best;
        i64 best_rank = 0;
        bool only_if_known = false;
        const auto consider = [&](Option& option) {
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
        if (!each_hinted_option(layout, consider)) return best;
        for (const bool is_first_pass : {true, false}) {
            only_if_known = is_first_pass;
            each_option(layout, game, consider);
            if (best) break;
        }
        return best;
    }

    void list_moves(Answer& answer) {
        each_option(start_, {}, [&](const Option& option) {
            Verdict verdict = valuer_.verdict_of(value_of(option, false).value());
            if (goal_ == Goal::Grundy) verdict.outcome = -verdict.outcome;
            answer.moves.push_back({interpreters_[option.game].move_name(), verdict, option.game});
            return true;
        });
    }

    std::string show(const Layout& layout) {
        std::vector<std::string> games;
        for (const Parts& parts : layout.games) {
            std::vector<std::string> shown;
            for (const Position& part : parts)
                shown.push_back(interpreters_[games.size()].show(part));
            games.push_back(parts.empty() ? "nothing" : join(shown, " + "));
        }
        return games.size() == 1 ? games[0] : "(" + join(games, ") + (") + ")";
    }

    // Drops the parts in which neither player can move.
    void tidy(Parts& parts, Interpreter& interpreter) const {
        const Program& program = interpreter.program();
        if (!program.splits) return;
        std::erase_if(parts, [&](const Position& part) {
            return interpreter.is_stuck(part) &&
                   (!program.partizan || interpreter.is_stuck({part.state, 1 - part.turn}));
        });
    }

    // False if the winner's moves went round a cycle, which only distances prevent.
    bool play_line(Answer& answer) {
        answer.line.clear();
        std::set<Layout> passed;
        int player = 0;
        for (Layout layout = start_;;) {
            answer.line_repeats = may_repeat_ && !passed.insert(layout).second;
            if (answer.line_repeats) return answer.verdict.outcome == 0;
            std::optional<Option> best = best_option(layout);
            if (!best) return true;
            Interpreter& interpreter = interpreters_[best->game];
            if (const Parts& parts = layout.games[best->game]; parts.size() > 1)
                best->name += fmt::format(" in {}", interpreter.show(parts[best->part]));
            const bool ends = best->result != Result::Continue;
            answer.line.push_back(
                {player, best->name, best->score, ends ? "" : show(best->next), best->game});
            if (ends) return true;
            if (!best->again) player = 1 - player;
            layout = std::move(best->next);
            tidy(layout.games[best->game], interpreter);
        }
    }

    Valuer& valuer_;
    Goal goal_;
    Meter& meter_;
    Layout start_;
    std::deque<Interpreter> interpreters_;
    bool partizan_ = false;
    bool may_repeat_ = false;
};

}  // namespace

Layout start_of(std::span<const GameInPlay> games) {
    Layout layout;
    for (const GameInPlay& game : games) {
        layout.games.push_back({*game.start});
        layout.turn = std::max(layout.turn, game.start->turn);
    }
    return layout;
}

Answer analyse(std::span<const GameInPlay> games, Valuer& valuer, Wishes wishes, Meter& meter) {
    Answer answer = Analyst(games, valuer, meter).run(wishes);
    for (const GameInPlay& game : games) {
        for (const std::string& name : game.job->relies_on()) {
            if (std::ranges::count(answer.relies_on, name) == 0) answer.relies_on.push_back(name);
        }
    }
    return answer;
}

}  // namespace whowins

// A Solver knows only values. Moves and their names come from the interpreter, whichever engine
// or kernel answered.
#include "solve/solve.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "solve/solver.hpp"
#include "solve/start.hpp"

namespace whowins {
namespace {

// All that is on the table: one position, or the parts of a game that has split.
using Parts = std::vector<Position>;

class Analyst {
public:
    Analyst(Job& job, Setup& setup, Wishes wishes, Meter& meter)
        : job_(job),
          interpreter_(job.program(), setup.constants(), meter,
                       job.options().uses(Shortcut::PrefixSums)),
          solver_(job, setup.constants(),
                  {{setup.start()}, wishes.moves || wishes.line, job.budget().threads()}, meter),
          start_{setup.start()},
          wishes_(wishes) {}

    Answer run() {
        Answer answer;
        answer.start = interpreter_.show(start_[0]);
        answer.turn = start_[0].turn;
        answer.verdict = job_.verdict_of(solver_.value(start_));
        answer.method = solver_.method();
        answer.is_over = interpreter_.ending(start_[0]) != Result::Continue;
        if (wishes_.line && !play_line(answer)) {
            solver_.need_distances();
            play_line(answer);
        }
        if (!answer.line.empty()) {
            answer.move = answer.line.front().name;
        } else if (const std::optional<Option> best = best_option(start_)) {
            answer.move = best->name;
        }
        if (wishes_.moves) list_moves(answer);
        return answer;
    }

private:
    struct Option {
        Result result = Result::Continue;
        bool again = false;
        i64 score = 0;
        Parts next;
        size_t part = 0;  // The one moved in.
        std::string name;
    };

    void each_option(const Parts& parts, FunctionRef<bool(Option&)> visit) {
        for (size_t part = 0; part < parts.size(); ++part) {
            if (interpreter_.ending(parts[part]) != Result::Continue) continue;
            const bool finished = interpreter_.each_move(parts[part], [&](const Step& step) {
                Option option{step.result, step.again, step.score, parts, part, {}};
                const auto at = option.next.erase(option.next.begin() + static_cast<i64>(part));
                option.next.insert(at, step.parts.begin(), step.parts.end());
                return visit(option);
            });
            if (!finished) return;
        }
    }

    // For the mover; but a Grundy value is that of what the move leaves.
    std::optional<i64> value_of(const Option& option, bool only_if_known) {
        if (option.result != Result::Continue) return whowins::value_of(option.result, job_.goal());
        const std::optional<i64> next =
            only_if_known ? solver_.known(option.next) : solver_.value(option.next);
        if (!next || job_.goal() == Goal::Grundy) return next;
        return value_of_move(option.score, option.again, *next);
    }

    // The first move that keeps the value. Where distances are known, the quickest win or the
    // slowest loss. Moves that the solver has no value for yet are tried last.
    std::optional<Option> best_option(const Parts& parts) {
        const i64 value = solver_.value(parts);
        solver_.find_best(parts);
        const bool ranked = solver_.has_distances() && job_.goal() == Goal::Outcome && value != 0;
        std::optional<Option> best;
        i64 best_rank = 0;
        for (const bool only_if_known : {true, false}) {
            each_option(parts, [&](Option& option) {
                const std::optional<i64> found = value_of(option, only_if_known);
                if (!found ||
                    (job_.goal() == Goal::Grundy ? value != 0 && *found != 0 : *found != value))
                    return true;
                const bool ends = option.result != Result::Continue;
                const i64 rank = !ranked ? 0 : value * (ends ? -1 : solver_.distance(option.next));
                if (!best || rank < best_rank) {
                    option.name = interpreter_.move_name();
                    best = std::move(option);
                    best_rank = rank;
                }
                return ranked && !(ends && value > 0);
            });
            if (best) break;
        }
        return best;
    }

    void list_moves(Answer& answer) {
        each_option(start_, [&](const Option& option) {
            Verdict verdict = job_.verdict_of(value_of(option, false).value());
            if (job_.goal() == Goal::Grundy) verdict.outcome = -verdict.outcome;
            answer.moves.push_back({interpreter_.move_name(), verdict});
            return true;
        });
    }

    std::string show(const Parts& parts) {
        std::vector<std::string> shown;
        for (const Position& part : parts) shown.push_back(interpreter_.show(part));
        return parts.empty() ? "nothing" : join(shown, " + ");
    }

    // False if the winner's moves went round a cycle, which only distances prevent.
    bool play_line(Answer& answer) {
        answer.line.clear();
        const bool may_repeat = job_.goal() == Goal::Outcome && !job_.program().splits;
        std::set<Parts> passed;
        int player = 0;
        for (Parts parts = start_;;) {
            answer.line_repeats = may_repeat && !passed.insert(parts).second;
            if (answer.line_repeats) return answer.verdict.outcome == 0;
            std::optional<Option> best = best_option(parts);
            if (!best) return true;
            if (parts.size() > 1)
                best->name += fmt::format(" in {}", interpreter_.show(parts[best->part]));
            const bool ends = best->result != Result::Continue;
            answer.line.push_back({player, best->name, best->score, ends ? "" : show(best->next)});
            if (ends) return true;
            if (!best->again) player = 1 - player;
            parts = std::move(best->next);
            if (job_.program().splits)
                std::erase_if(parts,
                              [&](const Position& part) { return interpreter_.is_stuck(part); });
        }
    }

    Job& job_;
    Interpreter interpreter_;
    Solver solver_;
    Parts start_;
    Wishes wishes_;
};

}  // namespace

Answer solve(Job& job, const Inputs& inputs, Wishes wishes) {
    Meter meter(job.budget());
    Start start(job, inputs, meter);
    start.settle_or_refuse();
    return Analyst(job, start.setup(), wishes, meter).run();
}

}  // namespace whowins

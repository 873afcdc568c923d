// The comparisons of `solve` and `table`.
#include "tester/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solve/answers/games.hpp"
#include "solve/answers/open_game.hpp"
#include "solve/answers/tabulate.hpp"
#include "solve/general/driver.hpp"
#include "support/layers.hpp"

namespace whowins::testing::tester {
namespace {

bool has_small_tree(const Judge* judge) {
    return judge != nullptr && judge->tree_size() <= kMaxTree;
}

std::string compare_moves(const Judge& judge, const Answer& answer, Wishes wishes) {
    const auto moves = judge.moves();
    if (wishes.moves && moves.size() != answer.moves.size())
        return fmt::format("wrong number of moves: {}, not {}", answer.moves.size(), moves.size());
    for (size_t i = 0; i < answer.moves.size(); ++i) {
        if (moves[i].first == answer.moves[i].name && moves[i].second == answer.moves[i].verdict)
            continue;
        return fmt::format("wrong value of a move: {} {}, not {} {}", answer.moves[i].name,
                           describe(answer.moves[i].verdict), moves[i].first,
                           describe(moves[i].second));
    }
    const bool is_best = std::ranges::any_of(moves, [&](const auto& move) {
        return move.first == answer.move && move.second &&
               move.second->outcome == answer.verdict.outcome &&
               move.second->score == answer.verdict.score;
    });
    if (moves.empty() ? answer.move.has_value() : !is_best)
        return "not a best move: " + answer.move.value_or("none");
    return {};
}

JobOptions options_within_reach(const Trial& trial, Truth& truth) {
    JobOptions options = trial.options;
    if (!has_small_tree(truth.judge())) options.tuning.table_bytes = Tuning().table_bytes;
    // With cut-offs, a cycle or an error that does not change a score may be missed.
    if (!truth.verdict()) options.tuning.positions_in_full = Tuning().positions_in_full;
    return options;
}

}  // namespace

Limits limits_of(const Trial& trial) { return {.seconds = 120, .threads = trial.threads}; }

std::string describe(const std::optional<Verdict>& verdict) {
    if (!verdict) return "what an error hides";
    const bool has_number = verdict->score || verdict->grundy;
    return std::string(verdict->outcome_name()) +
           (has_number ? fmt::format(" {}", verdict->number()) : "");
}

std::string Comparison::check(const Trial& trial) {
    // The hunt would fail again, and take as long.
    if (trial.options.method == Method::Law && has_no_law_) return {};
    try {
        if (trial.games.size() > 1) return check_sum(trial);
        return trial.command == Command::Solve   ? check_solve(trial)
               : trial.command == Command::Table ? check_table(trial)
               : trial.command == Command::Law   ? check_law(trial)
                                                 : check_program(trial);
    } catch (const Error& error) {
        return fmt::format("unforeseen error, {}: {}", error.what(), error.report());
    } catch (const std::exception& error) {
        // On a busy machine the compiler may run out of time.
        const bool is_late =
            std::string_view(error.what()).find("did not finish") != std::string_view::npos;
        if (!is_late) return fmt::format("exception: {}", error.what());
        ++tally_["skipped for a slow compiler"];
        return {};
    }
}

std::string Comparison::check_signs(const Trial& trial, const std::set<std::string>& signs) {
    for (const std::string& sign : signs) ++tally_[sign];
    const RandomGame& game = trial.game();
    if (game.is_of_program != (trial.command == Command::Emit)) return {};
    if (!game.triggers.empty()) {
        ++tally_["compared hit"];
        if (!signs.contains("shortcut " + game.triggers)) return "did not run: " + game.triggers;
    }
    if (!game.misses.empty()) {
        ++tally_["compared near miss"];
        if (signs.contains("shortcut " + game.misses)) return "ran on a near miss: " + game.misses;
    }
    return {};
}

void Comparison::compare_work(const Trial& trial, u64 positions) {
    if (!plain_positions_) {
        plain_positions_ = positions;
        return;
    }
    for (const Shortcut tuning : kSearchTunings) {
        const bool differs_in_it_alone =
            trial.options.without == std::set{Shortcut::Native, tuning} && trial.threads == 1 &&
            !trial.wishes.moves && !trial.wishes.line && !trial.wishes.distance &&
            trial.options.tuning.positions_alone == Tuning().positions_alone;
        if (differs_in_it_alone && positions != plain_positions_)
            ++tally_[fmt::format("shortcut {}", kShortcutNames.at(static_cast<size_t>(tuning)))];
    }
}

std::string Comparison::check_solve(const Trial& trial) {
    Truth& truth = truths_.at(trial, trial.game().inputs);
    if (truth.refusal().empty()) {
        if (trial.options.method == Method::Backtrack && !has_small_tree(truth.judge())) return {};
        // A start that is large by chance is too dear.
        const bool is_meant = std::ranges::count(trial.game().more, trial.game().inputs) > 0;
        if (truth.judge() == nullptr && !(is_meant && truth.verdict())) return {};
    }
    Budget budget(limits_of(trial));
    PlannedJob job(truths_.rules(trial.game().rules), options_within_reach(trial, truth), budget);
    const Inputs inputs = read_inputs(job.program(), trial.game().inputs, false, budget);
    std::set<MethodUsed> methods;
    std::string complaint;
    try {
        Wishes wishes = truth.judge() != nullptr ? trial.wishes : Wishes();
        wishes.distance = wishes.distance && truth.judge()->knows_distance();
        const Answer answer = answer_for(job, inputs, wishes);
        methods.insert(answer.method);
        complaint = check_answer(trial, truth, answer);
        compare_work(trial, budget.positions());
    } catch (const Error& error) {
        complaint = check_error(truth, error);
    }
    return complaint.empty() ? check_signs(trial, signs_in(trial, methods, job.facts()))
                             : complaint;
}

std::string Comparison::check_answer(const Trial& trial, Truth& truth, const Answer& answer) {
    if (!truth.refusal().empty()) return "not refused: " + truth.refusal();
    ++tally_[truth.judge() != nullptr ? "compared value" : "compared large start"];
    if (answer.verdict != truth.verdict())
        return fmt::format("wrong value: {}, not {}", describe(answer.verdict),
                           describe(truth.verdict()));
    if (truth.judge() == nullptr) return {};
    if (trial.wishes.distance && truth.judge()->knows_distance()) {
        ++tally_["compared distance"];
        if (answer.distance != truth.judge()->distance()) {
            return fmt::format("wrong distance: {}, not {}", answer.distance.value_or(-1),
                               truth.judge()->distance().value_or(-1));
        }
    }
    if (trial.wishes.moves) ++tally_["compared moves"];
    if (trial.wishes.line && !truths_.rules(trial.game().rules).splits) {
        ++tally_["compared line"];
        if (!truth.judge()->is_best_line(answer))
            return "wrong line: it is not best play to the end";
    }
    return compare_moves(*truth.judge(), answer, trial.wishes);
}

std::string Comparison::check_error(Truth& truth, const Error& error) {
    const std::string report = error.report();
    if (!truth.refusal().empty()) {
        ++tally_["compared refusal"];
        return report.starts_with(truth.refusal())
                   ? ""
                   : fmt::format("wrong refusal: {}and not {}", report, truth.refusal());
    }
    // The reference may have had no need to look where the error is.
    if (truth.judge() == nullptr && dynamic_cast<const InputError*>(&error) != nullptr) return {};
    ++tally_["compared error"];
    if (truth.judge() != nullptr && truth.judge()->can_raise(error)) return {};
    return fmt::format("an error that play cannot meet, {}: {}", error.what(), report);
}

std::string Comparison::check_table(const Trial& trial) {
    Budget budget(limits_of(trial));
    PlannedJob job(truths_.rules(trial.game().rules), trial.options, budget);
    Words words = table_inputs(trial.game());
    const Inputs inputs = read_inputs(job.program(), words, true, budget);
    std::vector<Truth*> rows;
    while (rows.size() < inputs.ranges.at(0).size()) {
        words.back() = inputs.show_row(rows.size());
        const Truth& truth = *rows.emplace_back(&truths_.at(trial, words));
        if (!truth.refusal().empty()) continue;
        if (truth.judge() == nullptr ||
            (trial.options.method == Method::Backtrack && !has_small_tree(truth.judge())))
            return {};
    }
    ++tally_["compared table"];
    std::string complaint;
    size_t heard = 0;
    try {
        tabulate(job, inputs, [&](u64 row, const std::optional<Verdict>& verdict) {
            Truth& truth = *rows.at(row);
            if (row == heard++ &&
                (verdict ? verdict == truth.verdict() : truth.breaks_requirement()))
                return;
            complaint = fmt::format("wrong row: {} is {}, not {}", inputs.show_row(row),
                                    describe(verdict), describe(truth.verdict()));
        });
    } catch (const Error& error) {
        // If every row is refused, the error is that of the first.
        return complaint.empty() ? check_error(*rows[heard % rows.size()], error) : complaint;
    }
    return heard == rows.size() ? complaint : "wrong row: some are missing";
}

std::string Comparison::check_sum(const Trial& trial) {
    std::vector<Program> programs;
    std::vector<Summand> games;
    std::vector<int> heaps;
    int turn = 0;
    for (const RandomGame& game : trial.games) {
        programs.push_back(truths_.rules(game.rules));
        games.push_back({programs.back(), game.inputs});
        heaps.push_back(std::stoi(game.inputs.at(game.inputs.size() - 1).substr(2)));
        if (game.inputs.front() == "turn=1") turn = 1;
    }
    const bool misere = trial.options.misere || programs[0].stuck == Result::Win;
    if (!sum_judge_)
        sum_judge_ =
            std::make_unique<SumJudge>(programs, heaps, turn, misere, trial.options.grundy);
    const SumJudge& judge = *sum_judge_;
    if (judge.is_too_large()) return {};
    const bool is_small = !judge.has_cycle() && judge.tree_size() <= kMaxTree;
    if (trial.options.method == Method::Backtrack && !is_small) return {};

    JobOptions options = trial.options;
    if (!is_small) options.tuning.table_bytes = Tuning().table_bytes;
    const bool cycle_is_error = options.grundy && judge.has_cycle();
    const bool is_unsound = misere && std::ranges::any_of(programs, [](const Program& p) {
                                return !p.endings.empty();
                            });
    Budget budget(limits_of(trial));
    ++tally_["compared sum"];
    try {
        Games sum(std::move(games), options, all_strategies(), budget);
        const Answer answer = answer_for(sum.given(), trial.wishes);
        if (cycle_is_error || is_unsound) return "not refused: the sum has no such value";
        const std::string complaint = judge.complaint(answer, trial.wishes);
        if (!complaint.empty()) return "wrong sum: " + complaint;
        return check_signs(trial, signs_in(trial, {answer.method}, sum.facts()));
    } catch (const CycleError&) {
        if (!cycle_is_error) throw;
    } catch (const InputError&) {
        if (!is_unsound) throw;
    }
    return {};
}

}  // namespace whowins::testing::tester

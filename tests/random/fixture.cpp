#include "random/fixture.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "solve/start.hpp"
#include "solve/tabulate.hpp"
#include "support/ask.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

std::string describe(const std::optional<Verdict>& verdict) {
    if (!verdict) return "no verdict";
    return fmt::format("{} {}", verdict->outcome_name(),
                       verdict->score.value_or(verdict->grundy.value_or(0)));
}

// The judge of one question; null if the inputs are refused.
std::unique_ptr<Judge> judge_of(const Program& program, const Words& inputs, bool grundy,
                                Constants& constants) {
    Budget budget;
    Meter meter(budget);
    Setup setup(program, meter);
    for (const auto& [input, value] : read_inputs(program, inputs, false, budget).fixed)
        setup.set(input, value);
    if (setup.settle([](const ExprPtr&) { return false; }) != nullptr) return nullptr;
    constants = setup.constants();
    return std::make_unique<Judge>(program, constants, setup.start(), grundy);
}

std::string compare_moves(const Judge& judge, const Answer& answer, Wishes wishes) {
    const auto moves = judge.moves();
    if (wishes.moves && moves.size() != answer.moves.size()) return "the number of moves differs";
    for (size_t i = 0; i < answer.moves.size(); ++i) {
        if (moves[i].first != answer.moves[i].name || moves[i].second != answer.moves[i].verdict) {
            return fmt::format("{} is {}, not {} {}", moves[i].first, describe(moves[i].second),
                               answer.moves[i].name, describe(answer.moves[i].verdict));
        }
    }
    const bool is_best = std::any_of(moves.begin(), moves.end(), [&](const auto& move) {
        return move.first == answer.move && move.second &&
               move.second->outcome == answer.verdict.outcome &&
               move.second->score == answer.verdict.score;
    });
    if (moves.empty() ? answer.move.has_value() : !is_best)
        return answer.move.value_or("nothing") + " is not a best move";
    i64 points = 0;
    for (const PlayedMove& move : answer.line)
        points += move.player == 0 ? move.points : -move.points;
    if (wishes.line && points != answer.verdict.score.value_or(0))
        return "the line does not add up to the score";
    return answer.line_repeats && answer.verdict.outcome != 0 ? "the winner goes round a cycle"
                                                              : "";
}

}  // namespace

void RandomGames::run(RandomGame (*make)(), int count, bool native) {
    for_all(count, [&] {
        game_ = make();
        program_ = program_of(game_.rules);
        const bool misere = !program_.scoring && one_in(8);
        if (misere) program_.stuck = Result::Win;
        const bool grundy = !program_.why_no_grundy() && one_in(3);
        if (program_.partizan && one_in(2)) game_.inputs.insert(game_.inputs.begin(), "turn=1");
        options_ = native ? compiled() : interpreted();
        options_.misere = misere;
        options_.grundy = grundy;
        std::string complaint = check_all_methods(native);
        if (complaint.empty() && one_in(3)) {
            options_.tuning = {};
            complaint = check_table();
        }
        if (complaint.empty()) return complaint;
        std::string off;
        for (const Shortcut shortcut : options_.without) {
            off += fmt::format("{},", kShortcutNames.at(static_cast<size_t>(shortcut)));
        }
        return fmt::format(
            "{}\n{}\n{}; method {}, grundy {}, misere {}, {} words, {} threads, a table of {} "
            "bytes, without {}",
            complaint, game_.rules, join(game_.inputs, " "), static_cast<int>(options_.method),
            grundy, misere, options_.max_vector_words, *limits_.threads,
            options_.tuning.table_bytes, off);
    });
}

void RandomGames::expect_seen(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) EXPECT_GT(seen_[std::string(name)], 0) << name;
    for (const auto& [name, count] : seen_) RecordProperty(name, count);
}

void RandomGames::vary_switches(bool native) {
    options_.without.clear();
    options_.without.insert(native ? Shortcut::Boards : Shortcut::Native);
    if (native) options_.without.insert(Shortcut::Heaps);
    // Other generated code would have to be compiled again.
    const std::set<Shortcut> kept = {
        Shortcut::Native,      Shortcut::Divisors,   Shortcut::Ranges,  Shortcut::ListEnds,
        Shortcut::FixedValues, Shortcut::FixedState, Shortcut::Hoisting};
    for (size_t i = 0; i < kShortcutNames.size(); ++i) {
        const auto shortcut = static_cast<Shortcut>(i);
        if (!(native && kept.contains(shortcut)) &&
            one_in(native && shortcut == Shortcut::Push ? 2 : 6))
            options_.without.insert(shortcut);
    }
    options_.max_vector_words = 1 << pick(0, 3);
    limits_.threads = pick(1, 3);
    options_.tuning.positions_alone = one_in(2) ? 8 : 1000;
}

std::string RandomGames::check_all_methods(bool native) {
    Constants constants;
    const std::unique_ptr<Judge> judge =
        judge_of(program_, game_.inputs, options_.grundy, constants);
    if (!judge)
        return error_of([&] { ask(game_.rules, game_.inputs, options_); }).find("require") ==
                       std::string::npos
                   ? "not refused"
                   : "";
    if (judge->is_too_large()) return {};
    for (const Method method : {Method::Reference, Method::Backtrack, Method::Memo, Method::Table,
                                Method::Auto, Method::Auto}) {
        options_.method = method;
        vary_switches(native);
        if (std::string complaint = check(*judge); !complaint.empty()) return complaint;
    }
    return {};
}

std::string RandomGames::check(const Judge& judge) {
    if (options_.method == Method::Backtrack && judge.tree_size() > kMaxTree) return {};
    const Wishes wishes{one_in(2), one_in(2)};
    // A table that forgets makes a search cost as much as backtracking.
    const bool is_small = judge.tree_size() <= kMaxTree && one_in(2);
    options_.tuning.table_bytes = is_small ? 32 << 2 * pick(0, 3) : Tuning().table_bytes;
    // With cut-offs, a cycle or an error that does not change a score may be missed.
    options_.tuning.positions_in_full =
        judge.verdict() && one_in(2) ? 0 : Tuning().positions_in_full;
    try {
        Budget budget(limits_);
        Job job(program_of(game_.rules), options_, budget);
        const Answer answer =
            solve(job, read_inputs(job.program(), game_.inputs, false, budget), wishes);
        for (const std::string& fact : job.facts()) {
            for (const char* word :
                 {"interchangeable", "symmetry of order", "independent parts", "is cleared",
                  "own place", "threads shared", "forgot", "is one heap", "a rare value"}) {
                if (fact.find(word) != std::string::npos) ++seen_[word];
            }
        }
        ++seen_[fmt::format("{}{}", answer.method.native ? "native-" : "", answer.method.name())];
        if (!answer.relies_on.empty()) ++seen_["declared"];
        if (answer.verdict != judge.verdict())
            return fmt::format("found {}, not {}", describe(answer.verdict),
                               describe(judge.verdict()));
        return compare_moves(judge, answer, wishes);
    } catch (const Error& error) {
        ++seen_["error"];
        return judge.can_raise(error) ? "" : "play cannot meet " + error.report();
    }
}

std::string RandomGames::check_table() {
    Words words = game_.inputs;
    words.back() = game_.range;
    Budget budget(limits_);
    Job job(program_of(game_.rules), options_, budget);
    const Inputs inputs = read_inputs(job.program(), words, true, budget);
    std::vector<Constants> constants(inputs.ranges[0].size());
    std::vector<std::unique_ptr<Judge>> judges;
    for (Constants& kept : constants) {
        words.back() = inputs.show_row(judges.size());
        judges.push_back(judge_of(program_, words, options_.grundy, kept));
        if (!judges.back() || judges.back()->is_too_large()) return {};
    }
    std::string complaint;
    size_t rows = 0;
    try {
        tabulate(job, inputs, [&](u64 row, const std::optional<Verdict>& verdict) {
            if (row != rows++ || verdict != judges[row]->verdict())
                complaint = "the table is wrong at " + inputs.show_row(row);
        });
    } catch (const Error& error) {
        return complaint.empty() && !judges.at(rows)->can_raise(error)
                   ? "the table cannot meet " + error.report()
                   : complaint;
    }
    return rows == judges.size() ? complaint : "the table lacks rows";
}

}  // namespace whowins::testing

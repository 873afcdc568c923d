// Sums of games, by every method and under random switches, against the SumJudge.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "random/random_summand.hpp"
#include "random/sum_judge.hpp"
#include "solve/cycle_error.hpp"
#include "solve/sum.hpp"
#include "support/ask.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

class RandomSums : public ::testing::Test {
protected:
    using Make = std::string (*)();

    void run(const std::vector<Make>& kinds, int count, bool native) {
        for_all(count, [&] {
            pick_sum(kinds, native);
            const SumJudge judge(programs_, heaps_, turn_, misere_, options_.grundy);
            if (judge.is_too_large()) return std::string();
            for (const Method method : {Method::Auto, Method::Auto, Method::Reference,
                                        Method::Backtrack, Method::Memo, Method::Table}) {
                if (method == Method::Backtrack && (judge.has_cycle() || judge.tree_size() > 5000))
                    continue;
                options_.method = method;
                const std::string switches = vary_switches(native);
                const std::string complaint = check(judge);
                if (complaint.empty()) continue;
                return fmt::format(
                    "{}\n{}turn={} method {} grundy {} misere {} eager {} without {}", complaint,
                    text_, turn_, static_cast<int>(method), options_.grundy, options_.misere,
                    options_.eager, switches);
            }
            return std::string();
        });
    }

    // Each is the name of a method, or words of a fact.
    void expect_seen(std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            EXPECT_TRUE(methods_.contains(std::string(name)) ||
                        (name.find(' ') != std::string_view::npos &&
                         std::ranges::any_of(facts_,
                                             [&](const std::string& fact) {
                                                 return fact.find(name) != std::string::npos;
                                             })))
                << name;
        }
    }

private:
    void pick_sum(const std::vector<Make>& kinds, bool native) {
        programs_.clear();
        heaps_.clear();
        text_.clear();
        const bool stuck_wins = kinds[0] != random_scoring_summand && one_in(10);
        for (int count = pick(2, native ? 2 : 4); count > 0; --count) {
            if (!programs_.empty() && one_in(5)) {
                programs_.push_back(programs_.back());
            } else {
                const std::string rules = kinds[pick(0, std::ssize(kinds) - 1)]();
                programs_.push_back(program_of(rules + (stuck_wins ? "stuck wins\n" : "")));
                text_ += rules + (stuck_wins ? "stuck wins\n" : "");
            }
            heaps_.push_back(pick(0, 8));
            text_ += fmt::format("n={}\n", heaps_.back());
        }
        const auto any = [&](auto holds) { return std::ranges::any_of(programs_, holds); };
        options_ = native ? compiled() : interpreted();
        options_.misere = !programs_[0].scoring && one_in(10);
        misere_ = options_.misere || stuck_wins;
        options_.grundy = !misere_ &&
                          !any([](const Program& p) { return p.why_no_grundy().has_value(); }) &&
                          one_in(2);
        turn_ = any([](const Program& p) { return p.partizan; }) ? pick(0, 1) : 0;
        is_unsound_ = misere_ && any([](const Program& p) { return !p.endings.empty(); });
    }

    std::string vary_switches(bool native) {
        options_.without.clear();
        if (!native) options_.without.insert(Shortcut::Native);
        options_.eager = native || !one_in(3);
        // Other generated code would have to be compiled again.
        const std::set<Shortcut> kept = {Shortcut::Native, Shortcut::Divisors, Shortcut::Ranges,
                                         Shortcut::ListEnds, Shortcut::FixedValues};
        std::string names;
        for (size_t i = 0; i < kShortcutNames.size(); ++i) {
            if ((native && kept.contains(static_cast<Shortcut>(i))) || !one_in(8)) continue;
            options_.without.insert(static_cast<Shortcut>(i));
            names += fmt::format("{},", kShortcutNames[i]);
        }
        return names;
    }

    std::string check(const SumJudge& judge) {
        std::vector<Summand> games;
        games.reserve(programs_.size());
        for (size_t i = 0; i < programs_.size(); ++i)
            games.push_back({programs_[i], {fmt::format("n={}", heaps_[i])}});
        if (turn_ == 1) games[pick(0, std::ssize(games) - 1)].inputs.emplace_back("turn=1");
        const Wishes wishes{one_in(2), one_in(2)};
        Limits limits;
        limits.threads = pick(1, 3);
        Budget budget(limits);
        const bool cycle_is_error = options_.grundy && judge.has_cycle();
        try {
            Sum sum(std::move(games), options_, budget);
            const Answer answer = sum.solve(wishes);
            methods_.insert(
                fmt::format("{}{}", answer.method.native ? "native-" : "", answer.method.name()));
            for (const std::string& fact : sum.facts()) facts_.insert(fact);
            return cycle_is_error || is_unsound_ ? "not refused" : judge.complaint(answer, wishes);
        } catch (const CycleError& error) {
            methods_.insert("cycle-error");
            return cycle_is_error ? "" : error.report();
        } catch (const Error& error) {
            return is_unsound_ ? "" : error.report();
        }
    }

    std::vector<Program> programs_;
    std::vector<int> heaps_;
    std::string text_;
    int turn_ = 0;
    bool misere_ = false;
    bool is_unsound_ = false;
    JobOptions options_;
    std::set<std::string> methods_;
    std::set<std::string> facts_;
};

TEST_F(RandomSums, Impartial) {
    run({random_impartial_summand}, 150, false);
    expect_seen({"sum", "reference", "backtrack", "memo", "table", "by a table of one number",
                 "misère play", "'parts' is switched off"});
}

TEST_F(RandomSums, Partizan) {
    run({random_partizan_summand, random_partizan_summand, random_impartial_summand}, 300, false);
    expect_seen({"canonical-forms", "reference", "backtrack", "memo", "table", "has the value {",
                 "has the value 1/2", "the rest is simple", "canonical forms are switched off"});
}

TEST_F(RandomSums, CyclesAndExtraMoves) {
    run({random_awkward_summand, random_awkward_summand, random_partizan_summand,
         random_impartial_summand},
        300, false);
    expect_seen({"retrograde", "sum", "canonical-forms", "it uses 'again'", "twice in a row",
                 "sees one canonical form"});
}

TEST_F(RandomSums, ImpartialCycles) {
    run({random_loopy_summand, random_impartial_summand}, 150, false);
    expect_seen(
        {"retrograde", "cycle-error", "play can go round a cycle", "sees one canonical form"});
}

TEST_F(RandomSums, Scores) {
    run({random_scoring_summand}, 100, false);
    expect_seen({"reference", "backtrack", "memo", "table"});
}

TEST_F(RandomSums, Native) {
    run({random_partizan_summand, random_impartial_summand, random_awkward_summand}, 10, true);
    expect_seen({"native-canonical-forms", "native-memo", "native-table"});
}

}  // namespace
}  // namespace whowins::testing

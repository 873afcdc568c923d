#include "tester/tester.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "tester/comparison.hpp"
#include "tester/random_trials.hpp"
#include "tester/shapes.hpp"
#include "tester/shrink.hpp"

namespace whowins::testing::tester {
namespace {

// So many programs share one run of the compiler, or of Python.
constexpr size_t kBatchSize = 40;

std::string kind_of(const std::string& complaint) {
    return complaint.substr(0, complaint.find(':'));
}

class Tester {
public:
    Tester(const Plan& plan, std::function<void(const std::string&)> report)
        : plan_(plan), report_(std::move(report)) {}

    Tally run() {
        for (u64 seed = plan_.first; seed < plan_.first + plan_.count; ++seed) {
            const Shape& shape = *deal(seed).shape;
            if (!plan_.only.empty() && plan_.only != shape.name && plan_.only != shape.family)
                continue;
            fmt::print(stderr, "seed {}\r", seed);
            ++tally_["games"];
            ++tally_["shape " + shape.name];
            run_game(seed);
        }
        for (auto& [language, waiting] : waiting_) blame(std::exchange(waiting, {}));
        return tally_;
    }

private:
    struct Waiting {
        std::vector<u64> seeds;
        std::vector<Submission> submissions;
    };

    void run_game(u64 seed) {
        const std::vector<Trial> trials = random_trials(seed, plan_.boost);
        Comparison comparison(tally_);
        for (const Trial& trial : trials) {
            const std::string complaint = comparison.check(trial);
            if (complaint.empty()) continue;
            fail(seed, trial, complaint);
            return;
        }
        for (const std::string& name : language_in(trials.front().game().rules)) ++tally_[name];
        for (Submission& submission : comparison.take_submissions()) {
            Waiting& waiting = waiting_[submission.trial.language];
            waiting.seeds.push_back(seed);
            waiting.submissions.push_back(std::move(submission));
            if (waiting.seeds.size() == kBatchSize) blame(std::exchange(waiting, {}));
        }
    }

    // Runs the batch, and halves it until each failure is alone.
    void blame(const Waiting& batch) {
        const std::string complaint = run_programs(batch.submissions);
        if (complaint.empty()) return;
        if (batch.seeds.size() == 1) {
            fail(batch.seeds[0], batch.submissions[0].trial, complaint);
            return;
        }
        const u64 failures = tally_["failures"];
        Waiting halves[2];
        for (size_t i = 0; i < batch.seeds.size(); ++i) {
            halves[i % 2].seeds.push_back(batch.seeds[i]);
            halves[i % 2].submissions.push_back(batch.submissions[i]);
        }
        for (const Waiting& half : halves) blame(half);
        if (tally_["failures"] == failures) report_("only in a batch, " + complaint);
    }

    void fail(u64 seed, Trial trial, std::string complaint) {
        ++tally_["failures"];
        const std::string kind = kind_of(complaint);
        const auto still_fails = [&](const Trial& smaller) {
            // Threads may need several runs to meet in the same way.
            for (int runs = smaller.threads > 1 ? 3 : 1; runs > 0; --runs) {
                std::string found = complaint_about(smaller);
                if (found.empty()) continue;
                if (kind_of(found) != kind) return false;
                complaint = std::move(found);
                return true;
            }
            return false;
        };
        // Other rules would no longer be a hit or a near miss.
        if (kind != "did not run" && kind != "ran on a near miss") {
            trial.games.front().triggers.clear();
            trial.games.front().misses.clear();
            trial = shrink(trial, still_fails, plan_.shrink_seconds);
        }
        report_(fmt::format(
            "seed {} ({}): {}\n{}again: scripts/random-test --first {} --count 1 --boost {}", seed,
            deal(seed).shape->name, complaint,
            write_failure(trial, complaint, fmt::format("{}/seed-{}", plan_.folder, seed)), seed,
            plan_.boost));
    }

    const Plan& plan_;
    std::function<void(const std::string&)> report_;
    Tally tally_;
    std::map<Language, Waiting> waiting_;
};

}  // namespace

Tally run_tester(const Plan& plan, const std::function<void(const std::string&)>& report) {
    return Tester(plan, report).run();
}

std::string complaint_about(const Trial& trial) {
    Tally ignored;
    Comparison comparison(ignored);
    const std::string complaint = comparison.check(trial);
    return complaint.empty() ? run_programs(comparison.take_submissions()) : complaint;
}

std::string write_failure(const Trial& trial, const std::string& complaint,
                          const std::string& stem) {
    Words files;
    while (files.size() < trial.games.size())
        files.push_back(
            stem + (trial.games.size() > 1 ? fmt::format("-{}.game", files.size() + 1) : ".game"));
    std::string command;
    const std::string unreadable = error_of([&] { command = command_line(trial, files); });
    if (!unreadable.empty()) command = "whowins check " + files[0];
    std::string written;
    for (size_t game = 0; game < files.size(); ++game) {
        const std::string text =
            fmt::format("# {}\n# {}\n{}", complaint.substr(0, complaint.find('\n')), command,
                        trial.games[game].rules);
        std::ofstream(files[game], std::ios::binary) << text;
        written += text;
    }
    return written;
}

}  // namespace whowins::testing::tester

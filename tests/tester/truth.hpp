// What is known of one start of a game, without any of the code that is being tested.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "random/judge.hpp"
#include "rules/eval/setup.hpp"
#include "support/layers.hpp"
#include "tester/trial.hpp"

namespace whowins::testing::tester {

class Truth {
public:
    // It keeps the reference to the rules. Throws Error if the inputs cannot be read.
    Truth(const Program& rules, const Words& inputs, bool grundy);

    // The error that setting up ends in, as when the inputs break a `require` line; or empty.
    const std::string& refusal() const { return refusal_; }
    bool breaks_requirement() const { return breaks_requirement_; }
    // Null if the start is refused, or the game too large.
    const Judge* judge() const { return judge_ && !judge_->is_too_large() ? &*judge_ : nullptr; }
    // By the judge or, where the game is too large for it, by `--method reference`. Nothing if the
    // start is refused, or that is not done in seconds, or an error stands in the way.
    std::optional<Verdict> verdict();

    const Inputs& inputs() const { return inputs_; }
    const Setup& setup() const { return setup_; }

private:
    const Program& rules_;
    Words words_;
    bool grundy_;
    Budget budget_;
    Meter meter_{budget_};
    Inputs inputs_;
    Setup setup_;
    std::string refusal_;
    bool breaks_requirement_ = false;
    std::optional<Judge> judge_;
    bool is_reference_asked_ = false;
    std::optional<Verdict> by_reference_;
};

// Reads each text once, and judges each start once.
class Truths {
public:
    // Both throw Error. The rules are as written.
    const Program& rules(const std::string& text, bool misere = false);
    Truth& at(const Trial& trial, const Words& inputs);

private:
    std::map<std::pair<std::string, bool>, Program> rules_;
    std::map<std::tuple<const Program*, Words, bool>, std::unique_ptr<Truth>> truths_;
};

}  // namespace whowins::testing::tester

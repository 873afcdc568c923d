#pragma once

#include <memory>

#include "rules/eval/setup.hpp"
#include "rules/input/inputs.hpp"
#include "solve/plan/job.hpp"

namespace whowins::laws {
class ExactFormula;
}

namespace whowins::stress {

// Answers by a proved law over all the inputs that vary. It looks for one only once, when the first
// large number comes, as a search for each such input would take too long.
class LawShortcut {
public:
    // It keeps the references.
    LawShortcut(const Program& rules, const JobOptions& options, const Inputs& given, Meter& meter);
    LawShortcut(const LawShortcut&) = delete;
    LawShortcut& operator=(const LawShortcut&) = delete;
    ~LawShortcut();

    // Nothing if there is no law. Needs: the Setup is settled with these inputs.
    std::optional<Verdict> verdict(const std::vector<FixedInput>& inputs, const Setup& setup);
    // In words; empty if none was used.
    const std::string& statement() const { return statement_; }

private:
    void look_for_law();

    const Program& rules_;
    JobOptions options_;
    const Inputs& given_;
    Meter& meter_;
    bool may_look_;
    std::unique_ptr<laws::ExactFormula> law_;
    std::string statement_;
};

}  // namespace whowins::stress

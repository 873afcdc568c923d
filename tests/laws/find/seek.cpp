#include "laws/find/seek.hpp"

#include "solve/answers/open_game.hpp"
#include "support/layers.hpp"
#include "support/paths.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {

std::string rules_of(const std::string& name) {
    return read_text(project_root() + "/tests/games/" + name + ".game");
}

JobOptions uncompiled(bool grundy) {
    JobOptions options;
    options.grundy = grundy;
    options.without = {Shortcut::Native};
    return options;
}

Finding seek_law(const std::string& rules, const Words& inputs, const JobOptions& options,
                 double seconds) {
    Budget budget;
    PlannedJob job(program_of(rules), options, budget);
    return laws::find_law(job, read_inputs(job.program(), inputs, false, budget), seconds).finding;
}

Finding seek_claim(const std::string& rules, const std::string& claim, const JobOptions& options,
                   double seconds) {
    Budget budget;
    PlannedJob job(program_of(rules), options, budget);
    return laws::check_claim(job, {}, claim, seconds).finding;
}

Answer ask_with_laws(const std::string& rules, const Words& inputs, const JobOptions& options,
                     Wishes wishes, const Limits& limits) {
    Budget budget(limits);
    PlannedJob job(program_of(rules), options, budget);
    return answer_for(job, read_inputs(job.program(), inputs, false, budget), wishes);
}

}  // namespace whowins::testing

#include "support/ask.hpp"

#include "rules/catalog/catalog.hpp"
#include "rules/lang/rules.hpp"
#include "support/layers.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {

JobOptions compiled() {
    JobOptions options;
    options.eager = true;
    options.without = {Shortcut::Boards, Shortcut::Heaps};
    options.toolchain = {Toolchain::from_environment().compiler, shared_cache()};
    options.notify = [](const std::string& message) { throw std::runtime_error(message); };
    return options;
}

JobOptions interpreted() {
    JobOptions options;
    options.eager = true;
    options.without = {Shortcut::Native};
    return options;
}

Program program_of(const std::string& rules) {
    const bool is_name = rules.find_first_of(" \n") == std::string::npos && !rules.empty();
    return read_rules("test.game", is_name ? find_in_catalog(rules).text : rules);
}

Answer ask(const std::string& rules, const Words& inputs, const JobOptions& options, Wishes wishes,
           const Limits& limits) {
    Budget budget(limits);
    PlannedJob job(program_of(rules), without_laws(options), budget);
    return answer_for(job, read_inputs(job.program(), inputs, false, budget), wishes);
}

std::string error_of(FunctionRef<void()> work) {
    try {
        work();
    } catch (const Error& error) {
        return error.report();
    }
    return {};
}

}  // namespace whowins::testing

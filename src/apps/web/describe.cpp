// What a form for the inputs has to know about the rules.
#include <nlohmann/json.hpp>

#include "apps/web/worker.hpp"
#include "solve/answers/expectations.hpp"

namespace whowins::web {

Json describe(const Rules& rules) {
    const Program& program = rules.program();
    Json inputs = Json::array();
    for (const Setting& setting : program.settings) {
        if (setting.kind != Setting::Kind::Input) continue;
        inputs.push_back({{"name", setting.name},
                          {"type", setting.target->type.name()},
                          {"role", setting.target->op == Op::State ? "state" : "param"},
                          {"optional", setting.value != nullptr}});
    }
    Json examples = Json::array();
    for (const Expectation& expectation : *program.expectations) {
        examples.push_back(
            {{"inputs", expectation.inputs}, {"expected", expected_result(expectation)}});
    }
    return {{"description", rules.description()}, {"kind", rules.kind()},
            {"partizan", rules.is_partizan()},    {"scoring", rules.is_scoring()},
            {"splits", program.splits},           {"grundy", rules.has_grundy_values()},
            {"inputs", std::move(inputs)},        {"examples", std::move(examples)}};
}

}  // namespace whowins::web

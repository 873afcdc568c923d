// What a form for the inputs has to know about the rules.
#include <nlohmann/json.hpp>

#include "api/requests/answer.hpp"

namespace whowins {

Json describe(const Rules& rules) {
    const Program& program = detail::Access::program(rules);
    Json inputs = Json::array();
    for (const Setting& setting : program.settings) {
        if (setting.kind != Setting::Kind::Input) continue;
        inputs.push_back({{"name", setting.name},
                          {"type", setting.target->type.name()},
                          {"role", setting.target->op == Op::State ? "state" : "param"},
                          {"optional", setting.value != nullptr}});
    }
    Json examples = Json::array();
    for (const KnownAnswer& known : rules.known_answers())
        examples.push_back({{"inputs", known.inputs}, {"expected", known.expected}});
    return {{"description", rules.description()}, {"kind", rules.kind()},
            {"partizan", rules.is_partizan()},    {"scoring", rules.is_scoring()},
            {"splits", program.splits},           {"grundy", rules.has_grundy_values()},
            {"inputs", std::move(inputs)},        {"examples", std::move(examples)}};
}

}  // namespace whowins

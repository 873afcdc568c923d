#include "tools/stress/law_shortcut.hpp"

#include <algorithm>

#include "laws/find/law.hpp"
#include "laws/law/exact_formula.hpp"

namespace whowins::stress {
namespace {

constexpr i64 kLargeNumber = 100'000;
constexpr double kSecondsToLook = 10;

bool is_large(const FixedInput& given) {
    if (given.input == nullptr || given.input->target->type == kStr) return false;
    const auto is_far = [](i64 number) { return number > kLargeNumber || number < -kLargeNumber; };
    return given.input->target->type == kInt ? is_far(given.value.number())
                                             : std::ranges::any_of(given.value.numbers(), is_far);
}

// A law leaves free only the inputs that have no initial value.
bool varies_only_free_inputs(const Inputs& given) {
    return std::ranges::all_of(given.ranges, [](const InputRange& range) {
        return range.input != nullptr && !range.input->value;
    });
}

}  // namespace

LawShortcut::LawShortcut(const Program& rules, const JobOptions& options, const Inputs& given,
                         Meter& meter)
    : rules_(rules),
      options_(options),
      given_(given),
      meter_(meter),
      may_look_((options.method == Method::Auto || options.method == Method::Law) &&
                options.uses(Shortcut::Laws) && !rules.scoring && varies_only_free_inputs(given)) {}

LawShortcut::~LawShortcut() = default;

void LawShortcut::look_for_law() {
    may_look_ = false;
    Job job(rules_, options_, meter_.budget());
    Inputs fixed;
    for (const auto& [input, value] : given_.fixed)
        fixed.fixed.push_back(
            {input != nullptr ? job.program().find_input(input->name) : nullptr, value});
    Finding finding;
    try {
        finding = find_law(job, fixed, kSecondsToLook);
    } catch (const Error&) {
        meter_.check();  // Unless it was a limit of ours, the game is one that has no laws.
    }
    if (finding.status != LawStatus::Proved || finding.law.empty()) return;
    law_ = std::make_unique<laws::ExactFormula>(rules_, "the law", finding.law, meter_);
    statement_ = finding.statement;
}

std::optional<Verdict> LawShortcut::verdict(const std::vector<FixedInput>& inputs,
                                            const Setup& setup) {
    if (may_look_ && (options_.method == Method::Law || std::ranges::any_of(inputs, is_large)))
        look_for_law();
    const std::optional<i64> value =
        law_ ? law_->value(setup.constants(), setup.start()) : std::nullopt;
    if (!value) return {};
    // A proof leaves no draws.
    return options_.grundy ? make_verdict(*value, Goal::Grundy, true)
                           : make_verdict(*value != 0 ? -1 : 1, Goal::Outcome, false);
}

}  // namespace whowins::stress

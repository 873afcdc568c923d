#include "laws/find/known_answers.hpp"

#include <fmt/format.h>

#include "laws/law/exact_formula.hpp"

namespace whowins::laws {

std::vector<KnownStart> known_answers_in(const Family& family, Meter& meter) {
    const Program& rules = family.rules();
    std::vector<KnownStart> found;
    if (!rules.expectations) return found;
    Starter starter(family, meter);
    for (const Expectation& expectation : *rules.expectations) {
        try {
            Setup setup(rules, meter);
            const Inputs inputs = read_inputs(rules, expectation.inputs, false, meter.budget());
            for (const auto& [input, value] : inputs.fixed) setup.set(input, value);
            if (setup.settle([](const ExprPtr&) { return false; }) == nullptr &&
                starter.starts_at(setup.constants(), setup.start()) &&
                starter.constants() == setup.constants())
                found.push_back(
                    {values_of(family.free(), setup.constants(), setup.start()), &expectation});
        } catch (const InputError&) {
            continue;  // It is for `whowins check` to report a faulty line.
        }
    }
    return found;
}

void hold_to_known_answers(const Family& family, Meter& meter, Discovery& found) {
    Finding& finding = found.finding;
    if (finding.status != LawStatus::Conjecture || !found.law) return;
    const Law conjecture = *found.law;
    const bool grundy = conjecture.gives_number;
    LawEvaluator law(conjecture, meter);
    Starter starter(family, meter);
    const auto agrees = [&](const Point& start, const Expectation& known) {
        try {
            if (!starter.settle(start)) return false;
            const std::optional<i64> value = law.value(starter.constants(), starter.position());
            if (grundy && known.goal != Goal::Outcome) return value == known.value;
            if (family.rules().scoring) return value && (*value > 0) - (*value < 0) == known.value;
            const bool is_lost = known.goal == Goal::Grundy ? known.value == 0 : known.value < 0;
            return is_lost == ((value == 0) == grundy);
        } catch (const PlayError&) {
            return false;  // It has no value there.
        }
    };
    for (const auto& [start, expectation] : known_answers_in(family, meter)) {
        if (agrees(start, *expectation)) continue;
        found = {};
        finding.statement =
            fmt::format("The formula that fits the table disagrees with the 'expect' of line {}.",
                        family.rules()
                            .source->place({expectation->span.begin + 1, expectation->span.end})
                            .line);
        finding.basis = fmt::format("That is the start {}.", family.show(start));
        return;
    }
}

}  // namespace whowins::laws

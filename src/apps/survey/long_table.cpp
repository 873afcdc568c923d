#include "apps/survey/long_table.hpp"

#include <fmt/core.h>

#include <bit>

#include "api/workings.hpp"
#include "base/text.hpp"
#include "laws/law/exact_formula.hpp"

namespace whowins::survey {
namespace {

// Compares a conjecture with values as they come.
class Comparison {
public:
    Comparison(const laws::Family& family, const std::string& law, Meter& meter)
        : starter_(family, meter), formula_(family.rules(), "the law", law, meter) {}

    bool fits(i64 number, i64 wanted) {
        try {
            starter_.settle({Value(number)});
            return formula_.value(starter_.constants(), starter_.position()) == wanted;
        } catch (const PlayError&) {
            return false;
        }
    }

private:
    laws::Starter starter_;
    laws::ExactFormula formula_;
};

void append_value(NarrowValues& values, u32 value, Budget& budget) {
    values.widen_for(value, budget);
    values.reserve(std::bit_ceil(static_cast<u64>(values.size()) + 1), budget);
    values.visit([&]<class Cell>(const Cell*) { values.append(static_cast<Cell>(value)); });
}

}  // namespace

std::optional<TableFinding> check_by_table(const Rules& rules, std::vector<std::string> inputs,
                                           Options options, const Limits& limits,
                                           const Finding& guess, i64 bound) {
    Question open(rules, inputs, options, limits);
    const laws::Family family(rules.program(), laws::given_by(open.workings().inputs()));
    if (family.free().size() != 1 || family.free()[0].type != kInt) return {};
    const std::string& name = family.free()[0].name;
    Meter meter(open.workings().budget());
    std::optional<Comparison> comparison;
    if (guess.status == LawStatus::Conjecture && !guess.law.empty())
        comparison.emplace(family, guess.law, meter);

    TableFinding found;
    NarrowValues values;
    std::optional<i64> first;
    inputs.push_back(fmt::format("{}=0..{}", name, bound));
    options.without.insert(Shortcut::Laws);
    try {
        Question(rules, inputs, options, limits).tabulate([&](const TableRow& row) {
            if (!row.verdict) return;
            const i64 number = row.inputs[0];
            const i64 loses = row.verdict->outcome < 0 ? 1 : 0;
            if (comparison && !comparison->fits(number, row.verdict->grundy.value_or(loses)))
                comparison.reset();
            append_value(values, row.verdict->grundy.value_or(1 - loses), meter.budget());
            first = first.value_or(number);
            found.last = number;
        });
    } catch (const Error&) {
        found.stop = std::current_exception();
    }
    if (!found.last) return found;
    if (comparison) {
        found.finding = guess;
        found.finding.basis +=
            fmt::format(" It holds up to {} = {}.", name, show_count(*found.last));
    } else if (*first + values.size() <= *found.last) {
        // `require` leaves gaps, so the values are no sequence.
        found.finding.basis = fmt::format("No formula that was tried fits the table up to {} = {}.",
                                          name, show_count(*found.last));
    } else {
        Budget patient({.cancel = limits.cancel});
        Meter unhurried(patient);
        found.finding = word_seeming_period(values, {name, options.grundy, *first}, unhurried);
    }
    return found;
}

}  // namespace whowins::survey

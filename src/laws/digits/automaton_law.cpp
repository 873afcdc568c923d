#include "laws/digits/automaton_law.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "laws/law/phrases.hpp"
#include "rules/lang/formula_text.hpp"
#include "rules/lang/prelude.hpp"

namespace whowins::laws {

WordedLaw automaton_law(Program rules, const Numeration& numeration, const Dfa& dfa,
                        const std::vector<ExprPtr>& numbers, bool grundy) {
    Automaton made{numeration.name,
                   numeration.weights(),
                   numeration.radix(),
                   {},
                   {},
                   {dfa.labels.begin(), dfa.labels.end()}};
    std::vector<ExprPtr> ints;
    ints.reserve(numbers.size());
    for (const ExprPtr& number : numbers) {
        made.variables.push_back(formula_text(rules, *number));
        ints.push_back(number->type == kInt ? number : choose(number, make_int(1), make_int(0)));
    }
    for (auto row = dfa.next.begin(); row != dfa.next.end(); row += dfa.letters())
        made.next.emplace_back(row, row + dfa.letters());

    const ExprPtr value =
        prelude_call(rules, "run_automaton",
                     {make(Op::ListOf, kIntList, {}, ints),
                      list_of({made.weights.rbegin(), made.weights.rend()}), make_int(made.radix),
                      list_of({dfa.next.begin(), dfa.next.end()}), list_of(made.values)});
    std::string words =
        fmt::format("An automaton of {} tells {} from the digits of {} in {}.",
                    counted(made.next.size(), "state"), grundy ? "the Grundy value" : "who wins",
                    join(made.variables, ", "), made.numeration);
    return {formula_over(std::move(rules), grundy ? value : apply(Op::Equal, value, make_int(1))),
            std::move(words), false, std::move(made)};
}

}  // namespace whowins::laws

#include "laws/proof/extensions.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxShifts = 24;

// Inputs that the law reads may stand for state that they set up: `left` begins as `n`, or a
// `total` climbs from 0 to `n`, so that `n - total` is left.
std::vector<Bindings> shifts_of(TermStore& terms, const Model& model) {
    std::vector<Bindings> shifts = {{}};
    Bindings copies;
    for (const auto& [variable, value] : model.initial) {
        if (value->op == Op::Local) copies.emplace(value->slot, variable);
    }
    if (!copies.empty()) shifts.push_back(copies);
    for (const Term& input : model.inputs) {
        if (input->type != kInt || !model.law.value->reads_local(input->slot)) continue;
        for (const auto& [variable, value] : model.initial) {
            if (variable == model.turn || shifts.size() >= kMaxShifts) continue;
            const Term change = terms.subtract(variable, value);
            shifts.push_back({{input->slot, terms.subtract(input, change)}});
            shifts.push_back({{input->slot, terms.add(input, change)}});
        }
    }
    return shifts;
}

}  // namespace

std::vector<Fallible> extensions_of(TermStore& terms, const Model& model) {
    const Term loss = model.gives_number() ? terms.number(0) : terms.truth(true);
    const Term win = model.gives_number() ? terms.number(1) : terms.truth(false);
    const Term required = terms.all(model.requirements);
    const auto only_where = [&](const Term& test, const Fallible& law, const Term& otherwise) {
        return Fallible{terms.choose(test, law.value, otherwise), terms.both(test, law.error)};
    };
    const auto until_over = [&](const Fallible& law) {
        return only_where(model.open, law,
                          model.gives_number() || is_false(model.won) ? loss
                          : is_false(model.lost)                      ? win
                                                                      : model.lost);
    };
    std::vector<Fallible> laws;
    for (const Bindings& shift : shifts_of(terms, model)) {
        const Fallible law{terms.substitute(model.law.value, shift),
                           terms.substitute(model.law.error, shift)};
        laws.insert(laws.end(), {law, until_over(law), until_over(only_where(required, law, loss)),
                                 until_over(only_where(required, law, win))});
    }
    return laws;
}

}  // namespace whowins::laws

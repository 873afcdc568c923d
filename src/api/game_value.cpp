#include <fmt/format.h>

#include "api/workings.hpp"
#include "base/text.hpp"
#include "solve/values/measures.hpp"
#include "solve/values/notation.hpp"
#include "solve/values/thermography.hpp"

namespace whowins {
namespace {

// What one call calculates with.
struct Calculator {
    Calculator() : forms(meter) {}
    explicit Calculator(std::shared_ptr<FormStore> store) : forms(std::move(store), meter) {}

    Budget budget;
    Meter meter{budget};
    CanonicalForms forms;
};

// Calls work(forms, form).
template <class Work>
auto with_form(const GameValue& value, const Work& work) {
    const auto& [store, form] = detail::Access::workings(value);
    Calculator calculator(store);
    return calculator.budget.guard([&] { return work(calculator.forms, form); });
}

// Calls work(forms, a, b). Values of two stores go to a new one, so that neither grows for ever.
template <class Work>
auto with_forms(const GameValue& a, const GameValue& b, const Work& work) {
    const auto& first = detail::Access::workings(a);
    const auto& second = detail::Access::workings(b);
    Calculator calculator = first.store == second.store ? Calculator(first.store) : Calculator();
    CanonicalForms& forms = calculator.forms;
    return calculator.budget.guard([&] {
        return work(forms, forms.copy_of(*first.store, first.form),
                    forms.copy_of(*second.store, second.form));
    });
}

Fraction fraction_of(Dyadic number) { return {number.name(), number.nearest_double()}; }

std::vector<GameValue> options_of(const GameValue& value, int player) {
    return with_form(value, [&](CanonicalForms& forms, Form form) {
        std::vector<GameValue> options;
        for (const Form option : options_as_written(forms, form, player))
            options.push_back(detail::Access::value(forms, option));
        return options;
    });
}

}  // namespace

GameValue::GameValue(Workings workings)
    : workings_(std::make_shared<const Workings>(std::move(workings))) {}

GameValue::GameValue() : GameValue(Workings{Calculator().forms.store(), Form{}}) {}

GameValue GameValue::parse(std::string_view text) {
    Calculator calculator;
    return calculator.budget.guard(
        [&] { return detail::Access::value(calculator.forms, read_form(calculator.forms, text)); });
}

std::optional<std::string> GameValue::text(size_t most) const {
    return with_form(*this, [&](CanonicalForms& forms, Form form) {
        FormText text = write_form(forms, form, most);
        return text.is_whole() ? std::optional(std::move(text.head)) : std::nullopt;
    });
}

std::string GameValue::brief(size_t most) const {
    return with_form(*this, [&](CanonicalForms& forms, Form form) {
        const FormText text = write_form(forms, form, most);
        return text.is_whole()
                   ? text.head
                   : fmt::format("{}... (about {} characters, of {} different forms)", text.head,
                                 show_about(text.length), show_count(text.forms));
    });
}

GameValue GameValue::operator+(const GameValue& other) const {
    return with_forms(*this, other, [](CanonicalForms& forms, Form a, Form b) {
        return detail::Access::value(forms, forms.add(a, b));
    });
}

GameValue GameValue::operator-() const {
    return with_form(*this, [](CanonicalForms& forms, Form form) {
        return detail::Access::value(forms, forms.negate(form));
    });
}

std::partial_ordering GameValue::operator<=>(const GameValue& other) const {
    return with_forms(*this, other, [](CanonicalForms& forms, Form a, Form b) {
        return a == b                      ? std::partial_ordering::equivalent
               : forms.less_or_equal(a, b) ? std::partial_ordering::less
               : forms.less_or_equal(b, a) ? std::partial_ordering::greater
                                           : std::partial_ordering::unordered;
    });
}

char GameValue::outcome_class() const {
    return with_form(*this, [](CanonicalForms& forms, Form form) {
        return forms.wins(0, form) ? (forms.wins(1, form) ? 'N' : 'L')
                                   : (forms.wins(1, form) ? 'R' : 'P');
    });
}

Fraction GameValue::left_stop() const {
    return fraction_of((*workings_->store)[workings_->form].stops[0]);
}

Fraction GameValue::right_stop() const {
    return fraction_of((*workings_->store)[workings_->form].stops[1]);
}

Fraction GameValue::mean() const { return thermograph().left.back().value; }

Fraction GameValue::temperature() const { return thermograph().left.back().temperature; }

Thermograph GameValue::thermograph() const {
    const Walls walls = with_form(*this, thermograph_of);
    Thermograph graph;
    for (const WallCorner& corner : walls[0])
        graph.left.push_back({fraction_of(corner.temperature), fraction_of(corner.value)});
    for (const WallCorner& corner : walls[1])
        graph.right.push_back({fraction_of(corner.temperature), fraction_of(-corner.value)});
    return graph;
}

i64 GameValue::birthday() const { return with_form(*this, birthday_of); }

std::optional<GameValue> GameValue::atomic_weight() const {
    return with_form(*this, [](CanonicalForms& forms, Form form) -> std::optional<GameValue> {
        const std::optional<Form> weight = AtomicWeights(forms).of(form);
        if (!weight) return {};
        return detail::Access::value(forms, *weight);
    });
}

std::vector<GameValue> GameValue::left_options() const { return options_of(*this, 0); }

std::vector<GameValue> GameValue::right_options() const { return options_of(*this, 1); }

Rules Rules::from_value(const GameValue& value) {
    return with_form(value, [](CanonicalForms& forms, Form form) {
        return from_text(rules_of_form(forms, form), name_of(forms, form));
    });
}

}  // namespace whowins

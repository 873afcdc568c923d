#include "solve/values/measures.hpp"

#include <algorithm>

namespace whowins::solve {
namespace {

i64 latest_day(const CanonicalForms& forms, Form form, std::unordered_map<Form, i64>& known) {
    if (const std::optional<CanonicalForms::Simple> simple = forms.as_simple(form)) {
        const Dyadic size = std::max(simple->number, -simple->number);
        const int halvings = 64 - std::countr_zero(size.fraction());
        return size.whole() + (halvings > 0 ? halvings + 1 : 0) + simple->nimber;
    }
    if (const auto found = known.find(form); found != known.end()) return found->second;
    i64 latest = 0;
    for (const int player : {0, 1}) {
        for (const Form option : forms.stored_options(form, player))
            latest = std::max(latest, latest_day(forms, option, known));
    }
    return known[form] = latest + 1;
}

}  // namespace

i64 birthday_of(const CanonicalForms& forms, Form form) {
    std::unordered_map<Form, i64> known;
    return latest_day(forms, form, known);
}

std::optional<Form> AtomicWeights::of(Form form) {
    const FormStore::Node& node = forms_.node(form);
    if (node.stops != FormStore::Stops{}) return {};
    if (node.depth == 0) return Form{};
    if (const auto known = known_.find(form); known != known_.end()) return known->second;
    std::array<std::vector<Form>, 2> options;
    for (const int player : {0, 1}) {
        for (const Form option : node.options_of(player)) {
            const std::optional<Form> weight = of(option);
            if (!weight) return known_[form] = std::nullopt;
            options[player].push_back(forms_.add(*weight, forms_.number(4 * player - 2)));
        }
    }
    Form weight = forms_.make(options[0], options[1]);
    // Where that is an integer, the comparison with a far star says which one is right.
    if (forms_.is_number(weight) && forms_.node(weight).stops[0].fraction() == 0) {
        const Form far_star = forms_.nimber(i64{node.nimber} + 1);
        weight = forms_.is_as_good(0, form, far_star)   ? last_integer(0, options[1])
                 : forms_.is_as_good(1, form, far_star) ? last_integer(1, options[0])
                                                        : Form{};
    }
    return known_[form] = weight;
}

// The best integer for the player that is not as good as any of the opponent's options.
Form AtomicWeights::last_integer(int player, const std::vector<Form>& options) {
    const i64 step = player == 0 ? 1 : -1;
    for (i64 whole = forms_.node(options[0]).stops[player].whole() + 2 * step;; whole -= step) {
        const Form number = forms_.number(whole);
        if (std::ranges::none_of(
                options, [&](Form option) { return forms_.is_as_good(player, number, option); }))
            return number;
    }
}

}  // namespace whowins::solve

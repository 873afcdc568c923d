// Canonical forms as people write them.
#include <algorithm>

#include "base/text.hpp"
#include "solve/engine/canonical_forms.hpp"

namespace whowins::solve {
namespace {

constexpr size_t kLongestName = 120;

}  // namespace

std::string CanonicalForms::Simple::name() const {
    if (nimber == 0) return number.name();
    return (number == Dyadic() ? "" : number.name()) + "*" +
           (nimber == 1 ? "" : std::to_string(nimber));
}

// A number plus up = {0|*}, down = {*|0}, up* = {0,*|0} or down* = {0|0,*}.
std::optional<std::string> CanonicalForms::arrow_name(Form form) const {
    const Node& stored = node(form);
    if (stored.depth != 1 || stored.nimber != 1 || stored.stops[0] != stored.stops[1]) return {};
    std::array<u32, 2> nimbers = {};  // As bits. Options that are left have the same number.
    for (const int player : {0, 1}) {
        for (const Form option : stored_options(form, player))
            nimbers[player] |= 1U << node(option).nimber;
    }
    const bool is_up = nimbers[0] == 3 || nimbers[1] == 2;
    return (stored.stops[0] == Dyadic() ? "" : stored.stops[0].name() + "+") +
           (is_up ? "up" : "down") + (nimbers[0] == 3 || nimbers[1] == 3 ? "*" : "");
}

const std::string& CanonicalForms::name(Form form, std::map<Form, std::string>& names) const {
    const auto [entry, is_new] = names.try_emplace(form);
    std::string& text = entry->second;
    if (!is_new) return text;
    if (const std::optional<Simple> simple = as_simple(form)) return text = simple->name();
    if (const std::optional<std::string> arrow = arrow_name(form)) return text = *arrow;
    for (const int player : {0, 1}) {
        // Ids depend on what was made first, so they would give no fixed order.
        std::vector<std::string> options;
        for (const Form option : stored_options(form, player))
            options.push_back(name(option, names));
        std::sort(options.begin(), options.end());
        text += (player == 0 ? "{" : "|") + join(options, ",");
    }
    text += "}";
    if (text.size() > kLongestName) text = text.substr(0, kLongestName) + "...";
    return text;
}

std::string CanonicalForms::name(Form form) const {
    std::map<Form, std::string> names;
    return name(form, names);
}

}  // namespace whowins::solve

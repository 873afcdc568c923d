#include "analysis/parts/part_state.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace whowins::analysis {

std::string unused_name(const Source& source, std::initializer_list<const char*> wishes) {
    const std::string text = to_utf8(source.text());
    const auto is_in_name = [](char c) { return c == '_' || is_digit(c) || is_letter(c); };
    const auto is_used = [&](const std::string& name) {
        for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
            if ((at == 0 || !is_in_name(text[at - 1])) && !is_in_name(text[at + name.size()]))
                return true;
        }
        return false;
    };
    for (int round = 1;; ++round) {
        for (const char* wish : wishes) {
            std::string name = round == 1 ? wish : fmt::format("{}{}", wish, round);
            if (!is_used(name)) return name;
        }
    }
}

ExprPtr blank_of(const Type& type) {
    if (!type.is_tuple()) return make_literal({}, type);
    std::vector<ExprPtr> fields;
    for (const Type& field : type.fields()) fields.push_back(blank_of(field));
    return gather(Op::ListOf, type, {}, std::move(fields));
}

void forget_state(Program& rules) {
    std::erase_if(rules.settings, [](const Setting& setting) {
        return (setting.target && setting.target->op == Op::State) ||
               (setting.value && setting.value->reads_state);
    });
    rules.state.clear();
    rules.shown.clear();
}

void declare_state(Program& rules, const std::string& name, const Type& type) {
    const ExprPtr variable = make(Op::State, type, {}, {}, static_cast<int>(rules.state.size()));
    rules.state.push_back(type);
    rules.names.insert(name);
    rules.shown.push_back({name, variable});
    rules.settings.push_back({Setting::Kind::Input, name, {}, variable, nullptr});
}

}  // namespace whowins::analysis

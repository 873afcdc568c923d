#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "emit/frame.hpp"

namespace whowins::emit {
namespace {

constexpr size_t kMaxDigits = 18;

bool is_integer(std::string_view word) {
    if (word.starts_with('-')) word.remove_prefix(1);
    return !word.empty() && word.size() <= kMaxDigits &&
           std::all_of(word.begin(), word.end(), is_digit);
}

// By name if every parameter has an input's name; else the free inputs, in order.
std::vector<std::string> inputs_for(const Signature& signature, const Program& rules,
                                    FunctionRef<bool(const Setting&)> given,
                                    const std::vector<std::string>& free) {
    std::vector<std::string> names;
    for (const Parameter& parameter : signature.parameters) {
        if (std::find(names.begin(), names.end(), parameter.name) != names.end())
            throw InputError(
                fmt::format("--signature has two parameters named {}", quote(parameter.name)),
                "rename one");
        names.push_back(parameter.name);
    }
    const auto is_open = [&](const std::string& name) {
        const Setting* input = rules.find_input(name);
        return input != nullptr && !given(*input);
    };
    const auto is_named = [&](const std::string& name) {
        return std::find(names.begin(), names.end(), name) != names.end();
    };
    if (std::all_of(names.begin(), names.end(), is_open) &&
        std::all_of(free.begin(), free.end(), is_named))
        return names;
    if (names.size() == free.size()) return free;
    throw InputError(
        fmt::format("--signature has {}, but the game has {}{}", counted(names.size(), "parameter"),
                    counted(free.size(), "free input"),
                    free.empty() ? "" : ": " + join(free, ", ")),
        names.size() < free.size() ? "give the others a value, as in name=value"
                                   : "declare a 'param' for each, or give the parameters the names "
                                     "of inputs that have a default");
}

void check_signature(const Interface& interface, const Program& rules) {
    const Signature& signature = *interface.signature;
    if (Names(interface.wishes.language).is_needed(signature.name)) {
        throw InputError(
            fmt::format("the program cannot have a function named {}", quote(signature.name)),
            "it is a keyword, or a name that the program needs; choose another");
    }
    for (size_t i = 0; i < interface.inputs.size(); ++i) {
        const Parameter& parameter = signature.parameters[i];
        const Type& type = rules.find_input(interface.inputs[i])->target->type;
        if (!parameter.shape || parameter.shape->suits(type)) continue;
        throw InputError(
            fmt::format("the parameter {} of --signature cannot stand for {}, which is {}",
                        quote(parameter.name), quote(interface.inputs[i]), type.with_article()),
            "declare the inputs in the order of the parameters, with the same kinds of type");
    }
    const std::vector<std::string>& words = interface.wishes.words;
    const Shape::Base returned = signature.returned ? signature.returned->base : Shape::Base::Text;
    const auto is_letter = [](const std::string& word) { return word.size() == 1; };
    if (returned == Shape::Base::Bool && !words.empty())
        throw InputError("--words does not apply to a function that returns a bool",
                         "leave it out, or return a string");
    if (returned == Shape::Base::Number && !std::all_of(words.begin(), words.end(), is_integer))
        throw InputError("--signature returns an int, so --words must be numbers",
                         "write, for example, --words 1,2,0");
    if (returned == Shape::Base::Letter &&
        (words.size() < 2 || !std::all_of(words.begin(), words.end(), is_letter)))
        throw InputError("--signature returns a char, so --words must give the letters",
                         "write, for example, --words A,B");
}

}  // namespace

Interface interface_for(const Program& rules, FunctionRef<bool(const Setting&)> given, bool grundy,
                        const EmitWishes& wishes) {
    Interface interface{wishes, {}, {}, (grundy || rules.scoring) && wishes.words.empty(), {}};
    const std::vector<std::string>& words = wishes.words;
    const auto is_empty = [](const std::string& word) { return word.empty(); };
    if (words.size() == 1 || words.size() > 3 ||
        std::any_of(words.begin(), words.end(), is_empty)) {
        throw InputError(
            "--words needs a word for a win, one for a loss, and perhaps one for a draw",
            "write, for example, --words First,Second or --words Alice,Bob,Tie");
    }
    if (grundy && !words.empty())
        throw InputError("with --grundy the program gives a number, so --words does not apply",
                         "leave one of them out");
    for (const Setting& setting : rules.settings) {
        if (setting.kind == Setting::Kind::Input && !setting.value && !given(setting))
            interface.inputs.push_back(setting.name);
    }
    if (wishes.signature.empty()) return interface;
    const Signature& signature = interface.signature.emplace(read_signature(wishes.signature));
    interface.inputs = inputs_for(signature, rules, given, interface.inputs);
    check_signature(interface, rules);
    if (signature.returned && signature.returned->base != Shape::Base::Number)
        interface.gives_number = false;
    return interface;
}

}  // namespace whowins::emit

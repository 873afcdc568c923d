#include "tools/emit/interface.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "tools/emit/code/library.hpp"
#include "tools/emit/code/names.hpp"

namespace whowins::tools::emit {
namespace {

constexpr size_t kMaxDigits = 18;

bool is_integer(std::string_view word) {
    if (word.starts_with('-')) word.remove_prefix(1);
    return !word.empty() && word.size() <= kMaxDigits &&
           std::all_of(word.begin(), word.end(), is_digit);
}

// `desiredTotal` and `desired_total` both give "desired" and "total".
std::vector<std::string> words_in(const std::string& name) {
    std::vector<std::string> words(1);
    for (const char c : name) {
        const bool is_capital = c >= 'A' && c <= 'Z';
        if ((c == '_' || is_capital) && !words.back().empty()) words.emplace_back();
        if (c != '_') words.back() += is_capital ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return words;
}

// From the closest kind of match to the loosest.
bool is_named_after(const std::string& parameter, const std::string& input, int looseness) {
    if (looseness == 0) return parameter == input;
    const std::string plain = join(words_in(input), "");
    return looseness == 1 ? join(words_in(parameter), "") == plain
                          : plain.size() > 2 && std::ranges::count(words_in(parameter), plain) > 0;
}

// A parameter that is named after one of the `open` inputs stands for it. The others stand for the
// other `free` inputs, in order. Nothing if they are not equally many.
std::optional<std::vector<std::string>> matched(const std::vector<std::string>& parameters,
                                                const std::vector<std::string>& open,
                                                std::vector<std::string> free) {
    std::vector<std::string> inputs(parameters.size());
    for (int looseness = 0; looseness < 3; ++looseness) {
        for (const std::string& input : looseness == 0 ? open : std::vector(free)) {
            std::vector<size_t> found;
            for (size_t i = 0; i < parameters.size(); ++i) {
                if (inputs[i].empty() && is_named_after(parameters[i], input, looseness))
                    found.push_back(i);
            }
            if (found.size() != 1) continue;
            inputs[found[0]] = input;
            std::erase(free, input);
        }
    }
    if (std::ranges::count(inputs, "") != std::ssize(free)) return {};
    auto next = free.begin();
    for (std::string& input : inputs) {
        if (input.empty()) input = *next++;
    }
    return inputs;
}

std::vector<std::string> inputs_for(const Signature& signature, const Program& rules,
                                    FunctionRef<bool(const Setting&)> given,
                                    const std::vector<std::string>& free) {
    std::vector<std::string> names;
    std::vector<std::string> open;
    for (const Parameter& parameter : signature.parameters) {
        if (std::ranges::count(names, parameter.name) > 0)
            throw InputError(
                fmt::format("--signature has two parameters named {}", quote(parameter.name)),
                "rename one");
        names.push_back(parameter.name);
        const Setting* input = rules.find_input(parameter.name);
        if (input != nullptr && given(*input)) {
            throw InputError(
                fmt::format("{} is given a value, but is also a parameter of --signature",
                            quote(parameter.name)),
                "leave one of the two out");
        }
        if (input != nullptr) open.push_back(parameter.name);
    }
    if (auto inputs = matched(names, open, free)) return *inputs;
    if (auto inputs = matched(names, free, free)) return *inputs;
    throw InputError(
        fmt::format("--signature has {}, but the game has {}{}", counted(names.size(), "parameter"),
                    counted(free.size(), "free input"),
                    free.empty() ? "" : ": " + join(free, ", ")),
        names.size() < free.size() ? "give the others a value, as in name=value"
                                   : "declare a 'param' for each, or give the parameters the names "
                                     "of inputs that have a default");
}

void check_returned_output(const judge::Template& output, const Signature& signature) {
    const auto is_blank = [](const std::string& text) { return trim(text).empty(); };
    if (output.formulas.size() != 1 || !std::ranges::all_of(output.texts, is_blank))
        throw InputError(
            "a function returns one value, so with --signature, --output is one expression",
            "write, for example, --output '{(sum(piles) + score) // 2}'");
    const Type& type = output.formulas[0].expr->type;
    if (!signature.returned) return;
    const JudgeType::Base returned = signature.returned->base;
    if (returned == JudgeType::Base::Letter ||
        (returned == JudgeType::Base::Text) != (type == kStr) ||
        (returned == JudgeType::Base::Bool && type != kBool))
        throw InputError(fmt::format("--output gives {}, which --signature does not return",
                                     type.with_article()),
                         "make the two agree");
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
    const JudgeType::Base returned =
        signature.returned ? signature.returned->base : JudgeType::Base::Text;
    if (interface.format->output)
        return check_returned_output(*interface.format->output, signature);
    const auto is_letter = [](const std::string& word) { return word.size() == 1; };
    const auto is_truth = [](const std::string& word) { return truth_in(word).has_value(); };
    if (returned == JudgeType::Base::Bool && !std::ranges::all_of(words, is_truth))
        throw InputError("--signature returns a bool, so --words must be true or false",
                         "write, for example, --words true,false,true to count a draw as true");
    if (returned == JudgeType::Base::Number && !std::all_of(words.begin(), words.end(), is_integer))
        throw InputError("--signature returns an int, so --words must be numbers",
                         "write, for example, --words 1,2,0");
    if (returned == JudgeType::Base::Letter &&
        (words.size() < 2 || !std::all_of(words.begin(), words.end(), is_letter)))
        throw InputError("--signature returns a char, so --words must give the letters",
                         "write, for example, --words A,B");
}

}  // namespace

std::optional<bool> truth_in(std::string_view word) {
    if (is_among(word, " true True 1 ")) return true;
    return is_among(word, " false False 0 ") ? std::optional(false) : std::nullopt;
}

void take_premises(const Interface& interface, Script& script) {
    for (size_t i = 0; interface.signature && i < interface.inputs.size(); ++i) {
        const std::optional<JudgeType>& shape = interface.signature->parameters[i].shape;
        const std::optional<int> bits = shape ? shape->bits() : std::nullopt;
        const ExprPtr& input = script.program.find_input(interface.inputs[i])->target;
        if (!bits || (input->type != kInt && input->type != kIntList)) continue;
        const ExprPtr within = script.within(input, -(i64{1} << *bits), i64{1} << *bits);
        script.premises.push_back(within);
    }
}

std::vector<std::string> Interface::open_inputs() const {
    std::vector<std::string> names = inputs;
    for (const judge::Sweep& sweep : format ? format->sweeps : std::vector<judge::Sweep>())
        names.push_back(sweep.input);
    return names;
}

Interface interface_for(const Program& rules, const Inputs& given, std::vector<judge::Sweep> sweeps,
                        bool grundy, const EmitWishes& wishes) {
    const auto format = std::make_shared<const judge::Format>(
        rules, given, std::move(sweeps), grundy,
        JudgeFormat{wishes.input_template, wishes.output_template, wishes.cases, wishes.words});
    Interface interface = {wishes, {}, format};
    interface.gives_number = format->gives_number;
    if (wishes.signature.empty()) {
        interface.fields = format->fields(rules, given);
        for (const judge::Field& field : interface.fields) {
            if (!field.input.empty()) interface.inputs.push_back(field.input);
        }
        return interface;
    }
    if (format->input || format->cases != Cases::One || !format->sweeps.empty())
        throw InputError("a judge's function reads nothing, and returns one answer",
                         "with --signature, leave out --input, --cases and any range");
    const Signature& signature = interface.signature.emplace(read_signature(wishes.signature));
    const auto is_given = [&](const Setting& input) {
        return std::ranges::any_of(given.fixed, [&](const FixedInput& one) {
            return one.input != nullptr && one.input->name == input.name;
        });
    };
    interface.inputs = inputs_for(signature, rules, is_given, format->free);
    check_signature(interface, rules);
    if (signature.returned && signature.returned->base != JudgeType::Base::Number)
        interface.gives_number = false;
    return interface;
}

}  // namespace whowins::tools::emit

#include "apps/survey/family.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "rules/catalog/families.hpp"
#include "rules/input/inputs.hpp"
#include "rules/lang/rules.hpp"
#include "whowins/question.hpp"

namespace whowins::apps::survey {
namespace {

constexpr const char* kFamilies =
    "families are such as octal:3, subtract:1..10, or a rules file and m=1..50";

// The inputs that a family of heap games takes, written as rules so that they are read like any.
constexpr const char* kOctalInputs = "state n: int\nmove none: n = 0\n";
constexpr const char* kSubtractionInputs = "param size: int\nstate n: int\nmove none: n = 0\n";

// A number that is given once becomes a range of one.
std::vector<InputRange> take_numbers(Inputs& inputs) {
    std::vector<InputRange> numbers = std::move(inputs.ranges);
    std::erase_if(inputs.fixed, [&](const FixedInput& given) {
        const Type type = given.input != nullptr ? given.input->target->type : kInt;
        if (!type.is_number()) return false;
        numbers.push_back({given.input,
                           given.input != nullptr ? given.input->name : "turn",
                           type,
                           {given.value.number(), 1, 1},
                           {}});
        return true;
    });
    std::ranges::sort(numbers, {}, &InputRange::input);
    return numbers;
}

i64 bound_of(const InputRange& range) {
    const u64 size = range.size();
    const i64 last = range.at(size - 1);
    if (range.at(0) < 0 ||
        (size > 1 && (range.at(0) > 1 || last - range.at(0) + 1 != i128{size})) || last < 1 ||
        last > kMaxBound) {
        throw InputError(
            fmt::format("the law of each game is about every {}, so that takes no such range",
                        range.name),
            fmt::format("leave it out; --bound N, or {}=0..N, says how far to look", range.name));
    }
    return last;
}

std::vector<i64> sizes_in(const InputRange& range) {
    std::set<i64> sizes;
    for (u64 i = 0; i < std::min<u64>(range.size(), kMaxSubtractionSteps + 1); ++i)
        sizes.insert(range.at(i));
    if (*sizes.begin() < 1)
        throw InputError("a subtraction set has at least one amount", "write size=3 or size=1..3");
    return {sizes.begin(), sizes.end()};
}

GameFamily heap_family(bool is_octal, const std::string& rest,
                       const std::vector<std::string>& words, Budget& budget) {
    const Program program = read_rules("<rules>", is_octal ? kOctalInputs : kSubtractionInputs);
    for (const std::string& word : words) {
        if (program.find_input(word.substr(0, word.find('='))) != nullptr) continue;
        throw InputError(fmt::format("this family does not take {}", quote(word)),
                         is_octal ? "write octal:3 for up to 3 digits, and --bound N for how far "
                                    "to look"
                                  : "write size=3 for sets of 3 amounts, and --bound N for how far "
                                    "to look");
    }
    Inputs inputs = read_inputs(program, words, true, budget);
    std::optional<i64> bound;
    std::vector<i64> sizes;
    for (const InputRange& range : take_numbers(inputs)) {
        if (range.name == "n") {
            bound = bound_of(range);
        } else {
            sizes = sizes_in(range);
        }
    }
    GameFamily family = is_octal ? octal_family(rest) : subtraction_family(rest, std::move(sizes));
    family.bound = bound;
    return family;
}

// A law needs a free input. If there is none, a range over the state says how far to look.
std::optional<i64> take_bound(const Program& rules, const Inputs& inputs,
                              std::vector<InputRange>& numbers) {
    const auto is_free = [&](const Setting& input) {
        return input.kind == Setting::Kind::Input && !input.value && !inputs.gives(&input) &&
               std::ranges::count(numbers, &input, &InputRange::input) == 0;
    };
    if (std::ranges::any_of(rules.settings, is_free)) return {};
    const auto is_state = [](const InputRange& range) {
        return range.input != nullptr && !range.input->value && range.type == kInt &&
               range.input->target->op == Op::State;
    };
    if (std::ranges::count_if(numbers, is_state) != 1) {
        throw InputError("every input has a value, so no law is left to find",
                         "leave out the input that the laws should be about, or use 'whowins "
                         "table' for the answers");
    }
    const auto state = std::ranges::find_if(numbers, is_state);
    const i64 bound = bound_of(*state);
    numbers.erase(state);
    return bound;
}

[[noreturn]] void refuse_one_game(const Rules& rules) {
    const std::vector<Input> inputs = rules.inputs();
    const auto is_int = [](const Input& input) { return input.type == "int"; };
    throw InputError(
        fmt::format("{} is one game, and a survey needs a family", quote(rules.name())),
        std::ranges::count_if(inputs, is_int) > 1
            ? fmt::format("add a range, such as {}=1..20",
                          std::ranges::find_if(inputs, is_int)->name)
            : fmt::format("'whowins law' takes one game; {}", kFamilies));
}

GameFamily rules_family(const Rules& rules, const std::vector<std::string>& words,
                        const Options& options, Budget& budget) {
    const Program program = read_rules(rules.name(), rules.text());
    Inputs inputs = read_inputs(program, words, true, budget);
    Inputs varied{{}, take_numbers(inputs)};
    GameFamily family{{"rules"}, 1, {}, take_bound(program, inputs, varied.ranges)};
    if (varied.ranges.empty()) refuse_one_game(rules);
    // It refuses options that suit none of the games.
    const Question question(rules, {}, options, budget.limits());

    family.subject.name = rules.name();
    family.subject.rules = rules.text();
    std::ranges::sort(inputs.fixed, {}, &FixedInput::input);
    for (const auto& [input, value] : inputs.fixed)
        family.subject.others.push_back(input->name + "=" + show(value, input->target->type));
    for (InputRange& range : varied.ranges) {
        family.subject.numbers.push_back(range.name);
        family.size = std::min<i128>(family.size * range.size(), kMaxGames + 1);
        range.input = nullptr;  // The family outlives the rules.
    }
    family.next = [varied, row = u64{0}]() mutable { return varied.show_row(row++); };
    return family;
}

GameFamily read_any_family(const std::string& word, const std::vector<std::string>& inputs,
                           const Options& options, Budget& budget) {
    if (access(word.c_str(), F_OK) != 0) {
        const size_t colon = word.find(':');
        const std::string head = word.substr(0, colon);
        if (colon != std::string::npos && (head == "octal" || head == "subtract"))
            return heap_family(head == "octal", plain_word(word.substr(colon + 1)), inputs, budget);
        if (colon != std::string::npos || word.find('=') != std::string::npos || word == "octal" ||
            word == "subtract" || word == "subtraction")
            throw InputError(fmt::format("there is no family or file {}", quote(word)), kFamilies);
    }
    return rules_family(Rules::load(word, budget.limits()), inputs, options, budget);
}

}  // namespace

GameFamily read_family(const std::string& word, const std::vector<std::string>& inputs,
                       const Options& options, const Limits& limits) {
    Budget budget(limits);
    GameFamily family = read_any_family(word, inputs, options, budget);
    if (family.size > kMaxGames) {
        throw LimitError("the family is past the limit of 2^40 games",
                         family.subject.kind == "subtract"
                             ? "take fewer amounts, or add size=3 for the sets of 3"
                             : "take a smaller one; later surveys can add to the same --db");
    }
    family.subject.grundy = options.grundy;
    family.subject.misere = options.misere;
    return family;
}

}  // namespace whowins::apps::survey

#include "rules/input/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "rules/input/value_reader.hpp"
#include "rules/lang/pasted.hpp"

namespace whowins::rules {
namespace {

struct Word {
    std::string name;
    std::string text;
    bool repeated = false;
};

// The name is spelled as the rules would read it, and the value stays as it was typed.
Word split_word(const std::string& word) {
    constexpr std::string_view kWideSign = "＝";
    const size_t plain_sign = word.find('=');
    const size_t sign =
        std::min(plain_sign, std::string_view(word).substr(0, plain_sign).find(kWideSign));
    if (sign == std::string::npos || sign == 0) {
        throw InputError(
            fmt::format("{} is not of the form name=value", quote(word)),
            "write an input without blanks, as in n=10 or coins=1,2,4, or put it in quotes");
    }
    std::u32string name = without_invisibles(from_utf8(word.substr(0, sign)));
    std::ranges::transform(name, name.begin(), plain_form);
    return {std::string(trim(to_utf8(name))),
            word.substr(sign + (word[sign] == '=' ? 1 : kWideSign.size()))};
}

std::vector<Word> split_words(const std::vector<std::string>& words) {
    std::vector<Word> split;
    std::unordered_map<std::string, size_t> places;
    for (const std::string& written : words) {
        Word word = split_word(written);
        const auto [place, is_new] = places.emplace(word.name, split.size());
        if (is_new) {
            split.push_back(std::move(word));
        } else {
            split[place->second].text += "," + word.text;
            split[place->second].repeated = true;
        }
    }
    return split;
}

const Setting* find_input(const Program& program, const std::string& name) {
    const Setting* input = program.find_input(name);
    if (input != nullptr || (name == "turn" && program.partizan)) return input;
    if (name == "turn")
        throw InputError("the rules never read 'turn', so it is no input",
                         "leave it out: the answer is for whoever is to move");
    std::vector<std::string> names;
    for (const Setting& setting : program.settings) {
        if (setting.kind == Setting::Kind::Input) names.push_back(setting.name);
    }
    if (program.partizan) names.emplace_back("turn");
    throw InputError(fmt::format("the game has no input {}", quote(name)),
                     names.empty()
                         ? "it takes none"
                         : did_you_mean(name, names, "its inputs are " + join(names, ", ")));
}

void need_turn(i64 turn) {
    if (turn != 0 && turn != 1) {
        throw InputError("'turn' is 0 or 1",
                         "write turn=0 for the first player, and turn=1 for the second");
    }
}

}  // namespace

Inputs Inputs::moved_to(const Program& rules) const {
    Inputs moved = *this;
    const auto move_over = [&](const Setting*& input) {
        if (input != nullptr) input = rules.find_input(input->name);
    };
    for (FixedInput& one : moved.fixed) move_over(one.input);
    for (InputRange& range : moved.ranges) move_over(range.input);
    return moved;
}

bool Inputs::gives(const Setting* input) const {
    const auto is_it = [&](const auto& given) { return given.input == input; };
    return std::any_of(fixed.begin(), fixed.end(), is_it) ||
           std::any_of(ranges.begin(), ranges.end(), is_it);
}

std::string Inputs::show_row(u64 row) const {
    std::vector<std::string> words(ranges.size());
    each_value(row, [&](size_t range, i64 value) {
        words[range] = ranges[range].name + "=" + show(Value(value), ranges[range].type);
    });
    return join(words, " ");
}

Inputs read_inputs(const Program& program, const std::vector<std::string>& words, bool allow_ranges,
                   Budget& budget) {
    Inputs inputs;
    for (const Word& word : split_words(words)) {
        const Setting* input = find_input(program, word.name);
        const Type type = input != nullptr ? input->target->type : kInt;
        // A shell turns pool={1..3} into pool=1 pool=2 pool=3.
        if (word.repeated && type != kSet && type != kBag) {
            throw InputError(
                fmt::format("{} is given more than once", quote(word.name)),
                "give it once; a value with braces needs quotes, or the shell repeats it");
        }
        ValueReader reader(word.name, type, budget);
        std::optional<InputRange> range =
            type.is_number() ? reader.read_range(word.text) : std::nullopt;
        if (!range) {
            inputs.fixed.push_back({input, reader.read(word.text)});
            if (input == nullptr) need_turn(inputs.fixed.back().value.number());
            continue;
        }
        if (!allow_ranges) {
            throw InputError(
                fmt::format("{} is {}, but {} is several values", quote(word.name),
                            type.with_article(), quote(word.text)),
                "write one value, such as 1_000_000 or 10**6; 'whowins table' takes ranges");
        }
        for (u64 i = 0; input == nullptr && i < range->size(); ++i) need_turn(range->at(i));
        range->input = input;
        inputs.ranges.push_back(std::move(*range));
    }
    return inputs;
}

}  // namespace whowins::rules

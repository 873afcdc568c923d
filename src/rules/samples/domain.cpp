#include "rules/samples/domain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "rules/input/value_reader.hpp"
#include "rules/samples/required.hpp"

namespace whowins::rules::samples {
namespace {

// How far inputs go where neither the user nor the rules say. A game's size is about the product of
// its numbers, so one that has several gets less.
constexpr i64 kSpanOfLoneInt = 1000;
constexpr i64 kSpanOfInts = 100;
constexpr i64 kSpanOfElements = 20;
constexpr i64 kSpanOfLengths = 10;
constexpr i64 kSpanOfNestedLengths = 4;
constexpr i64 kWideSpan = 1'000'000'000;
constexpr i64 kWideLengths = 48;
constexpr i64 kWideNestedLengths = 8;
constexpr size_t kWideAlphabet = 4;
// How far lengths follow a `require` line that allows more.
constexpr i64 kMostLengths = 1000;
constexpr i64 kMostNestedLengths = 30;

std::string name_of(const Setting* input) { return input != nullptr ? input->name : "turn"; }

// One option's values, by the name that each is for; "" stands for all.
class Choices {
public:
    Choices(const char* option, const std::vector<std::string>& words) : option_(option) {
        for (const std::string& word : words) {
            const size_t sign = word.find('=');
            const bool is_named = sign != std::string::npos && sign > 0 &&
                                  (is_letter(from_utf8(word)[0]) || word[0] == '_');
            texts_[is_named ? std::string(trim(word.substr(0, sign))) : ""] =
                is_named ? word.substr(sign + 1) : word;
        }
    }

    std::optional<std::string> find(const std::string& name, bool or_common) {
        asked_.push_back(name);
        auto text = texts_.find(name);
        if (or_common) asked_.emplace_back();
        if (or_common && text == texts_.end()) text = texts_.find("");
        return text != texts_.end() ? std::optional(text->second) : std::nullopt;
    }

    InputRange range_in(const std::string& text, Budget& budget) const {
        ValueReader reader(option_, kInt, budget);
        if (std::optional<InputRange> range = reader.read_range(text)) return std::move(*range);
        try {
            return {nullptr, option_, kInt, {reader.read(text).number(), 1, 1}, {}};
        } catch (const InputError&) {
            throw InputError(fmt::format("cannot read {} as a range for {}", quote(text), option_),
                             fmt::format("write, for example, {} 1..8", option_));
        }
    }

    void refuse_unused() const {
        std::set<std::string> names(asked_.begin(), asked_.end());
        for (const auto& [name, text] : texts_) {
            if (names.contains(name)) continue;
            names.erase("");
            throw InputError(
                name.empty() ? fmt::format("{} applies to no input that varies", option_)
                             : fmt::format("{} does not apply to {}", option_, quote(name)),
                names.empty() ? "leave it out; an input varies if it has no value, and an int "
                                "takes its range as in n=1..40"
                              : "it applies to " + join({names.begin(), names.end()}, ", "));
        }
    }

private:
    const char* option_;
    std::map<std::string, std::string> texts_;
    std::vector<std::string> asked_;
};

Ladder ladder_of(const InputRange& range) {
    const auto listed = range.listed.numbers();
    return listed.empty() ? Ladder(range.steps) : Ladder(std::vector(listed.begin(), listed.end()));
}

// An open end lies `span` past 0, or past the other end.
std::pair<i64, i64> closed(const Interval& interval, i64 span) {
    const i128 least = interval.least ? i128{*interval.least}
                                      : std::min<i128>(interval.greatest.value_or(0), 0) - span;
    const i128 greatest = interval.greatest   ? i128{*interval.greatest}
                          : 2 * least <= span ? span
                                              : least + span;
    // If the lines contradict each other, they will refuse the one value.
    return {static_cast<i64>(std::max<i128>(least, kMinInt)),
            static_cast<i64>(std::clamp<i128>(greatest, least, kMaxInt))};
}

class ShapeMaker {
public:
    ShapeMaker(const Program& rules, const Inputs& inputs, const SizeWishes& bounds, Meter& meter)
        : rules_(rules),
          inputs_(inputs),
          meter_(meter),
          lengths_("--length", bounds.lengths),
          elements_("--elements", bounds.elements),
          letters_("--letters", bounds.letters),
          is_wide_(bounds.is_wide) {}

    Shape of_input(const Setting* input, bool is_alone) {
        const auto range = std::ranges::find(inputs_.ranges, input, &InputRange::input);
        if (range != inputs_.ranges.end()) return number(range->type, ladder_of(*range), true);
        input_ = input;
        is_alone_ = is_alone;
        required_ = required_of(*input, rules_, inputs_, meter_);
        return of_type(input->target->type, 0);
    }

    void refuse_unused() const {
        for (const Choices* choices : {&lengths_, &elements_, &letters_}) choices->refuse_unused();
    }

private:
    static Shape number(Type type, Ladder numbers, bool is_given) {
        return {Shape::Kind::Number, type, std::move(numbers), 0, 0, is_given, {}};
    }

    static Interval at_depth(const std::vector<Interval>& intervals, size_t depth) {
        return depth < intervals.size() ? intervals[depth] : Interval{};
    }

    Shape of_type(const Type& type, size_t depth) {
        if (type == kBool) return number(type, {0, 1}, true);
        if (type == kInt) return of_int(depth);
        Shape shape;
        shape.type = type;
        if (type.is_tuple()) {
            for (const Type& field : type.fields())
                shape.inner.push_back(of_type(field, depth + 1));
            return shape;
        }
        shape.kind = Shape::Kind::Collection;
        shape.inner.push_back(type == kStr ? of_letter() : of_type(type.element(), depth + 1));
        bound_length(shape, depth);
        return shape;
    }

    Shape of_int(size_t depth) {
        if (const auto text = depth > 0 ? elements_.find(input_->name, true) : std::nullopt)
            return number(kInt, ladder_of(elements_.range_in(*text, meter_.budget())), true);
        const auto [least, greatest] =
            closed(at_depth(required_.numbers, depth), is_wide_    ? kWideSpan
                                                       : depth > 0 ? kSpanOfElements
                                                       : is_alone_ ? kSpanOfLoneInt
                                                                   : kSpanOfInts);
        return number(kInt, {least, greatest}, false);
    }

    Shape of_letter() {
        const std::optional<std::string> text = letters_.find(input_->name, true);
        std::u32string letters = text ? from_utf8(*text) : required_.letters;
        if (text && letters.empty())
            throw InputError("--letters is given no character",
                             "write, for example, --letters xo.");
        if (letters.empty()) {
            letters = letters_seen(*input_, rules_, meter_.budget());
            std::erase_if(letters, [](char32_t c) { return c <= ' '; });
            const size_t named = std::set(letters.begin(), letters.end()).size();
            const size_t wanted = is_wide_    ? std::max(named + 1, kWideAlphabet)
                                  : named < 2 ? named + 2
                                              : 0;
            for (char32_t other = 'a'; std::set(letters.begin(), letters.end()).size() < wanted;
                 ++other)
                letters += other;
        }
        return number(kStr, Ladder(std::vector<i64>(letters.begin(), letters.end())), true);
    }

    void bound_length(Shape& shape, size_t depth) {
        std::string name = input_->name;
        for (size_t i = 0; i < depth; ++i) name += "[]";
        Interval interval = at_depth(required_.lengths, depth);
        // An empty str would be no word.
        const i64 shortest = shape.type == kStr && interval.greatest != 0 ? 1 : 0;
        interval.least = std::max(interval.least.value_or(0), shortest);
        if (const std::optional<std::string> text = lengths_.find(name, depth == 0)) {
            const InputRange range = lengths_.range_in(*text, meter_.budget());
            if (range.listed.size() > 0 || range.steps.step != 1 || range.steps.first < 0) {
                throw InputError(fmt::format("--length does not take {}", quote(*text)),
                                 "give one length, or a range from 0 up, as in --length 1..8");
            }
            interval = {range.steps.first, range.steps.at(range.steps.count - 1)};
            shape.is_given = true;
        }
        const bool is_nested =
            depth > 0 || (!shape.type.holds_numbers() && !shape.type.element().is_tuple());
        const auto [least, most] =
            closed(interval, is_wide_    ? (is_nested ? kWideNestedLengths : kWideLengths)
                             : is_nested ? kSpanOfNestedLengths
                                         : kSpanOfLengths);
        shape.least_length = least;
        shape.most_length = shape.is_given
                                ? most
                                : std::min<i128>(most, i128{least} + (is_nested ? kMostNestedLengths
                                                                                : kMostLengths));
        if (shape.type != kSet) return;
        const u64 members = shape.inner[0].numbers.size();
        shape.most_length = std::min(shape.most_length, members);
        if (members < shape.least_length) {
            throw InputError(fmt::format("{} is to be a set of {} numbers, out of only {}",
                                         quote(name), least, members),
                             "give a wider --elements, or a shorter --length");
        }
    }

    const Program& rules_;
    const Inputs& inputs_;
    Meter& meter_;
    Choices lengths_;
    Choices elements_;
    Choices letters_;
    bool is_wide_;
    const Setting* input_ = nullptr;
    bool is_alone_ = false;
    Required required_;
};

std::string describe_shape(const Shape& shape) {
    if (shape.kind == Shape::Kind::Number) return shape.numbers.show(shape.type);
    std::vector<std::string> inner;
    inner.reserve(shape.inner.size());
    for (const Shape& part : shape.inner) inner.push_back(describe_shape(part));
    if (shape.kind == Shape::Kind::Record) return "(" + join(inner, ", ") + ")";
    return fmt::format(
        "[{}{} of {}]", shape.least_length,
        shape.most_length == shape.least_length ? "" : fmt::format(" to {}", shape.most_length),
        inner[0]);
}

}  // namespace

std::vector<Value> InputSpace::values_of(const Pick& pick) const {
    std::vector<Value> values;
    values.reserve(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i)
        values.push_back(shape.inner[i].value_of(pick.items[i]));
    return values;
}

std::vector<std::string> InputSpace::words(const std::vector<Value>& values,
                                           size_t max_characters) const {
    std::vector<std::string> words;
    words.reserve(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i) {
        words.push_back(name_of(inputs[i]) + "=" +
                        rules::show(values[i], shape.inner[i].type, max_characters));
    }
    return words;
}

std::string InputSpace::show(const std::vector<Value>& values, size_t max_characters) const {
    return join(words(values, max_characters), " ");
}

std::string InputSpace::describe() const {
    std::vector<std::string> words;
    words.reserve(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i)
        words.push_back(name_of(inputs[i]) + "=" + describe_shape(shape.inner[i]));
    return join(words, " ");
}

InputSpace make_domain(const Program& rules, const Inputs& inputs, const SizeWishes& bounds,
                       Meter& meter) {
    const auto is_ranged = [&](const Setting* input) {
        return std::ranges::count(inputs.ranges, input, &InputRange::input) > 0;
    };
    InputSpace domain;
    for (const Setting& setting : rules.settings) {
        if (is_ranged(&setting) || (!setting.value && !inputs.gives(&setting)))
            domain.inputs.push_back(&setting);
    }
    if (is_ranged(nullptr)) domain.inputs.push_back(nullptr);
    ShapeMaker maker(rules, inputs, bounds, meter);
    for (const Setting* input : domain.inputs)
        domain.shape.inner.push_back(maker.of_input(input, domain.inputs.size() == 1));
    maker.refuse_unused();
    if (domain.shape.most_cells() > kMaxCells) {
        throw LimitError(fmt::format("an input could hold more numbers than the limit of {}",
                                     show_count(kMaxCells)),
                         "give a shorter --length");
    }
    return domain;
}

}  // namespace whowins::rules::samples

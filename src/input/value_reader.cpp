#include "input/value_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/file.hpp"
#include "base/text.hpp"
#include "eval/evaluator.hpp"
#include "input/board_text.hpp"
#include "input/nested_numbers.hpp"
#include "input/number_file.hpp"
#include "input/plain_numbers.hpp"
#include "input/word_list.hpp"
#include "lang/example.hpp"
#include "lang/limits.hpp"
#include "lang/pasted.hpp"
#include "lang/rows.hpp"
#include "lang/rules.hpp"

namespace whowins {
namespace {

// Parsing a long list takes at least this much memory for each element.
constexpr u64 kBytesPerElement = 200;

constexpr size_t kShownValue = 60;

bool looks_like_power(const Expr& expr) {
    if (expr.op != Op::BitXor) return false;
    const Expr& base = expr.arg(0).op == Op::Multiply ? expr.arg(0).arg(1) : expr.arg(0);
    return base.is_number(10) || base.is_number(2);
}

bool is_quote(char32_t c) { return plain_form(c) == '"' || plain_form(c) == '\''; }

// Splits at the commas that stand outside brackets and quotes. Nothing if a bracket closes early.
std::optional<std::vector<std::string>> fields_in(std::string_view text) {
    std::vector<std::string> fields(1);
    int depth = 0;
    char mark = 0;
    for (const char c : text) {
        if (mark != 0 || c == '"' || c == '\'') mark = mark == 0 ? c : c == mark ? '\0' : mark;
        if (mark == 0)
            depth += (c == '(' || c == '[' || c == '{' ? 1 : 0) -
                     (c == ')' || c == ']' || c == '}' ? 1 : 0);
        if (depth < 0) return {};
        if (c == ',' && depth == 0 && mark == 0) {
            fields.emplace_back();
        } else {
            fields.back() += c;
        }
    }
    return fields;
}

std::string example_for(const std::string& name, const Type& type) {
    const std::string hint = fmt::format("it is {}: write, for example, {}={}", type.with_article(),
                                         name, typed_example(type));
    return type == kIntList.list_of() ? hint + ", or \"012|120\" for rows of digits" : hint;
}

bool is_numbers(const Type& type) { return type == kSet || type == kBag || type == kIntList; }

// Whether a line of numbers can stand for one.
bool is_number_row(const Type& type) {
    return type == kIntList || type == kBag || (type.is_tuple() && type.holds_numbers());
}

Value collection_of(Buffer<i64> numbers, const Type& type) {
    if (type == kBag) std::sort(numbers.begin(), numbers.end());
    return type == kSet ? Value::set_of(std::move(numbers)) : Value(std::move(numbers));
}

// Lists, sets, bags and tuples may stand for one another.
bool may_convert(const Type& from, const Type& to) {
    if (fits(from, to)) return true;
    if (from.is_number() || from == kStr || to.is_number() || to == kStr) return false;
    return from.is_tuple() || to.is_tuple() || may_convert(from.element(), to.element());
}

// The value as one of the type `to`. Nothing if a tuple's length or fields are in the way.
std::optional<Value> converted(const Value& value, const Type& from, const Type& to, Meter& meter) {
    meter.spend();
    if (fits(from, to)) return value;
    if (!may_convert(from, to)) return {};
    if (to.is_tuple() && std::ssize(to.fields()) != value.size()) return {};
    Buffer<i64> numbers;
    std::vector<Value> items;
    for (i64 i = 0; i < value.size(); ++i) {
        std::optional<Value> item =
            converted(value.element(i, from), from.element(i), to.element(i), meter);
        if (!item) return {};
        if (to.holds_numbers()) {
            numbers.push_back(item->number());
        } else {
            items.push_back(std::move(*item));
        }
    }
    return to.holds_numbers() ? collection_of(std::move(numbers), to) : Value(std::move(items));
}

}  // namespace

Value ValueReader::evaluate(const std::string& place, std::u32string text) {
    if (text.size() <= kMaxRulesBytes)
        meter_.budget().need_room(std::ranges::count(text, U',') * kBytesPerElement);
    const Program program = read_constant(place, std::move(text));
    const Expr& expr = *program.settings.front().value;
    const auto refuse = [&] {
        program.source->fail(expr.span, fmt::format("this is {}", expr.type.with_article()),
                             example_for(name_, type_));
    };
    if (!may_convert(expr.type, type_)) refuse();

    const Constants none;
    const std::optional<Value> value =
        converted(Evaluator(program, none, meter_).value(expr), expr.type, type_, meter_);
    if (!value) refuse();
    if (notify_ && contains(expr, looks_like_power)) {
        notify_(fmt::format("'^' is exclusive or, so {} is {}; write '**' for a power", name_,
                            show(*value, type_, kShownValue)));
    }
    return value.value();
}

Value ValueReader::read(const std::string& text) {
    if (text.starts_with('@')) return read_from_file(text.substr(1));
    try {
        return read_typed(text);
    } catch (const InputError& error) {
        const bool about_size =
            std::string_view(error.what()).find("64 bits") != std::string_view::npos;
        throw InputError(fmt::format("cannot read {} as the value of {}: {}", quote(text),
                                     quote(name_), error.what()),
                         about_size ? error.hint() : example_for(name_, type_));
    } catch (LimitError& error) {
        error.add_note("in the value of " + quote(name_));
        throw;
    }
}

Value ValueReader::read_typed(const std::string& text) {
    const std::u32string characters = without_invisibles(from_utf8(text));
    if (characters.find(kBadCharacter) != std::u32string::npos)
        throw InputError("it is not UTF-8 text");
    if (type_ == kStr && (characters.empty() || !is_quote(characters[0])))
        return Value::of_text(characters);
    if (type_ == kBool && (text == "0" || text == "1")) return Value(text == "1" ? 1 : 0);
    if (type_.is_number() || type_ == kStr) return evaluate(name_, characters);
    if (is_numbers(type_)) {
        if (auto numbers = read_plain_numbers(text, meter_.budget()))
            return collection_of(std::move(*numbers), type_);
        if (notify_ && has_thousands_commas(text))
            notify_(fmt::format("each comma in {} is read as standing between two numbers", name_));
    }
    if (auto value = read_nested_numbers(text, type_, meter_)) return *value;
    if (has_rows(type_)) {
        if (auto board = read_typed_board(characters, type_)) return *board;
    }
    try {
        return evaluate(name_, characters);
    } catch (const PlayError&) {
        throw;
    } catch (const InputError&) {
        if (type_.is_tuple()) return read_tuple(text);
        // The brackets may be left out, and a shell takes the quotes from ["ab","c"].
        const bool bracketed = characters.starts_with('[') && characters.ends_with(']');
        if (type_ == kStr.list_of() &&
            std::none_of(characters.begin(), characters.end(), is_quote)) {
            if (notify_ && !bracketed && text.find('|') != std::string_view::npos &&
                text.find(',') == std::string_view::npos) {
                notify_(
                    fmt::format("{} is read as one word; the rows of a board have one length, and "
                                "other rows go between commas",
                                name_));
            }
            return read_typed_words(bracketed ? characters.substr(1, characters.size() - 2)
                                              : characters);
        }
        if (bracketed && type_.holds_numbers()) throw;
        return evaluate(name_, U"[" + characters + U"]");
    }
}

// Each field may take any of the shorter forms.
Value ValueReader::read_tuple(std::string_view text) {
    const std::vector<Type> types = type_.fields();
    std::optional<std::vector<std::string>> texts;
    if (text.size() >= 2 && (text[0] == '(' || text[0] == '['))
        texts = fields_in(text.substr(1, text.size() - 2));
    if (!texts || texts->size() != types.size()) texts = fields_in(text);
    if (!texts || texts->size() != types.size())
        throw InputError("it needs " + counted(types.size(), "part"));
    Buffer<i64> numbers;
    std::vector<Value> items;
    for (size_t i = 0; i < types.size(); ++i) {
        items.push_back(ValueReader(name_, types[i], meter_.budget(), notify_)
                            .read_typed(std::string(trim((*texts)[i]))));
        numbers.push_back(items.back().number());
    }
    return type_.holds_numbers() ? Value(std::move(numbers)) : Value(std::move(items));
}

std::optional<InputRange> ValueReader::read_range(const std::string& text) {
    InputRange range{nullptr, name_, type_, {}, {}};
    const Constants none;
    const bool bare =
        text.find(',') != std::string::npos && text.find_first_of("([{") == std::string::npos;
    try {
        const Program program = read_constant(name_, from_utf8(bare ? "[" + text + "]" : text));
        const Expr& expr = *program.settings.front().value;
        if (expr.type != kSet && !fits(expr.type, kIntList)) return {};
        Evaluator evaluator(program, none, meter_);
        if (const std::optional<Progression> steps = evaluator.progression(expr)) {
            range.steps = *steps;
        } else {
            range.listed = evaluator.value(expr);
        }
    } catch (const InputError&) {
        return {};  // Reading it as one value will say what is wrong.
    }
    if (bare && has_thousands_commas(text)) {
        throw InputError(
            fmt::format("cannot tell whether the commas of {} set off thousands or values of {}",
                        quote(text), quote(name_)),
            "write a number without commas, as in 1_000_000 or 10**6");
    }
    if (range.size() == 0) {
        throw InputError(fmt::format("the range {} of {} is empty", quote(text), quote(name_)),
                         "write the smaller end first, as in 1..10");
    }
    for (u64 i = 0; type_ == kBool && i < range.size(); ++i) {
        if (range.at(i) != 0 && range.at(i) != 1) return {};
    }
    return range;
}

Value ValueReader::read_from_file(const std::string& path) {
    const Buffer<char> bytes = read_file(path, kMaxValueFileBytes, meter_.budget());
    if (trim(view_of(bytes)).empty() && notify_) notify_(quote(path) + " is empty");
    try {
        if (is_numbers(type_)) {
            if (auto numbers = read_number_file(path, view_of(bytes), name_, meter_, notify_))
                return collection_of(std::move(*numbers), type_);
        }
        if (auto value = read_nested_numbers(view_of(bytes), type_, meter_)) return *value;
        meter_.budget().need_room(bytes.size() * 3 * sizeof(char32_t));
        return read_lines(Source(path, decode_pasted(view_of(bytes))));
    } catch (Error& error) {
        error.add_note("in the value of " + quote(name_));
        throw;
    }
}

// A file is an expression if it opens like one. Otherwise each line is one element.
Value ValueReader::read_lines(const Source& source) {
    const std::u32string& text = source.text();
    need_plain_text(source);
    // Among numbers it can only be in a title or a comment, or else it is refused there.
    if (const size_t bad = text.find(kBadCharacter); bad != std::u32string::npos &&
                                                     type_.base != Type::Base::Int &&
                                                     !is_number_row(type_.element()))
        refuse_encoding(source, static_cast<u32>(bad));
    const size_t first = text.find_first_not_of(U" \t\n");
    const char32_t opener = first == std::u32string::npos ? U' ' : plain_form(text[first]);
    if (type_ == kStr && !is_quote(opener)) {
        const size_t size = text.find_last_not_of(U'\n') + 1;
        need_length(size);
        return Value::of_text(std::u32string_view(text).substr(0, size));
    }
    if (has_rows(type_)) {
        if (auto board = read_saved_board(source, type_)) return *board;
    }
    if (type_.is_tuple()) return read_typed(std::string(trim(to_utf8(text))));
    if (opener == '[' || !type_.is_list()) return evaluate(source.name(), text);
    const Type row = type_.element();
    if (row == kStr) return read_saved_words(text, meter_);
    if (!is_number_row(row)) return evaluate(source.name(), text);
    if (opener == '(') return evaluate(source.name(), U"[" + text + U"]");
    if (row == kIntList && notify_ && looks_like_digit_board(text)) {
        notify_(
            fmt::format("each line of {} is read as one number; for a board of digits, end each "
                        "line with '|' or put blanks between them",
                        quote(source.name())));
    }
    if (auto rows = converted(read_number_rows(source, row, meter_, notify_), kIntList.list_of(),
                              type_, meter_))
        return *rows;
    throw InputError(fmt::format("the lines of {} cannot be read as {}", quote(source.name()),
                                 type_.with_article()),
                     example_for(name_, type_));
}

}  // namespace whowins

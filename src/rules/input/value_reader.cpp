#include "rules/input/value_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "base/file.hpp"
#include "base/text.hpp"
#include "rules/eval/evaluator.hpp"
#include "rules/input/board_text.hpp"
#include "rules/input/nested_numbers.hpp"
#include "rules/input/number_file.hpp"
#include "rules/input/plain_numbers.hpp"
#include "rules/input/plain_rows.hpp"
#include "rules/lang/example.hpp"
#include "rules/lang/limits.hpp"
#include "rules/lang/pasted.hpp"
#include "rules/lang/rows.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::rules {
namespace {

// Parsing a long list takes at least this much memory for each element.
constexpr u64 kBytesPerElement = 200;

// Whether a comma stands where only a thousands mark would, as in "1,000".
bool has_thousands_commas(std::string_view text) {
    for (size_t at = text.find(",0"); at != std::string_view::npos; at = text.find(",0", at + 1)) {
        if (at + 3 < text.size() && is_digit(text[at + 2]) && is_digit(text[at + 3])) return true;
    }
    return false;
}

// Excel may name the delimiter in a first line.
std::u32string without_sep_line(std::u32string text, const Type& type) {
    if (type != kStr && text.starts_with(U"sep=") && text.find('\n') == 5) text.erase(0, 5);
    return text;
}

// Turns `name = `, as in a problem's statement, into blanks, so that errors keep their places.
std::u32string without_assignment(std::u32string text, const std::string& name, const Type& type) {
    const size_t sign = text.find('=');
    const size_t value =
        sign == std::u32string::npos ? sign : text.find_first_not_of(U" \t\n", sign + 1);
    if (value == std::u32string::npos) return text;
    std::u32string_view head = trimmed(std::u32string_view(text).substr(0, sign));
    if (head.starts_with(U"Input:")) head = trimmed(head.substr(6));
    const auto is_in_name = [](char32_t c) { return is_letter(c) || is_digit(c) || c == '_'; };
    const bool is_named = to_utf8(head) == name && (type != kStr || text[value] == '"');
    const bool is_any_name =
        type != kStr && !head.empty() && std::ranges::all_of(head, is_in_name) &&
        std::u32string_view(U"[{(").find(text[value]) != std::u32string_view::npos;
    if (!is_named && !is_any_name) return text;
    std::fill_n(text.begin(), sign + 1, U' ');
    if (const size_t last = text.find_last_not_of(U" \t\n"); text[last] == ';') text[last] = ' ';
    return text;
}

// Lines that are each in brackets become the elements of one list.
std::u32string with_lines_joined(std::u32string text) {
    int depth = 0;
    size_t items = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        depth += std::u32string_view(U"([{").find(text[at]) != std::u32string_view::npos ? 1 : 0;
        if (std::u32string_view(U")]}").find(text[at]) == std::u32string_view::npos || --depth != 0)
            continue;
        const size_t next = text.find_first_not_of(U" \t\n,", at + 1);
        if (next != std::u32string::npos &&
            std::u32string_view(U"([{").find(text[next]) == std::u32string_view::npos)
            return text;
        if (next != std::u32string::npos && next > at + 1 &&
            std::u32string_view(text).substr(at, next - at).find(',') == std::u32string_view::npos)
            text[at + 1] = text[at + 1] == '\n' ? U'\v' : U',';
        ++items;
    }
    std::u32string joined = U"[";
    for (const char32_t c : text)
        joined += c == '\v' ? std::u32string_view(U",\n") : std::u32string_view(&c, 1);
    return items > 1 ? joined + U"\n]" : text;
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
    return is_numbers(type) || (type.is_tuple() && type.holds_numbers());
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
    // C++ writes a list in braces. As a set it would lose its order and its repeats.
    const bool has_braces = text.find('{') != std::u32string::npos && type_.base != Type::Base::Set;
    if (has_braces && text.find_first_not_of(U"0123456789-+.,[]{} \t\n") == std::u32string::npos) {
        std::ranges::replace(text, U'{', U'[');
        std::ranges::replace(text, U'}', U']');
    }
    if (text.size() <= kMaxRulesBytes)
        meter_.budget().need_room(std::ranges::count(text, U',') * kBytesPerElement);
    const Program program = read_constant(place, std::move(text));
    const Expr& expr = *program.settings.front().value;
    const auto refuse = [&] {
        program.source->fail(expr.span, fmt::format("this is {}", expr.type.with_article()),
                             example_for(name_, type_));
    };
    if (!may_convert(expr.type, type_) || (has_braces && expr.type.base == Type::Base::Set))
        refuse();

    const Constants none;
    const std::optional<Value> value =
        converted(Evaluator(program, none, meter_).value(expr), expr.type, type_, meter_);
    if (!value) refuse();
    return value.value();
}

Value ValueReader::read(const std::string& text) {
    if (text.starts_with('@')) return read_from_file(text.substr(1));
    try {
        return read_typed(text);
    } catch (const InputError& error) {
        const std::string_view cause = error.what();
        const bool has_own_hint = cause.find("64 bits") != cause.npos || cause.starts_with("'^'");
        throw InputError(fmt::format("cannot read {} as the value of {}: {}", quote(text),
                                     quote(name_), error.what()),
                         has_own_hint ? error.hint() : example_for(name_, type_));
    } catch (LimitError& error) {
        error.add_note("in the value of " + quote(name_));
        throw;
    }
}

Value ValueReader::read_typed(const std::string& text) {
    // Plain numbers come first, since decoding millions of them takes longer than reading them.
    if (is_numbers(type_)) {
        if (auto numbers = read_plain_numbers(text, meter_.budget()))
            return collection_of(std::move(*numbers), type_);
        if (has_thousands_commas(text)) throw InputError("a comma seems to set off thousands");
    }
    if (!type_.is_number()) {
        if (auto value = read_nested_numbers(text, type_, meter_)) return *value;
    }
    const std::u32string characters = without_invisibles(from_utf8(text));
    if (characters.find(kBadCharacter) != std::u32string::npos)
        throw InputError("it is not UTF-8 text");
    if (type_ == kStr && (characters.empty() || !is_quote(characters[0])))
        return Value::of_text(characters);
    if (type_ == kBool && (text == "0" || text == "1")) return Value(text == "1" ? 1 : 0);
    if (type_.is_number() || type_ == kStr) return evaluate(name_, characters);
    if (has_rows(type_)) {
        if (auto board = read_typed_board(characters, type_, meter_)) return *board;
    }
    if (type_ == kBool.list_of() && !text.empty() &&
        text.find_first_not_of("01tfTF#.") == std::string::npos)
        return read_typed_board(characters, type_.list_of(), meter_).value().items()[0];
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
            if (!bracketed && text.find('|') != std::string::npos &&
                text.find(',') == std::string::npos)
                throw InputError(
                    "the rows of a board have one length; write other words in brackets and "
                    "quotes");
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
        items.push_back(ValueReader(name_, types[i], meter_.budget())
                            .read_typed(std::string(trim((*texts)[i]))));
        numbers.push_back(items.back().number());
    }
    return type_.holds_numbers() ? Value(std::move(numbers)) : Value(std::move(items));
}

std::optional<InputRange> ValueReader::read_range(const std::string& text) {
    assert(type_.is_number());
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
    const auto file =
        std::make_shared<const Buffer<char>>(read_file(path, kMaxValueFileBytes, meter_.budget()));
    const Buffer<char>& bytes = *file;
    try {
        if (auto rows = read_plain_rows(file, type_, meter_)) return *rows;
        if (is_numbers(type_)) {
            if (auto numbers = read_long_list(path, view_of(bytes), name_, meter_.budget()))
                return collection_of(std::move(*numbers), type_);
        }
        if (auto value = read_nested_numbers(view_of(bytes), type_, meter_)) return *value;
        meter_.budget().need_room(bytes.size() * 3 * sizeof(char32_t));
        return read_saved(
            Source(path, without_assignment(without_sep_line(decode_pasted(view_of(bytes)), type_),
                                            name_, type_)));
    } catch (Error& error) {
        error.add_note("in the value of " + quote(name_));
        throw;
    }
}

// A file is an expression if it opens like one. Otherwise each line is one element.
Value ValueReader::read_saved(const Source& source) {
    const std::u32string& text = source.text();
    need_plain_text(source);
    // Among numbers it can only be in a title or a comment, or else it is refused there.
    const bool has_numbers =
        is_numbers(type_) || (type_.is_list() && is_number_row(type_.element()));
    if (const size_t bad = text.find(kBadCharacter); bad != std::u32string::npos && !has_numbers)
        refuse_encoding(source, static_cast<u32>(bad));
    const size_t first = text.find_first_not_of(U" \t\n");
    if (first == std::u32string::npos) {
        throw InputError(
            quote(source.name()) + " is empty",
            "check that it is the file you meant; an empty value is written [] or \"\"");
    }
    const char32_t opener = plain_form(text[first]);
    if (type_ == kStr && !is_quote(opener)) {
        const size_t size = text.find_last_not_of(U'\n') + 1;
        need_length(size);
        return Value::of_text(std::u32string_view(text).substr(0, size));
    }
    if (type_.is_tuple()) return read_typed(std::string(trim(to_utf8(text))));
    if (type_.is_number() || type_ == kStr) return evaluate(source.name(), text);

    const bool of_texts = type_.base == Type::Base::Str;
    const bool is_one_line =
        text.find_first_not_of(U" \t\n", text.find('\n', first)) == std::u32string::npos;
    const auto has = [&](const char32_t* piece) {
        return text.find(piece) != std::u32string::npos;
    };
    const bool is_expression =
        opener == '[' || (has(U"[") && (of_texts ? has(U"\"") || has(U"'") : !has_numbers)) ||
        (!of_texts && (opener == '{' || opener == '(' ||
                       (has_numbers && is_one_line && (has(U"(") || has(U"..")))));
    if (!is_expression) return read_lines(source);
    if (type_.holds_numbers()) return evaluate(source.name(), text);
    const std::u32string joined = with_lines_joined(text);
    return evaluate(source.name(), joined == text && opener == '(' ? U"[" + text + U"\n]" : joined);
}

Value ValueReader::read_lines(const Source& source) {
    if (is_numbers(type_)) return collection_of(read_number_list(source, name_, meter_), type_);
    if (type_ == kBool.list_of()) {
        const std::optional<Value> rows = read_saved_board(source, type_.list_of(), name_, meter_);
        Value all;
        for (const Value& row : rows ? rows->items() : std::span<const Value>()) all.append(row);
        return all;
    }
    if (has_rows(type_)) {
        if (auto board = read_saved_board(source, type_, name_, meter_)) return *board;
    }
    if (!is_number_row(type_.element())) return evaluate(source.name(), source.text());
    if (auto rows = converted(read_number_rows(source, type_.element(), meter_), kIntList.list_of(),
                              type_, meter_))
        return *rows;
    throw InputError(fmt::format("the lines of {} cannot be read as {}", quote(source.name()),
                                 type_.with_article()),
                     example_for(name_, type_));
}

}  // namespace whowins::rules

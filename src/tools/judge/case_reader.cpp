#include "tools/judge/case_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::tools::judge {
namespace {

constexpr const char* kCheckTheFormat =
    "describe the file by --input TEMPLATE, and by --cases if a count of tests comes first";
constexpr size_t kShownBeforeWord = 40;

bool is_separator(char c) { return static_cast<unsigned char>(c) <= ' '; }

Program with_locals_for(Program rules, const std::vector<Field>& fields) {
    rules.locals = static_cast<int>(fields.size()) + kSpareLocals;
    return rules;
}

}  // namespace

CaseReader::CaseReader(const Program& rules, const std::vector<Field>& fields, std::string name,
                       std::string_view bytes, Meter& meter)
    : rules_(rules),
      fields_(fields),
      name_(std::move(name)),
      text_(bytes),
      meter_(meter),
      frame_(with_locals_for(rules, fields)),
      evaluator_(frame_, no_constants_, meter) {
    if (bytes.empty() || static_cast<unsigned char>(bytes[0]) < 0x80) return;
    meter.budget().need_room(bytes.size() * 2 * sizeof(char32_t));
    text_ = decoded_ = to_utf8(decode_file(bytes));
}

Place CaseReader::place_of(size_t offset) const {
    const size_t line = offset == 0 ? 0 : text_.find_last_of("\r\n", offset - 1) + 1;
    const size_t first = std::max(line, offset - std::min(offset, kShownBeforeWord));
    const size_t last = std::min(text_.find_first_of("\r\n", offset), offset + kShownBeforeWord);
    std::u32string excerpt = from_utf8(text_.substr(first, last - first));
    std::ranges::replace_if(
        excerpt, [](char32_t c) { return c < ' ' || (c >= 0x7F && c < 0xA0); }, ' ');
    const std::string_view before = text_.substr(0, offset);
    const auto ends = std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    return {name_, static_cast<int>(ends) + 1, static_cast<int>(offset - line) + 1,
            to_utf8(excerpt), std::string(from_utf8(before.substr(first)).size(), ' ')};
}

void CaseReader::fail(const std::string& cause, const std::string& way_out) const {
    throw InputError(cause, way_out, place_of(word_begin_));
}

bool CaseReader::is_at_end() {
    while (at_ < text_.size() && is_separator(text_[at_])) ++at_;
    return at_ == text_.size();
}

std::string_view CaseReader::word(const std::string& for_what) {
    meter_.spend();
    if (is_at_end()) fail(fmt::format("the file ends before {}", for_what), kCheckTheFormat);
    word_begin_ = at_;
    while (at_ < text_.size() && !is_separator(text_[at_])) ++at_;
    return text_.substr(word_begin_, at_ - word_begin_);
}

i64 CaseReader::number(const std::string& for_what) {
    const std::string_view text = word(for_what);
    const char* end = text.data() + text.size();
    const bool has_plus = text.size() > 1 && text[0] == '+' && text[1] != '-';
    i64 found = 0;
    const auto [stop, error] = std::from_chars(text.data() + (has_plus ? 1 : 0), end, found);
    if (stop != end || error != std::errc())
        fail(fmt::format("{} is no int of 64 bits, as {} needs", quote(text), for_what),
             kCheckTheFormat);
    return found;
}

i64 CaseReader::count(const std::string& of_what) {
    const i64 found = number("the count of " + of_what);
    if (found < 0) fail(fmt::format("the count of {} is negative", of_what), kCheckTheFormat);
    return found;
}

// A length that is left out stands in front; one that is nothing runs to the end of the file.
Value CaseReader::value(const Type& type, std::span<const std::optional<i64>> lengths,
                        const std::string& name) {
    if (type.is_number()) {
        const i64 found = number(name);
        if (type == kBool && found != 0 && found != 1)
            fail(fmt::format("{} has to be 0 or 1", name), kCheckTheFormat);
        return Value(found);
    }
    if (type == kStr) {
        const std::string_view text = word(name);
        return text == "\"\"" ? Value() : Value::of_text(from_utf8(text));
    }
    const std::optional<i64> length = type.is_tuple()   ? std::ssize(type.fields())
                                      : lengths.empty() ? count(name)
                                                        : lengths[0];
    if (length && (*length < 0 || *length > kMaxLength))
        fail(fmt::format("{} cannot have {} elements", name, *length), kCheckTheFormat);
    Buffer<i64> numbers;
    std::vector<Value> items;
    for (i64 i = 0; length ? i < *length : !is_at_end(); ++i) {
        meter_.spend();
        Value item = value(type.element(i), lengths.subspan(lengths.empty() ? 0 : 1), name);
        if (type.holds_numbers()) {
            numbers.push_back(item.number());
        } else {
            items.push_back(std::move(item));
        }
    }
    if (type == kSet) return Value::set_of(std::move(numbers));
    if (type == kBag) std::sort(numbers.begin(), numbers.end());
    return type.holds_numbers() ? Value(std::move(numbers)) : Value(std::move(items));
}

std::vector<FixedInput> CaseReader::next_case() {
    is_at_end();
    case_begin_ = at_;
    std::vector<FixedInput> inputs;
    for (const Field& field : fields_) {
        std::vector<std::optional<i64>> lengths;
        lengths.reserve(field.lengths.size());
        for (const ExprPtr& length : field.lengths)
            lengths.push_back(length ? std::optional(evaluator_.value(*length).number())
                                     : std::nullopt);
        const std::string name = field.input.empty() ? "a word of --input" : quote(field.input);
        const Value found = field.value ? evaluator_.value(*field.value)
                                        : value(field.variable->type, lengths, name);
        evaluator_.local(field.variable->slot) = found;
        if (field.check && evaluator_.value(*field.check).number() == 0)
            fail("the numbers of this case do not agree with each other", kCheckTheFormat);
        if (!field.input.empty()) inputs.push_back({rules_.find_input(field.input), found});
    }
    return inputs;
}

void CaseReader::need_end() {
    if (is_at_end()) return;
    fail(fmt::format("{} is left over after the last case", quote(word({}))), kCheckTheFormat);
}

}  // namespace whowins::tools::judge

#include "tools/emit/code/cpp_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "base/text.hpp"

namespace whowins::tools::emit {
namespace {

// Whether it is an `int` when it is written with no suffix.
bool is_c_int(i64 number) {
    constexpr i64 kMost = std::numeric_limits<int>::max();
    return -kMost <= number && number <= kMost;
}

bool has_unicode(const Value& value, const Type& type) {
    if (type == kStr)
        return std::any_of(value.numbers().begin(), value.numbers().end(),
                           [](i64 c) { return c > 0x7F; });
    for (i64 i = 0; i < std::ssize(value.items()); ++i) {
        if (has_unicode(value.items()[i], type.element(i))) return true;
    }
    return false;
}

}  // namespace

CppWriter::CppWriter(Script& script, CppStyle style)
    : Writer(Language::Cpp, script),
      is_wide_(style.is_wide),
      is_unicode_(style.is_unicode),
      is_watched_(style.is_hosted) {
    const auto look_at = [&](const ExprPtr& expr) {
        is_unicode_ = is_unicode_ || contains(*expr, [](const Expr& node) {
                          return node.op == Op::Literal && has_unicode(node.value, node.type);
                      });
    };
    each_expression_in_play(script.program, look_at);
    for (const Setting& setting : script.program.settings) {
        if (setting.value) look_at(setting.value);
    }
    std::ranges::for_each(script.outputs, look_at);
    if (style.is_hosted) variant().tags.insert("hosted");
    if (is_unicode_) variant().tags.insert("unicode");
    if (is_wide_) variant().tags.insert("wide");
    variant().fillings["$Int"] = integer();
    variant().fillings["$Str"] = type_name(kStr);
}

std::string CppWriter::type_name(const Type& type) const {
    if (type.is_list() || type == kBag)
        return "vector<" + (type.element() == kInt ? "long long" : type_name(type.element())) + ">";
    if (type.is_tuple()) {
        std::vector<std::string> fields;
        for (const Type& field : type.fields()) fields.push_back(type_name(field));
        return "tuple<" + join(fields, ", ") + ">";
    }
    if (type == kStr) return is_unicode_ ? "u32string" : "string";
    return type == kSet ? "set<long long>" : type == kBool ? "bool" : integer();
}

// Two question marks may begin a trigraph.
std::string CppWriter::quoted(std::string_view utf8) const {
    std::string out = "\"";
    for (const char c : utf8) {
        if (c == '"' || c == '\\' || (c == '?' && out.ends_with('?'))) out += '\\';
        out += c >= ' ' && c < 0x7F ? std::string(1, c)
                                    : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    return out + '"';
}

Piece CppWriter::literal(const Value& value, const Type& type, bool names_type) const {
    if (type == kBool) return {value.number() != 0 ? "true" : "false", Level::Atom, true};
    if (type.is_number()) {
        const i64 number = value.number();
        if (number == kMinInt) return {"LLONG_MIN", Level::Atom, is_wide_};
        const bool is_int = is_c_int(number);
        return {fmt::format("{}{}", number, is_int ? "" : "LL"),
                number < 0 ? Level::Unary : Level::Atom, is_int || is_wide_};
    }
    if (type == kStr) {
        const std::u32string letters(value.numbers().begin(), value.numbers().end());
        if (!is_unicode_) return {quoted(to_utf8(letters)) + "s"};
        std::string out = "U\"";
        for (const char32_t c : letters) {
            const std::string plain = quoted(to_utf8({&c, 1}));
            out += c > 0x7F   ? fmt::format("\\U{:08x}", static_cast<u32>(c))
                   : c == '?' ? "\\?"
                              : plain.substr(1, plain.size() - 2);
        }
        return {out + "\"s"};
    }
    std::vector<std::string> items;
    items.reserve(value.size());
    // Without the names of their types, the parts of a tuple could be read in other ways.
    for (i64 i = 0; i < value.size(); ++i)
        items.push_back(literal(value.element(i, type), type.element(i), type.is_tuple()).text);
    const bool is_named = names_type || type.is_tuple();
    return {(is_named ? type_name(type) : "") + "{" + join(items, ", ") + "}"};
}

void CppWriter::count_through(const ExprPtr& variable, const ExprPtr& first, const ExprPtr& end,
                              const ExprPtr& step, const Expr& source, Fill body) {
    const bool includes_end = source.op != Op::Stride;
    const auto is_repeatable = [&](const Expr& bound) {
        return is_small(bound) &&
               !contains(bound, [&](const Expr& node) { return is_changing(node); });
    };
    const bool falls = step->op == Op::Literal && step->number() < 0;
    const ExprPtr beyond = shifted(end, falls ? -1 : 1);
    const bool is_open = !includes_end || beyond->size < end->size;
    const ExprPtr limit = includes_end && is_open ? beyond : end;
    const std::string from = text(first);
    std::string to = piece(limit).within(Level::Sum);
    std::string by = piece(step).within(Level::Sum);
    const auto head = [&] {
        const std::string name = bind(variable, variable->op != Op::Local);
        std::string opening = fmt::format("{} {} = {}", integer(), name, from);
        const auto keep = [&](std::string& code, const char* wanted) {
            const std::string kept = names().take(wanted);
            opening += fmt::format(", {} = {}", kept, std::exchange(code, kept));
        };
        if (!is_repeatable(*limit)) keep(to, is_open ? "stop" : "last");
        if (!is_repeatable(*step)) keep(by, "step");
        const std::string test =
            step->op == Op::Literal
                ? fmt::format("{} {}{} {}", name, falls ? '>' : '<', is_open ? "" : "=", to)
                : fmt::format("{0} > 0 ? {1} < {2} : {1} > {2}", by, name, to);
        const std::string onward = may_overflow(source)
                                       ? fmt::format("{0} = checked_add({0}, {1})", name, by)
                                   : step->is_number(1)  ? "++" + name
                                   : step->is_number(-1) ? "--" + name
                                                         : name + " += " + by;
        return fmt::format("for ({}; {}; {}{})", opening, test, onward,
                           is_watched_ ? ", host.spend()" : "");
    };
    block(Page::Kind::Loop, head, body);
}

// Whether a range-for can walk it: it is no reference into a temporary, or to what may be assigned.
bool CppWriter::is_lasting(const Expr& source) const {
    switch (source.op) {
        case Op::Index:
            return (is_variable(source.arg(0)) || source.arg(0).op == Op::Index) &&
                   is_lasting(source.arg(0));
        case Op::Choose: return is_lasting(source.arg(1)) && is_lasting(source.arg(2));
        case Op::ToList: return is_lasting(source.arg(0));
        case Op::MinOfTwo:
        case Op::MaxOfTwo: return false;
        default: return !is_changing(source);
    }
}

void CppWriter::each(const ExprPtr& variable, const ExprPtr& written, Fill body) {
    const ExprPtr source = as_range_if_walk(written);
    const std::vector<ExprPtr>& args = source->args;
    if (source->op == Op::Range)
        return count_through(variable, args[0], args[1], make_int(1), *source, body);
    if (source->op == Op::Stride)
        return count_through(variable, args[0], args[1], args[2], *source, body);
    if (source->op == Op::Reversed && args[0]->op == Op::Range)
        return count_through(variable, args[0]->args[1], args[0]->args[0], make_int(-1), *source,
                             body);
    if (source->op == Op::ToList && args[0]->type == kSet) return each(variable, args[0], body);

    const bool is_few =
        source->op == Op::Literal && source->value.size() > 0 &&
        (source->type == kIntList || source->type == kSet) &&
        std::all_of(source->value.numbers().begin(), source->value.numbers().end(), is_c_int);
    std::string items = is_few ? literal(source->value, kIntList, false).text : text(source);
    if (!is_lasting(*source)) items = type_name(source->type) + "(" + items + ")";
    if (source->type == kStr) characters_.insert(variable->slot);
    const std::string type = variable->type.is_number() ? type_name(variable->type)
                             : source->type == kStr     ? "const auto"
                                                        : "const auto&";
    block(
        Page::Kind::Loop,
        [&] { return fmt::format("for ({} {} : {})", type, bind(variable), items); }, body);
}

// Adds the line that makes `place`, which holds the first operand of `value`, hold `value`.
bool CppWriter::updates_in_place(const std::string& place, const Expr& value) {
    const ExprPtr& more = value.args.back();
    const bool is_one = (more->op == Op::SetOf || more->op == Op::ListOf) && more->args.size() == 1;
    if (value.type == kSet && is_one && (value.op == Op::Union || value.op == Op::Difference)) {
        line(fmt::format("{}.{}({})", place, value.op == Op::Union ? "insert" : "erase",
                         text(more->args[0])));
    } else if (const auto items =
                   value.op == Op::Concat && value.type != kStr ? items_of(*more, 1) : std::nullopt;
               items && !items->empty()) {
        line(fmt::format("{}.push_back({})", place, text(items->front(), value.type.element())));
    } else if (has_compound_form(value.op) && value.type == kInt && !may_overflow(value)) {
        line(fmt::format("{} {}= {}", place, symbol_of(value.op), text(more)));
    } else {
        return false;
    }
    return true;
}

void CppWriter::declare(const ExprPtr& variable, const ExprPtr& value) {
    const Type& type = variable->type;
    const bool is_edit = type == kSet && (value->op == Op::Union || value->op == Op::Difference) &&
                         is_variable(value->arg(0)) && value->arg(1).op == Op::SetOf &&
                         value->arg(1).args.size() == 1;
    const bool is_gathered =
        value->op == Op::Sum || value->op == Op::Xor || value->op == Op::Collect;
    if (is_gathered && value->type == type && !is_changing(*variable) && !may_use_algorithm(*value))
        return gather_into(bind(variable), *value, type);
    const bool is_table =
        value->op == Op::Literal && !type.is_number() && !type.is_tuple() && type != kStr;
    const std::string code = is_table ? literal(value->value, type, false).text
                                      : text(is_edit ? value->args[0] : value, type);
    const std::string name = bind(variable);
    line(fmt::format("{}{} {} = {}", variable->op == Op::Constant && !is_edit ? "const " : "",
                     type.is_number() || type == kStr || is_table ? type_name(type) : "auto", name,
                     code));
    if (is_edit) updates_in_place(name, *value);
}

void CppWriter::assign(const Statement& assignment) {
    const ExprPtr& value = assignment.value;
    ExprPtr place = assignment.target;
    std::string code = text(place);
    bool is_letter = false;
    for (const ExprPtr& index : assignment.indices) {
        const bool counts_from_end =
            assignment.from_end.contains(&index - assignment.indices.data());
        is_letter = place->type == kStr;
        place = element_of(place, index);
        code = (index->checks & kPlainStore) != 0 ? fmt::format("{}[{}]", code, text(index))
               : counts_from_end ? fmt::format("item_at({}, {})", code, text(index))
                                 : fmt::format("{}.at({})", code, unchecked_piece(index).text);
    }
    if (is_letter) {
        line(code + " = " +
             (is_character(*value) ? character(value).text : "sized(" + text(value) + ", 1)[0]"));
        return;
    }
    const bool reads_itself =
        !value->args.empty() && value->type == place->type && same(value->arg(0), *place);
    if (!reads_itself || !updates_in_place(code, *value))
        line(code + " = " + text(value, place->type));
}

void CppWriter::function(const std::string& name, const std::string& leading,
                         const std::vector<ExprPtr>& parameters, const std::string& returned,
                         Fill body) {
    std::vector<std::string> named;
    const auto head = [&] {
        std::vector<std::string> all;
        if (!leading.empty()) all.push_back(leading);
        for (const ExprPtr& parameter : parameters) {
            const std::string type = type_name(parameter->type);
            const bool is_copied = parameter->type.is_number() || is_changing(*parameter);
            all.push_back((is_copied ? type + " " : "const " + type + "& ") +
                          named.emplace_back(bind(parameter, true)));
        }
        return fmt::format("auto {} = [&]({}) -> {}", name, join(all, ", "), returned);
    };
    block(Page::Kind::Lambda, head, body);
    page().drop_unused(named);
}

std::unique_ptr<Writer> cpp_writer(Script& script, CppStyle style) {
    return std::make_unique<CppWriter>(script, style);
}

}  // namespace whowins::tools::emit

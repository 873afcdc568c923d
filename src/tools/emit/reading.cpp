#include "tools/emit/reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::tools::emit {
namespace {

std::string longest() { return fmt::format("1 << {}", std::countr_zero(u64{kMaxLength})); }

std::string read_length() { return fmt::format("read_up_to({})", longest()); }

void read_items(Writer& writer, const std::string& place, const Type& type);

// The place exists, and is empty.
void read_cpp(Writer& writer, const std::string& place, const Type& type) {
    if (type.is_number() || type == kStr)
        return writer.line(place + (type == kStr    ? " = read_word()"
                                    : type == kBool ? " = read_up_to(1)"
                                                    : " = read_int()"));
    if (type.is_tuple()) {
        for (i64 i = 0; i < std::ssize(type.fields()); ++i)
            read_cpp(writer, fmt::format("get<{}>({})", i, place), type.element(i));
        return;
    }
    if (type != kSet) writer.line(place + ".resize(" + read_length() + ")");
    read_items(writer, place, type);
}

void read_items(Writer& writer, const std::string& place, const Type& type) {
    std::string item;
    const auto head = [&] {
        item = writer.names().take(type == kSet                 ? "unread"
                                   : type.element().is_number() ? "x"
                                                                : "item");
        return type == kSet
                   ? fmt::format("for (long long {0} = {1}; {0} > 0; --{0})", item, read_length())
                   : fmt::format("for (auto{} {} : {})", type.element() == kBool ? "&&" : "&", item,
                                 place);
    };
    writer.block(Page::Kind::Loop, head, [&] {
        if (type == kSet) return writer.line(place + ".insert(read_int())");
        read_cpp(writer, item, type.element());
    });
    if (type == kBag) writer.line(fmt::format("sort({0}.begin(), {0}.end())", place));
}

std::string read_python(const std::string& words, const Type& type) {
    if (type == kInt) return fmt::format("int(next({}))", words);
    if (type == kBool) return fmt::format("read_up_to({}, 1) == 1", words);
    if (type == kStr) return fmt::format("read_word({})", words);
    if (type.is_tuple()) {
        std::string fields;
        for (const Type& field : type.fields()) fields += read_python(words, field) + ", ";
        return "(" + fields.substr(0, fields.size() - (type.fields().size() > 1 ? 2 : 1)) + ")";
    }
    const std::string items = fmt::format("{} for _ in range(read_up_to({}, {}))",
                                          read_python(words, type.element()), words, longest());
    return type == kSet   ? "frozenset(" + items + ")"
           : type == kBag ? "tuple(sorted(" + items + "))"
                          : "tuple(" + items + ")";
}

std::string frozen(Writer& writer, const std::string& code, const Type& type, int lists) {
    if (type.is_number()) return code;
    if (type == kStr) return lists > 0 ? "\"\".join(" + code + ")" : code;
    if (type == kSet || type == kBag)
        return type == kSet ? "frozenset(" + code + ")" : "tuple(sorted(" + code + "))";
    const size_t scope = writer.names().open_scope();
    const std::string item = writer.names().take("row");
    std::string inner;
    if (type.is_tuple()) {
        for (i64 i = 0; i < std::ssize(type.fields()); ++i)
            inner += frozen(writer, fmt::format("{}[{}]", code, i), type.element(i), 0) + ",";
    } else {
        inner = frozen(writer, item, type.element(), lists - 1);
    }
    writer.names().close_scope(scope);
    if (type.is_tuple()) return "(" + inner + ")";
    return inner == item ? "tuple(" + code + ")"
                         : fmt::format("tuple({} for {} in {})", inner, item, code);
}

// Whether a list of another kind of int would do in its place.
bool is_only_indexed(Script& script, const Expr& list) {
    bool is_so = std::none_of(script.start.begin(), script.start.end(),
                              [&](const ExprPtr& value) { return same(*value, list); });
    const auto look_at = [&](const ExprPtr& expr) {
        transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            is_so = is_so && !same(*node, list);
            const bool is_light =
                (node->op == Op::Index || node->op == Op::Length) && same(node->arg(0), list);
            const bool reads_again =
                node->op == Op::Index && contains(node->arg(1), [&](const Expr& part) {
                    return part.op != Op::Length &&
                           std::any_of(part.args.begin(), part.args.end(),
                                       [&](const ExprPtr& arg) { return same(*arg, list); });
                });
            return is_light && !reads_again ? node : nullptr;
        });
    };
    each_expression_in_play(script.program, look_at);
    for (const Setting& setting : script.program.settings) {
        if (setting.target && setting.value) look_at(setting.value);
    }
    return is_so && list.type == kIntList;
}

void take_in_cpp(Writer& writer, const ExprPtr& input, const Parameter& argument) {
    const Type& type = input->type;
    const std::string& given = argument.name;
    const std::string written = argument.shape ? argument.shape->cpp : "";
    const bool is_signed = written.find("unsigned") == std::string::npos &&
                           written.find("size_t") == std::string::npos;
    const bool has_its_name = given == writer.script().name_of(*input);
    const bool is_ours = written.empty() || (type == kStr && writer.type_name(kStr) == "string" &&
                                             argument.shape->base == JudgeType::Base::Text);
    if (has_its_name && (is_ours || (type == kInt && is_signed)))
        return writer.bind_to(input, {given, Level::Atom, type.is_number()});
    if (type.is_number()) {
        return writer.declare(
            input, writer.verbatim(is_signed ? given : "narrowed<long long>(" + given + ")", type));
    }
    if (is_ours || (is_signed && is_only_indexed(writer.script(), *input))) {
        const std::string name = has_its_name ? given : writer.bind(input);
        if (!has_its_name) writer.line(fmt::format("const auto& {} = {}", name, given));
        return writer.bind_to(input, {name, Level::Atom, !is_ours});
    }
    const bool is_flat = type.holds_numbers() && type != kStr && is_signed;
    const std::string copy =
        is_flat ? fmt::format("{0}({1}.begin(), {1}.end())", writer.type_name(type), given)
                : fmt::format("converted<{}>({})", writer.type_name(type), given);
    writer.declare(input, writer.verbatim(type == kBag ? "sorted(" + copy + ")" : copy, type));
}

}  // namespace

void write_reading(Writer& writer, const std::vector<ExprPtr>& inputs) {
    if (inputs.empty()) return;
    std::vector<std::string> names;
    names.reserve(inputs.size());
    for (const ExprPtr& input : inputs) {
        names.push_back(writer.bind(input));
    }
    const auto is_int = [](const ExprPtr& input) { return input->type == kInt; };
    const bool has_only_ints = std::ranges::all_of(inputs, is_int);
    if (has_only_ints && !writer.is_cpp()) {
        return writer.line(names.size() == 1
                               ? names[0] + " = int(sys.stdin.read())"
                               : join(names, ", ") + " = map(int, sys.stdin.read().split())");
    }
    if (has_only_ints && !writer.variant().tags.contains("wide")) {
        writer.line("long long " + join(names, ", "));
        const std::string extra = writer.names().take("extra");
        return writer.line(fmt::format(
            "if (char {0}; !(cin >> {1}) || cin >> {0}) give_up(\"the input is not {2}\")", extra,
            join(names, " >> "), counted(names.size(), "64-bit int")));
    }
    const std::string words = writer.is_cpp() ? "" : writer.names().take("words");
    writer.line(writer.either("ios::sync_with_stdio(false)", words + " = read_words()"));
    for (size_t i = 0; i < inputs.size(); ++i) {
        const Type& type = inputs[i]->type;
        const std::string declared = writer.type_name(type) + " " + names[i];
        if (!writer.is_cpp()) {
            writer.line(names[i] + " = " + read_python(words, type));
        } else if (type.is_number() || type == kStr) {
            read_cpp(writer, "const " + declared, type);
        } else if (type.is_list() && type.element().is_number()) {
            writer.line(declared + "(" + read_length() + ")");
            read_items(writer, names[i], type);
        } else {
            writer.line(declared);
            read_cpp(writer, names[i], type);
        }
    }
    writer.line("read_end(" + words + ")");
}

void write_taking(Writer& writer, const std::vector<ExprPtr>& inputs,
                  const std::vector<Parameter>& arguments) {
    for (size_t i = 0; i < inputs.size(); ++i) {
        const ExprPtr& input = inputs[i];
        const std::string& given = arguments[i].name;
        const bool has_its_name = given == writer.script().name_of(*input);
        if (writer.is_cpp()) {
            take_in_cpp(writer, input, arguments[i]);
        } else {
            const std::string value = frozen(writer, given, input->type,
                                             arguments[i].shape ? arguments[i].shape->lists : 0);
            if (has_its_name) writer.bind_to(input, {given});
            if (!has_its_name || value != given)
                writer.line((has_its_name ? given : writer.bind(input)) + " = " + value);
        }
        if (writer.text(input) != given) writer.names().give_up(given);
    }
}

std::string describe_reading(const std::string& name, const Type& type) {
    if (type == kInt) return name;
    if (type == kBool) return name + " as 0 or 1";
    if (type == kStr) return name + " as one word";
    if (type.is_tuple()) return "the parts of " + name;
    const bool is_nested =
        type.element().is_list() || type.element() == kSet || type.element() == kBag;
    return fmt::format("the length of {} and then its elements{}", name,
                       is_nested ? ", each in the same way" : "");
}

}  // namespace whowins::tools::emit

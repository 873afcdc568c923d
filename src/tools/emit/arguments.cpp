#include "tools/emit/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::tools::emit {
namespace {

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
    bool is_so = !script.is_sum && script.outputs.empty() &&
                 std::ranges::none_of(script.start(),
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
    for (Move& move : script.row_moves) each_expression_in(move.body, look_at);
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

}  // namespace whowins::tools::emit

// Tuples, unpacking and bags, in terms of the operations on lists. A tuple is made by ListOf and
// read by Index with a literal; for anything else, it or a bag first becomes a list.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/expression_checker.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::rules {
namespace {

// How many members stand between the braces, or 0 if the text is more than one pair of them.
i64 members_written(std::string_view text) {
    if (!text.starts_with('{')) return 0;
    const std::string_view inside = trim(text.substr(1, text.size() - 2));
    i64 members = inside.ends_with(',') ? 0 : 1;
    int depth = 0;
    for (const char c : inside) {
        if (c == '(' || c == '[' || c == '{') ++depth;
        if ((c == ')' || c == ']' || c == '}') && --depth < 0) return 0;
        if (c == ',' && depth == 0) ++members;
    }
    return members;
}

using syntax::Node;

}  // namespace

bool is_pattern(const Node& node) {
    return node.kind == Node::Kind::Tuple || node.kind == Node::Kind::List;
}

ExprPtr indices_of(const ExprPtr& list, Span span) {
    const ExprPtr length = make(Op::Length, kInt, span, {list});
    return make(Op::Range, kIntList, span,
                {make_int(0, span), make(Op::Subtract, kInt, span, {length, make_int(1, span)})});
}

ExprPtr field_of(const ExprPtr& tuple, i64 index, Span span) {
    const Type type = tuple->type.element(index);
    if (tuple->op == Op::Literal)
        return make_literal(tuple->value.element(index, tuple->type), type, span);
    return make(Op::Index, type, span, {tuple, make_int(index, span)});
}

std::vector<ExprPtr> fields_of(const ExprPtr& tuple) {
    if (tuple->op == Op::ListOf) return tuple->args;
    std::vector<ExprPtr> fields(tuple->type.fields().size());
    for (i64 i = 0; i < std::ssize(fields); ++i) fields[i] = field_of(tuple, i, tuple->span);
    return fields;
}

Type tuple_type(const Source& source, const std::vector<Type>& fields, Span span) {
    if (fields.empty()) source.fail(span, "a tuple cannot be empty", "use a list");
    const std::optional<Type> type = Type::tuple_of(fields);
    if (!type) {
        source.fail<LimitError>(
            span, fmt::format("this tuple passes the limit of {} parts", kMaxTupleMarks),
            "use a list");
    }
    return *type;
}

ExprPtr ExpressionChecker::tuple(std::vector<ExprPtr> fields, Span span) const {
    std::vector<Type> types;
    types.reserve(fields.size());
    for (const ExprPtr& field : fields) types.push_back(field->type);
    return gather(Op::ListOf, tuple_type(*program_.source, types, span), span, std::move(fields));
}

bool is_cheap(const ExprPtr& expr) {
    return expr->op == Op::Literal || expr->op == Op::Constant || expr->op == Op::State ||
           expr->op == Op::Local ||
           (expr->op == Op::Index && is_cheap(expr->args[0]) && is_cheap(expr->args[1]));
}

ExprPtr ExpressionChecker::with_values(std::vector<ExprPtr> values, Span span,
                                       FunctionRef<ExprPtr(const std::vector<ExprPtr>&)> build) {
    if (std::all_of(values.begin(), values.end(), is_cheap)) return build(values);
    Function function;
    for (const ExprPtr& value : values)
        function.arguments.push_back(new_local(value->type, value->span));
    function.body = build(function.arguments);
    function.type = function.body->type;
    return with_arguments(add_function(std::move(function)), span, std::move(values));
}

ExprPtr ExpressionChecker::converted_each(Op conversion, const ExprPtr& collection) {
    const Span span = collection->span;
    const ExprPtr element = new_local(collection->type.element(), span);
    const ExprPtr made = make(conversion, conversion == Op::Ord ? kInt : kStr, span, {element});
    return make(Op::Collect, made->type.list_of(), span,
                {make(Op::Each, made->type, span, {collection, made}, element->slot)});
}

ExprPtr ExpressionChecker::plain(const ExprPtr& value) {
    if (value->type == kBag) return make(Op::ToList, kIntList, value->span, {value});
    if (value->type == kSet && value->type.letters.is_so) return converted_each(Op::Chr, value);
    if (!value->type.is_tuple()) return value;
    std::optional<Type> element = Type{Type::Base::Unknown};
    for (const Type& field : value->type.fields()) {
        element = common_type(*element, field);
        if (element) continue;
        fail(value->span,
             fmt::format("{} cannot act as a list, since its parts differ in type",
                         value->type.with_article()),
             "unpack it, as in 'let a, b = pair', or index it with a number, as in 'pair[0]'");
    }
    const auto listed = [&](const std::vector<ExprPtr>& tuple) {
        return gather(Op::ListOf, element->list_of(), value->span, fields_of(tuple[0]));
    };
    return value->op == Op::ListOf ? listed({value}) : with_values({value}, value->span, listed);
}

ExprPtr ExpressionChecker::as_list(const ExprPtr& collection) {
    ExprPtr value = plain(collection);
    if (value->type.is_list()) return value;
    return make(Op::ToList, value->type.element().list_of(), value->span, {value});
}

ExprPtr ExpressionChecker::as_bag(const ExprPtr& collection) {
    if (collection->type == kBag) return collection;
    const ExprPtr list = as_list(collection);
    if (!list->type.element().is_number()) {
        fail(list->span,
             fmt::format("a bag holds ints, not {}", list->type.element().with_article()),
             "keep a list in order with 'sorted'");
    }
    if (list->op == Op::ListOf && list->args.size() == 1)
        return make(Op::ListOf, kBag, list->span, list->args);
    return make(Op::Sorted, kBag, list->span, {list});
}

ExprPtr ExpressionChecker::converted(const ExprPtr& value, const Type& wanted) {
    const bool becomes_bag = wanted == kBag && (value->type == kSet || fits(value->type, kIntList));
    if (becomes_bag && value->op == Op::Literal && value->type == kSet &&
        program_.source->refuses_slips() && value->value.size() > 0 &&
        members_written(program_.source->text(value->span)) > value->value.size()) {
        fail(value->span, "braces make a set, which drops the repeats that a bag would keep",
             "write square brackets, as in '[2, 2, 5]'");
    }
    return becomes_bag ? as_bag(value) : value;
}

ExprPtr ExpressionChecker::field(const ExprPtr& tuple, const ExprPtr& position, Span span) const {
    const i64 size = std::ssize(tuple->type.fields());
    const i64 at = position->number();
    if (at < -size || at >= size) {
        fail(position->span,
             fmt::format("index {} is out of range for {}", at, tuple->type.with_article()),
             fmt::format("its indices go from 0 to {}", size - 1));
    }
    return field_of(tuple, at < 0 ? at + size : at, span);
}

void ExpressionChecker::unpack(const Node& pattern, const ExprPtr& value,
                               FunctionRef<ExprPtr(const ExprPtr&)> hold,
                               FunctionRef<void(const Node&, const ExprPtr&)> bind) {
    if (!is_pattern(pattern)) {
        bind(pattern, value);
        return;
    }
    const size_t count = pattern.children.size();
    const Type& type = value->type;
    if (type.is_number() || (type.is_tuple() && type.fields().size() != count)) {
        fail(pattern.span,
             fmt::format("cannot unpack {} into {}", type.with_article(), counted(count, "place")),
             type.is_number() ? "give each name its own value, as in 'a, b = 0, 0' or 'i in xs, j "
                                "in xs'"
                              : "write one name for each part, with '_' for a part not needed");
    }
    std::vector<ExprPtr> parts;
    if (type.is_tuple()) {
        parts = fields_of(value->op == Op::ListOf || is_cheap(value) ? value : hold(value));
    } else {
        const ExprPtr list = type == kStr ? value : as_list(value);
        const ExprPtr held = hold(
            make(Op::Sized, list->type, pattern.span, {list, make_int(static_cast<i64>(count))}));
        for (size_t i = 0; i < count; ++i)
            parts.push_back(index(held, make_int(static_cast<i64>(i)), pattern.span));
    }
    for (size_t i = 0; i < count; ++i) unpack(pattern.children[i], parts[i], hold, bind);
}

Walk ExpressionChecker::walk(const Node& clause) {
    const Node& written = clause.children[0];
    const Node& pattern = clause.children[1];
    const ExprPtr collection = source(written);
    // These pairs are taken apart at once, so their list need not be built.
    if (is_pattern(pattern) && collection->op == Op::Collect && written.kind == Node::Kind::Call &&
        (written.text == "enumerate" || written.text == "zip") &&
        collection->arg(0).type.is_tuple()) {
        const Expr& each = collection->arg(0);
        return {each.args[0], make(Op::Local, kInt, pattern.span, {}, each.slot), each.args[1]};
    }
    const ExprPtr variable = new_local(collection->type.element(), pattern.span);
    return {collection, variable, variable};
}

}  // namespace whowins::rules

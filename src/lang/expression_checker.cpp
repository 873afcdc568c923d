#include "lang/expression_checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "lang/builtins.hpp"
#include "lang/limits.hpp"

namespace whowins {
namespace {

using syntax::Node;
using Kind = Node::Kind;

struct Operator {
    std::string_view symbol;
    Op on_numbers;
    std::optional<Op> on_sets = {};
};

constexpr std::array<Operator, 12> kOperators = {{
    {"+", Op::Add},
    {"-", Op::Subtract, Op::Difference},
    {"*", Op::Multiply},
    {"//", Op::Divide},
    {"%", Op::Modulo},
    {"**", Op::Power},
    {"<<", Op::ShiftLeft},
    {">>", Op::ShiftRight},
    {"&", Op::BitAnd, Op::Intersection},
    {"|", Op::BitOr, Op::Union},
    {"^", Op::BitXor, Op::SymmetricDifference},
    {"..", Op::Range},
}};

Span operator_span(const Node& binary) {
    const auto at = static_cast<u32>(binary.number);
    return {at, at + 1};
}

std::string operator_hint(std::string_view symbol, Type left, Type right) {
    if (left == kSet && symbol == "+") return "join sets with '|', as in 'used | {k}'";
    if (left == kSet && right.is_number()) return "put the number in a set, as in '{k}'";
    if (left.is_list() && symbol == "+") return "put the element in a list, as in '[x]'";
    if (left.is_list() && symbol == "-") return "use a set, or keep elements with a comprehension";
    return "check the types of the two sides";
}

// One literal in place of many, so that a long list of numbers costs little.
ExprPtr gather(Op op, Type type, Span span, std::vector<ExprPtr> items) {
    const bool literal = std::all_of(items.begin(), items.end(),
                                     [](const ExprPtr& item) { return item->op == Op::Literal; });
    if (!literal) return make(op, type, span, std::move(items));
    Buffer<i64> numbers;
    std::vector<Value> values;
    for (const ExprPtr& item : items) {
        if (type.holds_numbers()) {
            numbers.push_back(item->number());
        } else {
            values.push_back(item->value);
        }
    }
    if (type == kSet) return make_literal(Value::set_of(std::move(numbers)), type, span);
    return make_literal(values.empty() ? Value(std::move(numbers)) : Value(std::move(values)), type,
                        span);
}

}  // namespace

ExprPtr ExpressionChecker::within_limits(ExprPtr expr) const {
    if (expr->depth > kMaxDepth || expr->size > kMaxOperations || expr->type.lists > kMaxNesting) {
        program_.source->fail<LimitError>(
            expr->span,
            fmt::format("this expression passes a limit: operations nest {} deep and lists {}, and "
                        "there are at most {} operations",
                        kMaxDepth, kMaxNesting, show_count(kMaxOperations)),
            "name some of its parts with 'let'");
    }
    return expr;
}

ExprPtr ExpressionChecker::check(const Node& node) {
    // Through a chain of defs, the checker's own recursion comes before any node is made.
    if (++depth_ > kMaxDepth) {
        program_.source->fail<LimitError>(
            node.span, fmt::format("defs nest deeper than the limit of {}", kMaxDepth),
            "list the values in a 'let'");
    }
    ExprPtr expr = within_limits(check_by_kind(node));
    --depth_;
    return expr;
}

ExprPtr ExpressionChecker::check_by_kind(const Node& node) {
    const auto& children = node.children;
    switch (node.kind) {
        case Kind::Number: return make_int(node.number, node.span);
        case Kind::Bool: return make_literal(Value(node.number), kBool, node.span);
        case Kind::String:
            return make_literal(Value::of_text(from_utf8(node.text)), kStr, node.span);
        case Kind::Name: return name(node);
        case Kind::Unary: return unary(node);
        case Kind::Chain: return chain(node);
        case Kind::Call: return call(node);
        case Kind::Slice: return slice(node);
        case Kind::List:
        case Kind::Set: return display(node);
        case Kind::Binary: {
            if (node.text == "and" || node.text == "or") {
                return make(node.text == "and" ? Op::And : Op::Or, kBool, node.span,
                            {condition(children[0]), condition(children[1])});
            }
            const ExprPtr left = check(children[0]);
            return binary(node.text, left, check(children[1]), operator_span(node));
        }
        case Kind::Choose: {
            const ExprPtr then = check(children[1]);
            const ExprPtr test = condition(children[0]);
            const ExprPtr otherwise = check(children[2]);
            return make(Op::Choose, common(then->type, *otherwise), node.span,
                        {test, then, otherwise});
        }
        case Kind::Index: {
            const ExprPtr collection = check(children[0]);
            return index(collection, number(children[1], "an index"), node.span);
        }
        case Kind::Generator: {
            const ExprPtr loop = clauses(node, 0);
            const ExprPtr list = make(Op::Collect, loop->type.list_of(), node.span, {loop});
            return node.text == "{" ? as_set(list, node.span) : list;
        }
        case Kind::Keyword:
            fail(node.span, "a def takes its arguments by position", "leave the name out");
        default:
            fail(node.span, "a tuple can stand only in an assignment or a split",
                 "write a list, as in '[a, b]'");
    }
}

ExprPtr ExpressionChecker::condition(const Node& node) {
    ExprPtr expr = check(node);
    if (expr->type != kBool) {
        fail(node.span,
             fmt::format("a condition must be a bool, but this is {}", expr->type.with_article()),
             expr->type == kInt ? "compare it, as in 'x != 0'"
                                : "test its length, as in 'len(xs) > 0'");
    }
    return expr;
}

ExprPtr ExpressionChecker::number(const Node& node, std::string_view role) {
    ExprPtr expr = check(node);
    if (!expr->type.is_number()) {
        fail(node.span,
             fmt::format("{} must be an int, but this is {}", role, expr->type.with_article()),
             "take one element of it, or its 'len' or 'sum'");
    }
    return expr;
}

ExprPtr ExpressionChecker::source(const Node& node) {
    const ExprPtr expr = check(node);
    if (expr->type.is_number()) {
        fail(node.span, fmt::format("{} has no elements to walk over", expr->type.with_article()),
             "write a range, as in '1..n'");
    }
    return expr->op == Op::ToSet && expr->arg(0).op == Op::Range ? expr->args[0] : expr;
}

ExprPtr ExpressionChecker::loop_over(const Node& node) {
    if (node.kind == Kind::Generator && node.text == "(") return clauses(node, 0);
    const ExprPtr collection = source(node);
    const ExprPtr element = new_local(collection->type.element(), node.span);
    return make(Op::Each, element->type, node.span, {collection, element}, element->slot);
}

ExprPtr ExpressionChecker::clauses(const Node& generator, size_t first) {
    const Node& clause = generator.children[first];
    if (first + 1 == generator.children.size()) return check(clause);
    const Scope::Nested nested(scope_);
    const bool binds = clause.kind == Kind::For;
    const ExprPtr head = binds ? source(clause.children[0]) : condition(clause.children[0]);
    const int slot = binds ? declare_local(Symbol::Kind::LoopVariable, clause.text, clause.span,
                                           head->type.element())
                                 ->slot
                           : 0;
    const ExprPtr rest = clauses(generator, first + 1);
    return make(binds ? Op::Each : Op::When, rest->type, clause.span, {head, rest}, slot);
}

// A def that `work` is the first to call is checked again if play calls it.
void ExpressionChecker::outside_play(FunctionRef<void()> work) {
    const auto instances = instances_;
    const std::optional<Span> turn_read = turn_read_;
    work();
    instances_ = instances;
    turn_read_ = turn_read;
}

ExprPtr ExpressionChecker::new_local(Type type, Span span) {
    return make(Op::Local, type, span, {}, program_.locals++);
}

ExprPtr ExpressionChecker::declare_local(Symbol::Kind kind, const std::string& name, Span span,
                                         Type type) {
    ExprPtr local = new_local(type, span);
    scope_.declare({kind, name, span, local});
    return local;
}

ExprPtr ExpressionChecker::name(const Node& node) {
    if (node.text == "turn") {
        if (!turn_read_) turn_read_ = node.span;
        return make(Op::Turn, kInt, node.span);
    }
    const Symbol* symbol = scope_.find(node.text);
    if (symbol == nullptr) scope_.unknown(node.text, node.span, false);
    if (symbol->kind == Symbol::Kind::Def) {
        fail(node.span, fmt::format("'{}' is a def", node.text),
             fmt::format("call it: '{}(...)'", node.text));
    }
    Expr read = *symbol->value;
    read.span = node.span;
    return finish(std::move(read));
}

ExprPtr ExpressionChecker::unary(const Node& node) {
    if (node.text == "not") return make(Op::Not, kBool, node.span, {condition(node.children[0])});
    const ExprPtr value = number(node.children[0], fmt::format("the value after '{}'", node.text));
    if (node.text == "+") return make(Op::Add, kInt, node.span, {make_int(0), value});
    return make(node.text == "-" ? Op::Negate : Op::Invert, kInt, node.span, {value});
}

ExprPtr ExpressionChecker::binary(std::string_view symbol, const ExprPtr& left,
                                  const ExprPtr& right, Span at) {
    const Operator& op =
        *std::find_if(kOperators.begin(), kOperators.end(),
                      [&](const Operator& known) { return known.symbol == symbol; });
    const Type a = left->type;
    const Type b = right->type;
    if (a.is_number() && b.is_number()) {
        if (op.on_numbers == Op::Range) return make(Op::Range, kIntList, at, {left, right});
        const bool logical = a == kBool && b == kBool && op.on_sets && symbol != "-";
        return make(op.on_numbers, logical ? kBool : kInt, at, {left, right});
    }
    if (a == kSet && b == kSet && op.on_sets) return make(*op.on_sets, kSet, at, {left, right});
    if (a != kSet && b != kSet) {
        const std::optional<Type> joined = common_type(a, b);
        if (symbol == "+" && joined) return make(Op::Concat, *joined, at, {left, right});
        if (symbol == "*" && b.is_number()) return make(Op::Repeat, a, at, {left, right});
        if (symbol == "*" && a.is_number()) return make(Op::Repeat, b, at, {right, left});
    }
    fail(at,
         fmt::format("'{}' cannot combine {} with {}", symbol, a.with_article(), b.with_article()),
         operator_hint(symbol, a, b));
}

ExprPtr ExpressionChecker::chain(const Node& node) {
    ExprPtr left = check(node.children[0].children[0]);
    ExprPtr all;
    for (const Node& link : node.children) {
        const ExprPtr right = check(link.children.back());
        const ExprPtr test = compare(link, left, right);
        all = all ? make(Op::And, kBool, node.span, {all, test}) : test;
        left = right;
    }
    return all;
}

ExprPtr ExpressionChecker::compare(const Node& link, const ExprPtr& left,
                                   const ExprPtr& right) const {
    const std::string& symbol = link.text;
    const Span at = operator_span(link);
    if (symbol.ends_with("in")) {
        if (right->type.is_number()) {
            fail(at,
                 fmt::format("'{}' needs a list, a set or a str after it, but this is {}", symbol,
                             right->type.with_article()),
                 "write a range, as in '1..n', or compare with '=='");
        }
        need_element(*right, *left);
        const bool of_range = right->op == Op::ToSet && right->arg(0).op == Op::Range;
        const ExprPtr test = make(right->type == kStr ? Op::Substring : Op::Contains, kBool, at,
                                  {of_range ? right->args[0] : right, left});
        return symbol == "in" ? test : make(Op::Not, kBool, at, {test});
    }
    const std::optional<Type> type = common_type(left->type, right->type);
    if (!type) {
        fail(at,
             fmt::format("cannot compare {} with {}", left->type.with_article(),
                         right->type.with_article()),
             left->type == kStr || right->type == kStr
                 ? "a character is a str, written in quotes, as in \"1\""
                 : "give both sides the same type");
    }
    if (symbol == "==" || symbol == "!=") {
        return make(symbol == "==" ? Op::Equal : Op::NotEqual, kBool, at, {left, right});
    }
    if (type->is_list() && type->base == Type::Base::Set) {
        fail(at, "lists of sets have no order", "compare them with '==', or element by element");
    }
    const Op op = symbol.ends_with("=") ? Op::LessEqual : Op::Less;
    return symbol.starts_with("<") ? make(op, kBool, at, {left, right})
                                   : make(op, kBool, at, {right, left});
}

void ExpressionChecker::need_element(const Expr& collection, const Expr& element) const {
    if (collection.type == kEmptyList || common_type(collection.type.element(), element.type))
        return;
    fail(element.span,
         fmt::format("{} is never an element of {}", element.type.with_article(),
                     collection.type.with_article()),
         element.type == kSet
             ? "test for a subset with '<='"
             : fmt::format("each element is {}", collection.type.element().with_article()));
}

void ExpressionChecker::need_sequence(const Expr& value) const {
    if (value.type.is_list() || value.type == kStr) return;
    fail(value.span, fmt::format("{} has no indices", value.type.with_article()),
         value.type == kSet ? "make a list of it with 'sorted'" : "only a list or a str has");
}

ExprPtr ExpressionChecker::index(const ExprPtr& collection, const ExprPtr& position,
                                 Span span) const {
    need_sequence(*collection);
    return make(Op::Index, collection->type.element(), span, {collection, position});
}

ExprPtr ExpressionChecker::slice(const Node& node) {
    std::vector<ExprPtr> args = {check(node.children[0])};
    need_sequence(*args[0]);
    for (size_t i = 1; i < node.children.size(); ++i) {
        const Node& bound = node.children[i];
        args.push_back(bound.kind == Kind::Omitted ? make(Op::Omitted, kInt, node.span)
                                                   : number(bound, "the bound of a slice"));
    }
    const Type type = args[0]->type;
    return make(Op::Slice, type, node.span, std::move(args));
}

Type ExpressionChecker::common(Type so_far, const Expr& next) const {
    const std::optional<Type> type = common_type(so_far, next.type);
    if (!type) {
        fail(next.span,
             fmt::format("this is {}, but it goes with {}", next.type.with_article(),
                         so_far.with_article()),
             "give them the same type");
    }
    return *type;
}

ExprPtr ExpressionChecker::as_set(const ExprPtr& collection, Span span) const {
    if (collection->type == kSet) return collection;
    if (!collection->type.element().is_number()) {
        fail(span,
             fmt::format("a set holds ints, not {}", collection->type.element().with_article()),
             "use a list, or a set of indices");
    }
    return make(Op::ToSet, kSet, span, {collection});
}

// A list or a set written out. Ranges in it are spliced in.
ExprPtr ExpressionChecker::display(const Node& node) {
    const bool is_set = node.kind == Kind::Set;
    const auto is_range = [](const Node& item) {
        return item.kind == Kind::Binary && item.text == "..";
    };
    std::vector<ExprPtr> items;
    Type element{Type::Base::Unknown};
    for (const Node& child : node.children) {
        items.push_back(is_set && !is_range(child) ? number(child, "a member of a set")
                                                   : check(child));
        element = common(element, is_range(child) ? *make_int(0, child.span) : *items.back());
    }
    const Type type = is_set ? kSet : element.list_of();
    ExprPtr whole;
    const auto append = [&](const ExprPtr& piece) {
        whole = within_limits(
            whole ? make(is_set ? Op::Union : Op::Concat, type, node.span, {whole, piece}) : piece);
    };
    std::vector<ExprPtr> run;
    for (size_t i = 0; i <= items.size(); ++i) {
        if (i < items.size() && !is_range(node.children[i])) {
            run.push_back(items[i]);
            continue;
        }
        if (!run.empty() || items.empty()) {
            append(
                gather(is_set ? Op::SetOf : Op::ListOf, type, node.span, std::exchange(run, {})));
        }
        if (i < items.size()) append(is_set ? as_set(items[i], node.span) : items[i]);
    }
    return whole;
}

ExprPtr ExpressionChecker::call(const Node& node) {
    const Symbol* symbol = scope_.find(node.text);
    if (symbol == nullptr && is_builtin(node.text)) return check_builtin(*this, node);
    if (symbol == nullptr) scope_.unknown(node.text, node.span, true);
    if (symbol->kind != Symbol::Kind::Def) {
        fail(node.span, fmt::format("'{}' is a variable, not a function", node.text),
             is_builtin(node.text) ? "it hides the built-in function: rename it"
                                   : "index it with [], or multiply with '*'");
    }
    const syntax::Declaration& def = *symbol->def;
    if (node.children.size() != def.variables.size()) {
        fail(node.span,
             fmt::format("'{}' takes {}, not {}", node.text,
                         counted(def.variables.size(), "argument"), node.children.size()),
             fmt::format("see its def, on line {}", program_.source->place(def.span).line));
    }
    std::vector<ExprPtr> args;
    std::vector<Type> types;
    for (const Node& child : node.children) {
        args.push_back(check(child));
        types.push_back(args.back()->type);
    }
    const int function = instantiate(def, types, node.span);
    return make_call(function, *program_.functions[function].body, node.span, std::move(args));
}

int ExpressionChecker::instantiate(const syntax::Declaration& def, const std::vector<Type>& types,
                                   Span at) {
    if (const auto known = instances_.find({&def, types}); known != instances_.end())
        return known->second;
    if (program_.functions.size() >= static_cast<size_t>(kMaxFunctions)) {
        program_.source->fail<LimitError>(
            at, fmt::format("the rules pass the limit of {} defs", show_count(kMaxFunctions)),
            "a def counts once for each list of argument types");
    }
    const Scope::Nested nested(scope_, def);
    Function function;
    for (size_t i = 0; i < types.size(); ++i) {
        const Node& argument = def.variables[i];
        function.arguments.push_back(
            declare_local(Symbol::Kind::Argument, argument.text, argument.span, types[i]));
    }
    try {
        function.body = check(def.value.value());
    } catch (InputError& error) {
        error.add_note(fmt::format("in '{}', as it is called on line {}", def.name,
                                   program_.source->place(at).line));
        throw;
    }
    program_.functions.push_back(std::move(function));
    return instances_[{&def, types}] = static_cast<int>(program_.functions.size()) - 1;
}

void ExpressionChecker::check_names(const syntax::Declaration& def) {
    const Scope::Nested nested(scope_, def);
    for (const Node& argument : def.variables) {
        scope_.declare({Symbol::Kind::Argument, argument.text, argument.span, nullptr});
    }
    check_names(def.value.value());
}

void ExpressionChecker::check_names(const Node& node) {
    const bool is_call = node.kind == Kind::Call;
    if ((is_call ? !is_builtin(node.text) : node.kind == Kind::Name && node.text != "turn") &&
        scope_.find(node.text) == nullptr) {
        scope_.unknown(node.text, node.span, is_call);
    }
    const Scope::Nested nested(scope_);
    for (const Node& child : node.children) {
        check_names(child);
        if (child.kind == Kind::For)
            scope_.declare({Symbol::Kind::LoopVariable, child.text, child.span, nullptr});
    }
}

}  // namespace whowins

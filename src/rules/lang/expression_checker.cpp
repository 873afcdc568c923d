#include "rules/lang/expression_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "rules/lang/depth.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::rules {
namespace {

using syntax::Node;
using NodeKind = Node::Kind;

struct Operation {
    std::string_view symbol;
    Op on_numbers;
    std::optional<Op> on_sets = {};
};

constexpr std::array<Operation, 12> kOperations = {{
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

// As in `-1`, `-k` or `-k - 1`.
bool has_leading_minus(const Node& node) {
    if (node.kind == NodeKind::Number) return node.number < 0;
    if (node.kind == NodeKind::Unary) return node.text == "-";
    if (node.kind == NodeKind::Choose)
        return has_leading_minus(node.children[1]) || has_leading_minus(node.children[2]);
    return node.kind == NodeKind::Binary && has_leading_minus(node.children[0]);
}

bool may_count_from_end(const Node& index, const Source& source) {
    return has_leading_minus(index) || !source.refuses_slips();
}

// A list or a set of nothing but numbers, which may be too long to afford a node for each. Null for
// any other.
ExprPtr written_numbers(const Node& display) {
    Buffer<i64> numbers;
    for (const Node& item : display.children) {
        if (item.kind != NodeKind::Number) return nullptr;
        numbers.push_back(item.number);
    }
    if (numbers.empty()) return nullptr;
    return display.kind == NodeKind::Set
               ? make_literal(Value::set_of(std::move(numbers)), kSet, display.span)
               : make_literal(Value(std::move(numbers)), kIntList, display.span);
}

std::string operator_hint(std::string_view symbol, Type left, Type right) {
    if (left == kSet && symbol == "+") return "join sets with '|', as in 'used | {k}'";
    if (left == kSet && right.is_number()) return "put the number in a set, as in '{k}'";
    if (left == kBag && right.is_number()) return "put the number in a list, as in '[k]'";
    if (left == kBag || right == kBag) return "bags are combined with '+', '-', '&' and '|'";
    if (left.is_tuple() || right.is_tuple())
        return "work on the parts, as in '(a[0] + b[0], a[1] + b[1])'";
    if (left.is_list() && symbol == "+") return "put the element in a list, as in '[x]'";
    if (left.is_list() && symbol == "-") return "use a set, or keep elements with a comprehension";
    return "check the types of the two sides";
}

}  // namespace

ExprPtr ExpressionChecker::within_limits(ExprPtr expr) const {
    const Source& source = *program_.source;
    need_depth(source, expr->span, "operations", expr->depth, kMaxDepth);
    need_depth(source, expr->span, "lists", expr->type.lists, kMaxNesting);
    if (expr->size > kMaxOperations) {
        source.fail<LimitError>(
            expr->span,
            fmt::format("this expression has more operations than the limit of {}",
                        show_count(kMaxOperations)),
            "name some of its parts with 'let'");
    }
    return expr;
}

// Through a chain of defs, the checker's own recursion comes before any node is made.
ExpressionChecker::Deeper::Deeper(ExpressionChecker& checker, Span at) : checker_(checker) {
    need_depth(*checker.program_.source, at, "defs and operations", checker.depth_ + 1, kMaxDepth);
    ++checker.depth_;
}

ExprPtr ExpressionChecker::check(const Node& node) {
    const Deeper deeper(*this, node.span);
    return within_limits(check_by_kind(node));
}

ExprPtr ExpressionChecker::check_by_kind(const Node& node) {
    const auto& children = node.children;
    switch (node.kind) {
        case NodeKind::Number: return make_int(node.number, node.span);
        case NodeKind::Bool: return make_literal(Value(node.number), kBool, node.span);
        case NodeKind::String:
            return make_literal(Value::of_text(from_utf8(node.text)), kStr, node.span);
        case NodeKind::Name: return name(node);
        case NodeKind::Unary: return unary(node);
        case NodeKind::Chain: return chain(node);
        case NodeKind::Call: return call(node);
        case NodeKind::Slice: return slice(node);
        case NodeKind::List:
        case NodeKind::Set: return display(node);
        case NodeKind::Binary: {
            if (node.text == "and" || node.text == "or") {
                return make(node.text == "and" ? Op::And : Op::Or, kBool, node.span,
                            {condition(children[0]), condition(children[1])});
            }
            const ExprPtr left = check(children[0]);
            return binary(node.text, left, check(children[1]), operator_span(node));
        }
        case NodeKind::Choose: {
            const ExprPtr then = check(children[1]);
            const ExprPtr test = condition(children[0]);
            const ExprPtr otherwise = check(children[2]);
            return make(Op::Choose, common(then->type, *otherwise), node.span,
                        {test, then, otherwise});
        }
        case NodeKind::Index: {
            const ExprPtr collection = check(children[0]);
            const ExprPtr position = number(children[1], "an index");
            const bool is_tuple = collection->type.is_tuple();
            if (is_tuple && position->op == Op::Literal)
                return field(collection, position, node.span);
            return index(is_tuple ? plain(collection) : collection, position, node.span,
                         may_count_from_end(children[1], *program_.source));
        }
        case NodeKind::Generator: {
            const ExprPtr loop = clauses(node, 0);
            const ExprPtr list = make(Op::Collect, loop->type.list_of(), node.span, {loop});
            return node.text == "{" ? as_set(list, node.span) : list;
        }
        case NodeKind::Key:
        case NodeKind::Keyword:
            fail(node.span, "a def takes its arguments by position", "leave the name out");
        case NodeKind::Tuple: {
            std::vector<ExprPtr> fields;
            fields.reserve(children.size());
            for (const Node& child : children) fields.push_back(check(child));
            return tuple(std::move(fields), node.span);
        }
        default:
            fail(node.span, "'*' spreads a list only in 'split *xs' and 'zip(*rows)'",
                 "pass the list itself, or its elements one by one");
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
    const ExprPtr expr = plain(check(node));
    if (expr->type.is_number()) {
        fail(node.span, fmt::format("{} has no elements to walk over", expr->type.with_article()),
             "write a range, as in '1..n'");
    }
    return expr->op == Op::ToSet && expr->arg(0).op == Op::Range ? expr->args[0] : expr;
}

ExprPtr ExpressionChecker::loop_over(const Node& node) {
    if (node.kind == NodeKind::Generator && node.text == "(") return clauses(node, 0);
    const ExprPtr collection = source(node);
    const ExprPtr element = new_local(collection->type.element(), node.span);
    return make(Op::Each, element->type, node.span, {collection, element}, element->slot);
}

ExprPtr ExpressionChecker::clauses(const Node& generator, size_t first) {
    const Node& clause = generator.children[first];
    if (first + 1 == generator.children.size()) return check(clause);
    const Scope::Nested nested(scope_);
    if (clause.kind != NodeKind::For) {
        const ExprPtr test = condition(clause.children[0]);
        const ExprPtr rest = clauses(generator, first + 1);
        return make(Op::When, rest->type, clause.span, {test, rest});
    }
    // Nothing changes within an expression, so a name can stand for its part of the element.
    const Node& pattern = clause.children[1];
    const Walk each = walk(clause);
    unpack(
        pattern, each.element, [](const ExprPtr& value) { return value; },
        [&](const Node& name, const ExprPtr& value) {
            if (&name == &pattern || name.text != "_")
                scope_.declare({Symbol::Kind::LoopVariable, name.text, name.span, value});
        });
    const ExprPtr rest = clauses(generator, first + 1);
    return make(Op::Each, rest->type, clause.span, {each.source, rest}, each.variable->slot);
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
    const Operation& op =
        *std::find_if(kOperations.begin(), kOperations.end(),
                      [&](const Operation& known) { return known.symbol == symbol; });
    const Type a = left->type;
    const Type b = right->type;
    if (a.is_number() && b.is_number()) {
        if (op.on_numbers == Op::Range) return make(Op::Range, kIntList, at, {left, right});
        const bool logical = a == kBool && b == kBool && op.on_sets && symbol != "-";
        return make(op.on_numbers, logical ? kBool : kInt, at, {left, right});
    }
    if (a == kSet && b == kSet && op.on_sets)
        return make(*op.on_sets, common(a, *right), at, {left, right});
    if ((a == kBag || b == kBag) && !a.is_number() && !b.is_number()) {
        if (op.on_sets) return make(*op.on_sets, kBag, at, {as_bag(left), as_bag(right)});
        if (symbol == "+") {
            // Both are checked as bags, but only the whole is sorted.
            as_bag(left);
            as_bag(right);
            return as_bag(make(Op::Concat, kIntList, at, {as_list(left), as_list(right)}));
        }
    }
    const auto is_sequence = [](const Type& type) { return type.is_list() || type == kStr; };
    if ((is_sequence(a) || a.is_number()) && (is_sequence(b) || b.is_number())) {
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

ExprPtr ExpressionChecker::compare(const Node& link, ExprPtr left, ExprPtr right) {
    const std::string& symbol = link.text;
    const Span at = operator_span(link);
    if (symbol.ends_with("in")) {
        if (right->type.is_number()) {
            fail(at,
                 fmt::format("'{}' needs a list, a set or a str after it, but this is {}", symbol,
                             right->type.with_article()),
                 "write a range, as in '1..n', or compare with '=='");
        }
        right = plain(right);
        left = converted(left, right->type.element());
        need_element(*right, *left);
        const bool of_range = right->op == Op::ToSet && right->arg(0).op == Op::Range;
        const ExprPtr test = make(right->type == kStr ? Op::Substring : Op::Contains, kBool, at,
                                  {of_range ? right->args[0] : right, left});
        return symbol == "in" ? test : make(Op::Not, kBool, at, {test});
    }
    left = converted(left, right->type);
    right = converted(right, left->type);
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
    if (symbol.starts_with(">")) std::swap(left, right);
    const Op op = symbol.ends_with("=") ? Op::LessEqual : Op::Less;
    if (*type == kBag) {
        const auto size = [&](const ExprPtr& bag) {
            return make(Op::Length, kInt, at, {plain(bag)});
        };
        const ExprPtr beyond = size(make(Op::Difference, kBag, at, {left, right}));
        return make(Op::And, kBool, at,
                    {make(Op::Equal, kBool, at, {beyond, make_int(0)}),
                     make(op, kBool, at, {size(left), size(right)})});
    }
    if (*type != kSet && !type->has_order()) {
        fail(at, "lists and tuples of sets or bags have no order",
             "compare them with '==', or element by element");
    }
    return make(op, kBool, at, {left, right});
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
         value.type == kSet || value.type == kBag ? "make a list of it with 'sorted'"
                                                  : "only a list, a tuple or a str has");
}

ExprPtr ExpressionChecker::index(const ExprPtr& collection, const ExprPtr& position, Span span,
                                 bool counts_from_end) const {
    need_sequence(*collection);
    return make(Op::Index, collection->type.element(), span, {collection, position},
                from_end(1, counts_from_end));
}

ExprPtr ExpressionChecker::slice(const Node& node) {
    std::vector<ExprPtr> args = {check(node.children[0])};
    if (args[0]->type.is_tuple()) args[0] = plain(args[0]);
    need_sequence(*args[0]);
    for (size_t i = 1; i < node.children.size(); ++i) {
        const Node& bound = node.children[i];
        args.push_back(bound.kind == NodeKind::Omitted ? make(Op::Omitted, kInt, node.span)
                                                       : number(bound, "the bound of a slice"));
    }
    const Type type = args[0]->type;
    return make(Op::Slice, type, node.span, std::move(args),
                from_end(1, may_count_from_end(node.children[1], *program_.source)) |
                    from_end(2, may_count_from_end(node.children[2], *program_.source)));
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

ExprPtr ExpressionChecker::as_set(const ExprPtr& value, Span span) {
    if (value->type == kSet) return value;
    const ExprPtr collection = plain(value);
    if (collection->type.element() == kStr)
        return make(Op::ToSet, kLetterSet, span, {converted_each(Op::Ord, collection)});
    if (!collection->type.element().is_number()) {
        fail(span,
             fmt::format("a set holds ints or letters, not {}",
                         collection->type.element().with_article()),
             "use a list, or a set of indices");
    }
    return make(Op::ToSet, kSet, span, {collection});
}

// A list or a set written out. Ranges in it are spliced in.
ExprPtr ExpressionChecker::display(const Node& node) {
    const bool is_set = node.kind == NodeKind::Set;
    const auto is_range = [](const Node& item) {
        return item.kind == NodeKind::Binary && item.text == "..";
    };
    if (ExprPtr numbers = written_numbers(node)) return numbers;
    if (is_set && !node.children.empty() && node.children[0].kind == NodeKind::String) {
        Node list = node;
        list.kind = NodeKind::List;
        return as_set(display(list), node.span);
    }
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

}  // namespace whowins::rules

// The language's expressions are Python's, so most are written as they stand. A list, a tuple and a
// bag are Python tuples, and a set is a frozenset: they can be keys, and sharing one is as good as
// a copy. Only a list that a def builds up piece by piece is a Python list, until it is read whole.
#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/emit/code/writer.hpp"

namespace whowins::tools::emit {
namespace {

// CPython's parser takes 200 nested brackets.
constexpr int kMaxBrackets = 180;

std::string as_tuple(const std::vector<std::string>& items) {
    return "(" + join(items, ", ") + (items.size() == 1 ? ",)" : ")");
}

// Whether the order of a loop can matter to `any` or `all`, by an error that it stops short of.
bool may_raise(const Expr& loop) {
    return contains(loop, [](const Expr& node) {
        return node.op == Op::Index || node.op == Op::Call || node.op == Op::Min ||
               node.op == Op::Max || node.op == Op::Stride || node.op == Op::Slice ||
               node.op == Op::Divisors || node.op == Op::Digits ||
               is_of_kind(node.op, Operator::Kind::Conversion) ||
               operator_of(node.op).domain != Operator::Domain::Any;
    });
}

class PythonWriter final : public Writer {
public:
    explicit PythonWriter(Script& script) : Writer(Language::Python, script) {
        for (const Function& function : script.program.functions) {
            each_statement(function.block, [&](const Statement& statement) {
                if (statement.kind == Statement::Kind::Let && statement.target->type.is_list() &&
                    is_changing(*statement.target))
                    growing_.insert(statement.target->slot);
            });
        }
    }

    using Writer::assign;
    using Writer::text;

    Piece unchecked_piece(const ExprPtr& expr) override {
        if (is_growing(*expr)) return {"frozen(" + in_place(expr) + ")"};
        if (is_variable(*expr)) return bound(*expr);
        if (expr->op == Op::Literal) return literal(expr->value, expr->type);
        Piece made = is_on_numbers(expr->op) ? calculation(expr) : on_collections(expr);
        if (expr->depth > kMaxBrackets / 3) need_shallow(made.text);
        return made;
    }

    std::string text(const ExprPtr& expr, const Type& /*wanted*/) override {
        return piece(expr).text;
    }
    std::string type_name(const Type& /*type*/) const override { return {}; }

    std::string quoted(std::string_view utf8) const override {
        std::string out = "\"";
        for (const char32_t c : from_utf8(utf8)) {
            if (c == '"' || c == '\\') out += '\\';
            const auto code = static_cast<u32>(c);
            out += c >= ' ' && c < 0x7F ? std::string(1, static_cast<char>(c))
                   : c <= 0xFFFF        ? fmt::format("\\u{:04x}", code)
                                        : fmt::format("\\U{:08x}", code);
        }
        return out + '"';
    }

    void each(const ExprPtr& variable, const ExprPtr& source, Fill body) override {
        const std::string items = iterable(source, true);
        const auto head = [&] {
            return fmt::format("for {} in {}", bind(variable, variable->op != Op::Local), items);
        };
        block(Page::Kind::Loop, head, body);
    }

    void declare(const ExprPtr& variable, const ExprPtr& value) override {
        const std::string code =
            is_growing(*variable) ? thawed(value, variable->type) : text(value);
        line(bind(variable) + " = " + code);
    }

    void assign(const Statement& assignment) override {
        if (is_growing(*assignment.target)) return change_in_place(assignment);
        const ExprPtr& value = assignment.value;
        const std::string name = text(assignment.target);
        if (assignment.indices.empty() && !value->args.empty() &&
            same(value->arg(0), *assignment.target)) {
            if (const auto symbol = compound_symbol(*value)) {
                line(fmt::format("{} {}= {}", name, *symbol, loose(value->args[1]).text));
                return;
            }
        }
        line(name + " = " + text(stored_by(assignment)));
    }

    void function(const std::string& name, const std::string& /*leading*/,
                  const std::vector<ExprPtr>& parameters, const std::string& /*returned*/,
                  Fill body) override {
        const auto head = [&] {
            std::vector<std::string> all;
            all.reserve(parameters.size());
            for (const ExprPtr& parameter : parameters) all.push_back(bind(parameter, true));
            return fmt::format("def {}({})", name, join(all, ", "));
        };
        block(Page::Kind::Lambda, head, body);
    }

private:
    // Such a list, or one of its rows.
    bool is_growing(const Expr& expr) const {
        if (!expr.type.is_list()) return false;
        return expr.op == Op::Index ? is_growing(expr.arg(0))
                                    : expr.op == Op::Local && growing_.contains(expr.slot);
    }

    // A collection that is only looked into.
    std::string in_place(const ExprPtr& expr) {
        if (!is_growing(*expr)) return piece(expr).within(Level::Atom);
        return expr->op == Op::Local ? bound(*expr).text
                                     : in_place(expr->args[0]) + "[" + text(expr->args[1]) + "]";
    }

    std::string thawed(const ExprPtr& value, const Type& type) {
        if (!type.is_list()) return text(value);
        return type.lists == 1 ? "list(" + text(value) + ")"
                               : fmt::format("thawed({}, {})", text(value), type.lists);
    }

    void change_in_place(const Statement& assignment) {
        ExprPtr place = assignment.target;
        ExprPtr value = assignment.value;
        for (const ExprPtr& index : assignment.indices) {
            // A str is made anew.
            if (place->type == kStr) {
                value = make(Op::Store, kStr, {}, {place, index, value});
            } else {
                place = element_of(place, index);
            }
        }
        const std::string code = place->op == Op::Local
                                     ? bound(*place).text
                                     : in_place(place->args[0]) + "[" + text(place->args[1]) + "]";
        const bool appends =
            value->op == Op::Concat && place->type.is_list() && same(value->arg(0), *place);
        line(code + (appends ? " += " : " = ") +
             (appends && place->type.lists == 1
                  ? text(value->args[1])
                  : thawed(appends ? value->args[1] : value, place->type)));
    }

    static void need_shallow(std::string_view code) {
        int depth = 0;
        for (const char c : code) {
            depth += c == '(' || c == '[' || c == '{'   ? 1
                     : c == ')' || c == ']' || c == '}' ? -1
                                                        : 0;
            if (depth > kMaxBrackets) {
                throw LimitError("an expression nests deeper than Python allows",
                                 "name some of its parts with 'let', or use --lang cpp");
            }
        }
    }

    static std::optional<std::string> compound_symbol(const Expr& value) {
        const bool has_one =
            has_compound_form(value.op) || value.op == Op::Concat ||
            (value.type == kSet && is_of_kind(value.op, Operator::Kind::SetAlgebra));
        return has_one ? std::optional(symbol_of(value.op)) : std::nullopt;
    }

    Piece literal(const Value& value, const Type& type) const {
        if (type == kBool) return {value.number() != 0 ? "True" : "False"};
        if (type.is_number())
            return {std::to_string(value.number()),
                    value.number() < 0 ? Level::Unary : Level::Atom};
        if (type == kStr) return {quoted(value.text())};
        std::vector<std::string> items;
        items.reserve(value.size());
        for (i64 i = 0; i < value.size(); ++i)
            items.push_back(literal(value.element(i, type), type.element(i)).text);
        if (type != kSet) return {as_tuple(items)};
        return {items.empty() ? "frozenset()" : "frozenset({" + join(items, ", ") + "})"};
    }

    std::vector<std::string> texts(const std::vector<ExprPtr>& exprs) {
        std::vector<std::string> all;
        all.reserve(exprs.size());
        for (const ExprPtr& expr : exprs) all.push_back(text(expr));
        return all;
    }

    Piece call(const std::string& name, const std::vector<ExprPtr>& args) {
        return {fmt::format("{}({})", name, join(texts(args), ", "))};
    }

    // Where a set need not be frozen.
    Piece loose(const ExprPtr& expr) {
        Piece made = piece(expr);
        constexpr std::string_view kFrozen = "frozenset(";
        const bool is_display = expr->op == Op::SetOf || expr->op == Op::Literal;
        if (is_display && expr->type == kSet && made.text.starts_with("frozenset({"))
            made.text = made.text.substr(kFrozen.size(), made.text.size() - kFrozen.size() - 1);
        return made;
    }

    std::string operand(const ExprPtr& expr) { return loose(expr).within(Level::Bits); }

    Piece comparison(const Expr& expr, bool is_negated) {
        const auto [left, symbol, right] = comparison_of(expr, is_negated);
        return {fmt::format("{} {} {}", operand(left), symbol, operand(right)), Level::Compare};
    }

    Piece conjunction(const Expr& expr) {
        const Level level = expr.op == Op::And ? Level::And : Level::Or;
        const Expr& before = expr.arg(0).op == Op::And ? expr.arg(0).arg(1) : expr.arg(0);
        const std::string first = piece(expr.args[0]).within(level);
        if (expr.op == Op::And && is_comparison(before) && is_comparison(expr.arg(1))) {
            const auto [left, symbol, right] = comparison_of(expr.arg(1), false);
            if (symbol[0] == '<' && same(*comparison_of(before, false).right, *left))
                return {fmt::format("{} {} {}", first, symbol, operand(right)), level};
        }
        return {first + (expr.op == Op::And ? " and " : " or ") + piece(expr.args[1]).within(level),
                level};
    }

    Piece negation(const ExprPtr& inner) {
        const bool is_total = is_comparison(*inner) && inner->arg(0).type != kSet;
        if (is_total) return comparison(*inner, true);
        if (inner->op == Op::Contains || inner->op == Op::Substring)
            return membership(*inner, "not in");
        return {"not " + piece(inner).within(Level::Not), Level::Not};
    }

    Piece membership(const Expr& expr, const char* word) {
        const ExprPtr& where = expr.args[0];
        return {fmt::format("{} {} {}", piece(expr.args[1]).within(Level::Bits), word,
                            is_progression(*where) ? iterable(where, false) : operand(where)),
                Level::Compare};
    }

    Piece calculation(const ExprPtr& expr) {
        const std::vector<ExprPtr>& args = expr->args;
        switch (expr->op) {
            case Op::Add:
            case Op::Subtract:
            case Op::Multiply:
            case Op::Divide:
            case Op::Modulo:
            case Op::BitAnd:
            case Op::BitOr:
            case Op::BitXor:
            case Op::ShiftLeft:
            case Op::ShiftRight: {
                const Piece left = piece(args[0]);
                return infix(left, symbol_of(expr->op), piece(args[1]), level_of(expr->op));
            }
            case Op::Negate: return {"-" + piece(args[0]).within(Level::Power), Level::Unary};
            case Op::Invert: return {"~" + piece(args[0]).within(Level::Power), Level::Unary};
            case Op::Abs:
            case Op::Isqrt:
            case Op::IsPrime:
            case Op::Gcd:
            case Op::MinOfTwo:
            case Op::MaxOfTwo: return call(symbol_of(expr->op), args);
            case Op::Popcount: return call("count_ones", args);
            case Op::BitLength: return {fmt::format("int.bit_length({})", text(args[0]))};

            case Op::Power:
                return {piece(args[0]).within(Level::Atom) + " ** " +
                            piece(args[1]).within(Level::Atom),
                        Level::Power};

            case Op::Not: return negation(args[0]);
            case Op::And:
            case Op::Or: return conjunction(*expr);
            case Op::Choose:
                return {fmt::format("{} if {} else {}", piece(args[1]).within(Level::Or),
                                    piece(args[0]).within(Level::Or), text(args[2])),
                        Level::Choice};
            case Op::Equal:
            case Op::NotEqual:
            case Op::Less:
            case Op::LessEqual: return comparison(*expr, false);
            case WHOWINS_NOT_ON_NUMBERS: break;
        }
        unreachable();
    }

    // What a loop can walk, which need not be built.
    std::string iterable(const ExprPtr& written, bool in_order) {
        const ExprPtr source = as_range_if_walk(written);
        const std::vector<ExprPtr>& args = source->args;
        if (source->op == Op::Range) {
            const ExprPtr end = shifted(args[1], 1);
            return (args[0]->is_number(0) ? call("range", {end}) : call("range", {args[0], end}))
                .text;
        }
        if (source->op == Op::Stride) return call("range", args).text;
        if (source->op == Op::Reversed && args[0]->op == Op::Range)
            return call("range", {args[0]->args[1], shifted(args[0]->args[0], -1), make_int(-1)})
                .text;
        if (source->op == Op::Subsets) return subsets(*source);
        if (source->op == Op::ToList) return iterable(args[0], in_order);
        if (source->op == Op::Literal && source->type == kSet)
            return literal(source->value, kIntList).text;
        if (source->type == kSet && in_order) return "sorted(" + text(source) + ")";
        return piece(source).within(Level::Or);
    }

    std::string subsets(const Expr& expr) {
        const ExprPtr& items = expr.args[0];
        const std::string sizes = expr.args.size() > 1
                                      ? "[" + text(expr.args[1]) + "]"
                                      : fmt::format("range(len({}) + 1)", text(items));
        if (items->type == kBag) return fmt::format("bags_within({}, {})", text(items), sizes);
        return fmt::format("subsets_of({}, {}, {})", iterable(items, true), sizes,
                           items->type == kSet   ? "frozenset"
                           : items->type == kStr ? "\"\".join"
                                                 : "tuple");
    }

    // A generator expression without its brackets, or the collection that it would only copy.
    std::string generator(const ExprPtr& loop, bool in_order) {
        if (loop->arg(1).op == Op::Local && loop->arg(1).slot == loop->slot)
            return iterable(loop->args[0], in_order);
        const size_t scope = names().open_scope();
        std::string clauses;
        ExprPtr clause = loop;
        for (; clause->op == Op::Each || clause->op == Op::When;
             clause = ExprPtr(clause->args[1])) {
            if (clause->op == Op::When) {
                clauses += " if " + piece(clause->args[0]).within(Level::Or);
            } else {
                const std::string items = iterable(clause->args[0], in_order);
                clauses += fmt::format(" for {} in {}", bind(variable_of(*clause)), items);
            }
        }
        clauses.insert(0, text(clause));
        names().close_scope(scope);
        return clauses;
    }

    Piece fold(const Expr& expr) {
        const Op op = expr.op;
        const bool stops_early = op == Op::Any || op == Op::All;
        const std::string items =
            generator(expr.args[0], op == Op::Collect || (stops_early && may_raise(expr.arg(0))));
        const char* name = op == Op::Sum   ? "sum"
                           : op == Op::Xor ? "xor_of"
                           : op == Op::Any ? "any"
                           : op == Op::All ? "all"
                           : op == Op::Min ? "min"
                           : op == Op::Max ? "max"
                                           : "tuple";
        if (expr.args.size() == 1) return {fmt::format("{}({})", name, items)};
        const auto bare = fmt::format("{}(({}), default=", name, items);
        // Python works its default out at once, and the rules only where it is needed.
        if (!may_raise(expr.arg(1))) return {bare + text(expr.args[1]) + ")"};
        return {fmt::format("{}(tuple({}) or [{}])", name, items, text(expr.args[1]))};
    }

    Piece slice(const Expr& expr) {
        const auto bound = [&](size_t i) {
            return expr.arg(i).op == Op::Omitted ? "" : piece(expr.args[i]).within(Level::Or);
        };
        const std::string step = bound(3);
        return {fmt::format("{}[{}:{}{}]", piece(expr.args[0]).within(Level::Atom), bound(1),
                            bound(2), step.empty() ? "" : ":" + step)};
    }

    Piece combination(const Expr& expr) {
        const std::string symbol = symbol_of(expr.op);
        if (expr.type == kSet) {
            const Piece left = piece(expr.args[0]);
            return infix(left, symbol, loose(expr.args[1]),
                         symbol == "-" ? Level::Sum : Level::Bits);
        }
        const std::string a = call("Counter", {expr.args[0]}).text;
        const std::string b = call("Counter", {expr.args[1]}).text;
        if (symbol == "^") return {fmt::format("bag_of(either_of({}, {}))", a, b)};
        return {fmt::format("bag_of({} {} {})", a, symbol, b)};
    }

    Piece on_graph(const Expr& expr) {
        const ExprPtr link = as_link(expr.args.back());
        std::vector<std::string> args = texts({expr.args.begin(), expr.args.end() - 1});
        const size_t scope = names().open_scope();
        const std::string from = bind(make(Op::Local, kInt, {}, {}, link->slot));
        if (const ExprPtr listed = expr.op == Op::Reachable ? neighbours_by(*link) : nullptr) {
            args.push_back(fmt::format("lambda {}: {}", from, text(listed)));
            names().close_scope(scope);
            return {fmt::format("spread({})", join(args, ", "))};
        }
        const std::string to = bind(make(Op::Local, kInt, {}, {}, link->slot + 1));
        args.push_back(fmt::format("lambda {}, {}: {}", from, to, text(link->args[0])));
        names().close_scope(scope);
        return {fmt::format("{}({})", expr.op == Op::Reachable ? "reachable" : "components",
                            join(args, ", "))};
    }

    Piece on_collections(const ExprPtr& expr) {
        const std::vector<ExprPtr>& args = expr->args;
        const auto first = [&] { return piece(args[0]).within(Level::Atom); };
        const auto around = [&](const char* name, const std::string& inner) {
            return Piece{fmt::format("{}({})", name, inner)};
        };
        switch (expr->op) {
            case Op::Call: return call(bound(*expr).text, args);
            case Op::Length:
                return around("len", is_progression(*args[0]) ? iterable(args[0], false)
                                     : is_growing(*args[0])   ? in_place(args[0])
                                                              : text(args[0]));
            case Op::Contains:
            case Op::Substring: return membership(*expr, "in");
            case Op::Count:
                if (args[0]->type == kSet || is_progression(*args[0]))
                    return around("int", membership(*expr, "in").text);
                if (args[0]->type == kStr &&
                    (args[1]->op != Op::Literal || args[1]->value.size() != 1))
                    return {fmt::format("list({}).count({})", text(args[0]), text(args[1]))};
                return {fmt::format("{}.count({})", first(), text(args[1]))};
            case Op::Total: return around("sum", iterable(args[0], false));
            case Op::Index: return {fmt::format("{}[{}]", in_place(args[0]), text(args[1]))};
            case Op::Store: return call("replaced", args);
            case Op::Slice: return slice(*expr);
            case Op::Concat:
            case Op::Repeat: {
                const Piece left = piece(args[0]);
                const bool joins = expr->op == Op::Concat;
                return infix(left, joins ? "+" : "*", piece(args[1]),
                             joins ? Level::Sum : Level::Product);
            }
            case Op::Sorted:
                return around("tuple", around("sorted", iterable(args[0], false)).text);
            case Op::Reversed: return {first() + "[::-1]"};
            case Op::ToList:
                return args[0]->type == kBag ? piece(args[0])
                                             : around("tuple", iterable(args[0], true));
            case Op::ToSet:
                return around("frozenset", args[0]->op == Op::Collect
                                               ? generator(args[0]->args[0], false)
                                               : iterable(args[0], false));
            case Op::ListOf: return {as_tuple(texts(args))};
            case Op::SetOf: return {"frozenset({" + join(texts(args), ", ") + "})"};
            case Op::DivisorWalk:
                if (is_plain(*expr)) return call("divisors_between", {args[2], args[0], args[1]});
                [[fallthrough]];
            case Op::MultipleWalk:
            case Op::Range:
            case Op::Stride:
            case Op::Subsets: return around("tuple", iterable(expr, true));
            case Op::Divisors: return call("divisors_of", args);
            case Op::Primes: return call("primes_up_to", args);
            case Op::Digits: return call("digits_of", args);
            case Op::Ord: return call("ord", args);
            case Op::Chr: return call("chr", args);
            case Op::ParseInt: return call("int", args);
            case Op::ShowInt: return call("str", args);
            case Op::Sized: return call("sized", args);
            case Op::Reachable:
            case Op::Components: return on_graph(*expr);
            case Op::Union:
            case Op::Intersection:
            case Op::Difference:
            case Op::SymmetricDifference: return combination(*expr);
            case WHOWINS_FOLDS: return fold(*expr);
            case WHOWINS_ON_NUMBERS:
            case WHOWINS_LEAVES:
            case WHOWINS_CLAUSES:
            case Op::Once: break;
        }
        unreachable();
    }

    std::set<int> growing_;
};

}  // namespace

std::unique_ptr<Writer> python_writer(Script& script) {
    join_copies_with_stores(script);
    return std::make_unique<PythonWriter>(script);
}

}  // namespace whowins::tools::emit

#include "solve/native/expression_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace whowins::solve {
namespace {

constexpr i64 kMaxUnrolled = 4;

// The pattern of an operation on two bags.
std::string_view bag_pattern(Op op) {
    return op == Op::Union          ? "merge(r, {2}, kFirst | kBoth | kSecond)"
           : op == Op::Intersection ? "merge(r, {2}, kBoth)"
           : op == Op::Difference   ? "merge(r, {2}, kFirst)"
                                    : "merge(r, {2}, kFirst | kSecond)";
}

bool has_boxes(const Type& type) { return type.is_tuple() && !type.holds_numbers(); }

std::string int_text(i64 number) {
    return number == kMinInt ? "kMinInt" : fmt::format("i64({})", number);
}

// Whether working it out may leave something in the arena. A number cleans up after itself.
bool leaves_garbage(const Expr& expr) {
    const bool through_args = std::any_of(
        expr.args.begin(), expr.args.end(),
        [](const ExprPtr& arg) { return !arg->type.is_number() && leaves_garbage(*arg); });
    switch (expr.op) {
        case Op::Once: return false;
        case Op::Literal:
        case Op::Constant:
        case Op::State:
        case Op::Local:
        case Op::Range:
        case Op::Stride:
        case Op::Choose:
        case Op::Index: return through_args;
        case Op::Slice: return through_args || expr.arg(3).op != Op::Omitted;
        case Op::Each:
        case Op::When: return true;
        default: return through_args || !expr.type.is_number() || is_fold(expr.op);
    }
}

}  // namespace

std::string value_type(Type type) {
    return type.is_number() ? "i64" : type == kSet ? "Set" : "List";
}

std::string type_tag(Type type) {
    if (type.is_list()) return fmt::format("ListOf<{}>", type_tag(type.element()));
    if (!has_boxes(type)) return value_type(type) == "List" ? "Numbers" : value_type(type);
    std::vector<std::string> tags;
    for (const Type& field : type.fields()) tags.push_back(type_tag(field));
    return fmt::format("TupleOf<{}>", join(tags, ", "));
}

std::string cell_type(Type type) {
    return type.holds_numbers() ? "i64" : type.is_tuple() ? "Set" : value_type(type.element());
}

std::string ExpressionWriter::write(const Expr& expr) {
    std::string text = operation(expr);
    if (!expr.type.is_number() || !leaves_garbage(expr)) return text;
    return fmt::format("r.scoped([&]() -> i64 {{ return {}; }})", text);
}

std::string ExpressionWriter::arguments(const Expr& expr, const char* first) {
    std::vector<std::string> texts;
    if (first != nullptr) texts.emplace_back(first);
    for (const ExprPtr& arg : expr.args) texts.push_back(write(*arg));
    return join(texts, ", ");
}

std::string ExpressionWriter::operation(const Expr& expr) {
    if (is_progression(expr)) return fmt::format("list_of_numbers(r, {})", elements(expr));
    const std::string cells = cell_type(expr.type);
    // In a pattern, {0} and {1} are the arguments, {2} is all of them, and {3} the type of the
    // cells.
    const auto fill = [&](std::string_view pattern) {
        std::vector<std::string> args;
        args.reserve(expr.args.size());
        for (const ExprPtr& arg : expr.args) args.push_back(write(*arg));
        return fmt::format(fmt::runtime(expr.type == kBag ? bag_pattern(expr.op) : pattern),
                           args.front(), args.back(), join(args, ", "), cells);
    };
    switch (expr.op) {
        case Op::Negate: return fill("r.negate({0})");
        case Op::Invert: return fill("(~i64({0}))");
        case Op::Abs: return fill("r.absolute({0})");
        case Op::Isqrt: return fill("r.isqrt({0})");
        case Op::Popcount: return fill("r.popcount({0})");
        case Op::BitLength: return fill("r.bit_length({0})");
        case Op::IsPrime: return fill("r.is_prime({0})");
        case Op::Add: return fill("r.add({2})");
        case Op::Subtract: return fill("r.subtract({2})");
        case Op::Multiply: return fill("r.multiply({2})");
        case Op::Divide: return fill("r.divide({2})");
        case Op::Modulo: return fill("r.modulo({2})");
        case Op::Power: return fill("r.power({2})");
        case Op::ShiftLeft: return fill("r.shift_left({2})");
        case Op::ShiftRight: return fill("r.shift_right({2})");
        case Op::BitAnd: return fill("(i64({0}) & {1})");
        case Op::BitOr: return fill("(i64({0}) | {1})");
        case Op::BitXor: return fill("(i64({0}) ^ {1})");
        case Op::Gcd: return fill("r.gcd({2})");
        case Op::Not: return fill("(!{0})");
        case Op::And: return fill("({0} && {1})");
        case Op::Or: return fill("({0} || {1})");
        case Op::Union: return fill("combine<kFirst | kBoth | kSecond>(r, {2})");
        case Op::Intersection: return fill("combine<kBoth>(r, {2})");
        case Op::Difference: return fill("combine<kFirst>(r, {2})");
        case Op::SymmetricDifference: return fill("combine<kFirst | kSecond>(r, {2})");
        case Op::Substring: return fill("has_substring(r, {2})");
        case Op::Total: return fill("total(r, {0})");
        case Op::Repeat: return fill("repeat<{3}>(r, {2})");
        case Op::ToSet: return fill("to_set(r, {0})");
        case Op::SetOf: return fill("set_of(r, {2})");
        case Op::Divisors: return fill("copy<i64>(r, r.host().divisors({0}))");
        case Op::Primes: return fill("copy<i64>(r, r.host().primes({0}))");
        case Op::Digits: return fill("digits(r, {0})");
        case Op::Ord: return fill("cells<i64>(sized(r, {0}, 1))[0]");
        case Op::Chr: return fill("letter(r, {0})");
        case Op::ParseInt: return fill("parse_int(r, {0})");
        case Op::ShowInt: return fill("show_int(r, {0})");
        case Op::Sized: return fill("sized(r, {2})");
        case Op::Literal: return literal(expr);
        case Op::Constant: return fmt::format("c{}", expr.slot);
        case Op::State: return fmt::format("s.s{}", expr.slot);
        case Op::Turn: return "s.turn";
        case Op::Local: return fmt::format("v{}", expr.slot);
        case Op::Once:
            imports_.onces[expr.slot] = finish(expr);
            return fmt::format("once{}()", expr.slot);
        case Op::Call: return fmt::format("f{}({})", expr.slot, arguments(expr, "s"));
        case Op::Choose:
            return fmt::format("({0} ? {1}({2}) : {1}({3}))", write(expr.arg(0)),
                               value_type(expr.type), write(expr.arg(1)), write(expr.arg(2)));
        case Op::Equal:
        case Op::NotEqual:
        case Op::Less:
        case Op::LessEqual: return comparison(expr);
        case Op::MinOfTwo:
            return fmt::format("lesser<{}>({})", type_tag(expr.type), arguments(expr));
        case Op::MaxOfTwo:
            return fmt::format("greater<{}>({})", type_tag(expr.type), arguments(expr));
        case Op::Length:
        case Op::Contains:
        case Op::Count: return search(expr);
        case Op::Index: {
            if (has_boxes(expr.arg(0).type))
                return fmt::format("field<{}>({})", value_type(expr.type), arguments(expr));
            const std::string list = write(expr.arg(0));
            const std::string index = fmt::format(
                "{}{{{}}}", expr.counts_from_end(1) ? "FromEnd" : "i64", write(expr.arg(1)));
            if (expr.arg(0).type == kStr) return fmt::format("character(r, {}, {})", list, index);
            return fmt::format("at<{}>(r, {}, {})", value_type(expr.type), list, index);
        }
        case Op::Slice: return slice(expr);
        case Op::Concat: return fmt::format("concat<{}>({})", cells, arguments(expr, "r"));
        case Op::Reversed: return fmt::format("reversed<{}>({})", cells, arguments(expr, "r"));
        case Op::ListOf: return list(expr);
        case Op::Sorted:
            if (expr.type.base == Type::Base::Tuple)
                return fmt::format("sorted_as<{}>({})", type_tag(expr.type.element()),
                                   arguments(expr, "r"));
            return fmt::format("sorted({}, {})", arguments(expr, "r"),
                               expr.type.holds_numbers()
                                   ? 0
                                   : expr.type.lists - (expr.type.base == kStr.base ? 0 : 1));
        case Op::ToList:
            if (expr.arg(0).type == kBag) return write(expr.arg(0));
            return fmt::format("{}({})",
                               expr.arg(0).type == kStr ? "characters" : "list_of_numbers",
                               arguments(expr, "r"));
        case Op::Subsets:
            return fmt::format("list_of_subsets<{}>(r, {})", cells, subsets(expr, true));
        case Op::Reachable:
            return fmt::format("reachable(r, {}, {}, {})", write(expr.arg(0)), write(expr.arg(1)),
                               links(expr.arg(2)));
        case Op::Components:
            return fmt::format("components(r, {}, {})", write(expr.arg(0)), links(expr.arg(1)));
        case WHOWINS_FOLDS: return fold(expr);
        case WHOWINS_CLAUSES:
        case Op::Omitted:
        case Op::Store:
        case Op::Range:
        case Op::Stride:
        case Op::DivisorWalk:
        case Op::MultipleWalk: break;
    }
    unreachable();
}

std::string ExpressionWriter::list(const Expr& expr) {
    if (!has_boxes(expr.type))
        return fmt::format("list_of<{}>({})", cell_type(expr.type), arguments(expr, "r"));
    std::string boxes;
    for (const ExprPtr& field : expr.args)
        boxes += fmt::format(", boxed({}({}))", value_type(field->type), write(*field));
    return fmt::format("list_of<Set>(r{})", boxes);
}

std::string ExpressionWriter::subsets(const Expr& source, bool kept) {
    const Type& type = source.arg(0).type;
    const std::string items = write(source.arg(0));
    return fmt::format("Subsets<{}>{{{}, {{{}}}, {}}}",
                       type == kSet   ? "Set"
                       : type == kBag ? "Bag"
                                      : fmt::format("Cells<{}>", cell_type(type)),
                       type == kSet ? fmt::format("list_of_numbers(r, {})", items) : items,
                       source.args.size() > 1 ? "true, " + write(source.arg(1)) : "", kept);
}

std::string ExpressionWriter::links(const Expr& expr) {
    if (expr.op != Op::Link)
        return fmt::format("Listed<{}>{{{}}}", expr.type.element() == kSet ? "Set" : "List",
                           write(expr));
    const std::string table =
        expr.is_fixed() ? fmt::format("r.host().link_table({})", link_tables_++) : "nullptr";
    return fmt::format("tested({}, [&](i64 v{}, i64 v{}) -> bool {{ return {}; }})", table,
                       expr.slot, expr.slot + 1, write(expr.arg(0)));
}

std::string ExpressionWriter::literal(const Expr& expr) {
    if (expr.type.is_number()) return int_text(expr.number());
    const std::span<const i64> numbers = expr.value.numbers();
    if (expr.value.size() == 0) return value_type(expr.type) + "{}";
    if (expr.type == kSet) {
        u64 bits = 0;
        Buffer<i64> rest;
        for (const i64 member : numbers) {
            if (member >= 0 && member < 64) {
                bits |= u64{1} << member;
            } else {
                rest.push_back(member);
            }
        }
        return fmt::format("Set{{{}ULL, {}}}", bits,
                           literal(*make_literal(Value(std::move(rest)), kIntList)));
    }
    imports_.literals.push_back(finish(expr));
    return fmt::format("List{{l{}, {}}}", imports_.literals.size() - 1, expr.value.size());
}

std::string ExpressionWriter::comparison(const Expr& expr) {
    const Type type = common_type(expr.arg(0).type, expr.arg(1).type).value();
    const Op op = expr.op;
    const std::string_view symbol = operator_of(op).spelling;
    if (type.is_number())
        return fmt::format("({} {} {})", write(expr.arg(0)), symbol, write(expr.arg(1)));
    if (op == Op::Equal || op == Op::NotEqual) {
        return fmt::format("({}equal<{}>({}))", op == Op::Equal ? "" : "!", type_tag(type),
                           arguments(expr));
    }
    if (type == kSet)
        return fmt::format("{}({})", op == Op::Less ? "is_proper_subset" : "is_subset",
                           arguments(expr, "r"));
    return fmt::format("(compare<{}>({}) {} 0)", type_tag(type), arguments(expr), symbol);
}

std::string ExpressionWriter::search(const Expr& expr) {
    const Expr& collection = expr.arg(0);
    const bool direct = is_progression(collection) || collection.type == kSet;
    if (expr.op == Op::Length) {
        return direct ? fmt::format("length(r, {})", elements(collection))
                      : write(collection) + ".size";
    }
    const Expr& wanted = expr.arg(1);
    if (direct) return fmt::format("has({}, {})", elements(collection), write(wanted));
    const Type type = common_type(collection.type, wanted.type.list_of()).value_or(kStr);
    return fmt::format("count<{}>(r, {}, {}, {})", type_tag(type.element()),
                       collection.type == kStr
                           ? elements(collection)
                           : fmt::format("Cells<{}>{{{}}}", cell_type(type), write(collection)),
                       write(wanted), expr.op == Op::Contains ? "1" : "kMaxLength");
}

std::string ExpressionWriter::slice(const Expr& expr) {
    const auto bound = [&](size_t index, const char* given, const char* omitted) {
        if (expr.arg(index).op == Op::Omitted) return std::string(omitted);
        const std::string number = write(expr.arg(index));
        return fmt::format(fmt::runtime(given), expr.counts_from_end(index)
                                                    ? number
                                                    : "not_negative(r, " + number + ")");
    };
    if (expr.arg(3).op == Op::Omitted) {
        return fmt::format("slice<{}>({}, {}, {})", cell_type(expr.type), write(expr.arg(0)),
                           bound(1, "{}", "0"), bound(2, "{}", "~kMinInt"));
    }
    return fmt::format("slice<{}>(r, {}, {}, {}, {})", cell_type(expr.type), write(expr.arg(0)),
                       bound(1, "Bound{{true, {}}}", "Bound{}"),
                       bound(2, "Bound{{true, {}}}", "Bound{}"), write(expr.arg(3)));
}

std::string ExpressionWriter::elements(const Expr& source) {
    if (source.op == Op::Range) return fmt::format("Range{{{}}}", arguments(source));
    if (source.op == Op::Stride) return fmt::format("stride({})", arguments(source, "r"));
    if (source.op == Op::MultipleWalk) {
        return fmt::format("r.host().multiple_walk({}, {})", arguments(source),
                           int_text(source.number()));
    }
    if (is_progression(source)) return fmt::format("Backwards{{{}}}", elements(source.arg(0)));
    if (source.type == kSet) return write(source);
    if (source.type == kStr) return fmt::format("Characters{{{}}}", write(source));
    return fmt::format("Cells<{}>{{{}}}", cell_type(source.type), write(source));
}

std::string ExpressionWriter::walk(const Expr& source, int slot, const std::string& body,
                                   Body kind) {
    const std::string visit =
        fmt::format("[&]({} v{}) __attribute__((always_inline)) -> bool {{\n{}}}",
                    value_type(source.type.element()), slot, body);
    if (source.op == Op::Subsets)
        return fmt::format("each(r, {}, {})", subsets(source, kind == Body::Keeps), visit);
    if (source.op == Op::ListOf && source.args.size() == 1)
        return fmt::format("({})({})", visit, write(source.arg(0)));
    if (source.op == Op::DivisorWalk) {
        return fmt::format("each_divisor({}, {}, {})", arguments(source, "r"),
                           int_text(source.number()), visit);
    }
    const auto is_small = [](const ExprPtr& end) {
        return end->op == Op::Literal && std::abs(end->number() / 2) < 1000;
    };
    if (kind == Body::Copied && source.op == Op::Range &&
        std::all_of(source.args.begin(), source.args.end(), is_small) &&
        source.arg(1).number() - source.arg(0).number() < kMaxUnrolled) {
        return fmt::format("each_unrolled<{}>({})", arguments(source), visit);
    }
    return fmt::format("each(r, {}, {})", elements(source), visit);
}

// `use` is statements about the element, `x`.
std::string ExpressionWriter::loop(const Expr& clauses, const std::string& use, Body kind) {
    if (clauses.op == Op::When) {
        return fmt::format("if (!{}) return true;\n{}", write(clauses.arg(0)),
                           loop(clauses.arg(1), use, kind));
    }
    if (clauses.op == Op::Each) {
        return fmt::format("return {};\n", walk(clauses.arg(0), clauses.slot,
                                                loop(clauses.arg(1), use, kind), kind));
    }
    return fmt::format("const {} x = {};\n{}\n", value_type(clauses.type), write(clauses), use);
}

std::string ExpressionWriter::fold(const Expr& expr) {
    const Expr& each = expr.arg(0);
    const auto run = [&](const std::string& use) {
        const Body kind = expr.type.is_number() ? Body::Drops : Body::Keeps;
        return walk(each.arg(0), each.slot, loop(each.arg(1), use, kind), kind);
    };
    const std::string type = value_type(expr.type);
    const auto block = [&](const std::string& before, const std::string& use,
                           const std::string& result) {
        return fmt::format("[&]() -> {} {{\n{}\n{};\nreturn {};\n}}()", type, before,
                           run(use + " return true;"), result);
    };
    switch (expr.op) {
        case Op::All: return run("return x != 0;");
        case Op::Any: return fmt::format("(!{})", run("return x == 0;"));
        case Op::Sum: return block("i128 all = 0;", "all += x;", "r.narrow(all)");
        case Op::Xor: return block("i64 all = 0;", "all ^= x;", "all");
        case Op::Collect:
            return block(fmt::format("Builder<{}> all;", cell_type(expr.type)), "all.add(r, x);",
                         "all.list()");
        default: break;
    }
    // Without an element there is nothing to compare, and `[]` has no element type of its own.
    const std::string use =
        value_type(each.type) != type
            ? ""
            : fmt::format("best = found ? {}<{}>(best, x) : x; found = true;",
                          expr.op == Op::Min ? "lesser" : "greater", type_tag(expr.type));
    return block(fmt::format("bool found = false;\n{} best{{}};", type), use,
                 expr.args.size() > 1
                     ? fmt::format("found ? best : {}({})", type, write(expr.arg(1)))
                     : "r.check(found), best");
}

}  // namespace whowins::solve

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/emit/code/cpp_writer.hpp"

namespace whowins::tools::emit {
namespace {

Piece test(std::string code, Level level) { return {std::move(code), level, true}; }

// `x in {1, 3}` as `x == 1 or x == 3`, which builds nothing; null unless both sides are short.
ExprPtr as_equalities(const Expr& where, const ExprPtr& wanted, bool is_negated) {
    constexpr i64 kShort = 4;
    if (where.op != Op::Literal || (where.type != kSet && where.type != kIntList) ||
        where.value.size() > kShort || wanted->size > kShort || wanted->op == Op::Call) {
        return nullptr;
    }
    ExprPtr all;
    for (const i64 member : where.value.numbers()) {
        const ExprPtr one = apply(is_negated ? Op::NotEqual : Op::Equal, wanted, make_int(member));
        all = all ? apply(is_negated ? Op::And : Op::Or, all, one) : one;
    }
    return all;
}

ExprPtr without_reversal(const ExprPtr& list) {
    return list->op == Op::Reversed && is_progression(*list) ? list->args[0] : list;
}

Type shared_type(const Expr& a, const Expr& b) {
    return common_type(a.type, b.type).value_or(a.type);
}

}  // namespace

Piece CppWriter::unchecked_piece(const ExprPtr& expr) {
    if (expr->op == Op::Literal) return literal(expr->value, expr->type, true);
    if (is_character(*expr))
        return {fmt::format("{}(1, {})", type_name(kStr), character(expr).text)};
    Piece made = is_variable(*expr)        ? bound(*expr)
                 : is_on_numbers(expr->op) ? calculation(expr)
                                           : on_collections(expr);
    // What comes out of a collection has 64 bits.
    const bool is_stored = is_of_kind(expr->op, Operator::Kind::Lookup) && expr->op != Op::Total;
    made.is_narrow = made.is_narrow || expr->type == kBool || (is_wide_ && is_stored);
    return made;
}

Piece CppWriter::fitted(const ExprPtr& expr, const Type& wanted) {
    return piece(widened(expr, wanted, [&](const Type& type) { return script().new_local(type); }));
}

Piece CppWriter::full_width(const ExprPtr& number) {
    Piece made = piece(number);
    if (!made.is_narrow) return made;
    if (!is_wide_ && number->op == Op::Literal && number->type == kInt)
        return {made.text + "LL", made.level};
    return {fmt::format("({}){}", integer(), made.within(Level::Unary)), Level::Unary};
}

bool CppWriter::is_character(const Expr& expr) const {
    if (expr.type != kStr) return false;
    switch (expr.op) {
        case Op::Literal: return expr.value.size() == 1;
        case Op::Local: return characters_.contains(expr.slot);
        case Op::Index: return expr.arg(0).type == kStr;
        case Op::Choose: return is_character(expr.arg(1)) && is_character(expr.arg(2));
        default: return false;
    }
}

Piece CppWriter::character(const ExprPtr& expr) {
    const std::vector<ExprPtr>& args = expr->args;
    if (expr->op == Op::Local) return bound(*expr);
    if (expr->op == Op::Index) return element(expr);
    if (expr->op == Op::Choose) {
        return {fmt::format("{} ? {} : {}", piece(args[0]).within(Level::Or),
                            character(args[1]).within(Level::Or), character(args[2]).text),
                Level::Choice};
    }
    const std::string whole = literal(expr->value, kStr, true).text;
    const size_t begin = whole.find('"') + 1;
    const std::string inner = whole.substr(begin, whole.size() - begin - 2);
    return {fmt::format("{}'{}'", is_unicode_ ? "U" : "", inner == "'" ? "\\'" : inner)};
}

Piece CppWriter::call(const std::string& name, const std::vector<ExprPtr>& args) {
    std::vector<std::string> all;
    all.reserve(args.size());
    for (const ExprPtr& arg : args) all.push_back(text(arg));
    return {fmt::format("{}({})", name, join(all, ", "))};
}

// On two arguments that must have the very same type.
Piece CppWriter::call_on(const std::string& name, const Expr& expr, const Type& type) {
    const auto argument = [&](const ExprPtr& arg) {
        if (type == kBool) return "bool(" + text(arg) + ")";
        return type == kInt ? full_width(arg).text : text(arg, type);
    };
    const std::string first = argument(expr.args[0]);
    return {fmt::format("{}({}, {})", name, first, argument(expr.args[1]))};
}

Piece CppWriter::arithmetic(const Expr& expr, const std::string& symbol) {
    const Piece right = piece(expr.args[1]);
    Piece left = piece(expr.args[0]);
    // Only these can need more bits than their operands have.
    const bool grows =
        expr.op == Op::ShiftLeft || (right.is_narrow && is_polynomial(expr.op)) ||
        (right.is_narrow && expr.op == Op::Divide && expr.arg(1).op != Op::Literal) ||
        (expr.op == Op::ShiftRight && !expr.arg(1).is_number(1));
    if (left.is_narrow && grows) {
        left =
            expr.arg(0).op == Op::Literal
                ? full_width(expr.args[0])
                : Piece{fmt::format("({}){}", integer(), left.within(Level::Unary)), Level::Unary};
    }
    Piece made = infix(left, symbol, right, level_of(expr.op));
    made.is_narrow = left.is_narrow && (right.is_narrow || expr.op == Op::ShiftRight);
    return expr.type == kBool ? Piece{"bool(" + made.text + ")"} : made;
}

Piece CppWriter::comparison(const Expr& expr, bool is_negated) {
    const Type type = shared_type(expr.arg(0), expr.arg(1));
    if (type == kSet && (expr.op == Op::Less || expr.op == Op::LessEqual)) {
        const Piece inside =
            call(expr.op == Op::Less ? "is_proper_subset" : "is_subset", expr.args);
        return is_negated ? test("!" + inside.text, Level::Unary) : inside;
    }
    const auto [left, symbol, right] = comparison_of(expr, is_negated);
    const bool on_letters = is_character(*left) && is_character(*right);
    const bool tests_for_zero = right->is_number(0) && (symbol == "==" || symbol == "!=");
    const auto side = [&](const ExprPtr& one) {
        // A remainder is 0 whichever way it is rounded.
        const Piece made = on_letters                                ? character(one)
                           : tests_for_zero && one->op == Op::Modulo ? arithmetic(*one, "%")
                                                                     : fitted(one, type);
        return made.within(one->op == Op::Not ? Level::Atom : Level::Sum);
    };
    const std::string first = side(left);
    return test(fmt::format("{} {} {}", first, symbol, side(right)), Level::Compare);
}

Piece CppWriter::negation(const ExprPtr& inner) {
    if (is_comparison(*inner)) return comparison(*inner, true);
    if (inner->op == Op::Contains || inner->op == Op::Substring) return search(*inner, true);
    return test("!" + piece(inner).within(Level::Unary), Level::Unary);
}

Piece CppWriter::calculation(const ExprPtr& expr) {
    const std::vector<ExprPtr>& args = expr->args;
    if (may_overflow(*expr)) {
        switch (expr->op) {
            case Op::Add: return call("checked_add", args);
            case Op::Subtract: return call("checked_sub", args);
            case Op::Negate: return call("checked_sub", {make_int(0), args[0]});
            case Op::Abs: return call("checked_abs", args);
            case Op::ShiftLeft: return call("checked_shift", args);
            case Op::Power: return call("int_pow", args);
            case Op::Multiply: return call("checked_mul", args);
            default: unreachable();
        }
    }
    switch (expr->op) {
        case Op::Add:
        case Op::Subtract:
        case Op::Multiply:
        case Op::BitAnd:
        case Op::BitOr:
        case Op::BitXor:
        case Op::ShiftLeft: return arithmetic(*expr, symbol_of(expr->op));
        case Op::Negate:
            if (args[0]->op == Op::Literal && args[0]->number() >= 0)
                return piece(make_int(-args[0]->number()));
            return {"-" + full_width(args[0]).within(Level::Atom), Level::Unary};
        case Op::Invert: return {"~" + full_width(args[0]).within(Level::Atom), Level::Unary};
        case Op::Abs:
            return {
                fmt::format("{}({})", is_wide_ ? "magnitude" : "abs", full_width(args[0]).text)};
        case Op::Isqrt: return call("isqrt", args);
        case Op::Popcount: return {call("count_ones", args).text, Level::Atom, is_wide_};
        case Op::BitLength: return {call("bit_length", args).text, Level::Atom, is_wide_};
        case Op::IsPrime: return call("is_prime", args);
        case Op::Divide: return is_plain(*expr) ? arithmetic(*expr, "/") : call("floor_div", args);
        case Op::Modulo: return is_plain(*expr) ? arithmetic(*expr, "%") : call("floor_mod", args);
        case Op::Power:
            if (args[1]->is_number(2) && is_small(*args[0]))
                return piece(apply(Op::Multiply, args[0], args[0]));
            return call("int_pow", args);

        case Op::ShiftRight: {
            const ExprPtr most = make_int(is_wide_ ? 127 : 63);
            const ExprPtr by = is_plain(*expr) ? args[1] : apply(Op::MinOfTwo, args[1], most);
            return arithmetic(*with_args(*expr, {args[0], by}), ">>");
        }
        case Op::Gcd: return is_wide_ ? call("common_divisor", args) : call_on("gcd", *expr, kInt);
        case Op::Not: return negation(args[0]);
        case Op::And:
        case Op::Or: {
            const auto side = [&](const ExprPtr& one) {
                return one->op == expr->op ? text(one) : piece(one).within(Level::Not);
            };
            const std::string first = side(args[0]);
            return expr->op == Op::And ? test(first + " && " + side(args[1]), Level::And)
                                       : test(first + " || " + side(args[1]), Level::Or);
        }
        case Op::Choose: {
            if (args[1]->is_number(1) && args[2]->is_number(-1))
                return {fmt::format("one_or_minus_one({})", piece(args[0]).text), Level::Atom,
                        true};
            const std::string condition = piece(args[0]).within(Level::Or);
            const Piece then = fitted(args[1], expr->type);
            const Piece otherwise = fitted(args[2], expr->type);
            return {fmt::format("{} ? {} : {}", condition, then.within(Level::Or), otherwise.text),
                    Level::Choice, then.is_narrow && otherwise.is_narrow};
        }
        case Op::MinOfTwo: return call_on("min", *expr, expr->type);
        case Op::MaxOfTwo: return call_on("max", *expr, expr->type);
        case Op::Equal:
        case Op::NotEqual:
        case Op::Less:
        case Op::LessEqual: return comparison(*expr, false);
        case WHOWINS_NOT_ON_NUMBERS: break;
    }
    unreachable();
}

Piece CppWriter::element(const ExprPtr& expr) {
    const std::vector<ExprPtr>& args = expr->args;
    const Piece whole = piece(args[0]);
    const std::string list = whole.within(Level::Atom);
    const Piece number = unchecked_piece(args[1]);
    const std::string index =
        args[1]->type == kBool ? "+" + number.within(Level::Atom) : number.text;
    const bool is_there = (expr->checks & kInRange) == 0;
    const bool is_from_front = !expr->counts_from_end(1) || is_plain(*expr);
    Piece made{args[0]->type.is_tuple()    ? fmt::format("get<{}>({})", index, whole.text)
               : is_from_front && is_there ? fmt::format("{}[{}]", list, index)
               : is_from_front             ? fmt::format("{}.at({})", list, index)
               : is_there && args[1]->is_number(-1)
                   ? list + ".back()"
                   : fmt::format("item_at({}, {})", whole.text, index)};
    made.is_narrow = whole.is_narrow;
    return made;
}

// Contains, Substring or Count.
Piece CppWriter::search(const Expr& expr, bool is_negated) {
    const ExprPtr where = without_reversal(expr.args[0]);
    const ExprPtr& wanted = expr.args[1];
    const bool counts = expr.op == Op::Count;
    if (counts && is_progression(*where)) {
        const Piece found = search(*make(Op::Contains, kBool, {}, expr.args), false);
        return {"(long long)" + found.within(Level::Atom), Level::Unary};
    }
    if (where->op == Op::Range) {
        const ExprPtr inside = apply(Op::And, apply(Op::LessEqual, where->args[0], wanted),
                                     apply(Op::LessEqual, wanted, where->args[1]));
        return piece(is_negated ? negated(inside) : inside);
    }
    if (where->op == Op::Stride) {
        const std::vector<ExprPtr>& range = where->args;
        const std::string found = call("in_range", {wanted, range[0], range[1], range[2]}).text;
        return is_negated ? test("!" + found, Level::Unary) : test(found, Level::Atom);
    }
    if (const ExprPtr either = counts ? nullptr : as_equalities(*where, wanted, is_negated))
        return piece(either);
    if (where->type == kSet) {
        const std::string found = piece(where).within(Level::Atom) + call(".count", {wanted}).text;
        return counts ? Piece{"(long long)" + found, Level::Unary}
                      : test(found + (is_negated ? " == 0" : " != 0"), Level::Compare);
    }
    if (where->type == kStr) {
        const Piece whole = piece(where);
        const std::string part = is_character(*wanted) ? character(wanted).text : text(wanted);
        if (counts) {
            return {fmt::format(
                "count_of({}, {})",
                is_character(*wanted) ? whole.text : "letters_of(" + whole.text + ")", part)};
        }
        return test(fmt::format("{}.find({}) {} {}::npos", whole.within(Level::Atom), part,
                                is_negated ? "==" : "!=", type_name(kStr)),
                    Level::Compare);
    }
    const Type list = common_type(where->type, wanted->type.list_of()).value_or(where->type);
    const std::string whole = text(where, wanted->type.is_number() ? where->type : list);
    const std::string item = wanted->type.is_number() && where->type.element() == kBool
                                 ? full_width(wanted).text
                                 : text(wanted, list.element());
    const std::string found =
        fmt::format("{}({}, {})", counts ? "count_of" : "has_item", whole, item);
    return is_negated ? test("!" + found, Level::Unary) : Piece{found};
}

Piece CppWriter::slice(const Expr& expr) {
    std::vector<ExprPtr> args = expr.args;
    const bool has_step = args[3]->op != Op::Omitted;
    const ExprPtr nothing = verbatim("nullopt", kInt);
    const ExprPtr end = is_variable(*args[0]) ? length_of(args[0]) : verbatim("LLONG_MAX", kInt);
    if (args[1]->op == Op::Omitted) args[1] = has_step ? nothing : make_int(0);
    if (args[2]->op == Op::Omitted) args[2] = has_step ? nothing : end;
    if (!has_step) args.pop_back();
    return call(has_step ? "strided" : "sliced", args);
}

Piece CppWriter::display(const Expr& expr) {
    std::vector<std::string> items;
    items.reserve(expr.args.size());
    for (const ExprPtr& item : expr.args) {
        const Type type = expr.type.element(std::ssize(items));
        const Piece made = fitted(item, type);
        const bool is_cut = is_wide_ && type == kInt && !made.is_narrow;
        items.push_back(is_cut ? "narrowed<long long>(" + made.text + ")" : made.text);
    }
    return {type_name(expr.type) + "{" + join(items, ", ") + "}"};
}

Piece CppWriter::subsets(const Expr& expr) {
    const ExprPtr& items = expr.args[0];
    std::vector<ExprPtr> args = {items, make_int(0), verbatim("LLONG_MAX", kInt)};
    if (expr.args.size() > 1) args = {items, expr.args[1], expr.args[1]};
    if (items->type == kBag) args.push_back(truth(true));
    return call("subsets_of", args);
}

Piece CppWriter::on_collections(const ExprPtr& expr) {
    const std::vector<ExprPtr>& args = expr->args;
    const Type& type = expr->type;
    switch (expr->op) {
        case Op::Call: {
            const std::vector<ExprPtr>& parameters =
                script().program.functions[expr->slot].arguments;
            std::vector<std::string> all;
            all.reserve(args.size());
            for (const ExprPtr& arg : args) all.push_back(text(arg, parameters[all.size()]->type));
            return {fmt::format("{}({})", bound(*expr).text, join(all, ", "))};
        }
        case Op::Union: return call_on("union_of", *expr, type);
        case Op::Intersection: return call_on("intersection_of", *expr, type);
        case Op::Difference: return call_on("difference_of", *expr, type);
        case Op::SymmetricDifference: return call_on("either_of", *expr, type);
        case Op::Length: {
            const ExprPtr list = without_reversal(args[0]);
            if (list->type.is_tuple()) return piece(make_int(std::ssize(list->type.fields())));
            if (list->op == Op::Stride) return call("range_length", list->args);
            if (list->op != Op::Range) return call("len", args);
            return piece(apply(
                Op::MaxOfTwo,
                with_checks(
                    apply(Op::Add,
                          with_checks(apply(Op::Subtract, list->args[1], list->args[0]), kFits),
                          make_int(1)),
                    kFits),
                make_int(0)));
        }
        case Op::Contains:
        case Op::Substring:
        case Op::Count: return search(*expr, false);
        case Op::Total: return call("sum_of", args);
        case Op::Index: return element(expr);
        case Op::Slice: return slice(*expr);
        case Op::Concat: {
            if (type != kStr) return call_on("joined", *expr, type);
            const Piece left = piece(args[0]);
            return infix(left, "+", piece(args[1]), Level::Sum);
        }
        case Op::Repeat: {
            const std::string items = text(args[0], type);
            return {fmt::format("repeated({}, {})", items, text(args[1]))};
        }
        case Op::Sorted:
            return {fmt::format("sorted({})", text(args[0], type == kBag ? kIntList : type))};
        case Op::Reversed: return call("reversed", args);
        case Op::ToList:
            return args[0]->type == kBag
                       ? piece(args[0])
                       : call(args[0]->type == kStr ? "letters_of" : "to_list", args);
        case Op::ToSet:
            return args[0]->op == Op::Collect ? fold(*args[0], kSet) : call("to_set", args);
        case Op::ListOf:
        case Op::SetOf: return display(*expr);
        case Op::DivisorWalk:
            if (is_plain(*expr)) return call("divisors_between", {args[2], args[0], args[1]});
            [[fallthrough]];
        case Op::MultipleWalk:
        case Op::Range: return call("range_list", {args[0], args[1]});
        case Op::Stride: {
            const ExprPtr back =
                choose(apply(Op::Less, args[2], make_int(0)), make_int(-1), make_int(1));
            return call("range_list", {args[0], apply(Op::Subtract, args[1], back), args[2]});
        }
        case Op::Divisors: return call("divisors_of", args);
        case Op::Primes: return call("primes_up_to", args);
        case Op::Digits: return call("digits_of", args);
        case Op::Ord:
            if (!is_character(*args[0])) return call("code_of", args);
            return {fmt::format("int({})", character(args[0]).text), Level::Atom, true};
        case Op::Chr: return call("letter_of", args);
        case Op::ParseInt: return call("parse_int", args);
        case Op::ShowInt: return call("show_int", args);
        case Op::Sized: return call("sized", args);
        case Op::Store: {
            const std::string whole = text(args[0], type);
            const std::string index = text(args[1]);
            const std::string item = type != kStr ? text(args[2], type.element())
                                     : is_character(*args[2])
                                         ? character(args[2]).text
                                         : "sized(" + text(args[2]) + ", 1)[0]";
            return {fmt::format("replaced({}, {}, {})", whole, index, item)};
        }
        case Op::Subsets: return subsets(*expr);
        case Op::Reachable:
        case Op::Components: return on_graph(*expr);
        case WHOWINS_FOLDS: return fold(*expr, type);
        case WHOWINS_ON_NUMBERS:
        case WHOWINS_LEAVES:
        case WHOWINS_CLAUSES:
        case Op::Once: break;
    }
    unreachable();
}

}  // namespace whowins::tools::emit

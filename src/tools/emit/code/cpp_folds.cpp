#include <fmt/format.h>

#include "tools/emit/code/cpp_writer.hpp"

namespace whowins::tools::emit {
namespace {

ExprPtr as_test(const ExprPtr& item) {
    return item->type == kBool ? item : apply(Op::NotEqual, item, make_int(0));
}

bool is_bare_extreme(const Expr& fold) {
    const Expr& each = fold.arg(0);
    return (fold.op == Op::Min || fold.op == Op::Max) && fold.args.size() == 1 &&
           same(each.arg(1), *variable_of(each)) && fold.type == kInt &&
           !is_progression(each.arg(0)) && each.arg(0).op != Op::Index;
}

}  // namespace

// The test has to fit in a lambda of one line.
bool CppWriter::may_use_algorithm(const Expr& fold) const {
    const Expr& each = fold.arg(0);
    const Expr& list = *in_any_order(each.args[0]);
    const auto needs_lines = [](const Expr& node) {
        return is_of_kind(node.op, Operator::Kind::Fold, Operator::Kind::Graph,
                          Operator::Kind::Clause);
    };
    const bool tests =
        fold.op == Op::Any || fold.op == Op::All || (fold.op == Op::Sum && each.type == kBool);
    return is_bare_extreme(fold) || (tests && is_variable(each.arg(0)) && list.type != kStr &&
                                     !contains(each.arg(1), needs_lines));
}

Piece CppWriter::by_algorithm(const Expr& fold) {
    const Expr& each = fold.arg(0);
    const bool is_least = fold.op == Op::Min;
    if (is_bare_extreme(fold)) {
        const ExprPtr& list = in_any_form(each.args[0]);
        if (!is_variable(*list) || (fold.checks & kFallible) != 0)
            return {call(is_least ? "least_of" : "greatest_of",
                         {is_progression(*list) ? each.args[0] : list})
                        .text,
                    Level::Atom, is_wide_};
        return {fmt::format("*{0}_element({1}.begin(), {1}.end())", is_least ? "min" : "max",
                            text(list)),
                Level::Unary, is_wide_};
    }
    const std::string list = text(each.args[0]);
    const ExprPtr variable = variable_of(each);
    const size_t scope = names().open_scope();
    const std::string name = bind(variable);
    const std::string test = text(as_test(each.args[1]));
    names().close_scope(scope);
    return {
        fmt::format("{0}({1}.begin(), {1}.end(), [&]({2} {3}) {{ return {4}; }})",
                    fold.op == Op::Any   ? "any_of"
                    : fold.op == Op::All ? "all_of"
                                         : "count_if",
                    list, variable->type.is_number() ? type_name(variable->type) : "const auto&",
                    name, test),
        Level::Atom, true};
}

void CppWriter::gather_into(const std::string& name, const Expr& fold, const Type& type) {
    line(type_name(type) + " " + name + (fold.op == Op::Collect ? "" : " = 0"));
    run_loop(fold.args[0], [&](const ExprPtr& item) {
        if (fold.op == Op::Sum && item->type != kBool && !is_wide_)
            return line(fmt::format("{0} = checked_add({0}, {1})", name, text(item)));
        line(fold.op != Op::Collect
                 ? fmt::format("{} {}= {}", name, fold.op == Op::Sum ? '+' : '^', text(item))
                 : fmt::format("{}.{}({})", name, type == kSet ? "insert" : "push_back",
                               text(item, type.element())));
    });
}

// `type` is that of the result: a set, for a Collect that is made into one.
Piece CppWriter::fold(const Expr& expr, const Type& type) {
    if (may_use_algorithm(expr)) return by_algorithm(expr);
    const Op op = expr.op;
    const ExprPtr& loop = expr.args[0];
    const std::string over = script().name_of(*variable_of(*loop));
    const std::string verb = op != Op::Collect ? symbol_of(op) : type == kSet ? "set" : "list";
    const std::string name =
        names().take(fmt::format("{}_over_{}", verb, over.empty() ? "items" : over));
    const auto decide = [&] {
        const bool is_any = op == Op::Any;
        run_loop(loop, [&](const ExprPtr& item) {
            when(is_any ? as_test(item) : negated(as_test(item)),
                 [&] { line(is_any ? "return true" : "return false"); });
        });
        line(is_any ? "return false" : "return true");
    };
    const auto pick = [&] {
        const std::string best = names().take("best");
        line(fmt::format("optional<{}> {}", type_name(type), best));
        run_loop(loop, [&](const ExprPtr& item) {
            const std::string one = let("one", "const " + type_name(type), text(item, type));
            line(fmt::format("if (!{0} || {1} {2} *{0}) {0} = {1}", best, one,
                             op == Op::Min ? '<' : '>'));
        });
        line(expr.args.size() == 1 ? fmt::format("return {}.value()", best)
                                   : fmt::format("return {0} ? *{0} : {1}", best,
                                                 fitted(expr.args[1], type).within(Level::Or)));
    };
    const auto gather = [&] {
        const std::string result = names().take("result");
        gather_into(result, expr, type);
        line("return " + result);
    };
    function(name, {}, {}, type_name(type),
             op == Op::Any || op == Op::All   ? Fill(decide)
             : op == Op::Min || op == Op::Max ? Fill(pick)
                                              : Fill(gather));
    return {name + "()", Level::Atom, type == kBool};
}

Piece CppWriter::on_graph(const Expr& expr) {
    const ExprPtr link = as_link(expr.args.back());
    const ExprPtr listed = expr.op == Op::Reachable ? neighbours_by(*link) : nullptr;
    const ExprPtr from = make(Op::Local, kInt, {}, {}, link->slot);
    const std::string name = names().take(listed ? "neighbours" : "leads");
    if (listed) {
        function(name, {}, {from}, type_name(listed->type),
                 [&] { line("return " + text(listed)); });
    } else {
        function(name, {}, {from, make(Op::Local, kInt, {}, {}, link->slot + 1)}, "bool",
                 [&] { line("return " + text(link->args[0])); });
    }
    std::vector<ExprPtr> args = expr.args;
    args.back() = verbatim(name, kBool);
    return call(listed ? "spread" : expr.op == Op::Reachable ? "reachable" : "components", args);
}

}  // namespace whowins::tools::emit

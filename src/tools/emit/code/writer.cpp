#include "tools/emit/code/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "rules/lang/reads.hpp"

namespace whowins::tools::emit {

std::string Writer::bind(const ExprPtr& variable, bool may_hide) {
    std::string wanted = script_.name_of(*variable);
    if (wanted.empty())
        wanted = variable->op == Op::Call ? "gathered" : variable->type.is_number() ? "x" : "item";
    std::string name = names_.take(wanted, may_hide);
    bind_to(variable, {name});
    return name;
}

ExprPtr Writer::verbatim(const std::string& code, const Type& type, bool is_narrow) {
    ExprPtr variable = script_.new_local(type);
    bind_to(variable, {code, Level::Atom, is_narrow});
    return variable;
}

Piece Writer::piece(const ExprPtr& expr) {
    Piece made = unchecked_piece(expr);
    if ((expr->checks & kNotNegative) != 0) made = {"not_negative(" + made.text + ")"};
    if ((expr->checks & kNotZero) != 0 && is_cpp()) made = {"not_zero(" + made.text + ")"};
    return made;
}

// In C++, what has to hold for all elements is tested in a loop of its own.
void Writer::insist_on(const ExprPtr& condition, const std::string& message) {
    std::vector<ExprPtr> tests;
    const auto test_those = [&] {
        if (tests.empty()) return;
        when(negated(joined(Op::And, std::exchange(tests, {}))),
             [&] { line("give_up(" + quoted(message) + ")"); });
    };
    for (const ExprPtr& test : operands(condition, Op::And)) {
        if (test->op != Op::All || test->arg(0).type != kBool || !is_cpp()) {
            tests.push_back(test);
            continue;
        }
        test_those();
        run_loop(test->args[0], [&](const ExprPtr& each) { insist_on(each, message); });
    }
    test_those();
}

std::string Writer::let(const std::string& wanted, const std::string& type,
                        const std::string& code) {
    std::string name = names_.take(wanted);
    set(either(type + " " + name, name), code);
    return name;
}

void Writer::run_loop(const ExprPtr& clause, FunctionRef<void(const ExprPtr&)> visit) {
    const auto inner = [&] { run_loop(clause->args[1], visit); };
    if (clause->op == Op::Each) return each(variable_of(*clause), clause->args[0], inner);
    if (clause->op == Op::When) return when(clause->args[0], inner);
    visit(clause);
}

void Writer::block(Page::Kind kind, FunctionRef<std::string()> head, Fill fill) {
    const size_t scope = names_.open_scope();
    const size_t defs = defined_.size();
    page_.add_block(kind, head(), fill);
    defined_.resize(defs);
    names_.close_scope(scope);
}

void Writer::when(const ExprPtr& condition, Fill then) {
    const Piece test = piece(condition);
    const size_t scope = names_.open_scope();
    page_.add_if(test.text, test.within(Level::And), then);
    names_.close_scope(scope);
}

void Writer::statements(const Block& block) {
    for (const Statement& one : block) statement(one);
}

void Writer::statement(const Statement& statement) {
    using Kind = Statement::Kind;
    const auto body = [&] { statements(statement.body); };
    switch (statement.kind) {
        case Kind::Let: return declare(statement.target, statement.value);
        case Kind::Assign: return assign(statement);
        case Kind::For: return each(statement.target, statement.value, body);
        case Kind::If:
            when(statement.value, body);
            return otherwise([&] { statements(statement.otherwise); });
        default: return line("return " + text(statement.value, returned_));
    }
}

// A def has a higher slot than those that it calls.
void Writer::define_defs_of(const Expr& expr) {
    Reads reads;
    reads.add(script_.program, expr);
    for (const int slot : reads.functions) {
        const ExprPtr call = make(Op::Call, kInt, {}, {}, slot);
        if (std::ranges::count(defined_, slot) > 0) continue;
        defined_.push_back(slot);
        const Function& def = script_.program.functions[slot];
        returned_ = def.type;
        if (!is_cpp()) blank();
        function(bind(call), {}, def.arguments, type_name(def.type), [&] {
            if (def.body) line("return " + text(def.body, def.type));
            statements(def.block);
        });
        if (!is_cpp()) blank();
    }
}

Writer::Comparison Writer::comparison_of(const Expr& expr, bool is_negated) const {
    if (expr.op == Op::Equal || expr.op == Op::NotEqual)
        return {expr.args[0], (expr.op == Op::Equal) != is_negated ? "==" : "!=", expr.args[1]};
    const bool is_turned = expr.span.end > 0
                               ? script_.program.source->text(expr.span) == ">" ||
                                     script_.program.source->text(expr.span) == "\u2265"
                               : expr.arg(0).op == Op::Literal;
    std::string symbol = is_turned != is_negated ? ">" : "<";
    if ((expr.op == Op::LessEqual) != is_negated) symbol += '=';
    return {expr.args[is_turned ? 1 : 0], symbol, expr.args[is_turned ? 0 : 1]};
}

Level Writer::level_of(Op op) {
    const Binding binding = operator_of(op).binding;
    return binding == Binding::Addition         ? Level::Sum
           : binding == Binding::Multiplication ? Level::Product
                                                : Level::Bits;
}

// Nobody knows the order of the operators on bits by heart, so their operands always get brackets.
Piece Writer::infix(const Piece& left, const std::string& symbol, const Piece& right, Level level) {
    const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
    const bool is_bits = level == Level::Bits;
    return {fmt::format("{} {} {}", left.within(is_bits ? Level::Unary : level), symbol,
                        right.within(is_bits ? Level::Unary : tighter)),
            level};
}

ExprPtr Writer::as_range_if_walk(const ExprPtr& source) const {
    const bool is_walk = source->op == Op::DivisorWalk || source->op == Op::MultipleWalk;
    return is_walk && !is_plain(*source) ? range_of(source->args[0], source->args[1]) : source;
}

ExprPtr Writer::neighbours_by(const Expr& link) const {
    const Expr& test = link.arg(0);
    const bool is_listed = test.op == Op::Contains && test.arg(1).op == Op::Local &&
                           test.arg(1).slot == link.slot + 1 &&
                           !test.arg(0).reads_local(link.slot + 1);
    return is_listed ? test.args[0] : nullptr;
}

ExprPtr Writer::as_link(const ExprPtr& links) {
    if (links->op == Op::Link) {
        script_.names[{Op::Local, links->slot}] = "u";
        script_.names[{Op::Local, links->slot + 1}] = "v";
        return links;
    }
    const ExprPtr from = script_.new_local(kInt, "u");
    const ExprPtr to = script_.new_local(kInt, "v");
    if (links->type == kEmptyList) return make(Op::Link, kBool, {}, {truth(false)}, from->slot);
    const ExprPtr test = make(Op::Contains, kBool, {}, {element_of(links, from), to});
    return make(Op::Link, kBool, {}, {test}, from->slot);
}

}  // namespace whowins::tools::emit

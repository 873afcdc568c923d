// Calls of defs. A def is checked once for each list of argument types.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/block_checker.hpp"
#include "rules/lang/builtins.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::rules {
namespace {

using syntax::Node;

bool always_returns(const std::vector<syntax::Statement>& block) {
    return std::any_of(block.begin(), block.end(), [](const syntax::Statement& statement) {
        return statement.kind == syntax::Statement::Kind::Return ||
               (always_returns(statement.body) && always_returns(statement.otherwise));
    });
}

int depth_of(const Block& block) {
    int depth = 0;
    for (const Statement& statement : block) {
        depth = std::max({depth, statement.value->depth, 1 + depth_of(statement.body),
                          1 + depth_of(statement.otherwise)});
        for (const ExprPtr& index : statement.indices) depth = std::max(depth, index->depth);
    }
    return depth;
}

}  // namespace

ExprPtr with_arguments(const ExprPtr& call, Span span, std::vector<ExprPtr> args) {
    Expr made = *call;
    made.span = span;
    made.args = std::move(args);
    return finish(std::move(made));
}

ExprPtr ExpressionChecker::add_function(Function function) {
    Expr call;
    call.op = Op::Call;
    call.type = function.type;
    call.slot = static_cast<int>(program_.functions.size());
    call.depth = 1 + (function.body ? function.body->depth : depth_of(function.block));
    each_expression_of(function, [&](const Expr& expr) {
        call.reads_state = call.reads_state || expr.reads_state;
    });
    program_.functions.push_back(std::move(function));
    return finish(std::move(call));
}

const syntax::Declaration* ExpressionChecker::find_def(const Node& node) const {
    const Symbol* symbol = node.kind == Node::Kind::Name ? scope_.find(node.text) : nullptr;
    return symbol != nullptr ? symbol->def : nullptr;
}

ExprPtr ExpressionChecker::call(const Node& node) {
    const Symbol* symbol = node.names_builtin ? nullptr : scope_.find(node.text);
    if (symbol == nullptr && is_builtin(node.text)) return check_builtin(*this, node);
    if (symbol == nullptr) scope_.unknown(node.text, node.span, true);
    if (symbol->kind != Symbol::Kind::Def) {
        fail(node.span, fmt::format("'{}' is a variable, not a function", node.text),
             is_builtin(node.text)
                 ? fmt::format(
                       "it hides the built-in function: rename it, or write 'builtins.{}(...)'",
                       node.text)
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
    args.reserve(node.children.size());
    for (const Node& child : node.children) args.push_back(check(child));
    return call(def, std::move(args), node.span);
}

ExprPtr ExpressionChecker::call(const syntax::Declaration& def, std::vector<ExprPtr> args,
                                Span at) {
    std::vector<Type> types;
    types.reserve(args.size());
    for (const ExprPtr& arg : args) types.push_back(arg->type);
    auto known = instances_.find({&def, types});
    if (known == instances_.end()) {
        const ExprPtr made = add_function(instantiate(def, types, at));
        known = instances_.emplace(std::pair(&def, types), made).first;
        instances_in_order_.push_back(known);
    }
    return with_arguments(known->second, at, std::move(args));
}

Function ExpressionChecker::instantiate(const syntax::Declaration& def,
                                        const std::vector<Type>& types, Span at) {
    if (program_.functions.size() >= static_cast<size_t>(kMaxFunctions)) {
        program_.source->fail<LimitError>(
            at, fmt::format("the rules pass the limit of {} defs", show_count(kMaxFunctions)),
            "a def counts once for each list of argument types");
    }
    try {
        if (!def.value) return check_function(def, types, *this, scope_, program_);
        const Scope::Nested nested(scope_, def);
        Function function;
        for (size_t i = 0; i < types.size(); ++i) {
            const Node& argument = def.variables[i];
            function.arguments.push_back(
                declare_local(Symbol::Kind::Argument, argument.text, argument.span, types[i]));
        }
        function.body = check(*def.value);
        function.type = function.body->type;
        return function;
    } catch (InputError& error) {
        error.add_note(fmt::format("in '{}', as it is called on line {}", def.name,
                                   program_.source->place(at).line));
        throw;
    }
}

// A def that `work` is the first to call is checked again if play calls it.
void ExpressionChecker::outside_play(FunctionRef<void()> work) {
    const size_t known = instances_in_order_.size();
    const std::optional<Span> turn_read = turn_read_;
    work();
    for (; instances_in_order_.size() > known; instances_in_order_.pop_back())
        instances_.erase(instances_in_order_.back());
    turn_read_ = turn_read;
}

void ExpressionChecker::check_names(const syntax::Declaration& def) {
    const Scope::Nested nested(scope_, def);
    for (const Node& argument : def.variables) declare_names(Symbol::Kind::Argument, argument);
    if (def.value) check_names(*def.value);
    check_names(def.body);
    if (!def.value && !always_returns(def.body)) {
        fail(def.span, fmt::format("'{}' can reach its end without a value", def.name),
             "end its block with a 'return'");
    }
}

void ExpressionChecker::check_names(const std::vector<syntax::Statement>& block) {
    using Kind = syntax::Statement::Kind;
    const Scope::Nested nested(scope_);
    for (const syntax::Statement& statement : block) {
        for (const Node& value : statement.values) check_names(value);
        if (statement.kind == Kind::Let) declare_names(Symbol::Kind::Local, statement.targets[0]);
        if (statement.kind == Kind::Assign) check_names(statement.targets[0]);
        const Scope::Nested inner(scope_);
        if (statement.kind == Kind::For)
            declare_names(Symbol::Kind::LoopVariable, statement.values[0].children[1]);
        check_names(statement.body);
        check_names(statement.otherwise);
    }
}

void ExpressionChecker::check_names(const Node& node) {
    if (node.kind == Node::Kind::For) {
        check_names(node.children[0]);
        return;
    }
    const bool is_call = node.kind == Node::Kind::Call;
    if ((is_call ? !is_builtin(node.text) : node.kind == Node::Kind::Name && node.text != "turn") &&
        scope_.find(node.text) == nullptr) {
        scope_.unknown(node.text, node.span, is_call);
    }
    const Scope::Nested nested(scope_);
    if (node.kind == Node::Kind::Key) declare_names(Symbol::Kind::LoopVariable, node.children[0]);
    for (const Node& child : node.children) {
        if (is_pattern(node) && child.kind == Node::Kind::Name && child.text == "_") continue;
        check_names(child);
        if (child.kind == Node::Kind::For)
            declare_names(Symbol::Kind::LoopVariable, child.children[1]);
    }
}

void ExpressionChecker::declare_names(Symbol::Kind kind, const Node& pattern) {
    if (!is_pattern(pattern)) scope_.declare({kind, pattern.text, pattern.span, nullptr});
    for (const Node& child : pattern.children) {
        if (child.text != "_") declare_names(kind, child);
    }
}

}  // namespace whowins::rules

// Checked rules: every name is resolved to a slot and every expression has its type.
// Each local of the whole program has a slot of its own, which is enough as nothing recurses.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "rules/lang/expr.hpp"

namespace whowins::rules {

// One part of a split: a value for each state variable. With a `source`, there is a part for each
// of its elements, which the local `slot` holds.
struct Part {
    std::vector<ExprPtr> values;
    ExprPtr source;
    int slot = 0;
};

struct Statement {
    enum class Kind : u8 {
        Let,      // target = value
        Assign,   // target[indices]... = value
        If,       // value, body, otherwise
        For,      // target in value, body
        Require,  // value
        Finish,   // result
        Score,    // value
        Again,
        Split,   // parts
        Return,  // value; only in a def
    };

    Kind kind = Kind::Let;
    Span span;
    ExprPtr target;  // A State or a Local.
    std::vector<ExprPtr> indices;
    std::set<size_t> from_end;  // The places of those indices that may count from the end.
    ExprPtr value;
    Result result = Result::Continue;
    std::vector<Part> parts;
    std::vector<Statement> body;
    std::vector<Statement> otherwise;
};
using Block = std::vector<Statement>;

struct Choice {
    ExprPtr variable;  // A Local.
    ExprPtr source;
};

struct Move {
    std::string name;
    std::vector<Choice> choices;
    Block body;  // The guard is its first statement, a Require.
    // The locals of the choices that only serve unpacking, which its name leaves out.
    std::vector<int> unshown = {};
};

struct Ending {
    Result result;
    ExprPtr condition;
};

// A def, for one list of argument types. It has a body, or else a block of Let, Assign, If, For
// and Return, which assigns only its own locals and arguments, and always comes to a Return.
struct Function {
    std::vector<ExprPtr> arguments;  // Locals.
    ExprPtr body;
    Block block;
    Type type;  // Of its result.
};

// A step in setting a game up. They are taken in order.
struct Setting {
    enum class Kind : u8 { Input, Computed, Requirement };

    Kind kind = Kind::Input;
    std::string name;
    Span span;
    ExprPtr target;  // A Constant or a State; null in a Requirement.
    ExprPtr value;   // The default, the value or the condition; null in a free input.
};

// A state variable as the user declared it, and how to get its value.
struct Shown {
    std::string name;
    ExprPtr value;
};

struct Expectation {
    Span span;
    std::vector<std::string> inputs;  // name=value words.
    Goal goal = Goal::Outcome;
    i64 value = 0;
};

struct Program {
    std::shared_ptr<const Source> source;
    std::string description;

    std::vector<Type> constants;
    std::vector<Type> state;
    int locals = 0;
    int onces = 0;

    std::vector<Setting> settings;
    std::vector<Shown> shown;
    std::vector<Function> functions;
    std::vector<Ending> endings;
    std::vector<Move> moves;
    // Changes that the user declares to keep a position's value. They are never run: they only
    // say where to look for a symmetry that can be proved.
    std::vector<Move> symmetries;
    Result stuck = Result::Loss;  // A draw in a scoring game.
    // Shared, since the rest is copied to answer each of them.
    std::shared_ptr<const std::vector<Expectation>> expectations;

    // All that the rules declare outside any move or def. They may hide built-in functions.
    std::set<std::string, std::less<>> names;

    bool partizan = false;
    bool scoring = false;
    bool splits = false;
    // What the rules use that rules Grundy values out, apart from `stuck`; empty if nothing.
    std::string bars_grundy;

    // Why the game has no Grundy values; nothing if it has them wherever play cannot cycle.
    std::optional<std::string> why_no_grundy() const;
    // The input of this name, or null. `turn` is not a Setting.
    const Setting* find_input(std::string_view name) const;
};

// Calls `visit` on every statement, outer ones first.
void each_statement(const Block& block, const std::function<void(const Statement&)>& visit);

// Calls `visit` on each expression that the statement itself evaluates.
void each_expression(Statement& statement, const std::function<void(ExprPtr&)>& visit);

void each_expression_of(const Function& function, const std::function<void(const Expr&)>& visit);

// Calls `visit` on each expression of the endings, the moves and the defs.
void each_expression_in_play(Program& program, const std::function<void(ExprPtr&)>& visit);

}  // namespace whowins::rules

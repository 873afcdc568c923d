// The rules as they were written, before names and types are looked at.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "rules/lang/source.hpp"
#include "rules/lang/type.hpp"

namespace whowins::rules::syntax {

struct Node {
    enum class Kind : u8 {
        Number,
        Bool,
        String,
        Name,
        Unary,    // text: the operator.
        Binary,   // text: the operator, "..", "and" and "or" included.
        Chain,    // A Binary for each comparison; each after the first lacks its left side.
        Choose,   // The condition, then the two values.
        Call,     // text: the name.
        Keyword,  // An argument such as default=0. text: the name.
        Key,      // The argument key=...: a pattern, and the expression that reads it.
        Index,    // The collection and the index.
        Slice,    // The collection and three bounds, each perhaps Omitted.
        Omitted,
        List,
        Set,
        Tuple,
        Spread,     // *xs
        Generator,  // For and If clauses, then the element. text: "[", "{" or "(".
        For,        // The source, then the pattern: a Name, or a Tuple of patterns.
        If,
    };

    Kind kind = Kind::Omitted;
    Span span;
    std::string text;
    i64 number = 0;
    std::vector<Node> children;
    int depth = 1;
    bool names_builtin = false;  // A Call that is written as builtins.NAME(...).
};

struct Statement {
    enum class Kind : u8 {
        Let,      // The pattern targets[0] = values[0]
        Assign,   // targets[0] = values[0]; `name` is the operator of a compound assignment.
        If,       // values[0], body, otherwise
        For,      // The For clause values[0], body
        Require,  // values[0]
        Finish,   // result
        Score,    // values[0]
        Again,
        Split,   // values
        Return,  // values[0]
    };

    Kind kind = Kind::Let;
    Span span;
    std::string name;
    Result result = Result::Continue;
    std::vector<Node> targets;
    std::vector<Node> values;
    std::vector<Statement> body;
    std::vector<Statement> otherwise;
};

struct Declaration {
    enum class Kind : u8 {
        Param,
        State,
        Let,
        Def,
        Require,
        Ending,
        Payoff,
        Stuck,
        Move,
        Symmetry,
        Expect
    };

    Kind kind = Kind::Param;
    Span span;  // The declared name, or else the keyword; all of an `expect` line after it.
    std::string name;
    Type type;
    Result result = Result::Continue;
    // A def's Names, a move's For clauses, a let's pattern, or the amount of a payoff.
    std::vector<Node> variables = {};
    std::optional<Node> value = {};  // The initial value, a def's expression, or the condition.
    std::vector<Statement> body = {};
};

}  // namespace whowins::rules::syntax

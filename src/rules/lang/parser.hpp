#pragma once

#include <vector>

#include "rules/lang/syntax.hpp"
#include "rules/lang/token_stream.hpp"

namespace whowins::rules {

std::vector<syntax::Declaration> parse_rules(const Source& source, std::vector<Token> tokens);

syntax::Node parse_expression(TokenStream& tokens);

// One expression, or a Tuple of several with commas between them. If `condition` is not null, an
// `if COND` with no `else` may follow, and goes there.
syntax::Node parse_expressions(TokenStream& tokens,
                               std::optional<syntax::Node>* condition = nullptr);

// A name, or several with commas between them and perhaps in brackets. `wanted` says what a name
// is.
syntax::Node parse_pattern(TokenStream& tokens, std::string_view wanted);

// "PATTERN in SOURCE", as a For clause. The source may be a conditional expression only if
// `ends_at_if` is false.
syntax::Node parse_for_clause(TokenStream& tokens, bool ends_at_if);

// Whether the symbol is a binary operator that has a compound assignment.
bool is_arithmetic_operator(std::string_view symbol);

}  // namespace whowins::rules

// The parts of a declaration that have a parser of their own.
#pragma once

#include <vector>

#include "rules/lang/syntax.hpp"
#include "rules/lang/token_stream.hpp"

namespace whowins::rules {

enum class BlockOf : u8 { Move, Def };

// From the colon on.
std::vector<syntax::Statement> parse_block(TokenStream& tokens, BlockOf owner);
syntax::Statement parse_statement(TokenStream& tokens, BlockOf owner);

Type parse_type(TokenStream& tokens);

// Continue if the next word is none of the three.
Result take_result(TokenStream& tokens, std::string_view win, std::string_view loss,
                   std::string_view draw);
void take_line_end(TokenStream& tokens);
void refuse_indent(const TokenStream& tokens);

}  // namespace whowins::rules

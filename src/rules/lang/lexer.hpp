#pragma once

#include <string>
#include <vector>

#include "rules/lang/source.hpp"

namespace whowins::rules {

struct Token {
    enum class Kind : u8 {
        Name,
        Number,
        String,
        Symbol,
        Expectation,  // A whole `expect` line after its keyword, whose words are not tokens.
        Newline,
        Indent,
        Dedent,
        End,
    };

    Kind kind;
    Span span;
    std::string text;  // A name, a symbol, or the characters that a string stands for.
    u64 number = 0;    // At most 2^63, which only a minus sign makes an int.
};

// The tokens of a rules file. The last is End.
std::vector<Token> read_tokens(const Source& source);

// The tokens of a lone expression, in which line ends and indentation mean nothing.
std::vector<Token> read_expression_tokens(const Source& source);

}  // namespace whowins::rules

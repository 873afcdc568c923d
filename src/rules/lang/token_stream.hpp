#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/lang/lexer.hpp"

namespace whowins::rules {

bool is_keyword(std::string_view word);

// The parser's place among the tokens, and what it says when the next one is wrong.
class TokenStream {
public:
    TokenStream(const Source& source, std::vector<Token> tokens)
        : source_(source), tokens_(std::move(tokens)) {}

    const Source& source() const { return source_; }
    const Token& peek(size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }
    const Token& next() { return tokens_[at_ + 1 < tokens_.size() ? at_++ : at_]; }
    // A token that has been taken: the last one, or one before that. The first if there are fewer.
    const Token& taken(size_t back = 0) const { return tokens_[at_ - std::min(at_, back + 1)]; }
    // From `first` to the end of the last token taken.
    Span since(Span first) const { return {first.begin, tokens_[at_ - 1].span.end}; }

    bool sees(Token::Kind kind) const { return peek().kind == kind; }
    // Whether the token is this symbol or word.
    bool sees(std::string_view text, size_t ahead = 0) const;
    bool take(Token::Kind kind);
    bool take(std::string_view text);
    // `where` ends the sentence "expected ':' ...".
    void expect(std::string_view text, std::string_view where);
    // A name that is no keyword.
    const Token& expect_name(std::string_view wanted);

    [[noreturn]] void unexpected(std::string_view wanted, std::string hint = {}) const;

    // Counts one level of the parser's own recursion.
    class Nesting {
    public:
        explicit Nesting(TokenStream& tokens);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --tokens_.nesting_; }

    private:
        TokenStream& tokens_;
    };

private:
    const Source& source_;
    std::vector<Token> tokens_;
    size_t at_ = 0;
    int nesting_ = 0;
};

}  // namespace whowins::rules

#include "rules/lang/token_stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "rules/lang/depth.hpp"
#include "rules/lang/habits.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::rules {
namespace {

using TokenKind = Token::Kind;

constexpr std::array<std::string_view, 27> kKeywords = {
    "param", "state",  "let",   "def",   "require", "win",  "lose",  "draw", "stuck",
    "move",  "expect", "score", "again", "split",   "turn", "if",    "elif", "else",
    "for",   "in",     "not",   "and",   "or",      "true", "false", "True", "False"};

std::string describe(const Source& source, const Token& token) {
    switch (token.kind) {
        case TokenKind::Newline: return "the end of the line";
        case TokenKind::Indent: return "an indented line";
        case TokenKind::Dedent: return "the end of the block";
        case TokenKind::End: return "the end of the text";
        case TokenKind::Expectation: return "'expect'";
        default: return quote(source.text(token.span));
    }
}

}  // namespace

bool is_keyword(std::string_view word) {
    return std::find(kKeywords.begin(), kKeywords.end(), word) != kKeywords.end();
}

bool TokenStream::sees(std::string_view text, size_t ahead) const {
    const Token& token = peek(ahead);
    return (token.kind == TokenKind::Name || token.kind == TokenKind::Symbol) && token.text == text;
}

bool TokenStream::take(TokenKind kind) {
    if (!sees(kind)) return false;
    next();
    return true;
}

bool TokenStream::take(std::string_view text) { return sees(text) && take(peek().kind); }

void TokenStream::expect(std::string_view text, std::string_view where) {
    if (take(text)) return;
    unexpected(fmt::format("'{}' {}", text, where), fmt::format("add '{}' here", text));
}

const Token& TokenStream::expect_name(std::string_view wanted) {
    if (!sees(TokenKind::Name)) unexpected(wanted);
    if (is_keyword(peek().text)) {
        source_.fail(peek().span,
                     fmt::format("'{}' is a keyword, so it cannot be {}", peek().text, wanted),
                     "choose another name");
    }
    return next();
}

void TokenStream::unexpected(std::string_view wanted, std::string hint) const {
    refuse_habit(source_, tokens_, at_);
    if (sees("=")) hint = "write '==' to compare";
    source_.fail(peek().span,
                 fmt::format("expected {}, but found {}", wanted, describe(source_, peek())),
                 std::move(hint));
}

TokenStream::Nesting::Nesting(TokenStream& tokens) : tokens_(tokens) {
    need_depth(tokens.source_, tokens.peek().span, "the rules", tokens.nesting_ + 1, kMaxDepth);
    ++tokens.nesting_;
}

}  // namespace whowins::rules

#include "rules/lang/carets.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace whowins::rules {
namespace {

// 0 for any other token, and for a number in binary or hexadecimal.
u64 decimal_in(const Token& token, const Source& source) {
    if (token.kind != Token::Kind::Number) return 0;
    return source.text(token.span).find_first_of("xXbB") == std::string::npos ? token.number : 0;
}

bool is_symbol_among(const Token& token, std::initializer_list<std::string_view> symbols) {
    return token.kind == Token::Kind::Symbol && std::ranges::count(symbols, token.text) > 0;
}

}  // namespace

void refuse_caret_as_power(const TokenStream& tokens) {
    const Source& source = tokens.source();
    const Token& before = tokens.taken();
    const Token& caret = tokens.peek();
    const Token& after = tokens.peek(1);
    const u64 base = decimal_in(before, source);
    const u64 exponent = decimal_in(after, source);

    const bool is_close = before.span.end == caret.span.begin || caret.span.end == after.span.begin;
    // In `a % 2 ^ b`, `a ^ 2 * b` and `1 ^ 2 ^ 3`, the 2 belongs to another operation.
    const bool base_is_free = !is_symbol_among(tokens.taken(1), {"%", "//", "&", "<<", ">>", "^"});
    const bool exponent_is_free = !is_symbol_among(tokens.peek(2), {"*", "**", "<<", "^"});
    const bool is_power = is_close ? base >= 2 || exponent >= 2
                                   : ((base == 2 || base == 10) && base_is_free) ||
                                         (exponent == 2 && exponent_is_free);
    if (!is_power || !source.refuses_slips()) return;
    source.fail(caret.span, "'^' is exclusive or, but this looks like a power",
                "write '**' for a power; for exclusive or, put the number in brackets, as in "
                "'x ^ (2)'");
}

}  // namespace whowins::rules

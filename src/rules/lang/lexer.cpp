#include "rules/lang/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "rules/lang/depth.hpp"
#include "rules/lang/habits.hpp"
#include "rules/lang/limits.hpp"
#include "rules/lang/pasted.hpp"

namespace whowins::rules {
namespace {

using TokenKind = Token::Kind;

// Longest first. Some are not in the language: the parser knows what to suggest for those.
constexpr std::array<std::string_view, 47> kSymbols = {
    "**=", "//=", "<<=", ">>=", "..", "**", "//", "<<", ">>", "<=", ">=", "==",
    "!=",  "+=",  "-=",  "*=",  "%=", "&=", "|=", "^=", "/=", "&&", "||", "+",
    "-",   "*",   "/",   "%",   "&",  "|",  "^",  "~",  "<",  ">",  "=",  "(",
    ")",   "[",   "]",   "{",   "}",  ",",  ":",  ".",  ";",  "!",  "?"};
constexpr std::u32string_view kOpeners = U"([{";
constexpr std::u32string_view kClosers = U")]}";
constexpr u128 kLargestLiteral = u128{1} << 63;

// Beyond plain_form(), which also serves texts where these stand for themselves, as on a board.
char32_t code_form(char32_t c) {
    if (c < 0x80) return c;
    constexpr std::u32string_view kWritten = U"×·⋅∗。《》⩽≦⩾≧";
    const size_t which = kWritten.find(c);
    return which == std::u32string_view::npos ? plain_form(c) : U"****.<>≤≤≥≥"[which];
}

bool is_name_character(char32_t c) { return is_letter(c) || is_digit(c) || c == '_'; }

// These have no width, but within a str they shape its characters.
bool is_joiner(char32_t c) { return c == 0x200C || c == 0x200D || c == 0xFE0F; }

int digit_value(char32_t c) {
    if (is_digit(c)) return static_cast<int>(c - '0');
    return c < 0x80 && is_letter(c) ? static_cast<int>((c | 0x20) - 'a') + 10 : 99;
}

// How far a line is indented if a tab is 8 columns, and if it is 1. The two must agree on which
// of two lines is deeper, or the meaning would depend on the editor.
struct Indentation {
    int wide = 0;
    int narrow = 0;
};

class Lexer {
public:
    Lexer(const Source& source, bool has_lines)
        : source_(source), text_(source.text()), has_lines_(has_lines) {}

    std::vector<Token> run() {
        while (at_ < text_.size()) {
            if (has_lines_ && at_line_start_) {
                start_line();
            } else {
                read_next();
            }
        }
        if (!open_.empty()) unclosed(open_.back());
        end_line();
        for (size_t i = 1; i < levels_.size(); ++i) add(TokenKind::Dedent, at_);
        add(TokenKind::End, at_);
        return std::move(tokens_);
    }

private:
    char32_t peek(u32 ahead = 0) const {
        return at_ + ahead < text_.size() ? code_form(text_[at_ + ahead]) : U'\n';
    }

    [[noreturn]] void fail(u32 at, std::string cause, std::string hint) const {
        source_.fail({at, at + 1}, std::move(cause), std::move(hint));
    }

    [[noreturn]] void unclosed(u32 at) const {
        const char32_t opener = plain_form(text_[at]);
        fail(at, fmt::format("this '{}' is never closed", static_cast<char>(opener)),
             fmt::format("add a '{}'", static_cast<char>(kClosers[kOpeners.find(opener)])));
    }

    void add(TokenKind kind, u32 begin, std::string text = {}, u64 number = 0) {
        tokens_.push_back({kind, {begin, at_}, std::move(text), number});
    }

    void end_line() {
        if (has_lines_ && !at_line_start_) {
            const u32 end = tokens_.empty() ? at_ : tokens_.back().span.end;
            tokens_.push_back({TokenKind::Newline, {end, end}, {}});
        }
        at_line_start_ = true;
    }

    void skip_rest_of_line() {
        while (peek() != '\n') ++at_;
    }

    void start_line() {
        Indentation here;
        for (; peek() == ' ' || peek() == '\t'; ++at_) {
            here.wide += peek() == '\t' ? 8 - here.wide % 8 : 1;
            ++here.narrow;
        }
        if (peek() == '\n' || peek() == '#') {
            skip_rest_of_line();
            if (at_ < text_.size()) ++at_;
            return;
        }
        refuse_foreign_comment();
        at_line_start_ = false;
        // Rules pasted from a page may be indented as a whole.
        if (levels_.empty()) levels_.push_back(here);
        indent_to(here);
    }

    // Before its words are taken for tokens, and fail in some other way.
    void refuse_foreign_comment() const {
        const bool has_slashes = peek() == '/' && (peek(1) == '/' || peek(1) == '*');
        const bool is_docstring =
            (peek() == '"' || peek() == '\'') && peek(1) == peek() && peek(2) == peek();
        if (has_slashes || is_docstring)
            fail(at_, "this is a comment of another language", "a comment starts with '#'");
    }

    void indent_to(Indentation here) {
        const bool deeper = here.wide > levels_.back().wide;
        while (levels_.size() > 1 && here.wide < levels_.back().wide) {
            levels_.pop_back();
            add(TokenKind::Dedent, at_);
        }
        const Indentation outer = levels_.back();
        if ((here.wide <=> outer.wide) != (here.narrow <=> outer.narrow) ||
            (!deeper && here.wide != outer.wide)) {
            fail(at_, "this line's indentation matches no line above it",
                 "indent the lines of a block alike, with spaces or with tabs but not both");
        }
        if (!deeper) return;
        levels_.push_back(here);
        add(TokenKind::Indent, at_);
    }

    void read_next() {
        const char32_t c = peek();
        if (c == '\n') {
            if (open_.empty()) end_line();
            ++at_;
        } else if (c == ' ' || c == '\t' || c == '\f' || is_joiner(c)) {
            ++at_;
        } else if (c == '\\' && peek(1) == '\n' && at_ + 1 < text_.size()) {
            at_ += 2;
        } else if (c == '#') {
            skip_rest_of_line();
        } else if (is_digit(c)) {
            read_number();
        } else if (is_name_character(c)) {
            read_name();
        } else if (c == '"' || c == '\'') {
            const u32 begin = at_;
            std::string text = read_string();
            add(TokenKind::String, begin, std::move(text));
        } else {
            read_symbol();
        }
    }

    void read_name() {
        const u32 begin = at_;
        std::u32string name;
        for (; is_name_character(peek()); ++at_) name += peek();
        const bool starts_line = tokens_.empty() || tokens_.back().kind == TokenKind::Newline ||
                                 tokens_.back().kind == TokenKind::Dedent;
        if (name == U"expect" && has_lines_ && starts_line) {
            read_expectation();
        } else {
            add(TokenKind::Name, begin, to_utf8(name));
        }
    }

    void read_expectation() {
        const u32 begin = at_;
        while (at_ < text_.size() && (!open_.empty() || (peek() != '\n' && peek() != '#'))) {
            if (peek() == '"' || peek() == '\'') {
                read_string();
            } else if (peek() == kBadCharacter) {
                refuse_encoding(source_, at_);
            } else {
                track_bracket();
                ++at_;
            }
        }
        add(TokenKind::Expectation, begin);
    }

    // Saturates above kLargestLiteral.
    u128 read_digits(int base, u128 value, int* count = nullptr) {
        for (; digit_value(peek()) < base || (peek() == '_' && digit_value(peek(1)) < base);
             ++at_) {
            if (peek() == '_') continue;
            value = std::min(value * base + digit_value(peek()), kLargestLiteral + 1);
            if (count != nullptr) ++*count;
        }
        return value;
    }

    void read_number() {
        const u32 begin = at_;
        const char32_t letter = peek() == '0' ? peek(1) | 0x20 : 0;
        int base = letter == 'x' ? 16 : letter == 'b' ? 2 : letter == 'o' ? 8 : 10;
        if (digit_value(peek(2)) >= base) base = 10;
        if (base != 10) at_ += 2;
        u128 value = read_digits(base, 0);
        if (base == 10) value = read_scientific(value, begin);
        if (is_name_character(peek())) {
            const bool is_suffix = peek() == 'L' ||
                                   ((peek() | 0x20) == 'u' && (peek(1) | 0x20) == 'l') ||
                                   (peek() == 'l' && peek(1) == 'l');
            fail(at_, "a number runs into a letter",
                 is_suffix ? "leave the suffix out: every int has 64 bits"
                           : "write '*' between them to multiply");
        }
        if (peek() == '\'' && is_digit(peek(1)))
            fail(at_, "a number runs into a quote", "set off thousands as in 1_000_000");
        if (value > kLargestLiteral) {
            fail(begin, "this number does not fit in 64 bits",
                 fmt::format("the largest int is {}", kMaxInt));
        }
        add(TokenKind::Number, begin, {}, static_cast<u64>(value));
    }

    // The rest of 1e18 or 2.5e6, whose value is worked out exactly.
    u128 read_scientific(u128 value, u32 begin) {
        int decimals = 0;
        if (peek() == '.' && is_digit(peek(1))) {
            ++at_;
            value = read_digits(10, value, &decimals);
        }
        int exponent = 0;
        if (const u32 sign = peek(1) == '+' ? 1 : 0;
            (peek() | 0x20) == 'e' && is_digit(peek(1 + sign))) {
            at_ += 1 + sign;
            exponent = static_cast<int>(std::min<u128>(read_digits(10, 0), 100));
        }
        if (decimals > exponent) {
            fail(begin, "numbers are whole: there are no fractions",
                 "write a range as 1..5, and divide with '//'");
        }
        for (; exponent > decimals; --exponent) value = std::min(value * 10, kLargestLiteral + 1);
        return value;
    }

    std::string read_string() {
        const u32 begin = at_;
        const char32_t mark = peek();
        const bool plain_mark = text_[at_++] == mark;
        std::u32string text;
        for (; at_ >= text_.size() || (plain_mark ? text_[at_] : peek()) != mark; ++at_) {
            if (peek() == '\n')
                fail(
                    begin, "this str is never closed",
                    plain_mark ? "add the closing quote, as a plain one" : "add the closing quote");
            if (text_[at_] == kBadCharacter) refuse_encoding(source_, at_);
            text += text_[at_] == '\\' ? read_escape() : text_[at_];
        }
        ++at_;
        return to_utf8(text);
    }

    // As in Python, a backslash before any other character stands for itself.
    char32_t read_escape() {
        const size_t which = std::u32string_view(U"nt\\\"'").find(peek(1));
        if (which == std::u32string_view::npos) return '\\';
        ++at_;
        return U"\n\t\\\"'"[which];
    }

    void track_bracket() {
        if (kOpeners.find(peek()) != std::u32string_view::npos) {
            open_.push_back(at_);
            need_depth(source_, {at_, at_ + 1}, "brackets", static_cast<int>(open_.size()),
                       kMaxNesting);
        } else if (const size_t which = kClosers.find(peek()); which != std::u32string_view::npos) {
            if (open_.empty()) {
                fail(at_, fmt::format("this '{}' closes nothing", static_cast<char>(peek())),
                     "remove it, or add the opening bracket");
            }
            if (plain_form(text_[open_.back()]) != kOpeners[which]) unclosed(open_.back());
            open_.pop_back();
        }
    }

    void read_symbol() {
        const u32 begin = at_;
        const char32_t first = peek();
        for (const std::string_view symbol : kSymbols) {
            if (first != static_cast<u8>(symbol[0])) continue;
            u32 matched = 1;
            while (matched < symbol.size() && peek(matched) == static_cast<u8>(symbol[matched])) {
                ++matched;
            }
            if (matched < symbol.size()) continue;
            track_bracket();
            at_ += matched;
            add(TokenKind::Symbol, begin, std::string(symbol));
            return;
        }
        constexpr std::array kSpellings = {"<=", ">=", "!="};
        const size_t which = std::u32string_view(U"≤≥≠").find(peek());
        if (which == std::u32string_view::npos) bad_character();
        ++at_;
        add(TokenKind::Symbol, begin, kSpellings.at(which));
    }

    [[noreturn]] void bad_character() const {
        if (text_[at_] == kBadCharacter) refuse_encoding(source_, at_);
        const std::string_view hint = hint_for_character(peek());
        fail(at_,
             fmt::format("the character {} (U+{:04X}) is not part of the language",
                         quote(source_.text({at_, at_ + 1})), static_cast<u32>(text_[at_])),
             std::string(hint.empty() ? "remove it, or retype it in plain ASCII" : hint));
    }

    const Source& source_;
    const std::u32string& text_;
    bool has_lines_;
    u32 at_ = 0;
    bool at_line_start_ = true;
    std::vector<Indentation> levels_;
    std::vector<u32> open_;  // Where each open bracket stands.
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> read_tokens(const Source& source) { return Lexer(source, true).run(); }

std::vector<Token> read_expression_tokens(const Source& source) {
    return Lexer(source, false).run();
}

}  // namespace whowins::rules

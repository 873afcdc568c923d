#include "rules/lang/habits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "base/text.hpp"
#include "rules/lang/token_stream.hpp"

namespace whowins::rules {
namespace {

// `written` has words with blanks between them.
struct Habit {
    std::string_view written;
    std::string_view hint;
};

constexpr std::string_view kNoFractions = "numbers are whole: divide with '//', which rounds down";
constexpr std::string_view kNoDicts =
    "there are no dicts: use a list by index, or a list of tuples";
constexpr std::string_view kNoBraces = "end the line with ':', and indent the block";
constexpr std::string_view kHashComments = "a comment starts with '#'";
constexpr std::string_view kNoModules = "there are no modules: call built-in functions by name";
constexpr std::string_view kEntities = "this is HTML: write the character itself, such as '<'";

// Tokens in a row. The unexpected one comes after the '@'.
constexpr Habit kPhrases[] = {
    {"@ &&", "write 'and'"},
    {"@ AND", "write 'and'"},
    {"@ ||", "write 'or'"},
    {"@ OR", "write 'or'"},
    {"@ !", "write 'not'"},
    {"@ / *", kHashComments},
    {"// @ /", kHashComments},
    {"@ /", "write '//' to divide and round down"},
    {"@ div", "write '//' to divide and round down"},
    {"@ /=", "write '//=' to divide and round down"},
    {"@ mod", "write '%'"},
    {"@ xor", "write '^'"},
    {"& lt @ ;", kEntities},
    {"& gt @ ;", kEntities},
    {"& amp @ ;", kEntities},
    {"@ ;", "put each statement on a line of its own, with nothing after it"},
    {"@ ?", "write 'a if condition else b'"},
    {"@ is not", "write '!='"},
    {"@ is", "write '=='"},
    {"@ lambda", "write a comprehension, or a 'def'; a lambda stands only after 'key='"},
    {"== @ =", "write '=='"},
    {"!= @ =", "write '!='"},
    {"< @ >", "write '!='"},
    {"@ = >", "write '>='"},
    {"@ = <", "write '<='"},
    {"@ : =", "write 'let x = ...' on a line of its own"},
    {".. @ .", "a range has two dots, as in '1..n', and includes both ends"},
    {"+ + @", "write '+= 1'"},
    {"- - @", "write '-= 1'"},
    {"@ - >", "leave the type out: it comes from each call"},
    {"@ : :", kNoModules},
    {"@ then", kNoBraces},
    {"@ do", kNoBraces},
    {"else @ if", "write 'elif'"},
};

// First words of statements and declarations.
constexpr Habit kOpenings[] = {
    {"while do", "write a 'for' over a range that is long enough, with an 'if' inside"},
    {"break continue goto", "put the rest of the block in an 'if'"},
    {"return", "only a def returns; a move ends the game with 'win', 'lose' or 'draw'"},
    {"pass", "leave the branch out, or write 'require true' for a move that changes nothing"},
    {"print printf puts cout cin scanf",
     "rules neither read nor print: inputs are declared, and '--line' shows a game"},
    {"int long bool char short unsigned size_t ll string vector auto var const constexpr",
     "write 'let x = 0'; an input is 'param n: int', or 'state n: int' if moves change it"},
    {"void function func fn", "write 'def twice(x) = 2 * x', or 'move take(k in 1..3):'"},
    {"import from using namespace", kNoModules},
    {"class struct", "keep the position in 'state' variables"},
    {"global nonlocal", "leave it out: a move may assign to any 'state' variable"},
    {"assert", "write 'require'"},
    {"elseif elsif", "write 'elif'"},
    {"switch match case", "write 'if' and 'elif'"},
    {"try except raise throw", "rule the case out with 'require'"},
    {"del", "join two slices, as in 'xs = xs[:i] + xs[i+1:]'"},
    {"swap", "write 'a, b = b, a'"},
    {"sort", "write 'xs = sorted(xs)'"},
    {"reverse", "write 'xs = reversed(xs)'"},
    {"end endif endfor", "leave it out: a block ends where its indentation does"},
};

constexpr Habit kFunctions[] = {
    {"float double round floor divmod", kNoFractions},
    {"ceil", "write '(a + b - 1) // b' to divide and round up"},
    {"pow", "write 'a ** b'"},
    {"sqrt", "write 'isqrt(n)', which rounds down"},
    {"log log2", "'bit_length(n) - 1' is the logarithm to the base 2, rounded down"},
    {"lcm", "write 'a * b // gcd(a, b)'"},
    {"__gcd", "write 'gcd(a, b)'"},
    {"__builtin_popcount __builtin_popcountll bin", "'popcount(n)' counts the bits that are set"},
    {"to_string", "write 'str(n)'"},
    {"stoi stoll atoi", "write 'int(s)'"},
    {"neighbors", "write 'neighbours(n, edges)'"},
    {"size length strlen", "write 'len(xs)'"},
    {"bool", "compare it, as in 'x != 0'"},
    {"map filter", "write a comprehension, as in '[x + 1 for x in xs if x > 0]'"},
    {"combinations", "write 'subsets(xs, k)'"},
    {"frozenset", "write 'set(xs)'"},
    {"copy deepcopy", "leave it out: values are always copied"},
    {"dict defaultdict", kNoDicts},
    {"Counter", "write 'bag(xs)', or 'count(xs, x)'"},
    {"input", "declare an input with 'param' or 'state'"},
};

constexpr Habit kVariables[] = {
    {"None null NULL nullptr", "there is no such value: use a number such as -1"},
    {"inf INF INT_MAX LLONG_MAX", "write a large number, such as 10**18"},
    {"TRUE FALSE", "write 'true' or 'false'"},
};

constexpr Habit kTypes[] = {
    {"long short unsigned size_t ll int64_t", "write 'int', which has 64 bits"},
    {"string char", "write 'str'"},
    {"float double", kNoFractions},
    {"vector array deque", "write 'list', or 'list[T]'"},
    {"multiset", "write 'bag'"},
    {"pair", "write 'tuple[int, int]'"},
    {"dict map", kNoDicts},
};

constexpr Habit kCharacters[] = {
    {"÷", "write '//' to divide and round down"},
    {"∈", "write 'in'"},
    {"∉", "write 'not in'"},
    {"∧", "write 'and'"},
    {"∨", "write 'or'"},
    {"¬", "write 'not'"},
    {"⊕", "write '^'"},
    {"∪", "write '|'"},
    {"∩", "write '&'"},
    {"∅", "write '{}'"},
    {"⊆", "write '<='"},
    {"≡", "compare remainders, as in 'n % 3 == 1'"},
    {"←", "write '='"},
    {"⌊ ⌋ ⌈ ⌉", kNoFractions},
    {"√", "write 'isqrt(n)', which rounds down"},
    {"… ⋯", "a range has two dots, as in '1..n', and includes both ends"},
    {"⁰ ¹ ² ³ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹ ⁿ", "write a power as in 'k ** 2'"},
    {"« » „ ′ ″ 「 」", "write a str between plain quotes"},
    {"` $", "this seems to be Markdown: leave it out"},
    {"@", "there are no decorators, and every position is remembered anyway"},
    {"\x1b", "this starts a terminal's colour code: save the text without colours"},
};

// In a hint, {0} is what stands before the point.
constexpr Habit kMethods[] = {
    {"append push_back emplace_back push", "write '{0} += [x]'"},
    {"extend", "write '{0} += ys'"},
    {"add", "write '{0} |= {{x}}'"},
    {"insert", "write '{0} |= {{x}}' for a set, or '{0}[i:i] = [x]' for a list"},
    {"remove erase discard",
     "write '{0} -= {{x}}' for a set or a bag, or join two slices of a list"},
    {"pop pop_back", "write '{0} = {0}[:-1]'"},
    {"popleft pop_front", "write '{0} = {0}[1:]'"},
    {"sort", "write '{0} = sorted({0})'"},
    {"reverse", "write '{0} = reversed({0})'"},
    {"size length", "write 'len({0})'"},
    {"empty", "write 'len({0}) == 0'"},
    {"front first", "write '{0}[0]'"},
    {"second", "write '{0}[1]'"},
    {"back top", "write '{0}[-1]'"},
    {"at", "write '{0}[i]'"},
    {"copy", "write '{0}': values are always copied"},
    {"substr startswith endswith", "take a slice, as in '{0}[i:j]'"},
    {"contains", "write 'x in {0}'"},
    {"index find", "write 'min(i for i in indices({0}) if {0}[i] == x)'"},
    {"bit_length", "write 'bit_length({0})'"},
    {"bit_count", "write 'popcount({0})'"},
};

std::vector<std::string_view> words_in(std::string_view text) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        words.push_back(text.substr(0, text.find(' ')));
        text.remove_prefix(std::min(words.back().size() + 1, text.size()));
    }
    return words;
}

std::string_view hint_among(std::span<const Habit> habits, std::string_view word) {
    for (const Habit& habit : habits) {
        if (std::ranges::count(words_in(habit.written), word) > 0) return habit.hint;
    }
    return {};
}

class HabitFinder {
public:
    HabitFinder(const Source& source, std::span<const Token> tokens, size_t at)
        : source_(source), tokens_(tokens), at_(at) {}

    void run() const {
        const std::optional<size_t> first = statement_start();
        if (first) try_statement(*first);
        for (const Habit& phrase : kPhrases) try_phrase(phrase);
        if (first && is(at_, "{") && is_keyword(tokens_[*first].text))
            refuse(at_, "a block has no braces", kNoBraces);
        if (first && is(at_, "//")) refuse(at_, "'//' divides", kHashComments);
    }

private:
    bool is(size_t index, std::string_view text) const {
        return index < tokens_.size() && tokens_[index].kind != Token::Kind::String &&
               tokens_[index].text == text;
    }

    [[noreturn]] void refuse(size_t index, std::string cause, std::string_view hint) const {
        source_.fail(tokens_[index].span, std::move(cause), std::string(hint));
    }

    // After the end of a line or the colon of a block. Nothing in a lone expression.
    std::optional<size_t> statement_start() const {
        const auto ends_line = [](const Token& token) {
            return token.kind >= Token::Kind::Newline && token.kind != Token::Kind::End;
        };
        if (std::ranges::none_of(tokens_, ends_line)) return {};
        size_t first = at_;
        while (first > 0 && !ends_line(tokens_[first - 1])) --first;
        if (is(first, "param") || is(first, "state")) return first;
        int depth = 0;
        for (size_t i = first; i < at_; ++i) {
            if (is(i, "(") || is(i, "[") || is(i, "{")) ++depth;
            if (is(i, ")") || is(i, "]") || is(i, "}")) --depth;
            if (depth == 0 && is(i, ":")) first = i + 1;
        }
        return first;
    }

    void try_statement(size_t first) const {
        if (tokens_[first].kind != Token::Kind::Name) return;
        const std::string& word = tokens_[first].text;
        if (word == "for" && is(first + 1, "(") && at_ > first &&
            (is(at_, "=") || is(at_, ":") || is(at_, ";") || is(at_, "&") ||
             tokens_[at_].kind == Token::Kind::Name))
            refuse(first, "this is the 'for' of C++", "write 'for i in 0..n-1:' or 'for x in xs:'");
        // These words are no keywords, so one may be a variable that is assigned.
        const Token& next = tokens_[first + 1];
        if (next.text.ends_with('=') || is(first + 1, "[") || is(first + 1, ",")) return;
        const std::string_view hint = hint_among(kOpenings, word);

        if (hint.empty() || (word == "return" && is_in_def(first))) return;
        refuse(first, fmt::format("'{}' cannot begin a statement here", word), hint);
    }

    bool is_in_def(size_t index) const {
        while (index > 0 && !is(index, "def") && !is(index, "move")) --index;
        return is(index, "def");
    }

    void try_phrase(const Habit& phrase) const {
        std::vector<std::string_view> words = words_in(phrase.written);
        const auto mark = std::ranges::find(words, "@");
        const auto before = static_cast<size_t>(mark - words.begin());
        words.erase(mark);
        if (before > at_) return;
        const size_t first = at_ - before;
        for (size_t i = 0; i < words.size(); ++i) {
            if (!is(first + i, words[i])) return;
        }
        const Span span{tokens_[first].span.begin, tokens_[first + words.size() - 1].span.end};
        refuse(first, quote(source_.text(span)) + " is not part of the language", phrase.hint);
    }

    const Source& source_;
    std::span<const Token> tokens_;
    size_t at_;
};

}  // namespace

void refuse_habit(const Source& source, std::span<const Token> tokens, size_t at) {
    HabitFinder(source, tokens, at).run();
}

std::string_view hint_for_function(std::string_view name) { return hint_among(kFunctions, name); }

std::string_view hint_for_variable(std::string_view name) { return hint_among(kVariables, name); }

std::string_view hint_for_type(std::string_view name) { return hint_among(kTypes, name); }

std::string_view hint_for_character(char32_t c) {
    return hint_among(kCharacters, to_utf8({&c, 1}));
}

std::string hint_for_method(std::string_view method, std::string_view object) {
    if (object == "math" || object == "itertools" || object == "np") return std::string(kNoModules);
    const std::string_view hint = hint_among(kMethods, method);
    return fmt::format(
        fmt::runtime(hint.empty() ? "use a built-in function, as in 'count({0}, x)'" : hint),
        object);
}

void note_slash_comment(InputError& error) {
    if (!error.place() || error.hint() == kHashComments) return;
    const std::u32string line = from_utf8(error.place()->excerpt);
    const size_t slashes = line.find(U"//");
    if (slashes == std::u32string::npos || static_cast<size_t>(error.place()->column) <= slashes)
        return;
    const std::u32string_view rest = std::u32string_view(line).substr(line.rfind(U"//") + 2);
    if (std::ranges::any_of(rest, is_letter) && rest.find_first_of(U"+*=<>[]:#") == rest.npos)
        error.add_note(fmt::format("'//' divides; {}", kHashComments));
}

}  // namespace whowins::rules

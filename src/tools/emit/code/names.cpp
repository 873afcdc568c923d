// All of the game's names are local to one function, where they hide what the library declares. So
// only keywords, macros and the names that emitted code itself uses have to be avoided.
#include "tools/emit/code/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "tools/emit/code/library.hpp"

namespace whowins::tools::emit {
namespace {

constexpr std::string_view kCppWords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class compl concept const consteval constexpr constinit const_cast continue co_await "
    "co_return co_yield decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if import inline int long module mutable namespace new "
    "noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename typeof union "
    "unsigned "
    "using virtual void volatile wchar_t while xor xor_eq "
    // Macros of the C library, of POSIX and of compilers that are not in capitals.
    "I alloca assert assert_perror be16toh be32toh be64toh errno htobe16 htobe32 htobe64 htole16 "
    "htole32 htole64 i386 issubnormal le16toh le32toh le64toh linux major makedev math_errhandling "
    "minor offsetof sched_priority setjmp sigmask sigsetjmp stderr stdin stdout strdupa strndupa "
    "unix "
    // What emitted code uses.
    "Solution abs all_of any_of cin count_if cout fill_n gcd get host ios max max_element min "
    "min_element nullopt optional rotate set size_t sort std string "
    "tuple u32string unordered_map vector ws ";
constexpr std::array<std::string_view, 5> kCppMacroPrefixes = {"pthread_", "sa_", "si_", "sigev_",
                                                               "va_"};

constexpr std::string_view kPythonWords =
    " False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield "
    // What emitted code uses.
    "Counter Solution _ abs accumulate all any bool bytes defaultdict enumerate frozenset gcd inf "
    "int isqrt iter len list "
    "lru_cache map max min next print range self set sorted sum sys tuple ";

// Letters that both languages take in a name, and that Python does not fold into others: most of
// Latin, Greek and Cyrillic, kana, ideographs and Hangul.
bool is_portable(char32_t c) {
    constexpr std::array<std::pair<char32_t, char32_t>, 11> kRanges = {{{0, 0x131},
                                                                        {0x141, 0x148},
                                                                        {0x14A, 0x17E},
                                                                        {0x391, 0x3A1},
                                                                        {0x3A3, 0x3A9},
                                                                        {0x3AC, 0x3CE},
                                                                        {0x400, 0x45F},
                                                                        {0x3041, 0x3096},
                                                                        {0x30A1, 0x30FA},
                                                                        {0x4E00, 0x9FA5},
                                                                        {0xAC00, 0xD7A3}}};
    return std::any_of(kRanges.begin(), kRanges.end(),
                       [&](const auto& range) { return range.first <= c && c <= range.second; });
}

// Both languages keep some names that begin with '_', or hold two, for themselves.
std::string spelled(const std::string& wanted) {
    std::string name;
    for (const char32_t c : from_utf8(wanted)) {
        if (c == '_' && name.ends_with('_')) continue;
        name += is_portable(c) ? to_utf8({&c, 1}) : fmt::format("u{:x}", static_cast<u32>(c));
    }
    return name.size() > 1 && name[0] == '_' ? "v" + name : name;
}

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

}  // namespace

Names::Names(Language language) : language_(language), helpers_(helper_names(language)) {}

bool Names::is_needed(std::string_view name) const {
    return helpers_.contains(name) ||
           is_among(name, language_ == Language::Cpp ? kCppWords : kPythonWords);
}

bool Names::is_reserved(std::string_view name) const {
    if (is_needed(name)) return true;
    if (language_ == Language::Python || name.ends_with('_')) return false;
    const bool looks_like_macro = name.size() > 1 && is_capital(name[0]) &&
                                  (is_capital(name[1]) || is_digit(name[1]) || name[1] == '_');
    return looks_like_macro ||
           std::any_of(kCppMacroPrefixes.begin(), kCppMacroPrefixes.end(),
                       [&](std::string_view prefix) { return name.starts_with(prefix); });
}

std::string Names::take(const std::string& wanted, bool may_hide) {
    const std::string base = spelled(wanted);
    for (int attempt = 1;; ++attempt) {
        std::string name = attempt == 1 ? base : base + std::to_string(attempt);
        if (is_reserved(name)) name += '_';
        if (in_use_.count(name) > (may_hide && given_up_.contains(name) ? 1U : 0U)) continue;
        in_use_.insert(name);
        return taken_.emplace_back(name);
    }
}

void Names::close_scope(size_t scope) {
    for (; taken_.size() > scope; taken_.pop_back()) in_use_.erase(in_use_.find(taken_.back()));
}

}  // namespace whowins::tools::emit

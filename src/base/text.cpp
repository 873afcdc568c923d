#include "base/text.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "whowins/errors.hpp"

namespace whowins {
namespace {

constexpr size_t kMaxQuoted = 200;

std::string utf16_as_utf8(std::string_view bytes) {
    assert(bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE"));
    const size_t high = bytes[0] == '\xFE' ? 0 : 1;
    std::u16string units;
    for (size_t at = 0; at + 1 < bytes.size(); at += 2)
        units += static_cast<char16_t>(static_cast<u8>(bytes[at + high]) << 8 |
                                       static_cast<u8>(bytes[at + 1 - high]));
    const auto damaged = [] {
        return InputError("the text begins as UTF-16, but is cut short or damaged",
                          "save it as UTF-8");
    };
    if (bytes.size() % 2 != 0) throw damaged();
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        throw damaged();
    }
}

// The edit distance, where swapping two neighbours is one edit and letter case is free.
size_t distance(std::string_view a, std::string_view b) {
    const auto same = [](char x, char y) { return x == y || (is_letter(x) && (x ^ y) == 0x20); };
    std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
    for (size_t i = 0; i <= a.size(); ++i) {
        for (size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1)});
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost.back().back();
}

}  // namespace

std::u32string from_utf8(std::string_view bytes) {
    return utf8::utf8to32(utf8::replace_invalid(bytes));
}

std::string to_utf8(std::u32string_view text) {
    std::string bytes;
    utf8::unchecked::utf32to8(text.begin(), text.end(), std::back_inserter(bytes));
    return bytes;
}

std::u32string decode_file(std::string_view bytes) {
    const bool is_utf16 = bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE");
    std::u32string text = is_utf16 ? from_utf8(utf16_as_utf8(bytes)) : from_utf8(bytes);
    size_t size = 0;
    bool after_return = false;
    for (const char32_t c : text) {
        const bool dropped = (c == '\n' && after_return) || (c == 0xFEFF && size == 0);
        after_return = c == '\r';
        if (!dropped) text[size++] = after_return ? U'\n' : c;
    }
    text.resize(size);
    return text;
}

char32_t plain_form(char32_t c) {
    if (c < 0x80) return c;
    if (c >= 0xFF01 && c <= 0xFF5E) return c - 0xFF01 + '!';  // Full-width forms.
    if (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x3000) return ' ';
    if (c == 0x2212 || (c >= 0x2010 && c <= 0x2015)) return '-';
    if (c == 0x2018 || c == 0x2019) return '\'';
    if (c == 0x201C || c == 0x201D) return '"';
    if (c >= 0x1D400 && c <= 0x1D6A3) {  // The alphabets of formulas, each A to Z and a to z.
        const char32_t index = (c - 0x1D400) % 52;
        return index < 26 ? 'A' + index : 'a' + index - 26;
    }
    const size_t which = std::u32string_view(U"ℎ、【】").find(c);
    return which == std::u32string_view::npos ? c : U"h,[]"[which];
}

bool is_letter(char32_t c) {
    if (c < 0x80) return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    return (c >= 0xC0 && c < 0x2000 && c != 0xD7 && c != 0xF7) || c == U'々' || c == U'〇' ||
           (c >= 0x3040 && c < 0xD800) || (c >= 0xF900 && c < 0xFB00) ||
           (c >= 0x20000 && c < 0x40000);
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    const size_t first = text.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::vector<std::string> between_commas(std::string_view list) {
    std::vector<std::string> words;
    for (size_t begin = 0; begin <= list.size();) {
        const size_t end = std::min(list.find(',', begin), list.size());
        words.emplace_back(trim(list.substr(begin, end - begin)));
        begin = end + 1;
    }
    return words;
}

std::string join(const std::vector<std::string>& words, std::string_view separator) {
    std::string text;
    for (const std::string& word : words) {
        if (&word != words.data()) text += separator;
        text += word;
    }
    return text;
}

std::string quote(std::string_view text) {
    std::u32string shown = from_utf8(text.substr(0, kMaxQuoted));
    std::replace_if(
        shown.begin(), shown.end(), [](char32_t c) { return c < ' ' || c == 0x7F; }, kBadCharacter);
    return fmt::format("'{}{}'", to_utf8(shown), text.size() > kMaxQuoted ? "..." : "");
}

std::string show_bytes(u64 bytes) {
    constexpr std::array kUnits = {"bytes", "KB", "MB", "GB", "TB", "PB", "EB"};
    auto size = static_cast<double>(bytes);
    size_t unit = 0;
    for (; bytes >= 1024; bytes /= 1024, ++unit) size /= 1024;
    return size >= 100 ? fmt::format("{:.0f} {}", size, kUnits[unit])
                       : fmt::format("{:.3g} {}", size, kUnits[unit]);
}

std::string show_count(u64 count) {
    if (count < 1000) return std::to_string(count);
    return fmt::format("{},{:03}", show_count(count / 1000), count % 1000);
}

std::string show_about(double count) {
    constexpr double kPlain = 1e6;
    const double rounded = std::stod(fmt::format("{:.1e}", count));
    if (rounded < kPlain) return show_count(static_cast<u64>(rounded));
    const std::string text = fmt::format("{:.1e}", count);
    const std::string digits = text.substr(0, text[2] == '0' ? 1 : 3);
    return fmt::format("{}10^{}", digits == "1" ? "" : digits + " * ", std::stoi(text.substr(4)));
}

std::string counted(u64 count, std::string_view noun) {
    return fmt::format("{} {}{}", show_count(count), noun, count == 1 ? "" : "s");
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates,
                         std::string otherwise) {
    size_t least = word.size() / 3 + (word.size() > 1 ? 2 : 1);
    if (word.size() > kMaxQuoted) return otherwise;
    for (const std::string& candidate : candidates) {
        if (candidate.size() > kMaxQuoted) continue;
        if (const size_t edits = distance(word, candidate); edits < least) {
            least = edits;
            otherwise = fmt::format("did you mean '{}'?", candidate);
        }
    }
    return otherwise;
}

}  // namespace whowins

#include "tools/emit/code/library.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "tools/emit/code/page.hpp"

namespace whowins::tools::emit {
namespace {

using NameSet = std::set<std::string, std::less<>>;

struct Helper {
    NameSet names;
    std::string text;
};

// A line at the top, and the names that call for it.
struct Import {
    std::string_view line;
    std::string_view names;
};

constexpr auto kIncludes = std::to_array<Import>({
    {"#include <algorithm>",
     " min max sort reverse rotate find count clamp includes set_union set_intersection "
     "set_difference set_symmetric_difference min_element max_element all_of any_of count_if "
     "fill_n lower_bound upper_bound remove_if "},
    {"#include <array>", " array "},
    {"#include <bitset>", " bitset "},
    {"#include <charconv>", " from_chars "},
    {"#include <climits>", " LLONG_MIN LLONG_MAX INT_MIN "},
    {"#include <cmath>", " sqrt "},
    {"#include <cstdint>", " int32_t int64_t "},
    {"#include <cstdlib>", " abs exit size_t "},
    {"#include <deque>", " deque "},
    {"#include <iostream>", " cin cout cerr "},
    {"#include <iterator>", " inserter "},
    {"#include <limits>", " numeric_limits "},
    {"#include <map>", " map "},
    {"#include <numeric>", " gcd accumulate "},
    {"#include <optional>", " optional "},
    {"#include <set>", " set "},
    {"#include <string>", " string u32string to_string "},
    {"#include <tuple>", " tuple apply tie "},
    {"#include <type_traits>", " is_arithmetic_v is_unsigned_v "},
    {"#include <unordered_map>", " unordered_map "},
    {"#include <utility>", " exchange "},
    {"#include <vector>", " vector "},
});

constexpr auto kImports = std::to_array<Import>({
    {"import sys", " sys "},
    {"from bisect import bisect_left", " bisect_left "},
    {"from collections import Counter", " Counter "},
    {"from collections import defaultdict", " defaultdict "},
    {"from collections import deque", " deque "},
    {"from fractions import Fraction", " Fraction "},
    {"from functools import lru_cache", " lru_cache "},
    {"from heapq import heappop, heappush", " heappop heappush "},
    {"from itertools import accumulate", " accumulate "},
    {"from itertools import combinations", " combinations "},
    {"from math import gcd", " gcd "},
    {"from math import inf", " inf "},
    {"from math import isqrt", " isqrt "},
});

// Nothing if a tag rules the line out.
std::optional<std::string> line_for(std::string_view line, const Variant& variant) {
    while (line.starts_with('@')) {
        const size_t blank = line.find(' ');
        const bool is_wanted = line[1] != '!';
        const size_t begin = is_wanted ? 1 : 2;
        if (variant.tags.contains(line.substr(begin, blank - begin)) != is_wanted) return {};
        line.remove_prefix(blank + 1);
    }
    std::string text(line);
    for (const auto& [word, filling] : variant.fillings) {
        for (size_t at = 0; (at = text.find(word, at)) != std::string::npos; at += filling.size())
            text.replace(at, word.size(), filling);
    }
    return text;
}

std::vector<Helper> helpers_for(Language language, const Variant& variant) {
    const bool is_cpp = language == Language::Cpp;
    std::vector<Helper> helpers;
    for (std::string_view text :
         {is_cpp ? cpp_helpers() : python_helpers(), is_cpp ? cpp_solvers() : python_solvers()}) {
        for (text.remove_prefix(1); !text.empty();) {
            const std::string_view line = text.substr(0, text.find('\n') + 1);
            text.remove_prefix(line.size());
            if (line.starts_with("## ")) {
                NameSet& names = helpers.emplace_back().names;
                each_name(language, line.substr(3),
                          [&](std::string_view name) { names.emplace(name); });
            } else if (const std::optional<std::string> kept = line_for(line, variant)) {
                helpers.back().text += *kept;
            }
        }
    }
    return helpers;
}

}  // namespace

NameSet helper_names(Language language) {
    NameSet names;
    for (Helper& helper : helpers_for(language, {})) names.merge(helper.names);
    return names;
}

std::string preamble_for(Language language, std::string_view code, const Variant& variant) {
    const bool is_cpp = language == Language::Cpp;
    const std::string gap = is_cpp ? "\n" : "\n\n";
    NameSet used;
    const auto note = [&](std::string_view name) { used.emplace(name); };
    each_name(language, code, note);

    std::string helpers;
    const std::vector<Helper> all = helpers_for(language, variant);
    for (auto helper = all.rbegin(); helper != all.rend(); ++helper) {
        const auto is_used = [&](const std::string& name) { return used.contains(name); };
        if (std::none_of(helper->names.begin(), helper->names.end(), is_used)) continue;
        each_name(language, helper->text, note);
        helpers.insert(0, helper->text + gap);
    }

    std::string imports;
    for (const Import& import : is_cpp ? std::span<const Import>(kIncludes) : kImports) {
        const auto asks = [&](const std::string& name) { return is_among(name, import.names); };
        if (std::any_of(used.begin(), used.end(), asks)) imports.append(import.line).append("\n");
    }
    if (is_cpp && !imports.empty()) imports += "using namespace std;\n";
    return imports + gap + helpers;
}

}  // namespace whowins::tools::emit

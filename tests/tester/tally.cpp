#include "tester/tally.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace whowins::testing::tester {
namespace {

// A fact with these words shows that this ran.
struct Sign {
    const char* name;
    const char* words;
};

constexpr Sign kSigns[] = {
    {"shortcut subsets", "becomes a bit mask"},
    {"shortcut push", "only losses do work"},
    {"shortcut dense", "with every move"},
    {"shortcut rolling", "only the latest rows"},
    {"shortcut divisors", "asks for a divisor"},
    {"shortcut ranges", "the range stops there"},
    {"shortcut list-ends", "only loses its ends"},
    {"shortcut fixed-values", "play never changes"},
    {"shortcut bounds", "for the least and the greatest"},
    {"shortcut fixed-state", "no move changes '"},
    {"shortcut hoisting", "that no choice changes"},
    {"shortcut intervals", "intervals are valued by length"},
    {"shortcut boards", "tables test all at once"},
    {"shortcut symmetry", "the rules prove"},
    {"shortcut parts", "independent parts"},
    {"shortcut dead-cells", "is cleared"},
    {"shortcut heaps", "the state is one heap"},
    {"shortcut sparse-space", "a rare value"},
    {"shortcut periods", "proves the period"},
    {"shortcut heap-lists", "touches one element of the list, so"},
    {"search with interchangeable cells", "cells interchangeable"},
    {"search with a declared symmetry", "so keys are sorted"},
    {"search with an array of keys", "its own place in an array"},
    {"search on several threads", "threads shared"},
    {"search with a full table", "forgot positions"},
    {"search that left its board", "the rules took over"},
    {"sum with a fraction", "/2"},
    {"sum with a switch", "has the value {"},
    {"sum with a game left to search", "is left to search"},
    {"sum with one canonical form", "sees one canonical form"},
};

// These tell nothing of themselves. They count where they are on in a kernel that uses them.
void add_silent_signs(const Trial& trial, Technique technique, std::set<std::string>& signs) {
    const JobOptions& options = trial.options;
    const bool has_vectors = technique == Technique::SubsetSweep ||
                             technique == Technique::PushSieve ||
                             technique == Technique::IntervalTable;
    if (has_vectors && options.uses(Shortcut::Vectors) && options.max_vector_words > 1)
        signs.insert("shortcut vectors");
    if (technique == Technique::Memo && options.uses(Shortcut::Forecast))
        signs.insert("shortcut forecast");
    if (technique == Technique::BoardSearch && options.uses(Shortcut::History))
        signs.insert("shortcut history");
    if (technique == Technique::DenseTable && options.uses(Shortcut::PrefixSums) &&
        trial.game().rules.find("sum(xs[i:])") != std::string::npos)
        signs.insert("shortcut prefix-sums");
}

}  // namespace

std::string name_of(MethodUsed method) {
    // Scripts know three kernels as "dense-table".
    return fmt::format("{} {}", method.native ? "native" : "kernel",
                       method.technique == Technique::HeapTable   ? "heap-table"
                       : method.technique == Technique::PairTable ? "pair-table"
                                                                  : method.name());
}

std::vector<std::string> required_names() {
    std::set<std::string> names;
    for (u8 technique = 0; technique <= static_cast<u8>(Technique::Law); ++technique)
        names.insert(name_of({static_cast<Technique>(technique)}));
    for (const Technique technique :
         {Technique::DenseTable, Technique::RollingTable, Technique::Backtrack, Technique::Memo,
          Technique::BottomUp, Technique::Search, Technique::CanonicalForms})
        names.insert(name_of({technique, true}));
    for (const std::string_view name : kShortcutNames)
        names.insert(fmt::format("shortcut {}", name));
    for (const Sign& sign : kSigns) names.insert(sign.name);
    for (const char* name : {"value", "moves", "line", "distance", "error", "refusal", "table",
                             "sum", "large start", "law", "hit", "near miss"})
        names.insert(fmt::format("compared {}", name));
    for (const char* form : {"law", "table", "bit mask", "memo", "backtrack"}) {
        for (const char* language : {"C++", "Python"})
            names.insert(fmt::format("program {} in {}", form, language));
    }
    return {names.begin(), names.end()};
}

std::set<std::string> signs_in(const Trial& trial, const std::set<MethodUsed>& methods,
                               const std::vector<std::string>& facts) {
    std::set<std::string> signs;
    for (const Sign& sign : kSigns) {
        const auto tells = [&](const std::string& fact) {
            return fact.find(sign.words) != std::string::npos;
        };
        if (std::ranges::any_of(facts, tells)) signs.insert(sign.name);
    }
    for (const MethodUsed method : methods) {
        signs.insert(name_of(method));
        if (method.native) signs.insert("shortcut native");
        if (method.technique == Technique::Search) signs.insert("shortcut search");
        if (method.technique == Technique::CanonicalForms) signs.insert("shortcut canonical-forms");
        if (method.technique == Technique::Law) signs.insert("shortcut laws");
        add_silent_signs(trial, method.technique, signs);
    }
    return signs;
}

}  // namespace whowins::testing::tester

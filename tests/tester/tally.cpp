#include "tester/tally.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/strategies.hpp"
#include "solve/plan/strategy.hpp"
#include "support/layers.hpp"

namespace whowins::testing::tester {
namespace {

// Facts that have to come up, beside those whose ids are the names of shortcuts and strategies.
constexpr std::array kOtherFacts = {
    "sorted-cells",       "declared-symmetry", "key-array",    "threads",
    "full-table",         "left-board",        "sum-fraction", "sum-switch",
    "sum-left-to-search", "sum-with-form",     "turns"};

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
    if (technique == Technique::BoardSearch && options.uses(Shortcut::NullWindows) &&
        options.tuning.positions_alone < 10 &&
        trial.game().rules.find("score") != std::string::npos)
        signs.insert("shortcut null-windows");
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
    for (u8 technique = 0; technique <= static_cast<u8>(Technique::Parts); ++technique)
        names.insert(name_of({static_cast<Technique>(technique)}));
    for (const Technique technique : {Technique::Quotient, Technique::RegionSearch})
        names.insert(name_of({technique}));
    for (const Technique technique :
         {Technique::DenseTable, Technique::RollingTable, Technique::Backtrack, Technique::Memo,
          Technique::BottomUp, Technique::Search, Technique::CanonicalForms, Technique::Program})
        names.insert(name_of({technique, true}));
    for (const std::string_view name : kShortcutNames)
        names.insert(fmt::format("shortcut {}", name));
    for (const char* id : kOtherFacts) names.insert(fmt::format("fact {}", id));
    for (const Strategy& strategy : *all_strategies()) {
        if (strategy.offer != nullptr) names.insert(fmt::format("fact {}", strategy.id));
    }
    for (const char* name : {"value", "moves", "line", "distance", "error", "refusal", "table",
                             "sum", "large start", "law", "hit", "near miss"})
        names.insert(fmt::format("compared {}", name));
    for (const char* form :
         {"law", "sieve", "table", "bit mask", "memo", "backtrack", "placements", "walk"}) {
        for (const char* language : {"C++", "Python"})
            names.insert(fmt::format("program {} in {}", form, language));
    }
    return {names.begin(), names.end()};
}

std::set<std::string> signs_in(const Trial& trial, const std::set<MethodUsed>& methods,
                               const std::vector<Fact>& facts) {
    std::set<std::string> signs;
    for (const Fact& fact : facts) {
        const bool is_shortcut = std::ranges::count(kShortcutNames, fact.id) > 0;
        if (is_shortcut) signs.insert("shortcut " + fact.id);
        if (!fact.id.starts_with("no-")) signs.insert("fact " + fact.id);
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

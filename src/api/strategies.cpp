#include "api/strategies.hpp"

#include "laws/answer/law_solver.hpp"
#include "solve/plan/offers.hpp"
#include "tools/emit/draft.hpp"
#include "tools/hosted/hosted_solver.hpp"

namespace whowins {

using namespace tools;

Strategies all_strategies() {
    using enum Method;
    using namespace emit;
    using S = Shortcut;
    // clang-format off
    static const std::vector<Strategy> kTable = {
        {"law", "law", S::Laws, {Auto, Law}, laws::offer_law, write_by_law},
        {"canonical-forms", "canonical forms", S::CanonicalForms, {Auto},
            offer_canonical_forms, write_by_forms},
        {"quotient", "misère quotient", S::Quotients, {Auto}, offer_quotient},
        {"heap-list", "sum of heaps", S::HeapLists, {Auto, Table, Law},
            offer_heap_list, write_by_heaps, true},
        {"sum-of-parts", "sum of parts", S::Parts, {Auto, Table},
            offer_parts, write_by_parts, false, true},
        {"walk", "walk with one trail", S::Trails, {Auto}, nullptr, write_by_walk, false, true},
        {"placements", "groups of placements", S::Placements, {Auto},
            nullptr, write_by_placements, false, true},
        {"subset-sweep", "sweep over subsets", S::Subsets, {Auto, Table, Memo},
            offer_subset_sweep, write_by_bit_mask, false, true},
        {"interval-table", "table of intervals", S::Intervals, {Auto, Table}, offer_interval_table},
        {"period", "period", S::Periods, {Auto, Table}, offer_period},
        {"heap-table", "table of one heap", S::Heaps, {Auto, Table},
            offer_heap_table, nullptr, true},
        {"push-sieve", "pushing of wins", S::Push, {Auto, Table}, offer_push_sieve, write_by_sieve},
        {"own-program", "game's own program", S::Programs, {Auto}, hosted::offer_program},
        {"dense-table", "table of numbers", S::Dense, {Auto, Table},
            offer_dense_table, write_by_table, false, true},
        // It makes no offer, since every plan has search in it.
        {"search", "search", {}, {Auto, Backtrack, Memo, Table, Reference, Law},
            nullptr, write_by_search, false, true},
};
    // clang-format on
    return &kTable;
}

}  // namespace whowins

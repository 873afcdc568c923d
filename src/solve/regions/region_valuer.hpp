// The canonical forms of regions, each found once, by depth-first search with a shared table.
#pragma once

#include "solve/regions/regions.hpp"
#include "solve/search/crew.hpp"
#include "solve/values/canonical_forms.hpp"

namespace whowins::solve::regions {

// These searches recurse, once for each move of a game. Longer play ends in RegionsFail.
inline constexpr size_t kLongestPlay = 2000;

struct AllowanceSpent {};

// For one thread.
class RegionValuer {
public:
    static constexpr u64 kUnlimited = ~u64{0};

    // Valuers with different orders take the moves differently. It keeps the references.
    RegionValuer(const Regions& regions, std::shared_ptr<FormStore> store, Crew& crew, u32 order,
                 Meter& meter)
        : regions_(regions),
          forms_(std::move(store), meter),
          crew_(crew),
          meter_(meter),
          sums_(regions.width()),
          order_(order) {}

    CanonicalForms& forms() { return forms_; }
    // How many regions it has valued.
    u64 valued() const { return valued_; }

    __attribute__((always_inline)) std::optional<Form> known(PackedKey region) const {
        const auto entry = crew_.table().find(region, region.hash());
        return entry ? std::optional(static_cast<Form>(entry->data)) : std::nullopt;
    }
    // Throws AllowanceSpent once valued() would pass the allowance.
    Form value(PackedKey region, u64 allowance = kUnlimited);

private:
    Form form_of(size_t piece, size_t depth);
    Form form_by_moves(size_t piece, size_t depth);
    Form form_of_sum(size_t sum, size_t depth);

    const Regions& regions_;
    CanonicalForms forms_;
    Crew& crew_;
    Meter& meter_;
    Sums sums_;
    std::vector<Form> options_;
    u32 order_;
    u64 valued_ = 0;
    u64 allowance_ = 0;
};

}  // namespace whowins::solve::regions

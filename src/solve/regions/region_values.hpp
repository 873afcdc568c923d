// The canonical forms of regions, on all threads where the work is long. They value the same
// region, each with the moves in an order of its own, so they seldom meet before they are done.
#pragma once

#include "solve/regions/region_valuer.hpp"
#include "solve/search/helpers.hpp"

namespace whowins::solve::regions {

class RegionValues {
public:
    // It keeps the reference.
    RegionValues(std::shared_ptr<const Regions> regions, CanonicalForms& forms,
                 const Tuning& tuning);

    // Of the piece with this index. Nothing if it would have to value more regions, counted over
    // all calls, than `allowance`; a later call goes on from there. Throws RegionsFail.
    std::optional<Form> form_of(const Sums& sums, size_t piece, u64 allowance);
    int threads_used() const { return helpers_.threads_used(); }

private:
    std::shared_ptr<const Regions> regions_;
    CanonicalForms& forms_;
    Tuning tuning_;
    Crew crew_;
    RegionValuer first_;
    Helpers<RegionValuer> helpers_;
};

}  // namespace whowins::solve::regions

// The canonical forms of regions, each found once, by depth-first search with a shared table.
//
// Where the work is long, all threads value the same region. Each takes the moves in an order of
// its own, so they seldom meet before they are done.
#pragma once

#include "solve/regions/regions.hpp"
#include "solve/search/helpers.hpp"
#include "solve/values/canonical_forms.hpp"

namespace whowins::solve::regions {

class RegionValues {
public:
    // It keeps the reference. Play that goes round ends in TooDeep.
    RegionValues(std::shared_ptr<const Regions> regions, CanonicalForms& forms,
                 const Tuning& tuning);
    ~RegionValues();

    // Of the piece with this index. Nothing if it would have to value more regions, counted over
    // all calls, than `allowance`; a later call goes on from there.
    std::optional<Form> form_of(const Sums& sums, size_t piece, u64 allowance);
    int threads_used() const;

private:
    class Worker;

    std::shared_ptr<const Regions> regions_;
    CanonicalForms& forms_;
    Tuning tuning_;
    Crew crew_;
    std::unique_ptr<Worker> first_;
    std::unique_ptr<Helpers<Worker>> helpers_;
    u32 helpers_made_ = 0;
};

}  // namespace whowins::solve::regions

#include "solve/regions/region_values.hpp"

namespace whowins::solve::regions {

RegionValues::RegionValues(std::shared_ptr<const Regions> regions, CanonicalForms& forms,
                           const Tuning& tuning)
    : regions_(std::move(regions)),
      forms_(forms),
      tuning_(tuning),
      crew_(forms.meter().budget(), tuning.table_bytes),
      first_(*regions_, forms.store(), crew_, 0, forms.meter()),
      helpers_(first_, crew_, forms.meter().budget()) {}

std::optional<Form> RegionValues::form_of(const Sums& sums, size_t piece, u64 allowance) {
    const PackedKey key = sums.key(piece);
    const bool may_share =
        tuning_.threads > 1 && regions_->is_shared && allowance == RegionValuer::kUnlimited;
    Form form{};
    try {
        form = first_.value(key,
                            may_share ? first_.valued() + tuning_.positions_alone / 8 : allowance);
    } catch (const AllowanceSpent&) {
        if (!may_share) return {};
        auto order = static_cast<u32>(threads_used());
        form = helpers_.race(
            tuning_.threads,
            [&](Meter& meter) {
                return RegionValuer(*regions_, forms_.store(), crew_, order++, meter);
            },
            [&](RegionValuer& valuer) { return valuer.value(key); });
    }
    return sums.pieces[piece].sign < 0 ? forms_.negate(form) : form;
}

}  // namespace whowins::solve::regions

#include "solve/regions/region_values.hpp"

namespace whowins::solve::regions {
namespace {

// The search recurses, once for each move of a game.
constexpr size_t kLongestPlay = 2000;

struct AllowanceSpent {};

}  // namespace

class RegionValues::Worker {
public:
    Worker(const Regions& regions, CanonicalForms& forms, Crew& crew)
        : regions_(regions),
          forms_(forms),
          crew_(crew),
          meter_(forms.meter()),
          sums_(regions.width()) {}
    Worker(const Regions& regions, std::unique_ptr<CanonicalForms> forms, Crew& crew, u32 order)
        : Worker(regions, *forms, crew) {
        own_forms_ = std::move(forms);
        order_ = order;
    }

    u64 valued() const { return valued_; }

    Form value(PackedKey key, u64 allowance) {
        allowance_ = allowance;
        sums_.cut_to(0);
        options_.clear();
        std::copy_n(key.words, key.width, sums_.add({}));
        sums_.end_sum();
        return form_of(0, 0);
    }

private:
    using Entry = TranspositionTable::Entry;

    Form form_of(size_t piece, size_t depth) {
        const u64 hash = sums_.key(piece).hash();
        if (const std::optional<Entry> known = crew_.table().find(sums_.key(piece), hash))
            return static_cast<Form>(known->data);
        if (depth >= kLongestPlay) throw TooDeep();
        const size_t sum = sums_.size();
        if (regions_.split_further(sums_.key(piece).words, sums_)) {
            const Form form = form_of_sum(sum, depth + 1);
            sums_.cut_to(sum);
            return form;
        }
        if (valued_ >= allowance_) throw AllowanceSpent();
        crew_.keep_up(meter_);
        const u64 began = valued_;
        const Form form = form_by_moves(piece, depth);
        sums_.cut_to(sum);
        meter_.count_positions();
        const auto work = static_cast<u8>(std::min<int>(std::bit_width(++valued_ - began), 31));
        crew_.table().update(sums_.key(piece), hash,
                             [&](const Entry*) { return Entry{static_cast<u32>(form), 0, work}; });
        return form;
    }

    Form form_by_moves(size_t piece, size_t depth) {
        const size_t first = sums_.size();
        regions_.add_moves(sums_.key(piece).words, 0, sums_, meter_);
        const size_t lefts = sums_.size() - first;
        // The moves of Right in a region that is its own negative are those of Left, negated.
        const bool is_own_negative = depth > 0 && sums_.pieces[piece].sign == 0;
        if (!is_own_negative) regions_.add_moves(sums_.key(piece).words, 1, sums_, meter_);
        const size_t count = sums_.size() - first;
        for (size_t i = sums_.ends[first]; i < sums_.pieces.size(); ++i)
            crew_.table().prefetch(sums_.width, sums_.key(i).hash());
        const size_t base = options_.size();
        options_.resize(base + count);
        const size_t skip = order_ / 2 * count / (order_ / 2 + 2);
        for (size_t i = 0; i < count; ++i) {
            const size_t turned = i + skip < count ? i + skip : i + skip - count;
            const size_t move = order_ % 2 == 0 ? turned : count - 1 - turned;
            const Form option = form_of_sum(first + move, depth + 1);
            options_[base + move] = option;
        }
        for (size_t i = 0; is_own_negative && i < count; ++i)
            options_.push_back(forms_.negate(options_[base + i]));
        const std::span<const Form> options = std::span(options_).subspan(base);
        const Form form = forms_.make(options.first(lefts), options.subspan(lefts));
        options_.resize(base);
        return form;
    }

    Form form_of_sum(size_t sum, size_t depth) {
        Form total{};
        for (size_t piece = sums_.ends[sum]; piece < sums_.ends[sum + 1]; ++piece) {
            const Form form = form_of(piece, depth);
            total = forms_.add(total, sums_.pieces[piece].sign < 0 ? forms_.negate(form) : form);
        }
        return total;
    }

    const Regions& regions_;
    std::unique_ptr<CanonicalForms> own_forms_;
    CanonicalForms& forms_;
    Crew& crew_;
    Meter& meter_;
    Sums sums_;
    std::vector<Form> options_;
    u32 order_ = 0;
    u64 valued_ = 0;
    u64 allowance_ = 0;
};

RegionValues::RegionValues(std::shared_ptr<const Regions> regions, CanonicalForms& forms,
                           const Tuning& tuning)
    : regions_(std::move(regions)),
      forms_(forms),
      tuning_(tuning),
      crew_(forms.meter().budget(), tuning.table_bytes),
      first_(std::make_unique<Worker>(*regions_, forms, crew_)),
      helpers_(std::make_unique<Helpers<Worker>>(*first_, crew_, forms.meter().budget())) {}

RegionValues::~RegionValues() = default;

int RegionValues::threads_used() const { return helpers_->threads_used(); }

std::optional<Form> RegionValues::form_of(const Sums& sums, size_t piece, u64 allowance) {
    const PackedKey key = sums.key(piece);
    const bool may_share = tuning_.threads > 1 && allowance == ~u64{0};
    Form form{};
    try {
        form = first_->value(
            key, may_share ? first_->valued() + tuning_.positions_alone / 8 : allowance);
    } catch (const AllowanceSpent&) {
        if (!may_share) return {};
        form = helpers_->race(
            tuning_.threads,
            [&](Meter& meter) {
                return Worker(*regions_, std::make_unique<CanonicalForms>(forms_.store(), meter),
                              crew_, ++helpers_made_);
            },
            [&](Worker& worker) { return worker.value(key, allowance); });
    }
    return sums.pieces[piece].sign < 0 ? forms_.negate(form) : form;
}

}  // namespace whowins::solve::regions

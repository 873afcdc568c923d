#include "solve/regions/region_valuer.hpp"

namespace whowins::solve::regions {

Form RegionValuer::value(PackedKey region, u64 allowance) {
    allowance_ = allowance;
    sums_.cut_to(0);
    options_.clear();
    std::copy_n(region.words, region.width, sums_.add({0, 1}));
    sums_.end_sum();
    return form_of(0, 0);
}

Form RegionValuer::form_of(size_t piece, size_t depth) {
    if (const std::optional<Form> form = known(sums_.key(piece))) return *form;
    if (depth >= kLongestPlay) throw RegionsFail();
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
    crew_.table().update(sums_.key(piece), sums_.key(piece).hash(),
                         [&](const TranspositionTable::Entry*) {
                             return TranspositionTable::Entry{static_cast<u32>(form), 0, work};
                         });
    return form;
}

Form RegionValuer::form_by_moves(size_t piece, size_t depth) {
    const size_t first = sums_.size();
    const auto add_moves = [&](int player) {
        const size_t known = sums_.pieces.size();
        regions_.add_moves(sums_.key(piece).words, player, sums_, meter_);
        for (size_t i = known; i < sums_.pieces.size(); ++i)
            crew_.table().prefetch(sums_.width, sums_.key(i).hash());
    };
    add_moves(0);
    const size_t lefts = sums_.size() - first;
    // The moves of Right in a region that is its own negative are those of Left, negated.
    const bool is_own_negative = sums_.pieces[piece].sign == 0;
    if (!is_own_negative) add_moves(1);
    const size_t count = sums_.size() - first;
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

Form RegionValuer::form_of_sum(size_t sum, size_t depth) {
    Form total{};
    for (size_t piece = sums_.ends[sum]; piece < sums_.ends[sum + 1]; ++piece) {
        const Form form = form_of(piece, depth);
        total = forms_.add(total, sums_.pieces[piece].sign < 0 ? forms_.negate(form) : form);
    }
    return total;
}

}  // namespace whowins::solve::regions

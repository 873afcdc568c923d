#include "solve/regions/form_sums.hpp"

#include <algorithm>

namespace whowins::solve::regions {
namespace {

constexpr u32 kLargestSize = 1 << 15;
// Two forms are added up if the product of their sizes is no more than this.
constexpr u32 kMostAdded = 100;

}  // namespace

const FormSums::Traits& FormSums::find_traits(Form form) {
    Traits found{.size = 1, .wins = {forms_.wins(0, form), forms_.wins(1, form)}};
    for (const int player : {0, 1}) {
        for (const Form option : forms_.stored_options(form, player))
            found.size = std::min(found.size + size(option), kLargestSize);
    }
    const auto middle = [&](Form of) {
        const FormStore::Stops& stops = forms_.node(of).stops;
        return std::clamp(stops[0].nearest_double() + stops[1].nearest_double(), -1e4, 1e4) / 2;
    };
    found.lead = static_cast<int>(16 * middle(form));
    if (const std::optional<Form> weight = atomic_weights_.of(form)) {
        found.is_all_small = true;
        found.atomic_weight = *weight;
        found.lead = static_cast<int>(4 * middle(*weight));
    }
    const auto id = static_cast<u32>(form);
    if (id >= traits_.size()) traits_.resize(id + 1);
    return traits_[id] = found;
}

void FormSums::tidy(std::vector<Form>& sum) {
    const auto by_size = [&](Form a, Form b) {
        return std::pair(size(a), a) > std::pair(size(b), b);
    };
    for (size_t i = 1; i < sum.size(); ++i) {
        const auto opposite = std::find(sum.begin(), sum.begin() + i, forms_.negate(sum[i]));
        if (opposite != sum.begin() + i) *opposite = sum[i] = Form{};
    }
    std::erase(sum, Form{});
    std::sort(sum.begin(), sum.end(), by_size);
    while (sum.size() > 1 && size(sum.back()) * size(sum[sum.size() - 2]) <= kMostAdded) {
        const Form both = forms_.add(sum.back(), sum[sum.size() - 2]);
        sum.resize(sum.size() - 2);
        if (both != Form{})
            sum.insert(std::upper_bound(sum.begin(), sum.end(), both, by_size), both);
    }
}

std::optional<bool> FormSums::left_wins(std::span<const Form> sum) {
    if (sum.size() < 2) return !sum.empty() && traits(sum[0]).wins[0];
    FormStore::Stops stops;
    Dyadic widest;
    Form weight{};
    bool is_all_small = true;
    int left_wins = 0;
    int right_wins = 0;
    int both_win = 0;
    for (const Form form : sum) {
        const FormStore::Stops& own = forms_.node(form).stops;
        stops = {stops[0] + own[0], stops[1] + own[1]};
        widest = std::max(widest, own[0] - own[1]);
        const Traits known = traits(form);
        is_all_small = is_all_small && known.is_all_small;
        if (is_all_small) weight = forms_.add(weight, known.atomic_weight);
        left_wins += known.wins[0] ? 1 : 0;
        right_wins += known.wins[1] ? 1 : 0;
        both_win += known.wins[0] && known.wins[1] ? 1 : 0;
    }
    if (stops[0] < Dyadic() || left_wins == 0) return false;
    if (stops[1] + widest > Dyadic() || (right_wins == both_win && both_win <= 1)) return true;
    // This is the two-ahead rule.
    if (is_all_small && forms_.wins(0, weight)) return true;
    if (is_all_small && forms_.less_or_equal(weight, forms_.number(-2))) return false;
    return {};
}

}  // namespace whowins::solve::regions

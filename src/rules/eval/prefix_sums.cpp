#include "rules/eval/prefix_sums.hpp"

#include <functional>

namespace whowins::rules {
namespace {

Buffer<i64> running_sums(std::span<const i64> list, Meter& meter) {
    if ((list.size() + 1) * sizeof(i64) > meter.budget().room() / 2) return {};
    Buffer<i64> sums(list.size() + 1);
    i128 total_size = 0;
    for (size_t i = 0; i < list.size(); ++i) {
        meter.spend();
        total_size += list[i] < 0 ? -static_cast<i128>(list[i]) : list[i];
        if (!fits_int(total_size)) return {};
        sums[i + 1] = sums[i] + list[i];
    }
    return sums;
}

}  // namespace

std::optional<i64> PrefixSums::sum(std::span<const i64> slice, const Constants& constants,
                                   Meter& meter) {
    tables_.resize(constants.size());
    for (size_t slot = 0; slot < constants.size(); ++slot) {
        const std::span<const i64> list = constants[slot].numbers();
        const std::less<> before;
        if (before(slice.data(), list.data()) || !before(slice.data(), list.data() + list.size()))
            continue;
        const size_t begin = slice.data() - list.data();
        if (begin + slice.size() > list.size()) continue;
        Table& table = tables_[slot];
        if (++table.uses == 2) table.sums = running_sums(list, meter);
        if (table.sums.empty()) return {};
        return table.sums[begin + slice.size()] - table.sums[begin];
    }
    return {};
}

}  // namespace whowins::rules

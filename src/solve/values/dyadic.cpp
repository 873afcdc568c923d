#include "solve/values/dyadic.hpp"

#include <fmt/format.h>

#include <bit>

namespace whowins::solve {
namespace {

constexpr const char* kTooFine = "holds a fraction whose denominator passes the limit of 2**64";

}  // namespace

Dyadic Dyadic::of_units(i128 units) {
    if (units <= -kTooLarge || units >= kTooLarge)
        throw FormLimitError("holds a number that reaches the limit of 2**62");
    Dyadic number;
    number.units_ = units;
    return number;
}

Dyadic Dyadic::half() const {
    if (units_ % 2 != 0) throw FormLimitError(kTooFine);
    return of_units(units_ / 2);
}

std::optional<Dyadic> Dyadic::option(int player) const {
    const i128 step = fraction() == 0 ? kOne : i128{fraction() & -fraction()};
    // An integer is a number of free moves for one player.
    if (fraction() == 0 && (player == 0 ? units_ <= 0 : units_ >= 0)) return {};
    return of_units(player == 0 ? units_ - step : units_ + step);
}

std::optional<Dyadic> Dyadic::simplest(std::optional<Bound> low, std::optional<Bound> high) {
    const i128 least = low ? low->number.units_ + (low->included ? 0 : 1) : -kTooLarge;
    const i128 most = high ? high->number.units_ - (high->included ? 0 : 1) : kTooLarge;
    if (least > most) {
        if (low->number >= high->number) return {};
        throw FormLimitError(kTooFine);
    }
    if (least <= 0 && most >= 0) return Dyadic();
    for (i128 step = kOne;; step /= 2) {
        const i128 nearest = least > 0 ? (least + step - 1) & -step : most & -step;
        if (least <= nearest && nearest <= most) return of_units(nearest);
    }
}

std::string Dyadic::name() const {
    if (fraction() == 0) return std::to_string(whole());
    const int zeros = std::countr_zero(fraction());
    return fmt::format("{}/{}", units_ >> zeros, kOne >> zeros);
}

}  // namespace whowins::solve

#include "solve/values/thermography.hpp"

#include <algorithm>

namespace whowins::solve {
namespace {

// The wall from this temperature on, up to its next corner.
WallCorner wall_at(const Wall& wall, Dyadic temperature) {
    const WallCorner& below =
        *std::prev(std::ranges::upper_bound(wall, temperature, {}, &WallCorner::temperature));
    return {temperature,
            below.falls ? below.value - (temperature - below.temperature) : below.value,
            below.falls};
}

std::vector<Dyadic> corners_of(const Wall& a, const Wall& b) {
    std::vector<Dyadic> all;
    for (const Wall* wall : {&a, &b}) {
        for (const WallCorner& corner : *wall) all.push_back(corner.temperature);
    }
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

Wall higher_of(const Wall& a, const Wall& b) {
    Wall higher;
    const auto add = [&](const WallCorner& corner) {
        if (higher.empty() || higher.back().falls != corner.falls) higher.push_back(corner);
    };
    const std::vector<Dyadic> corners = corners_of(a, b);
    for (size_t i = 0; i < corners.size(); ++i) {
        WallCorner high = wall_at(a, corners[i]);
        WallCorner low = wall_at(b, corners[i]);
        if (high.value < low.value || (high.value == low.value && high.falls)) std::swap(high, low);
        add(high);
        const Dyadic crossing = corners[i] + (high.value - low.value);
        if (high.falls && !low.falls && (i + 1 == corners.size() || crossing < corners[i + 1]))
            add({crossing, low.value, false});
    }
    return higher;
}

// The least temperature at which the two scaffolds, each counted for its own player, add up to 0.
Dyadic meeting_of(const Walls& scaffolds) {
    const std::vector<Dyadic> corners = corners_of(scaffolds[0], scaffolds[1]);
    for (size_t i = 0;; ++i) {
        const WallCorner left = wall_at(scaffolds[0], corners[i]);
        const WallCorner right = wall_at(scaffolds[1], corners[i]);
        const Dyadic gap = left.value + right.value;
        if (gap <= Dyadic()) return corners[i];
        if (!left.falls && !right.falls) continue;
        const Dyadic meeting = corners[i] + (left.falls && right.falls ? gap.half() : gap);
        if (i + 1 == corners.size() || meeting < corners[i + 1]) return meeting;
    }
}

class Thermography {
public:
    explicit Thermography(CanonicalForms& forms) : forms_(forms) {}

    const Walls& of(Form form) {
        if (const auto known = known_.find(form); known != known_.end()) return known->second;
        const Dyadic number = forms_.node(form).stops[0];
        Walls walls = {{{{Dyadic(-1), number}}, {{Dyadic(-1), -number}}}};
        if (!forms_.is_number(form) || number.fraction() != 0) {
            walls = {scaffold(form, 0), scaffold(form, 1)};
            const Dyadic temperature = meeting_of(walls);
            for (Wall& wall : walls) {
                const Dyadic mast = wall_at(wall, temperature).value;
                while (!wall.empty() && wall.back().temperature >= temperature) wall.pop_back();
                wall.push_back({temperature, mast, false});
            }
        }
        return known_.emplace(form, std::move(walls)).first->second;
    }

private:
    Wall scaffold(Form form, int player) {
        // Of the options of a number plus a nimber, the number is the best at every temperature.
        const u32 count = forms_.as_simple(form) ? 1 : forms_.option_count(form, player);
        Wall best;
        for (u32 i = 0; i < count; ++i) {
            Wall taxed = of(forms_.option(form, player, i))[1 - player];
            forms_.meter().spend(8 * std::ssize(taxed));
            for (WallCorner& corner : taxed)
                corner = {corner.temperature, -corner.value - corner.temperature, !corner.falls};
            best = higher_of(i == 0 ? taxed : best, taxed);
        }
        return best;
    }

    CanonicalForms& forms_;
    std::unordered_map<Form, Walls> known_;
};

}  // namespace

Walls thermograph_of(CanonicalForms& forms, Form form) { return Thermography(forms).of(form); }

}  // namespace whowins::solve

// The Analyst's choice among the moves that keep the value: the winner hurries, and the loser
// stalls. A short look ahead is enough for natural play, and for the distance of a position near
// the end. Other distances come from retrograde analysis.
#include "solve/answers/analyst.hpp"

namespace whowins::solve {
namespace {

// In the Meter's units: about 10,000 moves for a glance, and a second for one distance.
constexpr u64 kWorkForGlance = 60'000;
constexpr u64 kWorkForLine = 10 * kWorkForGlance;
constexpr u64 kWorkForLateGlance = 2000;
constexpr u64 kWorkForDistance = 4'000'000;
// The look ahead is a recursion.
constexpr i64 kDeepestLook = 24;
constexpr size_t kFirstBatch = 16;

}  // namespace

// The interpreter cannot be asked about another position while it visits a move, so the moves come
// in batches of growing size.
std::optional<LegalMove> Analyst::first_option(const Layout& layout,
                                               FunctionRef<bool(const LegalMove&)> suits) {
    for (size_t skipped = 0, most = kFirstBatch;; skipped += most, most *= 4) {
        Listing listing = options(layout, most, skipped);
        for (LegalMove& option : listing.options) {
            if (suits(option)) return std::move(option);
        }
        if (!listing.has_more) return {};
        if (listing.options.size() < most) throw TrialOver();
    }
}

// In an impartial sum, each part that has a move takes at least one.
bool Analyst::surely_outlasts(const Layout& layout, i64 moves) {
    for (size_t part = 0; part < layout.parts.size() && !partizan_; ++part) {
        const bool is_stuck = each_option_in(part, layout, [](LegalMove&) { return false; });
        if (!is_stuck && --moves < 0) return true;
    }
    return false;
}

bool Analyst::comes_within(const Layout& layout, int outcome, i64 moves) {
    if (const Result ended = result(layout); ended != Result::Continue)
        return whowins::value_of(ended, Goal::Outcome) == outcome;
    if (moves == 0) return false;
    // The winner needs one move that brings the end, and the loser one that puts it off.
    const auto decides = [&](const LegalMove& option) {
        return comes_within(option, outcome, moves) == (outcome > 0);
    };
    return first_option(layout, decides).has_value() == (outcome > 0);
}

bool Analyst::comes_within(const LegalMove& option, int outcome, i64 moves) {
    if (option.result != Result::Continue)
        return whowins::value_of(option.result, Goal::Outcome) == outcome;
    return comes_within(option.next, option.again ? outcome : -outcome, moves - 1);
}

i64 Analyst::distance(const Layout& layout, int outcome) {
    if (!distances_) {
        try {
            const Meter::Ration ration(meter_,
                                       games_[0].job->options().eager ? 0 : kWorkForDistance);
            for (i64 moves = 0; moves <= kDeepestLook; ++moves) {
                if (comes_within(layout, outcome, moves)) return moves;
            }
        } catch (const TrialOver&) {
            meter_.check();  // It may be the caller's own trial that is over.
        }
        distances_ = make_retrograde_solver();
    }
    distances_->value(layout.parts);
    return distances_->distance(layout.parts).value();
}

std::optional<i64> Analyst::distance(const LegalMove& option, int outcome) {
    if (outcome == 0) return {};
    if (option.result != Result::Continue) return 1;
    return 1 + distance(option.next, option.again ? outcome : -outcome);
}

std::optional<LegalMove> Analyst::quickest_option(const Layout& layout, int outcome) {
    const i64 moves = distance(layout, outcome);
    if (moves == 0) return {};
    return first_option(layout, [&](const LegalMove& option) {
        if (distances_)
            return verdict(option).outcome == outcome && distance(option, outcome) == moves;
        return outcome > 0 ? comes_within(option, outcome, moves)
                           : moves == 1 || !comes_within(option, outcome, moves - 1);
    });
}

// A move that wins at once is a best one, and so is any move of a lost position.
LegalMove Analyst::after_glance(const Layout& layout, LegalMove best, int outcome, u64 work) {
    try {
        const Meter::Ration ration(meter_, work);
        for (i64 moves = outcome > 0 ? 1 : 2; moves > 0; --moves) {
            const auto suits = [&](const LegalMove& option) {
                return comes_within(option, outcome, moves) == (outcome > 0);
            };
            if (surely_outlasts(layout, moves) || suits(best)) break;
            if (std::optional<LegalMove> better = first_option(layout, suits))
                return std::move(*better);
        }
    } catch (const TrialOver&) {
        return best;
    } catch (const PlayError&) {
        return best;  // The error lies on a move that the answer does not need.
    }
    return best;
}

std::optional<LegalMove> Analyst::natural_option(const Layout& layout, u64& glanced) {
    const int outcome = verdict(layout).outcome;
    if (is_scoring() || outcome == 0) return best_option(layout);
    if (wants_distances_) return quickest_option(layout, outcome);
    std::optional<LegalMove> best = best_option(layout);
    if (!best) return {};
    const u64 before = meter_.spent();
    best = after_glance(layout, std::move(*best), outcome,
                        glanced < kWorkForLine ? kWorkForGlance : kWorkForLateGlance);
    glanced += meter_.spent() - before;
    return best;
}

std::optional<LegalMove> Analyst::natural_option(const Layout& layout) {
    u64 glanced = 0;
    return natural_option(layout, glanced);
}

}  // namespace whowins::solve

#include "tools/emit/limits.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace whowins::tools::emit {
namespace {

// No judge allows this many steps, or this much memory.
constexpr double kHopelessSteps = 1e11;
constexpr double kHopelessBytes = 8e9;
constexpr double kSlowSteps = 3e9;

}  // namespace

void need_within_reach(Draft& draft, const char* method, double steps, double bytes) {
    const JobOptions& options = draft.job->options();
    if (draft.hosting != nullptr) {
        draft.job->budget().need_room(
            static_cast<u64>(std::min(bytes, kHopelessBytes * kHopelessBytes / 8)));
        return;
    }
    if (options.method != Method::Auto) return;
    const bool has_limits = !draft.interface.open_inputs().empty();
    const std::string cost =
        bytes > kHopelessBytes ? show_about(bytes) + " bytes" : show_about(steps) + " steps";
    if (steps <= kHopelessSteps && bytes <= kHopelessBytes) {
        if (has_limits && steps > kSlowSteps && options.notify)
            options.notify(fmt::format(
                "at the limits the program takes about {}, which may be too slow", cost));
        return;
    }
    if (!has_limits) throw Unproved{fmt::format("it would take about {}", cost)};
    throw LimitError(fmt::format("no program meets the limits of the 'require' lines: {} would "
                                 "take about {}, and no law is proved",
                                 method, cost),
                     "lower the limits, try --conjecture or a longer --time, or take --method memo "
                     "for small inputs");
}

}  // namespace whowins::tools::emit

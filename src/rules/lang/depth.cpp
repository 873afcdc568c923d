#include "rules/lang/depth.hpp"

#include <fmt/format.h>
#include <pthread.h>

#include "base/text.hpp"

namespace whowins::rules {
namespace {

// The hungriest stage takes under 2 KB a level.
constexpr u64 kStackForLevel = 3 << 10;
constexpr u64 kStackForTheRest = 64 << 10;
// Usual rules are not this deep, which spares them the question to the system.
constexpr int kShallow = 16;

u64 stack_of_this_thread() {
    pthread_attr_t attributes;
    size_t size = ~size_t{0};
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return size;
    pthread_attr_getstacksize(&attributes, &size);
    pthread_attr_destroy(&attributes);
    return size;
}

}  // namespace

void need_depth(const Source& source, Span at, const char* what, int depth, int limit) {
    if (depth > limit) {
        source.fail<LimitError>(
            at, fmt::format("{} nest deeper than the limit of {}", what, show_count(limit)),
            "name some of the parts with 'let', or walk a list in place of a long chain");
    }
    if (depth <= kShallow) return;
    thread_local const u64 stack = stack_of_this_thread();
    if (stack >= kStackForTheRest + depth * kStackForLevel) return;
    source.fail<LimitError>(at,
                            fmt::format("{} nest deeper than the limit that a stack of {} sets",
                                        what, show_bytes(stack)),
                            "give the thread a stack of 4 MB, as with 'ulimit -s 4096'");
}

}  // namespace whowins::rules

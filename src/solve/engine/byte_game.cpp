#include "solve/engine/byte_game.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"

namespace whowins::solve {

void note_depth(Error& error, u64 depth, size_t position_bytes, FunctionRef<std::string()> show) {
    constexpr size_t kLongestShown = size_t{1} << 20;
    error.add_note(fmt::format(
        "the search was {} deep, at {}", counted(depth, "move"),
        position_bytes > kLongestShown ? "a position of " + show_bytes(position_bytes) : show()));
}

i64 value_of_move(i64 score, bool again, i64 next) {
    i64 value = 0;
    // The least int is left out, as it has no negative.
    if (__builtin_add_overflow(score, again ? next : -next, &value) || value == kMinInt) {
        throw PlayError("overflow: a difference of scores does not fit in 64 bits",
                        "scale the points down");
    }
    return value;
}

i64 least_excluded(std::vector<i64>& options) {
    const i64 count = std::ssize(options);
    // The sign of options[n] marks that n is among them.
    for (i64 i = 0; i < count; ++i) {
        if (const i64 option = options[i] & kMaxInt; option < count) options[option] |= kMinInt;
    }
    i64 least = 0;
    while (least < count && options[least] < 0) ++least;
    return least;
}

}  // namespace whowins::solve

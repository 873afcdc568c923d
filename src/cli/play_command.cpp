#include "cli/commands.hpp"

namespace whowins::cli {

ExitStatus run_play(const Request& /*request*/, Budget& /*budget*/, Console& /*console*/) {
    throw InputError("'whowins play' is not built yet");
}

}  // namespace whowins::cli

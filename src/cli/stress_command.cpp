#include "cli/commands.hpp"

namespace whowins::cli {

ExitStatus run_stress(const Request& /*request*/, Budget& /*budget*/, Console& /*console*/) {
    throw InputError("'whowins stress' is not built yet");
}

}  // namespace whowins::cli

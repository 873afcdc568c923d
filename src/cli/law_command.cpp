#include "cli/commands.hpp"

namespace whowins::cli {

ExitStatus run_law(const Request& /*request*/, Budget& /*budget*/, Console& /*console*/) {
    throw InputError("'whowins law' is not built yet");
}

}  // namespace whowins::cli

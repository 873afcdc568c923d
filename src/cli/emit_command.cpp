#include "cli/commands.hpp"

namespace whowins::cli {

ExitStatus run_emit(const Request& /*request*/, Budget& /*budget*/, Console& /*console*/) {
    throw InputError("'whowins emit' is not built yet");
}

}  // namespace whowins::cli

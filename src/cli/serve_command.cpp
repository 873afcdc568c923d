#include "cli/commands.hpp"

namespace whowins::cli {

void ServeRequest::declare(OptionList& /*options*/) {}

ExitStatus run_serve(const Request& /*request*/, Console& /*console*/) {
    throw InputError("this command is not built yet");
}

}  // namespace whowins::cli

#include "cli/commands.hpp"

namespace whowins::cli {

void CertificateRequest::declare(OptionList& /*options*/) {}

ExitStatus run_verify(const Request& /*request*/, Console& /*console*/) {
    throw InputError("this command is not built yet");
}

}  // namespace whowins::cli

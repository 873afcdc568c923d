#include "cli/commands.hpp"

namespace whowins::cli {

void SurveyRequest::declare(OptionList& /*options*/) {}

ExitStatus run_survey(const Request& /*request*/, Console& /*console*/) {
    throw InputError("this command is not built yet");
}

}  // namespace whowins::cli

// Answers a judge's input file, as the game's program would.
#pragma once

#include "solve/plan/job.hpp"
#include "whowins/programs.hpp"
#include "whowins/text.hpp"

namespace whowins::tools::judge {

// `words` are the name=value words. Nothing is printed unless all is answered. Throws InputError,
// LimitError or Cancelled.
void answer_cases(Job& job, std::vector<std::string> words, const std::string& name,
                  std::string_view bytes, const JudgeFormat& wishes, const Print& print);

}  // namespace whowins::tools::judge

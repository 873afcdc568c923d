#pragma once

#include "base/integers.hpp"
#include "base/result.hpp"
#include "whowins/answers.hpp"

namespace whowins {

Verdict make_verdict(i64 value, Goal goal, bool with_grundy);

}  // namespace whowins

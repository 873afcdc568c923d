#pragma once

#include "laws/law/family.hpp"

namespace whowins::survey {

// The first `require` line that the given inputs break, whatever the free ones are; or null. Throws
// PlayError if a constant cannot be worked out.
const Setting* broken_requirement(const Program& rules, const laws::Given& given, Meter& meter);

}  // namespace whowins::survey

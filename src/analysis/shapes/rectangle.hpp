// Games whose state is two numbers that fall towards 0.
#pragma once

#include "analysis/shapes/line.hpp"

namespace whowins::analysis {

inline constexpr const char* kNotBothFalling = "the numbers do not always fall";

struct RectangleSurvey {
    LineSurvey survey;
    double moves = 0;  // A rough count, over all positions.
};

// Proposes the rectangle from (0, 0) that holds all the starts, laid out as a Line. It is only a
// guess, which a kernel has to check. Throws Unproved if a dense table makes no sense.
RectangleSurvey survey_rectangle(Interpreter& interpreter, std::span<const Position> starts);

}  // namespace whowins::analysis

// Games whose state is one number that every move brings nearer to an edge.
#pragma once

#include <vector>

#include "analysis/moves/normal_form.hpp"
#include "rules/eval/interpreter.hpp"

namespace whowins::analysis {

// Row r holds the number edge + sign * r, and moves lead to lower rows.
struct Line {
    int sign = 1;  // 1 if the number falls.
    i64 edge = 0;
    i64 rows = 0;
    // Not 0 if it stands for two numbers, as the one number first * width + second.
    i64 width = 0;

    i128 row_of(i64 number) const { return (static_cast<i128>(number) - edge) * sign; }
    bool holds(i64 number) const { return row_of(number) >= 0 && row_of(number) < rows; }
};

// A likely Line, and what the moves of its last row look like.
struct LineSurvey {
    Line line;

    i64 longest_step = 0;  // Among its first moves.
    bool is_wide = false;  // It has too many moves to look at them all.
};

// Proposes a Line that holds all the starts. It is only a guess, which a kernel has to check.
// `form` may be null. Throws Unproved if a dense table makes no sense.
LineSurvey survey_line(Interpreter& interpreter, const NormalForm* form,
                       std::span<const Position> starts);

// The path's conditions and what its choices' ranges say, with bounds such as min(a, b) and
// isqrt(n) written out.
std::vector<ExprPtr> constraints_of(const MoveForm& move, const Path& path);

}  // namespace whowins::analysis

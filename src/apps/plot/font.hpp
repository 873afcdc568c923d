// Letters as strokes of a pen, so that a PNG needs no font on the machine.
#pragma once

#include <string_view>

namespace whowins::apps::plot {

// Strokes between blanks. A stroke is a row of points, and a point is two digits: x from 0 to 4,
// and y from 0 at the top of a capital, by 6 at its foot, to 8. A character outside ASCII is a box.
std::string_view strokes_of(char32_t character);

}  // namespace whowins::apps::plot

#pragma once

#include <optional>

#include "analysis/moves/normal_form.hpp"

namespace whowins::analysis {

// A move that picks an index of the list, removes that element and uses the index for nothing but
// reading it, as a move that picks the element itself and filters it out. The two agree while no
// element is there twice. `spare` is a local slot that nothing else uses.
std::optional<MoveForm> remove_by_value(const MoveForm& move, const ExprPtr& list, int spare);

}  // namespace whowins::analysis

#pragma once

#include "analysis/moves/script.hpp"

namespace whowins::analysis {

// A loop over a constant list that first tests a part of each element for equality, as in
// `(u, v) in edges if u == at`, goes through an index. The script has been refined for the last
// time. Returns the names of the lists.
std::vector<std::string> index_filters(Script& script);

}  // namespace whowins::analysis

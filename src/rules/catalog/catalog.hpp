// The built-in games, and how the GAME of a command line is found.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "rules/lang/program.hpp"
#include "whowins/catalog.hpp"

namespace whowins::rules {

// Throws InputError, with the nearest name, if there is none.
CatalogEntry find_in_catalog(const std::string& name);

// `path` is never taken for a name of the catalog.
Program load_rules_file(const std::string& path, Budget& budget);

// `game` is a name of the catalog, a path, "-" for standard input, or a word of families.hpp.
Program load_game(const std::string& game, Budget& budget);

}  // namespace whowins::rules

// The built-in games, and how the GAME of a command line is found.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "lang/program.hpp"

namespace whowins {

struct CatalogEntry {
    std::string name;
    std::string group;  // The folder under games/.
    std::string_view text;

    // The first sentence of its description.
    std::string summary() const;
};

// The core games first, and by name within a group.
std::vector<CatalogEntry> catalog();

// Throws InputError, with the nearest name, if there is none.
CatalogEntry find_in_catalog(const std::string& name);

// `game` is a name of the catalog, a path, "-" for standard input, or a word of families.hpp.
Program load_game(const std::string& game, Budget& budget);

}  // namespace whowins

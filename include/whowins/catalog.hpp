// The built-in games.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace whowins {

struct CatalogEntry {
    std::string name;
    std::string group;  // "core" or "classic".
    std::string_view text;

    // The first sentence of its description.
    std::string summary() const;
};

// The core games first, and by name within a group.
std::vector<CatalogEntry> catalog();

// The rules of a game of the catalog, or of one such as "octal:0.137". Throws InputError.
std::string built_in_rules(const std::string& name);

}  // namespace whowins
#pragma GCC visibility pop

#include "rules/catalog/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/embedded.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "rules/catalog/families.hpp"
#include "rules/lang/limits.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::rules {

namespace {

constexpr size_t kShownName = 80;

[[noreturn]] void no_such_game(const std::string& name, const char* cause) {
    std::vector<std::string> names;
    for (const CatalogEntry& entry : catalog()) names.push_back(entry.name);
    std::error_code ignored;
    if (std::filesystem::exists(name + ".game", ignored)) names = {name + ".game"};
    const std::string stem =
        names.size() == 1 ? names[0] : std::filesystem::path(name).stem().string();
    throw InputError(fmt::format("{} {}", cause, quote(name)),
                     did_you_mean(stem, names, "'whowins list' shows the built-in games"));
}

}  // namespace

CatalogEntry find_in_catalog(const std::string& name) {
    for (const CatalogEntry& entry : catalog()) {
        if (entry.name == name) return entry;
    }
    no_such_game(name, "the catalog has no game");
}

Program load_rules_file(const std::string& path, Budget& budget) {
    return read_rules(path == "-" ? "<stdin>" : path,
                      view_of(read_file(path, kMaxRulesBytes, budget)));
}

Program load_game(const std::string& game, Budget& budget) {
    for (const CatalogEntry& entry : catalog()) {
        if (entry.name == game) return read_rules(game, entry.text);
    }
    std::error_code error;
    if (game != "-" && !std::filesystem::exists(game, error)) {
        if (const std::optional<std::string> rules = rules_of_family(game))
            return read_rules(game.substr(0, kShownName), *rules);
        if (!error) no_such_game(game, "there is no file or built-in game");
    }
    return load_rules_file(game, budget);
}

}  // namespace whowins::rules

namespace whowins {

std::string CatalogEntry::summary() const {
    std::string description = rules::read_description(decode_file(text));
    std::replace(description.begin(), description.end(), '\n', ' ');
    const size_t stop = description.find(". ");
    return stop == std::string::npos ? description : description.substr(0, stop + 1);
}

std::vector<CatalogEntry> catalog() {
    std::vector<CatalogEntry> entries;
    for (const EmbeddedFile& file : catalog_files()) {
        const std::filesystem::path path(file.path);
        entries.push_back({path.stem(), path.parent_path().filename(), file.text});
    }
    return entries;
}

}  // namespace whowins

#include <fmt/format.h>

#include "apps/cli/commands.hpp"
#include "whowins/catalog.hpp"

namespace whowins::apps::cli {
namespace {

constexpr size_t kLineWidth = 100;

}  // namespace

ExitStatus run_list(const Request& /*request*/, Console& console) {
    const std::vector<CatalogEntry> entries = catalog();
    size_t width = 0;
    for (const CatalogEntry& entry : entries) width = std::max(width, entry.name.size());
    const size_t room = kLineWidth - width - 2;
    std::string group = entries.front().group;
    for (const CatalogEntry& entry : entries) {
        if (std::exchange(group, entry.group) != entry.group) console.print("\n");
        std::string summary = entry.summary();
        if (summary.size() > room)
            summary = summary.substr(0, summary.rfind(' ', room - 4)) + " ...";
        console.print(fmt::format("{:{}}  {}\n", entry.name, width, summary));
    }
    return kAnswered;
}

ExitStatus run_show(const Request& request, Console& console) {
    console.print(built_in_rules(request.games.front()));
    return kAnswered;
}

}  // namespace whowins::apps::cli

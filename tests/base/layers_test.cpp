// The rules of docs/architecture.md on which folder may include which.
#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <set>
#include <sstream>

#include "support/paths.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {
namespace {

// The first folder of each path that the files under `folder` include in quotes.
std::set<std::string> included_by(const std::string& folder) {
    constexpr std::string_view kStart = "#include \"";
    std::set<std::string> folders;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(project_root() + "/" + folder)) {
        if (!entry.is_regular_file()) continue;
        std::istringstream lines(read_text(entry.path()));
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with(kStart))
                folders.insert(line.substr(kStart.size(), line.find('/') - kStart.size()));
        }
    }
    return folders;
}

TEST(Layers, EachIncludesOnlyThoseThatItBuildsOn) {
    const std::map<std::string, std::vector<std::string>> allowed = {
        {"include", {"whowins"}},
        {"src/base", {"whowins", "base"}},
        {"src/os", {"whowins", "base", "os"}},
        {"src/rules", {"whowins", "base", "rules"}},
        {"src/verify", {"whowins", "base", "rules", "verify"}},
        {"src/analysis", {"whowins", "base", "rules", "analysis"}},
        {"src/solve", {"whowins", "base", "rules", "analysis", "solve"}},
        {"src/laws", {"whowins", "base", "rules", "analysis", "solve", "laws"}},
        {"src/tools",
         {"whowins", "base", "os", "rules", "verify", "analysis", "solve", "laws", "tools"}},
        {"src/apps/cli", {"whowins", "base", "os", "apps"}},
        {"src/apps/wasm", {"whowins", "base", "apps"}},
        {"src/apps/web", {"whowins", "base", "os", "apps"}},
    };
    for (const auto& [folder, earlier] : allowed) {
        EXPECT_THAT(included_by(folder), ::testing::IsSubsetOf(earlier)) << folder;
        EXPECT_FALSE(included_by(folder).empty()) << folder;
    }
}

}  // namespace
}  // namespace whowins::testing

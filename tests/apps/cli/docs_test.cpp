// Runs the examples of the README and of docs/.
//
// A ```game block is tested, and if the line before it ends in `NAME.game`:, saved under that name
// for later examples. In a ```console block, each line after "$ " is a command, and the lines up
// to the next are all that it prints; "..." stands for any text.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <regex>
#include <sstream>

#include "support/paths.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

bool matches(std::string_view pattern, std::string_view text) {
    const size_t gap = pattern.find("...");
    if (gap == std::string_view::npos) return pattern == text;
    if (!text.starts_with(pattern.substr(0, gap))) return false;
    for (size_t at = gap; at <= text.size(); ++at) {
        if (matches(pattern.substr(gap + 3), text.substr(at))) return true;
    }
    return false;
}

// Returns how many examples it ran.
int run_examples(const std::string& path) {
    const Scratch scratch;
    const auto run = [&](const std::string& command) {
        return shell(fmt::format("cd '{}'\nexec 2>&1\n{}", scratch.path(), command));
    };
    int examples = 0;
    std::string name = "example.game";
    std::istringstream lines(read_text(path));
    for (std::string line; std::getline(lines, line);) {
        if (std::smatch found; std::regex_search(line, found, std::regex(R"(`([\w-]+\.game)`:$)")))
            name = found[1];
        if (!line.starts_with("```")) continue;
        const std::string kind = line.substr(3);
        std::string block;
        while (std::getline(lines, line) && line != "```") block += line + "\n";
        if (kind == "game") {
            scratch.write(name, block);
            const Finished tested = run("whowins test " + std::exchange(name, "example.game"));
            EXPECT_TRUE(tested.status == 0 && tested.out.ends_with(" right\n"))
                << path << "\n"
                << block << tested.out;
            ++examples;
        }
        for (size_t at = 0; kind == "console" && at < block.size(); ++examples) {
            const size_t output = block.find('\n', at) + 1;
            const size_t end = std::min(block.find("\n$ ", at), block.size() - 1) + 1;
            const std::string command = block.substr(at + 2, output - at - 2);
            const std::string printed = run(command).out;
            EXPECT_TRUE(matches(block.substr(output, end - output), printed))
                << path << "\n$ " << command << printed;
            at = end;
        }
    }
    return examples;
}

TEST(Docs, TheReadmeExamplesRun) { EXPECT_GE(run_examples(project_root() + "/README.md"), 4); }

TEST(Docs, TheManualExamplesRun) {
    int examples = 0;
    for (const std::string& path : files_under("docs", ".md")) examples += run_examples(path);
    EXPECT_GE(examples, 8);
}

}  // namespace
}  // namespace whowins::testing

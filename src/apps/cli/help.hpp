// The man page and shell completion. Both are made from what the parser knows, so neither can
// fall behind it.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace whowins::apps::cli {

struct OptionHelp {
    std::string name;   // Such as "--time", or "GAME" for a word that is known by its place.
    std::string value;  // Such as "SECONDS"; empty for a flag.
    std::string help;
    std::vector<std::string> choices;  // If the value is one of a few words.
    bool is_required = false;
    bool repeats = false;

    bool is_positional() const { return !name.starts_with('-'); }
};

struct CommandHelp {
    std::string name;
    std::string help;
    std::vector<OptionHelp> options;
};

// In roff, with the macros of man(7).
std::string man_page(const std::vector<CommandHelp>& commands);

// What the last of the words may become, a line each, and then "/" if it may be a file.
std::string completions(const std::vector<CommandHelp>& commands,
                        std::span<const std::string> words);

}  // namespace whowins::apps::cli

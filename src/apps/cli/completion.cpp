#include <algorithm>
#include <filesystem>

#include "apps/cli/help.hpp"
#include "whowins/catalog.hpp"
#include "whowins/rules.hpp"

namespace whowins::apps::cli {
namespace {

constexpr double kSecondsToRead = 0.5;

struct Candidates {
    std::vector<std::string> words;
    bool files = false;
};

std::vector<std::string> catalog_names() {
    std::vector<std::string> names;
    for (const CatalogEntry& entry : catalog()) names.push_back(entry.name);
    return names;
}

// Those that `given` has no value for yet. Reading standard input or a pipe would block the shell.
std::vector<std::string> open_inputs(const std::string& game, std::span<const std::string> given) {
    std::error_code ignored;
    if (game == "-" || std::filesystem::is_other(game, ignored)) return {};
    std::vector<std::string> names;
    try {
        const Rules rules = Rules::load(game, {.seconds = kSecondsToRead});
        for (const Input& input : rules.inputs()) names.push_back(input.name + "=");
        if (rules.is_partizan()) names.emplace_back("turn=");
    } catch (const Error&) {
        return {};
    }
    std::erase_if(names, [&](const std::string& name) {
        return std::ranges::any_of(given, [&](const auto& word) { return word.starts_with(name); });
    });
    return names;
}

// `words` are those after the command, with the unfinished one last.
Candidates candidates_in(const CommandHelp& command, std::span<const std::string> words) {
    const OptionHelp* awaited = nullptr;
    std::vector<std::string> placed;  // Since the latest '+'.
    for (const std::string& word : words.first(words.size() - 1)) {
        const auto option = std::ranges::find(command.options, word, &OptionHelp::name);
        if (word == "--") return {{}, true};
        if (awaited != nullptr) {
            awaited = nullptr;
        } else if (word == "+") {
            placed.clear();
        } else if (!word.starts_with("--")) {
            placed.push_back(word);
        } else if (option != command.options.end() && !option->value.empty()) {
            awaited = &*option;
        }
    }
    if (awaited != nullptr)
        return {awaited->choices, awaited->value == "FILE" || awaited->value == "DIR"};

    std::vector<std::string> flags = {"--help"};
    std::vector<const OptionHelp*> places;
    for (const OptionHelp& option : command.options) {
        if (option.is_positional()) places.push_back(&option);
        if (!option.is_positional()) flags.push_back(option.name);
    }
    if (words.back().find("=@") != std::string::npos) return {{}, true};
    if (words.back().starts_with('-') || places.empty()) return {flags};
    if (placed.empty() || places[0]->repeats) {
        if (command.name == "verify") return {{}, true};
        Candidates games{catalog_names(), places[0]->name != "NAME"};
        games.words.insert(games.words.end(), {"octal:", "subtract:"});
        return games;
    }
    return places.size() > 1 ? Candidates{open_inputs(placed[0], placed)} : Candidates{flags};
}

}  // namespace

std::string completions(const std::vector<CommandHelp>& commands,
                        std::span<const std::string> words) {
    Candidates candidates;
    if (words.size() <= 1) {
        for (const CommandHelp& command : commands) candidates.words.push_back(command.name);
        candidates.words.insert(candidates.words.end(), {"--help", "--version"});
    } else if (const auto command = std::ranges::find(commands, words[0], &CommandHelp::name);
               command != commands.end()) {
        candidates = candidates_in(*command, words.subspan(1));
    }
    std::string lines;
    for (const std::string& word : candidates.words) {
        if (words.empty() || word.starts_with(words.back())) lines += word + "\n";
    }
    return candidates.files ? lines + "/\n" : lines;
}

}  // namespace whowins::apps::cli

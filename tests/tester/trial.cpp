#include "tester/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace whowins::testing::tester {
namespace {

std::string for_shell(const std::string& word) {
    if (word.find_first_of(" []{}()*'\"\\") == std::string::npos) return word;
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + "'";
}

Words option_words(const Trial& trial) {
    constexpr std::array kMethods = {"auto", "backtrack", "memo", "table", "reference", "law"};
    const JobOptions& options = trial.options;
    Words off;
    for (const Shortcut shortcut : options.without)
        off.emplace_back(kShortcutNames.at(static_cast<size_t>(shortcut)));
    Words words;
    const auto add_if = [&](bool holds, const std::string& word) {
        if (holds) words.push_back(word);
    };
    add_if(options.grundy, "--grundy");
    add_if(options.misere, "--misere");
    add_if(options.method != Method::Auto,
           fmt::format("--method {}", kMethods.at(static_cast<size_t>(options.method))));
    add_if(!off.empty(), "--without " + join(off, ","));
    add_if(options.eager, "--eager");
    add_if(trial.wishes.moves, "--moves");
    add_if(trial.wishes.line, "--line");
    add_if(trial.wishes.distance, "--distance");
    add_if(trial.command == Command::Emit && trial.language == Language::Python, "--lang python");
    add_if(trial.command == Command::Law, fmt::format("--time {}", trial.law_seconds));
    words.push_back(fmt::format("--threads {}", trial.threads));
    return words;
}

std::string inner_settings(const JobOptions& options) {
    const JobOptions usual;
    Words settings;
    const auto add = [&](const char* name, auto value, auto usually) {
        if (value != usually) settings.push_back(fmt::format("{}={}", name, value));
    };
    add("max_vector_words", options.max_vector_words, usual.max_vector_words);
    add("always_tries_period", options.always_tries_period, usual.always_tries_period);
    add("table_bytes", options.tuning.table_bytes, usual.tuning.table_bytes);
    add("positions_alone", options.tuning.positions_alone, usual.tuning.positions_alone);
    add("positions_in_full", options.tuning.positions_in_full, usual.tuning.positions_in_full);
    return settings.empty() ? "" : "  # and in JobOptions: " + join(settings, " ");
}

}  // namespace

std::string name_in(const std::string& word) { return word.substr(0, word.find('=')); }

Words table_inputs(const RandomGame& game) {
    Words words = game.inputs;
    words.back() = game.range;
    return words;
}

std::vector<Words> all_starts(const RandomGame& game) {
    std::vector<Words> starts = {game.inputs};
    starts.insert(starts.end(), game.more.begin(), game.more.end());
    if (game.range.empty()) return starts;
    const int last = std::stoi(game.range.substr(game.range.find("..") + 2));
    for (int value = std::stoi(game.range.substr(game.range.find('=') + 1)); value <= last;
         ++value) {
        Words row = game.inputs;
        row.back() = fmt::format("{}={}", name_in(game.range), value);
        if (std::ranges::find(starts, row) == starts.end()) starts.push_back(row);
    }
    return starts;
}

Words given_inputs(const Trial& trial) {
    const Program rules = program_of(trial.game().rules);
    Words given;
    unsigned bit = 1;
    for (const std::string& word : trial.game().inputs) {
        const Setting* input = rules.find_input(name_in(word));
        const bool may_be_free =
            input != nullptr && !input->value &&
            (trial.command == Command::Law
                 ? input->target->type == kInt
                 : input->target->type.name().find("str") == std::string::npos ||
                       input->target->type == kStr);
        if (!may_be_free || (trial.given & bit) != 0) given.push_back(word);
        bit *= 2;
    }
    return given;
}

std::string command_line(const Trial& trial, const Words& files) {
    constexpr std::array kCommands = {"solve", "table", "law", "emit"};
    Words words = {"whowins", kCommands.at(static_cast<size_t>(trial.command))};
    for (size_t game = 0; game < files.size(); ++game) {
        if (game > 0) words.emplace_back("+");
        words.push_back(for_shell(files[game]));
        for (const std::string& word : trial.command == Command::Solve ? trial.games[game].inputs
                                       : trial.command == Command::Table
                                           ? table_inputs(trial.game())
                                           : given_inputs(trial))
            words.push_back(for_shell(word));
    }
    return join(words, " ") + " " + join(option_words(trial), " ") + inner_settings(trial.options);
}

}  // namespace whowins::testing::tester

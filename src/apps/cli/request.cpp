#include "apps/cli/request.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>

#include "apps/cli/help.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

constexpr int kMaxThreads = 1024;

// In the order of their enums.
constexpr std::array<std::string_view, 15> kCommands = {
    "solve",  "table", "check",  "test",   "list",  "show",  "law",     "emit",
    "stress", "play",  "verify", "survey", "serve", "value", "quotient"};
constexpr std::array<std::string_view, 6> kMethods = {"auto",  "backtrack", "memo",
                                                      "table", "reference", "law"};
constexpr std::array<std::string_view, 4> kFormats = {"text", "csv", "jsonl", "bfile"};

std::vector<std::string> strings(std::span<const std::string_view> names) {
    return {names.begin(), names.end()};
}

template <class Enum>
Enum pick(const std::string& word, std::span<const std::string_view> names, const char* what) {
    return static_cast<Enum>(pick_word(word, names, what));
}

// A positive number, and the letters after it in lower case.
std::optional<std::pair<double, std::string>> quantity(const std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (!std::isfinite(number) || number <= 0) return {};
    return std::pair(number, CLI::detail::to_lower(std::string(trim(end))));
}

u64 parse_size(const std::string& text) {
    if (const auto size = quantity(text)) {
        const auto& [number, unit] = *size;
        const size_t power =
            unit.empty() || unit == "b" ? 0 : std::string_view("kmgt").find(unit[0]) + 1;
        const bool known =
            power == 0 ? unit.empty() || unit == "b"
                       : unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib";
        if (known)
            return static_cast<u64>(
                std::min(std::ldexp(number, 10 * static_cast<int>(power)), 0x1p62));
    }
    throw InputError(fmt::format("cannot read {} as a size of memory", quote(text)),
                     "write, for example, --memory 512M or --memory 4G");
}

// Where a game is due, a lone '-' stands for standard input unless another game follows it.
bool is_minus(const std::vector<std::string>& words, size_t at, bool game_is_due) {
    if (words[at] != "-" || !game_is_due) return words[at] == "-";
    return at + 1 < words.size() && words[at + 1] != "+" && words[at + 1] != "-" &&
           std::ranges::count(from_utf8(words[at + 1]), U'=', plain_form) == 0;
}

// The words between lone '+' and '-' signs. Empty if there is no such sign.
std::vector<NamedGame> read_sum(const std::vector<std::string>& words) {
    const auto refuse = [](const std::string& cause) {
        throw InputError(cause,
                         "write a sum as in 'whowins solve kayles n=9 + coins n=4', and a "
                         "value without blanks, as in n=1+2");
    };
    if (std::ranges::count(words, "+") == 0 && !is_minus(words, 0, true) &&
        std::count(words.begin() + 1, words.end(), "-") == 0)
        return {};
    std::vector<NamedGame> sum;
    bool game_is_due = true;
    bool is_negated = false;
    for (size_t at = 0; at < words.size(); ++at) {
        const std::string& word = words[at];
        if (word == "+") {
            if (game_is_due)
                refuse(sum.empty() ? "there is no game before '+'"
                                   : "there is no game between two signs");
            game_is_due = true;
        } else if (is_minus(words, at, game_is_due)) {
            game_is_due = true;
            is_negated = !is_negated;
        } else if (std::exchange(game_is_due, false)) {
            std::error_code ignored;
            if (word.find('=') != std::string::npos && !std::filesystem::exists(word, ignored))
                refuse(fmt::format("there is no game before the input {}", quote(word)));
            sum.push_back({word, {}, std::exchange(is_negated, false)});
        } else {
            sum.back().inputs.push_back(word);
        }
    }
    if (game_is_due) refuse(fmt::format("there is no game after {}", quote(words.back())));
    return sum;
}

// A value such as -{1|0} or -^ would be taken for an option, so it gets a blank in front.
std::vector<std::string> with_values_kept(int argc, const char* const* argv) {
    std::vector<std::string> words(argv + 1, argv + argc);
    for (std::string& word : words) {
        if (word.size() > 1 && word[0] == '-' &&
            std::string_view("{(^*").find(word[1]) != word.npos)
            word.insert(0, " ");
    }
    return words;
}

// By the name of the option.
using Suggestions = std::map<std::string, std::vector<std::string>>;

class CommandOptions final : public OptionList {
public:
    CommandOptions(CLI::App& app, Suggestions& suggestions)
        : app_(app), suggestions_(suggestions) {}

    void flag(const char* name, const std::string& help, bool& is_given) override {
        app_.add_flag(name, is_given, help);
    }
    void text(const char* name, const char* value, const std::string& help,
              std::function<void(const std::string&)> take) override {
        app_.add_option_function<std::string>(name, take, help)
            ->type_name(value)
            ->trigger_on_parse();
    }
    void suggest(const char* name, std::span<const std::string_view> words) override {
        suggestions_[name] = strings(words);
    }

private:
    CLI::App& app_;
    Suggestions& suggestions_;
};

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "whowins " WHOWINS_VERSION);
        app_.require_subcommand(1);
        app_.footer("Try: whowins solve can-i-win top=10 total=11");

        CLI::App& solve = question(Command::Solve, "Who wins, and with which move", kSumHelp);
        solve.add_flag("--json", request_.json, "Print one JSON object");
        solve.add_flag("--moves", request_.wishes.moves, "The value of every move");
        solve.add_flag("--line", request_.wishes.line, "A whole game of best play");
        solve.add_flag("--distance", request_.wishes.distance,
                       "The moves to the end, with the winner in a hurry and the loser stalling");
        solve.add_flag("--conjecture", request_.wishes.conjecture,
                       "Where no exact answer comes soon, take a law that is not proved");
        declare(request_.explain, solve);
        declare(request_.certificate, solve);
        text_option(solve, "--read", "FILE",
                    "Answer a judge's input file, or '-', as a program would",
                    [this](const std::string& path) { request_.cases_file = path; });

        CLI::App& table = question(Command::Table, "The answers over ranges of inputs",
                                   "name=a..b, and name=value");
        text_option(table, "--format", "FORMAT", "text, csv, jsonl or bfile",
                    [this](const std::string& word) {
                        request_.format = pick<TableFormat>(word, kFormats, "format");
                    });
        declare(request_.table, table);
        declare(request_.plot, table);

        CLI::App& value =
            question(Command::Value, "The canonical form, the temperature and the like", kSumHelp);
        value.add_flag("--json", request_.json, "Print one JSON object");
        value.add_flag("--moves", request_.wishes.moves, "The value of every move of both players");
        declare(request_.plot, value);

        CLI::App& quotient = command(Command::Quotient, "The misere quotient of a heap game");
        quotient.add_option("GAME", game_, kGameHelp)->required();
        quotient.add_option("INPUTS", request_.inputs,
                            "name=value; the heap, if it is given, is the largest");
        quotient.add_flag("--json", request_.json, "Print one JSON object");
        quotient.add_flag("--misere", request_.options.misere, "It always is");
        add_limits(quotient);

        CLI::App& law = question(Command::Law, "The rule that holds for every size, proved",
                                 "name=value; the law is about the inputs that are left out");
        law.add_flag("--json", request_.json, "Print one JSON object");
        declare(request_.law, law);
        for (CLI::App* app : {&solve, &table, &law}) {
            app->add_option("--checkpoint", request_.options.checkpoint,
                            "Save a heap's table here, and go on from it")
                ->type_name("FILE");
        }
        CLI::App& emit = question(Command::Emit, "A stand-alone C++ or Python solution",
                                  "name=value, or name=a..b for an answer each; the program reads "
                                  "the inputs that are left out");
        declare(request_.emit, emit);
        CLI::App& stress = question(Command::Stress, "Your own program against the solver",
                                    "name=a..b, and name=value; then -- and your command");
        declare(request_.stress, stress);
        for (CLI::App* app : {&solve, &emit, &stress}) declare(request_.judge, *app);
        CLI::App& play = question(Command::Play, "Play against perfect play", kSumHelp);
        declare(request_.play, play);
        for (CLI::App* app : {&solve, &value, &play}) {
            text_option(*app, "--after", "MOVES", "Start from what these moves leave",
                        [this](const std::string& moves) { request_.after = moves; });
        }

        command(Command::Check, "Read the rules; say what kind of game they are")
            .add_option("FILE", request_.games, kGameHelp)
            ->required();
        CLI::App& test = command(Command::Test, "Check the 'expect' lines");
        test.add_option("FILE", request_.games, kGameHelp)->required();
        add_solver_options(test);
        CLI::App& verify =
            command(Command::Verify, "Check a certificate with the plain interpreter");
        verify.add_option("FILE", game_, "Written by 'whowins solve --certificate'")->required();
        verify.add_flag("--json", request_.json, "Print one JSON object");
        add_limits(verify);

        CLI::App& survey = command(Command::Survey, "The laws of a whole family of games");
        survey.add_option("FAMILY", game_, SurveyRequest::kFamilyHelp);
        survey.add_option("INPUTS", request_.inputs, SurveyRequest::kInputsHelp);
        add_variants(survey);
        declare(request_.survey, survey);
        add_solver_options(survey);

        CLI::App& serve = command(Command::Serve, "The playground in a browser");
        declare(request_.serve, serve);
        add_limits(serve);

        command(Command::List, "List the built-in games");
        command(Command::Show, "Print the rules of a built-in game")
            .add_option("NAME", game_, "A name from 'whowins list'")
            ->required();
    }

    std::optional<Request> run(int argc, const char* const* argv) {
        if (argc < 2) {
            std::fputs(app_.help().c_str(), stderr);
            throw InputError("no command was given");
        }
        if (std::string_view(argv[1]) == "help") {
            std::fputs(help({argv + 2, argv + argc}).c_str(), stdout);
            return {};
        }
        if (argv[1][0] != '-') request_.command = pick<Command>(argv[1], kCommands, "command");
        if (request_.command == Command::Stress) {
            const char* const* const dashes = std::find(argv, argv + argc, std::string_view("--"));
            if (dashes != argv + argc) request_.program.assign(dashes + 1, argv + argc);
            argc = static_cast<int>(dashes - argv);
        }
        const bool has_plus = std::find(argv, argv + argc, std::string_view("+")) != argv + argc;
        const bool takes_sum = request_.command == Command::Solve ||
                               request_.command == Command::Play ||
                               request_.command == Command::Value;
        if (has_plus && !takes_sum) {
            throw InputError(
                fmt::format("'whowins {}' does not take a sum of games", argv[1]),
                "only 'solve', 'value' and 'play' do; for a file named '+', write ./+");
        }
        try {
            std::vector<std::string> words = with_values_kept(argc, argv);
            std::ranges::reverse(words);
            app_.parse(words);
        } catch (const CLI::Success& success) {
            app_.exit(success);
            return {};
        } catch (const CLI::ParseError& error) {
            throw InputError(error.what(), hint(argc, argv));
        }
        if (request_.games.empty()) request_.games = {game_};
        request_.wishes.boards_as_lists = request_.json;
        if (takes_sum) {
            std::vector<std::string> words = request_.inputs;
            words.insert(words.begin(), game_);
            request_.sum = read_sum(words);
        }
        return std::move(request_);
    }

private:
    static constexpr const char* kGameHelp =
        "A .game file, '-' for standard input, a name from 'whowins list', octal:0.137, "
        "subtract:1,3,4, or a value such as 1/2";
    static constexpr const char* kSumHelp =
        "name=value, or name=@FILE; then, for a sum, + GAME or - GAME and its inputs";

    std::string help(const std::vector<std::string>& words) const {
        if (words.empty()) return app_.help();
        if (words[0] == "--man") return man_page(describe());
        if (words[0] == "--complete") return completions(describe(), std::span(words).subspan(1));
        pick_word(words[0], kCommands, "command");
        return app_.get_subcommand(words[0])->help("whowins");
    }

    std::vector<CommandHelp> describe() const {
        std::vector<CommandHelp> commands;
        for (const CLI::App* app : app_.get_subcommands({})) {
            commands.push_back({app->get_name(), app->get_description(), {}});
            for (const CLI::Option* option : app->get_options()) {
                if (option == app->get_help_ptr()) continue;
                const std::string name = option->get_name();
                const bool has_value = !option->get_positional() && option->get_expected_min() > 0;
                // CLI11 puts the option's checks after a colon.
                const std::string type = option->get_type_name();
                const auto words = suggestions_.find(name);
                commands.back().options.push_back(
                    {name, has_value ? type.substr(0, type.find(':')) : "",
                     option->get_description(),
                     words == suggestions_.end() ? std::vector<std::string>() : words->second,
                     option->get_required(), option->get_items_expected_max() > 1});
            }
        }
        return commands;
    }

    template <class Part>
    void declare(Part& part, CLI::App& app) {
        CommandOptions options(app, suggestions_);
        part.declare(options);
    }

    CLI::App& command(Command which, const char* help) {
        return *app_.add_subcommand(std::string(kCommands.at(static_cast<size_t>(which))), help);
    }

    static CLI::Option* text_option(CLI::App& app, const char* name, const char* value,
                                    const std::string& help,
                                    const std::function<void(const std::string&)>& take) {
        return app.add_option_function<std::string>(name, take, help)->type_name(value);
    }

    CLI::App& question(Command which, const char* help, const char* inputs_help) {
        CLI::App& app = command(which, help);
        app.add_option("GAME", game_, kGameHelp)->required();
        app.add_option("INPUTS", request_.inputs, inputs_help);
        add_variants(app);
        app.add_flag("--stats", request_.stats, "Positions, time, memory and why this method");
        add_solver_options(app);
        return app;
    }

    void add_variants(CLI::App& app) {
        app.add_flag("--grundy", request_.options.grundy, "The Grundy value too");
        app.add_flag("--misere", request_.options.misere, "The player who cannot move wins");
    }

    void add_solver_options(CLI::App& app) {
        text_option(app, "--method", "METHOD",
                    "Force one: backtrack, memo, table, law or reference",
                    [this](const std::string& word) {
                        request_.options.method = pick<Method>(word, kMethods, "method");
                    });
        text_option(app, "--without", "A,B",
                    "Switch shortcuts off: " + join(strings(kShortcutNames), ", "),
                    [this](const std::string& list) {
                        for (const std::string& word : CLI::detail::split(list, ',')) {
                            request_.options.without.insert(
                                pick<Shortcut>(word, kShortcutNames, "shortcut"));
                        }
                    })
            ->multi_option_policy(CLI::MultiOptionPolicy::Join)
            ->delimiter(',');
        app.add_flag("--eager", request_.options.eager,
                     "Use kernels and native code even for small questions");
        add_limits(app);
    }

    void add_limits(CLI::App& app) {
        app.add_option_function<int>(
               "--threads", [this](int threads) { request_.limits.threads = threads; },
               "By default, all cores")
            ->check(CLI::Range(1, kMaxThreads))
            ->type_name("N");
        text_option(
            app, "--time", "SECONDS", "Give up after this long",
            [this](const std::string& text) { request_.limits.seconds = parse_seconds(text); });
        text_option(app, "--memory", "SIZE",
                    "Such as 4G; by default, 3/4 of what is free and the process may use",
                    [this](const std::string& text) { request_.limits.bytes = parse_size(text); });
    }

    std::string hint(int argc, const char* const* argv) {
        if (app_.get_subcommands().empty()) return "see 'whowins --help'";
        const CLI::App& chosen = *app_.get_subcommands().front();
        std::string see = fmt::format("see 'whowins {} --help'", chosen.get_name());
        std::vector<std::string> names;
        for (const CLI::Option* option : chosen.get_options()) names.push_back(option->get_name());
        for (const std::string_view word : std::span(argv, argc)) {
            const std::string name(word.substr(0, word.find('=')));
            if (name.starts_with("--") && chosen.get_option_no_throw(name) == nullptr)
                return did_you_mean(name, names, see);
        }
        return see;
    }

    CLI::App app_{"whowins finds who wins a two-player game, exactly, from its rules.", "whowins"};
    Request request_;
    std::string game_;
    Suggestions suggestions_ = {{"--method", strings(kMethods)},
                                {"--format", strings(kFormats)},
                                {"--without", strings(kShortcutNames)}};
};

}  // namespace

size_t pick_word(const std::string& word, std::span<const std::string_view> names,
                 const char* what) {
    const auto found = std::find(names.begin(), names.end(), word);
    if (found != names.end()) return found - names.begin();
    throw InputError(
        fmt::format("there is no {} {}", what, quote(word)),
        did_you_mean(word, strings(names), "choose from " + join(strings(names), ", ")));
}

double parse_seconds(const std::string& text) {
    const auto time = quantity(text);
    if (time && (time->second.empty() || time->second == "s")) return time->first;
    throw InputError(fmt::format("cannot read {} as a number of seconds", quote(text)),
                     "write, for example, --time 10 or --time 0.5");
}

std::optional<Request> parse_command_line(int argc, const char* const* argv) {
    return Parser().run(argc, argv);
}

}  // namespace whowins::apps::cli

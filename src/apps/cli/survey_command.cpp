#include <fmt/format.h>

#include <cstdlib>

#include "apps/cli/commands.hpp"
#include "apps/cli/count_option.hpp"
#include "apps/cli/survey_news.hpp"
#include "apps/survey/cluster.hpp"
#include "apps/survey/export.hpp"
#include "base/machine.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

// In the order of ExportFormat.
constexpr std::array<std::string_view, 3> kExportFormats = {"text", "csv", "jsonl"};

size_t pick_export_format(const std::string& word) {
    if (word.find_first_of("./") == std::string::npos)
        return pick_word(word, kExportFormats, "format");
    throw InputError(fmt::format("--export takes a format, not the file {}", quote(word)),
                     "write --export csv or --export jsonl, and then > FILE");
}

void need_database(const Request& request) {
    if (!request.survey.database.empty()) return;
    throw InputError("a survey needs --db FILE, where it keeps its rows",
                     "write, for example, 'whowins survey octal:2 --db octal.db'");
}

void report_survey(survey::Store& store, const SurveyRequest& wishes, Console& console) {
    if (!wishes.format) return console.print(survey::summary_of(store));
    survey::export_rows(store, static_cast<survey::ExportFormat>(*wishes.format),
                        console.printer());
}

void read_survey(const Request& request, Budget& budget, Console& console) {
    need_database(request);
    const SurveyRequest& wishes = request.survey;
    survey::Store store(wishes.database, survey::Access::Read, budget, request.options.notify);
    if (!store.heading()) {
        throw InputError(fmt::format("{} holds no survey yet", quote(wishes.database)),
                         "name a family, as in 'whowins survey octal:3 --db FILE'");
    }
    if (wishes.bound || wishes.game_seconds || wishes.retries) {
        throw InputError("without a FAMILY, the database is only read",
                         "to look further, name one; the latest was " + store.heading()->family);
    }
    report_survey(store, wishes, console);
}

survey::GameFamily family_asked_for(const Request& request) {
    const SurveyRequest& wishes = request.survey;
    if (request.options.grundy && (wishes.outcomes || request.options.misere)) {
        throw InputError(wishes.outcomes ? "--grundy and --outcomes exclude each other"
                                         : "misère play has no Grundy values",
                         "leave --grundy out");
    }
    survey::GameFamily family =
        survey::read_family(request.games.front(), request.inputs, request.options, request.limits);
    // The published tables of these families are of Grundy values.
    if (!family.subject.has_rules())
        family.subject.grundy = !wishes.outcomes && !request.options.misere;
    if (family.bound && wishes.bound && family.bound != wishes.bound)
        throw InputError("a range and --bound both say how far to look", "leave one of them out");
    if (wishes.bound) family.bound = wishes.bound;
    return family;
}

// All that the ranks of one survey have to agree on. Each may have its own count of threads.
std::string arguments_of(const Request& request) {
    const SurveyRequest& wishes = request.survey;
    const Options& options = request.options;
    std::vector<std::string> words = {request.games.front()};
    words.insert(words.end(), request.inputs.begin(), request.inputs.end());
    const auto add = [&](bool is_given, const std::string& word) {
        if (is_given) words.push_back(word);
    };
    add(true, "--db " + wishes.database);
    add(wishes.bound.has_value(), fmt::format("--bound {}", wishes.bound.value_or(0)));
    add(wishes.game_seconds.has_value(),
        fmt::format("--game-time {}", wishes.game_seconds.value_or(0)));
    add(wishes.format.has_value(),
        fmt::format("--export {}", kExportFormats.at(wishes.format.value_or(0))));
    add(wishes.outcomes, "--outcomes");
    add(wishes.retries, "--retry");
    add(options.grundy, "--grundy");
    add(options.misere, "--misere");
    add(options.eager, "--eager");
    add(options.method != Method::Auto,
        fmt::format("--method #{}", static_cast<int>(options.method)));
    for (const Shortcut shortcut : options.without)
        add(true, fmt::format("--without {}", kShortcutNames.at(static_cast<size_t>(shortcut))));
    return join(words, " ");
}

void write_survey(const Request& request, survey::Workers& crew, Budget& budget, Console& console) {
    need_database(request);
    const SurveyRequest& wishes = request.survey;
    survey::GameFamily family = family_asked_for(request);
    survey::Store store(wishes.database, survey::Access::Write, budget, request.options.notify);

    std::vector<std::string> words = {request.games.front()};
    words.insert(words.end(), request.inputs.begin(), request.inputs.end());
    const survey::Heading latest = store.heading().value_or(survey::Heading());
    survey::Heading heading{family.subject, join(words, " "), family.bound.value_or(latest.bound),
                            wishes.game_seconds ? wishes.game_seconds : latest.seconds};
    store.set_heading(heading);

    SurveyNews news(console, budget);
    const survey::Survey survey{
        std::move(family),
        {heading.subject, {heading.bound, heading.seconds, request.limits.bytes}, request.options},
        wishes.retries,
        [&](const survey::Advance& advance) { news.show(advance); },
        [&](const survey::Row& row) { news.hear(row); }};
    survey::Advance advance;
    try {
        advance = survey::conduct(survey, crew, store, budget);
    } catch (const LimitError&) {
        if (budget.seconds() <= request.limits.seconds.value_or(budget.seconds())) throw;
        throw LimitError(
            fmt::format("the survey is not finished: the time limit of {:g} s was reached",
                        *request.limits.seconds),
            "the same command goes on from the rows that are saved; --game-time limits each game");
    }
    heading.is_finished = true;
    store.set_heading(heading);
    news.clear();
    if (!wishes.format) {
        console.print(fmt::format("Looked at {} of {}.\n", show_count(advance.examined),
                                  counted(advance.games, "game")));
    }
    report_survey(store, wishes, console);
}

}  // namespace

void SurveyRequest::declare(OptionList& options) {
    options.text("--db", "FILE", "The SQLite file for the rows; a survey goes on from what it has",
                 [this](const std::string& path) { database = path; });
    options.text("--bound", "N",
                 "Look at the sizes up to N; by default, as the last time, or else 100000",
                 [this](const std::string& text) {
                     bound = parse_count(text, "--bound", 1, survey::kMaxBound);
                 });
    options.text("--game-time", "SECONDS",
                 "For each game; by default, as the last time, or else 20, and no limit for the "
                 "table of a heap",
                 [this](const std::string& text) { game_seconds = parse_seconds(text); });
    options.flag("--outcomes", "Wins and losses, where octal and subtract would find Grundy values",
                 outcomes);
    options.flag("--retry", "Look again at every game that is not proved", retries);
    options.text("--export,--format", "FORMAT", "Print the rows, not a summary: csv, jsonl or text",
                 [this](const std::string& word) { format = pick_export_format(word); });
}

ExitStatus run_survey(const Request& request, Console& console) {
    const Limits& limits = request.limits;
    if (survey::is_worker()) {
        survey::work(*limits.cancel);
        // A signal is how it is dismissed, so it has nothing to say of one.
        pass_on_interrupt();
        std::_Exit(kAnswered);
    }
    // --memory is for the workers.
    Budget budget({.seconds = limits.seconds, .cancel = limits.cancel, .began = limits.began});
    const survey::ClusterPlace launch = survey::ClusterPlace::from_environment();
    const bool only_reads = request.games.front().empty();
    if (launch.ranks <= 1 && only_reads) {
        read_survey(request, budget, console);
    } else if (launch.ranks <= 1) {
        survey::LocalCrew crew(limits.threads.value_or(this_machine().usable_cores()));
        write_survey(request, crew, budget, console);
    } else if (const auto post = survey::join_cluster(launch); post->rank() != 0) {
        survey::relay(*post, limits.threads.value_or(1), arguments_of(request), *limits.cancel);
        pass_on_interrupt();  // Rank 0 speaks for all.
    } else {
        survey::ClusterCrew crew(*post, limits.threads.value_or(1), budget);
        crew.meet(arguments_of(request));
        if (only_reads) {
            read_survey(request, budget, console);
        } else {
            write_survey(request, crew, budget, console);
        }
    }
    return kAnswered;
}

}  // namespace whowins::apps::cli

// The comparisons of `law` and `emit`, whose results have to hold for all values of some inputs.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "laws/find/find.hpp"
#include "rules/lang/rules.hpp"
#include "support/layers.hpp"
#include "tester/comparison.hpp"
#include "tools/emit/draft.hpp"
#include "tools/judge/template.hpp"

namespace whowins::testing::tester {
namespace {

// An emitted program assumes that the rules raise no error, and plain backtracking and a sum of
// parts that play ends.
bool suits_program(Truth& truth, bool adds_parts, const std::string& form) {
    const Judge* judge = truth.judge();
    if (judge == nullptr) return form == "law" && truth.verdict();
    if (judge->meets_error() || !judge->verdict()) return false;
    return (form != "backtrack" && !adds_parts) ||
           (!judge->is_loopy() && (form != "backtrack" || judge->tree_size() <= kMaxTree));
}

// The inputs that are not given, in the order declared.
std::string program_input(const Truth& truth, const Words& given) {
    std::map<const Setting*, std::string> texts;
    for (const auto& [input, value] : truth.inputs().fixed) {
        const auto names_it = [&, input = input](const std::string& word) {
            return name_in(word) == input->name;
        };
        if (input != nullptr && std::ranges::none_of(given, names_it))
            texts[input] = judge::judge_text(value, input->target->type);
    }
    std::string all;
    for (const auto& [input, text] : texts) all += text;
    return all;
}

}  // namespace

std::vector<Truth*> Comparison::free_starts(const Trial& trial, const Words& given) {
    std::vector<Truth*> truths;
    for (const Words& start : all_starts(trial.game())) {
        const auto has = [&](const std::string& word) {
            return std::ranges::count(start, word) > 0;
        };
        if (std::ranges::all_of(given, has)) truths.push_back(&truths_.at(trial, start));
    }
    return truths;
}

std::string Comparison::check_law(const Trial& trial) {
    const Program& rules = truths_.rules(trial.game().rules);
    has_no_law_ = true;
    const Words given = given_inputs(trial);
    Budget budget(limits_of(trial));
    PlannedJob job(rules, trial.options, budget);
    laws::Discovery found;
    const Finding& finding = found.finding;
    try {
        found = laws::find_law(job, read_inputs(job.program(), given, false, budget),
                               trial.law_seconds);
    } catch (const InputError&) {
        return {};  // Some start, of all that there are, meets an error or a cycle.
    }
    ++tally_[fmt::format("law {}", status_name(finding.status))];
    if (finding.status != LawStatus::Proved) return {};
    has_no_law_ = false;

    // The text is what a user takes away, where there is one.
    const laws::Law law = finding.law.empty() ? found.law.value()
                                              : laws::Law{read_formula(rules, "law", finding.law)};
    Meter meter(budget);
    for (Truth* truth : free_starts(trial, given)) {
        const std::optional<Verdict> verdict = truth->verdict();
        if (!verdict) continue;
        ++tally_["compared law"];
        const i64 wanted = verdict->score || verdict->grundy ? verdict->number()
                           : verdict->outcome < 0            ? 1
                                                             : 0;
        if (laws::LawEvaluator(law, meter)
                .value(truth->setup().constants(), truth->setup().start()) == wanted)
            continue;
        return fmt::format("false law: {}, where the inputs\n{}give {}", finding.statement,
                           program_input(*truth, given), describe(verdict));
    }
    return {};
}

std::string Comparison::check_program(const Trial& trial) {
    const Program& rules = truths_.rules(trial.game().rules);
    const Words given = given_inputs(trial);
    const std::vector<Truth*> starts = free_starts(trial, given);
    Budget budget(limits_of(trial));
    PlannedJob job(rules, trial.options, budget);
    Emitted emitted;
    try {
        emitted = emit::emit_program(job, read_inputs(job.program(), given, false, budget),
                                     {trial.language, {}, {}, false, trial.law_seconds});
    } catch (const InputError&) {
        if (!starts.front()->refusal().empty()) return {};
        throw;
    } catch (const LimitError&) {
        // A law that allows draws has no program.
        if (trial.options.method == Method::Law) return {};
        throw;
    }
    Submission submission{trial, emitted.code, {}};
    const std::set<std::string> signs = signs_in(trial, {}, job.facts());
    const bool adds_parts =
        rules.splits || signs.contains("shortcut parts") || signs.contains("shortcut heap-lists");
    for (Truth* truth : starts) {
        if (!suits_program(*truth, adds_parts, emitted.form)) continue;
        const Verdict verdict = truth->verdict().value();
        submission.runs.push_back(
            {program_input(*truth, given), verdict.score || verdict.grundy
                                               ? std::to_string(verdict.number())
                                               : std::string(verdict.outcome_name())});
    }
    if (!submission.runs.empty())
        ++tally_[fmt::format("program {} in {}", emitted.form,
                             trial.language == Language::Cpp ? "C++" : "Python")];
    submissions_.push_back(std::move(submission));
    return check_signs(trial, signs);
}

std::string run_programs(const std::vector<Submission>& submissions) {
    if (submissions.empty()) return {};
    Batch batch(submissions.front().trial.language);
    for (const Submission& submission : submissions)
        batch.add({}, submission.code, submission.runs);
    const std::string complaint = batch.complaint();
    if (complaint.empty()) return {};
    const bool has_run = complaint.find("\nprinted '") != std::string::npos;
    return (has_run ? "wrong program: " : "broken program: ") + complaint;
}

}  // namespace whowins::testing::tester

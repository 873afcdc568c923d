#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/commands.hpp"
#include "apps/cli/proof_folder.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

constexpr size_t kShownExceptions = 12;
constexpr size_t kShownLawCharacters = 400;
constexpr i64 kShownProofLines = 70;

// In the order of LawStatus.
constexpr std::array kHeadings = {"Proved", "Conjecture, not proved", "Refuted", "No law"};

std::string exceptions_text(const Finding& finding, bool grundy) {
    std::vector<std::string> shown;
    for (const auto& [index, value] : finding.exceptions) {
        if (shown.size() == kShownExceptions) break;
        const std::string outcome = value != 0 ? "win" : "loss";
        shown.push_back(fmt::format("{} ({})", index, grundy ? std::to_string(value) : outcome));
    }
    const size_t left = finding.exceptions.size() - shown.size();
    return join(shown, ", ") +
           (left == 0 ? "" : fmt::format(" and {} more, which --json lists", show_count(left)));
}

void print_text(const Finding& finding, const Request& request, Console& console) {
    console.print(fmt::format("{}. {}\n", kHeadings.at(static_cast<size_t>(finding.status)),
                              finding.statement));
    const bool is_stated = finding.law == "true" || finding.law == "false" ||
                           finding.statement.find(finding.law) != std::string::npos;
    if (!is_stated && finding.status != LawStatus::Refuted && finding.status != LawStatus::None) {
        console.print(finding.law.size() <= kShownLawCharacters
                          ? "Law: " + finding.law + "\n"
                          : "Law: a long expression, which --json prints\n");
    }
    if (finding.period)
        console.print(fmt::format("Period: {}, from {} on\n", *finding.period,
                                  finding.preperiod.value_or(0)));
    if (!finding.exceptions.empty())
        console.print("Exceptions: " + exceptions_text(finding, request.options.grundy) + "\n");
    if (!finding.basis.empty()) console.print(finding.basis + "\n");
    const std::string words(trim(finding.certificate.words));
    if (words.empty() || request.law.proof_folder) return;
    console.print(std::ranges::count(words, '\n') < kShownProofLines
                      ? "\n" + words + "\n"
                      : "--proof DIR writes the whole proof.\n");
}

}  // namespace

ExitStatus run_law(const Request& request, Console& console) {
    Question question = ask(request);
    const StatsReport stats(request, question, console);
    const std::optional<std::string>& claim = request.law.claim;
    const Finding finding = claim ? question.check_claim(*claim) : question.find_law();
    if (request.json) {
        print_json(finding, console.printer());
        console.print("\n");
    } else {
        print_text(finding, request, console);
    }
    if (const std::optional<std::string>& folder = request.law.proof_folder) {
        console.flush();
        replace_proof(request, finding.certificate);
        if (finding.status == LawStatus::Proved) {
            console.note(fmt::format("the proof is in {}", quote(*folder + "/" + kProofFile)));
        } else {
            console.note("nothing is proved, so no certificate was written");
        }
    }
    return finding.status == LawStatus::Refuted ? kCheckFailed : kAnswered;
}

}  // namespace whowins::apps::cli

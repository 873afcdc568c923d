#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/file.hpp"
#include "base/text.hpp"
#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "law/law.hpp"

namespace whowins::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr double kDefaultSeconds = 60;
// Of --time. The rest is for stopping, and for the report.
constexpr double kShareOfTime = 0.95;
constexpr size_t kShownExceptions = 12;
constexpr size_t kShownLawCharacters = 400;
constexpr i64 kShownProofLines = 70;
constexpr const char* kProofFile = "proof.txt";

// In the order of LawStatus.
constexpr std::array kStatusNames = {"proved", "conjecture", "refuted", "none"};
constexpr std::array kHeadings = {"Proved", "Conjecture, not proved", "Refuted", "No law"};

// Numbers, and lists of them, are written in JSON as in the rules.
Json json_of(const std::string& value) {
    const Json parsed = Json::parse(value, nullptr, false);
    return parsed.is_discarded() || parsed.is_object() ? Json(value) : parsed;
}

void print_json(const Finding& finding, Console& console) {
    Json object = {{"status", kStatusNames.at(static_cast<size_t>(finding.status))}};
    if (!finding.law.empty()) object["law"] = finding.law;
    if (finding.period) object["period"] = *finding.period;
    if (finding.preperiod) object["preperiod"] = *finding.preperiod;
    if (!finding.exceptions.empty()) object["exceptions"] = finding.exceptions;
    if (finding.status == LawStatus::Refuted) object["counterexample"] = Json::object();
    for (const auto& [name, value] : finding.counterexample)
        object["counterexample"][name] = json_of(value);
    object["statement"] = finding.statement;
    object["basis"] = finding.basis;
    console.print(object.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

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
    if (!is_stated && finding.status != LawStatus::Refuted) {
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

void write_file(const std::filesystem::path& path, const std::string& text) {
    const File file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (file && file.write(text)) return;
    const std::string reason = system_reason();
    throw InputError(fmt::format("cannot write {}: {}", quote(path.string()), reason),
                     "the certificate is not whole; give --proof another folder");
}

void write_certificate(const Certificate& certificate, const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw InputError(
            fmt::format("cannot make the folder {}: {}", quote(folder.string()), error.message()),
            "give --proof another folder");
    }
    write_file(folder / kProofFile, certificate.words);
    for (const auto& [name, text] : certificate.files) write_file(folder / name, text);
}

}  // namespace

ExitStatus run_law(const Request& request, Budget& budget, Console& console) {
    Job job(load_game(request.games.front(), budget), request.options, budget);
    const Inputs inputs =
        read_inputs(job.program(), request.inputs, false, budget, request.options.notify);
    const StatsReport stats(request, job, budget, console);
    const double seconds =
        kShareOfTime * request.limits.seconds.value_or(kDefaultSeconds) - budget.seconds();
    const std::optional<std::string>& claim = request.law.claim;
    const Finding finding =
        claim ? check_claim(job, inputs, *claim, seconds) : find_law(job, inputs, seconds);
    if (request.json) {
        print_json(finding, console);
    } else {
        print_text(finding, request, console);
    }
    if (const std::optional<std::string>& folder = request.law.proof_folder) {
        console.flush();
        if (finding.status == LawStatus::Proved) {
            write_certificate(finding.certificate, *folder);
            console.note(fmt::format("the proof is in {}", quote(*folder + "/" + kProofFile)));
        } else {
            console.note("nothing is proved, so no certificate was written");
        }
    }
    return finding.status == LawStatus::Refuted ? kCheckFailed : kAnswered;
}

}  // namespace whowins::cli

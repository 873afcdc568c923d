#include "tools/certify/certificates.hpp"

#include <sstream>

#include "support/layers.hpp"
#include "tools/certify/certify.hpp"
#include "verify/verify.hpp"

namespace whowins::testing {

Proof prove_answer(const std::string& rules, const Words& inputs, const JobOptions& options,
                   u64 positions) {
    Budget budget;
    PlannedJob job(program_of(rules), without_laws(options), budget);
    const Inputs read = read_inputs(job.program(), inputs, false, budget);
    const Verdict verdict = answer_for(job, read).verdict;
    const GivenGame game{&job, &read};
    return {verdict, certify::certify({&game, 1}, verdict, positions).text};
}

Proof prove_sum(const std::vector<std::pair<std::string, Words>>& games,
                const JobOptions& options) {
    Budget budget;
    std::vector<Summand> summands;
    summands.reserve(games.size());
    for (const auto& [rules, inputs] : games) summands.push_back({program_of(rules), inputs});
    Games sum(std::move(summands), options, all_strategies(), budget);
    const Verdict verdict = answer_for(sum.given()).verdict;
    return {verdict, certify::certify(sum.given(), verdict, kUsualCertificateSize).text};
}

std::string verdict_on(std::string_view certificate) {
    Budget budget;
    Meter meter(budget);
    try {
        return claim_text(verify::verify_certificate(certificate, meter).heading.claim);
    } catch (const verify::Rejected& error) {
        return "rejected: " + error.report();
    } catch (const InputError& error) {
        return "unread: " + error.report();
    }
}

std::string sealed(std::string text) {
    if (const size_t at = text.rfind("\nchecksum "); at != std::string::npos) text.resize(at + 1);
    return text + verify::checksum_line(text);
}

std::string edited(std::string certificate, const std::string& old, const std::string& fresh) {
    return sealed(certificate.replace(certificate.rfind(old), old.size(), fresh));
}

std::string by_hand(const std::string& rules, const std::string& rest) {
    std::string text = "whowins certificate 1\ngame \"by hand\"\n";
    std::istringstream lines(rules);
    for (std::string line; std::getline(lines, line);) text += "| " + line + "\n";
    return sealed(text + rest);
}

}  // namespace whowins::testing

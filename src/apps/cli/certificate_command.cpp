#include "apps/cli/commands.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <stdexcept>

#include "apps/cli/count_option.hpp"
#include "apps/cli/outputs.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {

void CertificateRequest::declare(OptionList& options) {
    options.text("--certificate", "FILE", "Write a proof of the answer, for 'whowins verify'",
                 [this](const std::string& text) { path = text; });
    options.text("--certificate-size", "N", "The most positions in it; by default, 1000000",
                 [this](const std::string& text) {
                     positions = parse_count(text, "--certificate-size", 1, kMaxCertificateSize);
                 });
}

void check_certificate_request(const Request& request) {
    const auto& [path, positions] = request.certificate;
    if (!path) {
        if (!positions) return;
        throw InputError("--certificate-size limits a certificate, but none is asked for",
                         "add --certificate FILE");
    }
    if (*path == "-") {
        throw InputError("a certificate cannot go to standard output, where the answer is",
                         "name a file, as in --certificate answer.cert");
    }
    need_own_output(request, "--certificate", *path, "whowins certificate ");
}

void write_certificate(const Request& request, Question& question, const Answer& answer,
                       Console& console) {
    const auto& [path, positions] = request.certificate;
    if (!path) return;
    console.flush();
    const Certified certified = question.certify(answer, positions.value_or(kUsualCertificateSize));
    replace_file(*path, certified.text);
    console.note(fmt::format("wrote {} {} to {}",
                             certified.by_values ? "the Grundy values of" : "a strategy over",
                             counted(certified.positions, "position"), quote(*path)));
}

ExitStatus run_verify(const Request& request, Console& console) {
    const Verification found = verify_certificate_file(request.games.front(), request.limits);
    if (request.json || found.verdict) console.print(request.json ? found.json : found.report);
    if (!found.verdict) console.tell(found.report);
    return found.verdict ? kAnswered : kCheckFailed;
}

}  // namespace whowins::apps::cli

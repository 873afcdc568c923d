#include "apps/cli/certificate_report.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <stdexcept>

#include "api/workings.hpp"
#include "apps/cli/count_option.hpp"
#include "apps/cli/outputs.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "tools/certify/certify.hpp"
#include "verify/document.hpp"

namespace whowins::cli {
namespace {

// The answer stands, whatever a limit's own message says of it.
std::string without_certificate(const Error& error) {
    constexpr std::string_view kUnknown = "the answer is unknown: ";
    std::string_view cause = error.what();
    if (cause.starts_with(kUnknown)) cause.remove_prefix(kUnknown.size());
    return fmt::format("no certificate was written: {}", cause);
}

certify::Certified make_certificate(Question::Workings& workings, const Verdict& verdict,
                                    u64 positions) {
    try {
        return workings.budget().guard([&] {
            return workings.sum() != nullptr
                       ? certify::certify(*workings.sum(), verdict, positions)
                       : certify::certify(workings.job(), workings.inputs(), verdict, positions);
        });
    } catch (const LimitError& error) {
        throw LimitError(without_certificate(error), error.hint());
    } catch (InputError& error) {
        error.add_note("no certificate was written, since its proof leads there");
        throw;
    } catch (const verify::Rejected& error) {
        throw std::logic_error(
            fmt::format("the checker does not confirm this answer: {}", error.what()));
    }
}

}  // namespace

void CertificateRequest::declare(OptionList& options) {
    options.text("--certificate", "FILE", "Write a proof of the answer, for 'whowins verify'",
                 [this](const std::string& text) { path = text; });
    options.text("--certificate-size", "N", "The most positions in it; by default, 1000000",
                 [this](const std::string& text) {
                     positions = parse_count(text, "--certificate-size", 1, certify::kMaxPositions);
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

void write_certificate(const Request& request, Question::Workings& workings, const Verdict& verdict,
                       Console& console) {
    const auto& [path, positions] = request.certificate;
    if (!path) return;
    console.flush();
    const certify::Certified certified =
        make_certificate(workings, verdict, positions.value_or(certify::kUsualPositions));
    replace_file(*path, certified.text);
    console.note(fmt::format("wrote {} {} to {}",
                             certified.by_values ? "the Grundy values of" : "a strategy over",
                             counted(certified.positions, "position"), quote(*path)));
}

}  // namespace whowins::cli

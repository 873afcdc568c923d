// Proofs of single answers, and their checker. docs/certificates.md has the format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "whowins/answers.hpp"
#include "whowins/limits.hpp"

#pragma GCC visibility push(default)
namespace whowins {

// How many positions a certificate has at most, unless more are allowed; and how many can be.
inline constexpr std::uint64_t kUsualCertificateSize = 1'000'000;
inline constexpr std::uint64_t kMaxCertificateSize = 100'000'000;

struct Certified {
    std::string text;
    bool by_values = false;       // It holds Grundy values, and not a strategy.
    std::uint64_t positions = 0;  // That the checker visits.
};

struct Verification {
    std::optional<Verdict> verdict;  // What the certificate proves. Nothing if it is rejected.
    // As `whowins verify` prints them: what was checked, or else why it is rejected.
    std::string report;
    std::string json;
};

// These check with the plain interpreter alone. They throw InputError if the bytes are no
// certificate of a version that can be read, and LimitError or Cancelled.
Verification verify_certificate(std::string_view bytes, const Limits& limits = {});
Verification verify_certificate_file(const std::string& path, const Limits& limits = {});

}  // namespace whowins
#pragma GCC visibility pop

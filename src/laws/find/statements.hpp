// What is said of a law, for people.
#pragma once

#include "laws/find/inquiry.hpp"
#include "laws/guess/evidence.hpp"

namespace whowins::laws {

inline constexpr const char* kTooFewStarts = "There are too few starts to test a formula on.";
inline constexpr const char* kNoProof = " No proof: ";
std::string statement_of(const Inquiry& inquiry, const std::string& law);
std::string basis_of_too_few(const Evidence& evidence);
std::string basis_of_proof(const Family& family);
// The samples from `fitted_to` on came after the guess. It has passed the local test at `beyond`
// starts.
std::string basis_of_conjecture(const Evidence& evidence, size_t fitted_to, i64 beyond,
                                const std::string& missing);

}  // namespace whowins::laws

// Guess, try to prove, learn from what fails, and guess again.
#pragma once

#include <memory>

#include "laws/guess/evidence.hpp"
#include "laws/law/law.hpp"
#include "laws/proof/prove.hpp"

namespace whowins::laws {

struct Inquiry {
    const Program* rules = nullptr;  // As Job::rules().
    Given given;
    // Inputs that the law has to leave free, though they may have a default.
    std::set<std::string> varied;
    bool grundy = false;
    // Whether it only serves to value a large start. Then the given state is too large to search
    // from, and a conjecture needs no long check.
    bool is_for_solving = false;
    bool adds_heaps = false;      // See heap_law.hpp.
    bool is_of_one_heap = false;  // The rules are those of one heap of a list.
};

// A law, proved at every start of a family.
struct Theorem {
    std::shared_ptr<const Family> family;
    Law law;
    Proof proof;
};

struct Discovery {
    // At the starts of the Inquiry; with `is_for_solving`, over params and state that it gives.
    std::optional<Law> law = {};
    Finding finding = {};  // The same in words.
    std::optional<Theorem> theorem = {};
};

// Keeps `found` up to date, so that it holds what there is if the Meter throws. It ends by the
// Meter's deadline, which it needs, and throws TrialOver if that stops it.
void hunt(const Inquiry& inquiry, Meter& meter, Discovery& found);

// The prover's word on a law of the family.
Proof try_to_prove(const Family& family, Formula law, bool grundy, double seconds, Meter& meter);
// The starts that the suspects of a failed proof name, from the smallest.
std::vector<Point> suspects_of(const Proof& proof, const Family& family, Meter& meter);
// Adds to the Evidence those that search can reach. Returns the smallest that it cannot.
std::optional<Point> visit_suspects(const std::vector<Point>& suspects, Evidence& evidence,
                                    Meter& meter);

// For people.
inline constexpr const char* kTooFewStarts = "There are too few starts to test a formula on.";
std::string statement_of(const Inquiry& inquiry, const std::string& law);
std::string basis_of_too_few(const Evidence& evidence);
std::string basis_of_proof(const Family& family);
std::string basis_of_conjecture(const Evidence& evidence, const std::string& missing);

}  // namespace whowins::laws

// What is asked of a hunt for a law, and what it finds.
#pragma once

#include <memory>

#include "laws/digits/digit_law.hpp"
#include "laws/law/family.hpp"
#include "laws/law/law.hpp"

namespace whowins::laws {

enum class Purpose : u8 {
    Telling,     // A person will read the proof, or the conjecture.
    Conjecture,  // A program may rest on either.
    Proof,       // A program may rest on a proof alone, so a conjecture needs no long check.
    Solving,     // The same for one large start. The given state is too large to search from.
};

struct Inquiry {
    const Program* rules = nullptr;  // As Job::rules().
    Given given;
    // Inputs that the law has to leave free, though they may have a default.
    std::set<std::string> varied;
    bool grundy = false;
    Purpose purpose = Purpose::Telling;
    bool adds_heaps = false;      // See heap_law.hpp.
    bool is_of_one_heap = false;  // The rules are those of one heap of a list.

    bool wants_number() const { return grundy || rules->scoring; }
    bool is_for_solving() const { return purpose == Purpose::Solving; }
};

// A law, proved at every start of a family.
struct Theorem {
    std::shared_ptr<const Family> family;
    Law law;
    Proof proof;
    std::shared_ptr<const DigitStrategy> digits = {};  // In the place of the proof's strategy.
};

struct Discovery {
    // At the starts of the Inquiry; for solving, over params and state that it gives.
    std::optional<Law> law = {};
    Finding finding = {};  // The same in words.
    std::optional<Theorem> theorem = {};
};

// The family that laws are guessed in, and the values that turn it into the one asked about.
struct Attempt {
    std::shared_ptr<const Family> family;
    Replacements values = {};
    bool is_same_rules = true;
};

// The family asked about, but with the given state set free where it is too large to search from.
std::shared_ptr<const Family> narrow_family(const Inquiry& inquiry);
// That one, and others that set given inputs free, which helps where those are too large for a
// table. A law of a wider family holds in the narrower one, with the values put in.
std::vector<Attempt> attempts_for(const Inquiry& inquiry,
                                  const std::shared_ptr<const Family>& narrow);

}  // namespace whowins::laws

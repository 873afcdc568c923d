// The simplest formula of the grammar that agrees with the Evidence.
#pragma once

#include "laws/guess/candidate.hpp"
#include "laws/guess/evidence.hpp"

namespace whowins::laws {

enum class Reach : u8 {
    Starts,  // A law over the free inputs.
    Play,    // A law of every position that play reaches, over the free params and the state.
};

// The samples at which the formula does not give their value, by their indices.
std::vector<size_t> disagreements(const Evidence& evidence, const Formula& law, Reach reach,
                                  Meter& meter);

// It guesses from a few hundred samples, and adds to them those at which a guess fails.
class Guesser {
public:
    // It keeps the references.
    Guesser(Evidence& evidence, Reach reach, Meter& meter)
        : evidence_(evidence), reach_(reach), meter_(meter) {}

    // A law that has also held on a whole level of the Evidence that it was not fitted to. To get
    // one the Evidence is grown, but not beyond `max_level`. Null if there is none.
    ExprPtr guess(int max_level);

private:
    std::optional<Candidate> fit();
    std::optional<Candidate> fit_cycle() const;
    std::vector<const Sample*> choose_rows() const;
    const std::vector<Variable>& variables() const;
    bool counts(const Sample& sample) const { return reach_ == Reach::Play || sample.is_start; }
    bool has_failed(const Candidate& law);

    Evidence& evidence_;
    Reach reach_;
    Meter& meter_;
    std::vector<size_t> lessons_;  // Samples at which guesses have failed.
    std::optional<Candidate> last_;
};

}  // namespace whowins::laws

// The simplest formula of the grammar that agrees with the Evidence.
#pragma once

#include "laws/guess/table.hpp"

namespace whowins::laws {

enum class Reach : u8 {
    Starts,  // A law over the free inputs.
    Play,    // A law of every position that play reaches, over the free params and the state.
};

// The samples at which the formula does not give their value, by their indices.
std::vector<size_t> disagreements(const Evidence& evidence, const Formula& law, Reach reach,
                                  Meter& meter, const std::optional<Target>& target = {});

// It guesses from a few hundred samples, and adds to them those at which a guess fails.
class Guesser {
public:
    // It keeps the references.
    Guesser(Evidence& evidence, Reach reach, Meter& meter, const std::optional<Target>& target = {})
        : evidence_(evidence),
          reach_(reach),
          target_(target.value_or(values_in(evidence))),
          meter_(meter) {}

    // A law that has also held on a whole level of the Evidence that it was not fitted to. To get
    // one the Evidence is grown, but not beyond `max_level`. Null if there is none.
    ExprPtr guess(int max_level);
    // From now on, it searches for several times as long.
    void try_harder();
    // How many samples there were when the latest law was fitted.
    size_t fitted_to() const { return fitted_to_; }

private:
    std::optional<Candidate> fit();
    std::optional<Candidate> fit_cycle() const;
    std::vector<const Sample*> choose_rows() const;
    const std::vector<Variable>& variables() const;
    std::optional<i64> wanted_at(const Sample& sample) const {
        return reach_ == Reach::Play || sample.is_start ? target_.at(sample) : std::nullopt;
    }
    bool has_failed(const Candidate& law);

    Evidence& evidence_;
    Reach reach_;
    Target target_;
    Meter& meter_;
    size_t fitted_to_ = 0;
    i64 effort_ = 1;
    int failed_tiers_ = 0;         // Those that fit no table so far, and so will fit no later one.
    std::vector<size_t> lessons_;  // Samples at which guesses have failed.
    std::optional<Candidate> last_;
};

}  // namespace whowins::laws

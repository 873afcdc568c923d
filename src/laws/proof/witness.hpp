// Guesses formulas for the choices of a move that has to exist. They take the place of a
// quantifier, which provers handle badly, and they are the strategy.
#pragma once

#include <bitset>
#include <optional>
#include <unordered_map>
#include <vector>

#include "laws/proof/samples.hpp"

namespace whowins::laws {

struct Witness {
    size_t option = 0;
    Bindings picks;
};

// Wherever `need` holds, some option has picks for which its entry in `works` does.
struct MoveGoal {
    Term need;
    TermList works;
};

// The condition that the witness can be worked out, and works.
Term succeeds(TermStore& terms, const MoveGoal& demand, const Witness& witness);

class WitnessFinder {
public:
    // `law` is a source of formulas to try. It keeps all but that.
    WitnessFinder(TermStore& terms, const Model& model, Samples& samples, const MoveGoal& demand,
                  const Term& law);

    // A sample where every move has been tried, and none works.
    std::optional<Valuation> counterexample();
    // Whether it finds a few witnesses of which one works in each case. After learn() it looks
    // again.
    bool has_guess();
    const std::vector<Witness>& guess() const { return guess_.value(); }
    // A case where the last guess failed. False if no move works there.
    bool learn(const Valuation& point);
    // Where there is no guess: a case that the best attempt left out.
    std::optional<Valuation> hardest() const;

private:
    static constexpr size_t kMaxCases = 256;
    using Cover = std::bitset<kMaxCases>;

    // A leaf, or an operation on two earlier formulas.
    struct Formula {
        Term leaf;
        Op op = Op::Literal;
        size_t left = 0;
        size_t right = 0;
        i64 size = 1;
    };
    struct Candidate {
        size_t option;
        std::vector<Formula> picks;
        Cover cover;
        bool listed;
        i64 size = 0;
        bool is_fixed_place = false;  // In a list, whatever its elements are.
    };
    // What is known of the values of an option's only pick, in one case.
    struct Trials {
        i64 least = 0;
        i64 most = -1;
        std::vector<u8> verdicts;
    };

    void gather_cases();
    void gather_leaves(const Term& law);
    void list_moves();
    bool is_hopeless(Valuation point, i64 limit);

    std::optional<std::vector<Witness>> search();
    void begin_search();
    void add_formula(const Formula& formula);
    i64 value_of(const Formula& formula, size_t index) const;
    Term term_of(const Formula& formula);
    void combine(size_t first, size_t last, FunctionRef<void(const Formula&)> visit);
    void offer_tuples(size_t option, double count);
    void offer(size_t option, std::span<const Formula> picks, bool listed);
    bool works(size_t option, std::span<const Formula> picks, size_t index);
    std::optional<std::vector<Witness>> cover();
    void drop_needless(std::vector<const Candidate*>& chosen) const;
    void add_spares(std::vector<const Candidate*>& chosen);
    Witness witness_of(size_t option, std::span<const Formula> picks);

    TermStore& terms_;
    const Model& model_;
    Samples& samples_;
    const MoveGoal& demand_;
    std::vector<Tape> works_;
    std::vector<Valuation> cases_;
    TermList leaves_;
    std::vector<Op> operations_;
    // The moves whose picks are few and fixed, each as it stands.
    std::vector<Candidate> listed_;
    int failures_ = 0;
    size_t spares_ = 0;
    std::vector<Candidate> plainest_;  // Those that are made of leaves.
    std::optional<std::vector<Witness>> guess_;

    std::vector<Formula> formulas_;
    std::vector<std::vector<i64>> values_;  // Of each formula, in each case.
    std::unordered_map<u64, size_t> seen_values_;
    size_t leaf_count_ = 0;
    std::vector<std::vector<Trials>> trials_;
    std::vector<Candidate> candidates_;
    std::unordered_map<Cover, size_t> seen_covers_;
    // Cases that simpler formulas served badly. A new one has to help with these.
    std::vector<size_t> hard_;
};

}  // namespace whowins::laws

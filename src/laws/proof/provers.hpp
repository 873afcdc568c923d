// The machine's provers, with a memory of their replies and a check on their honesty.
#pragma once

#include <map>
#include <set>

#include "base/budget.hpp"

namespace whowins::laws {

class Provers {
public:
    explicit Provers(Budget& budget)
        : budget_(budget), prover_(budget.machine().prover), installed_(prover_.installed()) {}

    // Throws Unproved if there is no prover, and what the Budget throws.
    ProverReply ask(const std::string& script, double seconds);

    // Throws Unproved unless each prover that has said `unsat` says `sat` to this script, which is
    // known to be satisfiable.
    void cross_examine(const std::string& script, double seconds);

private:
    Budget& budget_;
    const Prover& prover_;
    std::vector<Prover::Installed> installed_;
    std::set<std::string> believed_;
    std::map<std::string, ProverReply> replies_;
};

}  // namespace whowins::laws

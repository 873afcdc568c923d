// Z3 and cvc5, as child processes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/budget.hpp"

namespace whowins {

struct Reply {
    enum class Kind : u8 { Unsat, Sat, Unknown };

    Kind kind = Kind::Unknown;
    std::string prover;
    std::string text;  // The model; or why there is no answer, as a clause.
};

class Provers {
public:
    // WHOWINS_Z3 and WHOWINS_CVC5 may name other programs. Set to nothing, they turn one off.
    explicit Provers(Budget& budget);

    // Runs them side by side until one decides. A reply is Unsat only if a prover printed that word
    // and no other, and ended well. Throws Unproved if there is no prover, and what the Budget
    // throws.
    Reply ask(const std::string& script, double seconds);

    // Throws Unproved unless each prover that has said `unsat` says `sat` to this script, which is
    // known to be satisfiable.
    void cross_examine(const std::string& script, double seconds);

private:
    struct Prover {
        std::string name;
        std::string path;
        bool believed = false;
    };

    Reply race(const std::vector<Prover*>& entrants, const std::string& script, double seconds);

    Budget& budget_;
    std::vector<Prover> provers_;
    std::map<std::string, Reply> replies_;
};

}  // namespace whowins

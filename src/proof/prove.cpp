#include "proof/prove.hpp"

namespace whowins {

Proof prove(const Claim& /*claim*/, double /*seconds*/, Budget& /*budget*/) {
    Proof proof;
    proof.missing = "no prover reads these rules";
    return proof;
}

}  // namespace whowins

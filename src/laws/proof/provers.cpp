#include "laws/proof/provers.hpp"

#include <fmt/format.h>

#include "analysis/unproved.hpp"
#include "base/text.hpp"

namespace whowins::laws {

ProverReply Provers::ask(const std::string& script, double seconds) {
    if (installed_.empty()) {
        throw Unproved{
            "no prover was found: install z3 and cvc5, as with 'sudo apt install z3 cvc5'"};
    }
    if (const auto known = replies_.find(script); known != replies_.end()) return known->second;
    ProverReply reply = prover_.ask(installed_, script, seconds, budget_);
    if (reply.kind == ProverReply::Kind::Unsat) believed_.insert(reply.prover);
    if (reply.kind != ProverReply::Kind::Unknown) replies_[script] = reply;
    return reply;
}

void Provers::cross_examine(const std::string& script, double seconds) {
    for (const Prover::Installed& one : installed_) {
        if (!believed_.contains(one.name)) continue;
        const ProverReply reply = prover_.ask({&one, 1}, script, seconds, budget_);
        if (reply.kind == ProverReply::Kind::Sat) continue;
        throw Unproved{
            fmt::format("{} did not confirm a simple truth, so its answers are not trusted: {}",
                        quote(one.path),
                        reply.kind == ProverReply::Kind::Unsat ? "it said 'unsat'" : reply.text)};
    }
}

}  // namespace whowins::laws

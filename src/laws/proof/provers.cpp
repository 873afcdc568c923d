#include "laws/proof/provers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <numeric>

#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "os/process.hpp"

namespace whowins {
namespace {

// Most questions take less than this, and then the second prover need not be started.
constexpr double kHeadStartSeconds = 0.06;
constexpr int kWaitMilliseconds = 3;
constexpr double kMaxOwnSeconds = 1e6;

// We kill a prover at its deadline. Its own limit, a little later, ends it if we are suspended.
std::vector<std::string> command_for(const std::string& name, const std::string& path,
                                     double seconds) {
    const i64 limit = std::llround(std::min(seconds, kMaxOwnSeconds)) + 2;
    if (name == "z3") return {path, "-smt2", "-in", "-model", fmt::format("-T:{}", limit)};
    return {path, "--lang=smt2", "--dump-models", fmt::format("--tlimit={}", 1000 * limit)};
}

Reply reply_of(const std::string& name, bool succeeded, const Process& process) {
    const std::string& output = process.output();
    const std::string_view said = trim(output);
    if (succeeded && said == "unsat" && !process.is_output_cut())
        return {Reply::Kind::Unsat, name, {}};
    if (succeeded && trim(said.substr(0, said.find('\n'))) == "sat")
        return {Reply::Kind::Sat, name, output};
    if (said == "unknown") return {Reply::Kind::Unknown, name, name + " gave up"};
    return {Reply::Kind::Unknown, name,
            fmt::format("{} {} and said {}", name, succeeded ? "ended" : "failed",
                        said.empty() ? "nothing" : quote(said))};
}

// The index of the largest, if together they hold more than `room`. Null ones have ended.
std::optional<size_t> too_large(const std::vector<std::unique_ptr<Process>>& running, u64 room) {
    std::vector<u64> sizes;
    sizes.reserve(running.size());
    for (const auto& process : running) sizes.push_back(process ? process->bytes() : 0);
    if (std::accumulate(sizes.begin(), sizes.end(), u64{0}) <= room) return {};
    return std::ranges::max_element(sizes) - sizes.begin();
}

}  // namespace

Provers::Provers(Budget& budget) : budget_(budget) {
    for (const auto& [name, variable] :
         {std::pair{"cvc5", "WHOWINS_CVC5"}, std::pair{"z3", "WHOWINS_Z3"}}) {
        const char* other = std::getenv(variable);
        std::string path = find_program(other != nullptr ? other : name);
        if (!path.empty()) provers_.push_back({name, std::move(path)});
    }
}

Reply Provers::ask(const std::string& script, double seconds) {
    if (provers_.empty()) {
        throw Unproved{
            "no prover was found: install z3 and cvc5, as with 'sudo apt install z3 cvc5'"};
    }
    if (const auto known = replies_.find(script); known != replies_.end()) return known->second;
    std::vector<Prover*> entrants;
    entrants.reserve(provers_.size());
    for (Prover& prover : provers_) entrants.push_back(&prover);
    Reply reply = race(entrants, script, seconds);
    for (Prover& prover : provers_) {
        if (reply.kind == Reply::Kind::Unsat && reply.prover == prover.name) prover.believed = true;
    }
    if (reply.kind != Reply::Kind::Unknown) replies_[script] = reply;
    return reply;
}

void Provers::cross_examine(const std::string& script, double seconds) {
    for (Prover& prover : provers_) {
        if (!prover.believed) continue;
        const Reply reply = race({&prover}, script, seconds);
        if (reply.kind == Reply::Kind::Sat) continue;
        throw Unproved{fmt::format(
            "{} did not confirm a simple truth, so its answers are not trusted: {}",
            quote(prover.path), reply.kind == Reply::Kind::Unsat ? "it said 'unsat'" : reply.text)};
    }
}

Reply Provers::race(const std::vector<Prover*>& entrants, const std::string& script,
                    double seconds) {
    std::vector<std::unique_ptr<Process>> running;
    std::vector<std::string> failures;
    const double began = budget_.seconds();
    for (double taken = 0; failures.size() < entrants.size(); taken = budget_.seconds() - began) {
        budget_.check();
        if (taken >= seconds) {
            failures.emplace_back("the time ran out");
            break;
        }
        const size_t started = running.size();
        if (started < entrants.size() &&
            (started == failures.size() || taken > kHeadStartSeconds)) {
            const Prover& prover = *entrants[started];
            running.push_back(std::make_unique<Process>());
            if (!running.back()->start(command_for(prover.name, prover.path, seconds), {},
                                       script)) {
                failures.push_back(prover.name + " could not be started: " + system_reason());
                running.back().reset();
            }
        }
        for (size_t i = 0; i < running.size(); ++i) {
            const auto succeeded = running[i] ? running[i]->wait(kWaitMilliseconds) : std::nullopt;
            if (!succeeded) continue;
            Reply reply = reply_of(entrants[i]->name, *succeeded, *running[i]);
            if (reply.kind != Reply::Kind::Unknown) return reply;
            failures.push_back(reply.text);
            running[i].reset();
        }
        if (const std::optional<size_t> largest = too_large(running, budget_.room())) {
            failures.push_back(entrants[*largest]->name + " reached the memory limit");
            running[*largest].reset();
        }
    }
    return {Reply::Kind::Unknown, {}, join(failures, "; ")};
}

}  // namespace whowins

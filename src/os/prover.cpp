// Z3 and cvc5, as child processes.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <numeric>

#include "base/text.hpp"
#include "os/machine.hpp"
#include "os/process.hpp"

namespace whowins::os {
namespace {

// Most questions take less than this, and then the second prover need not be started.
constexpr double kHeadStartSeconds = 0.06;
constexpr int kProverWaitMilliseconds = 3;
constexpr double kMaxOwnSeconds = 1e6;

// We kill a prover at its deadline. Its own limit, a little later, ends it if we are suspended.
std::vector<std::string> command_for(const std::string& name, const std::string& path,
                                     double seconds) {
    const i64 limit = std::llround(std::min(seconds, kMaxOwnSeconds)) + 2;
    if (name == "z3") return {path, "-smt2", "-in", "-model", fmt::format("-T:{}", limit)};
    return {path, "--lang=smt2", "--dump-models", fmt::format("--tlimit={}", 1000 * limit)};
}

ProverReply reply_of(const std::string& name, bool succeeded, const Process& process) {
    const std::string& output = process.output();
    const std::string_view said = trim(output);
    if (succeeded && said == "unsat" && !process.is_output_cut())
        return {ProverReply::Kind::Unsat, name, {}};
    if (succeeded && trim(said.substr(0, said.find('\n'))) == "sat")
        return {ProverReply::Kind::Sat, name, output};
    if (said == "unknown") return {ProverReply::Kind::Unknown, name, name + " gave up"};
    return {ProverReply::Kind::Unknown, name,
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

class SystemProver final : public Prover {
public:
    std::vector<Installed> installed() const override;
    ProverReply ask(std::span<const Installed> entrants, const std::string& script, double seconds,
                    Budget& budget) const override;
};

std::vector<Prover::Installed> SystemProver::installed() const {
    std::vector<Installed> found;
    for (const auto& [name, variable] :
         {std::pair{"cvc5", "WHOWINS_CVC5"}, std::pair{"z3", "WHOWINS_Z3"}}) {
        const char* other = std::getenv(variable);
        std::string path = find_program(other != nullptr ? other : name);
        if (!path.empty()) found.push_back({name, std::move(path)});
    }
    return found;
}

ProverReply SystemProver::ask(std::span<const Installed> entrants, const std::string& script,
                              double seconds, Budget& budget) const {
    std::vector<std::unique_ptr<Process>> running;
    std::vector<std::string> failures;
    const double began = budget.seconds();
    for (double taken = 0; failures.size() < entrants.size(); taken = budget.seconds() - began) {
        budget.check();
        if (taken >= seconds) {
            failures.emplace_back("the time ran out");
            break;
        }
        const size_t started = running.size();
        if (started < entrants.size() &&
            (started == failures.size() || taken > kHeadStartSeconds)) {
            const Installed& prover = entrants[started];
            running.push_back(std::make_unique<Process>());
            if (!running.back()->start(command_for(prover.name, prover.path, seconds), {},
                                       script)) {
                failures.push_back(prover.name + " could not be started: " + system_reason());
                running.back().reset();
            }
        }
        for (size_t i = 0; i < running.size(); ++i) {
            const auto succeeded =
                running[i] ? running[i]->wait(kProverWaitMilliseconds) : std::nullopt;
            if (!succeeded) continue;
            ProverReply reply = reply_of(entrants[i].name, *succeeded, *running[i]);
            if (reply.kind != ProverReply::Kind::Unknown) return reply;
            failures.push_back(reply.text);
            running[i].reset();
        }
        if (const std::optional<size_t> largest = too_large(running, budget.room())) {
            failures.push_back(entrants[*largest].name + " reached the memory limit");
            running[*largest].reset();
        }
    }
    return {ProverReply::Kind::Unknown, {}, join(failures, "; ")};
}

}  // namespace

const Prover& system_prover() {
    static const SystemProver prover;
    return prover;
}

}  // namespace whowins::os

// Only numbers say how far a start is, and search may need very little of a large game. So search
// always goes first. The hunt joins it on a thread of its own, at once if the start is remote and
// after a while if it is far. With one thread, search pauses for it. Either way no work is lost.
#include "laws/answer/race.hpp"

#include <fmt/format.h>

#include <cmath>
#include <thread>

#include "analysis/algebra/linear.hpp"
#include "laws/find/heap_law.hpp"

namespace whowins::laws {
namespace {

// These are products of the numbers of a start.
constexpr double kFar = 2000;
constexpr double kRemote = 2e10;
// These are single elements of a list. Those of a board are small, however many they are.
constexpr i64 kFarElement = 500;
constexpr i64 kRemoteElement = 2'000'000;
constexpr i64 kFarLength = 200;

constexpr double kSecondsBeforeFar = 0.5;
constexpr double kSecondsBeforeRemote = 0.02;
constexpr double kSecondsBeforePause = 0.25;
constexpr double kSecondsIfFar = 12;
constexpr double kSecondsIfRemote = 30;
constexpr double kSecondsIfForced = 60;
constexpr double kShareOfTime = 0.8;
constexpr std::chrono::milliseconds kPollStep(2);

}  // namespace

Distance distance_of(const Job& job, const Inputs& inputs) {
    double product = 1;
    i64 element = 0;
    bool has_large_number = false;
    const auto add = [&](const std::string& name, const Value& value) {
        const Setting* input = job.rules().find_input(name);
        if (input == nullptr) return;
        const bool is_state = input->target->op == Op::State;
        has_large_number = has_large_number || (is_state && value.size() >= kFarLength);
        if (is_state && job.list() != nullptr) {
            element = std::max(element, value.number());
        } else if (input->target->type == kInt) {
            product *= std::abs(static_cast<double>(value.number())) + 1;
        } else if (is_state) {
            for (const i64 number : value.numbers()) element = std::max(element, number);
        }
    };
    const Given given = given_by(inputs);
    for (const auto& [name, value] : given) add(name, value);
    for (const InputRange& range : inputs.ranges)
        add(range.name, Value(size_of({Value(range.at(0)), Value(range.at(range.size() - 1))})));
    for (const Setting& setting : job.rules().settings) {
        if (!setting.target || !setting.value || given.contains(setting.name)) continue;
        const i64 number = plain_number(*setting.value).value_or(0);
        // A large constant may be a goal, but it may as well be a modulus.
        if (setting.kind == Setting::Kind::Input) add(setting.name, Value(number));
        has_large_number = has_large_number || number >= kRemoteElement;
    }
    if (product >= kRemote || element >= kRemoteElement) return Distance::Remote;
    return has_large_number || product >= kFar || element >= kFarElement ? Distance::Far
                                                                         : Distance::Near;
}

Race::~Race() {
    is_abandoned_ = true;
    if (hunter_.valid()) hunter_.wait();
}

void Race::poll(Distance distance, const Moment& search_began) {
    if (has_begun_) return;
    std::unique_lock lock(starting_, std::try_to_lock);
    const Clock::time_point now = Clock::now();
    if (!lock.owns_lock() || now < next_poll_) return;
    next_poll_ = now + kPollStep;
    // Count processor time, so that the hunt for a law does not cancel a compilation. If it did,
    // the rules would never come into the cache.
    const double worked = static_cast<double>(std::clock() - search_began.work) / CLOCKS_PER_SEC;
    const bool pauses = job_.budget().threads() == 1;
    const bool is_due = distance != Distance::Remote ? worked >= kSecondsBeforeFar
                        : pauses                     ? worked >= kSecondsBeforePause
                                 : Seconds(now - search_began.time).count() >= kSecondsBeforeRemote;
    if (!is_due || has_begun_.exchange(true)) return;
    try {
        if (!pauses) hunter_ = std::async(std::launch::async, [=, this] { hunt(distance); });
    } catch (const std::system_error&) {
        job_.note("one-thread", "there was no thread for the hunt for a law, so search paused");
    }
    if (!hunter_.valid()) hunt(distance);
}

void Race::finish(Distance distance) {
    if (!has_begun_.exchange(true)) hunt(distance);
    while (!is_over_) std::this_thread::sleep_for(kPollStep);
}

// What stops the hunt is no concern of the search, which checks the same limits for itself.
void Race::hunt(Distance distance) {
    Budget budget(job_.budget(), {[this] { return is_abandoned_.load(); }, 1});
    double seconds = job_.options().method == Method::Law ? kSecondsIfForced
                     : distance == Distance::Remote       ? kSecondsIfRemote
                                                          : kSecondsIfFar;
    if (const std::optional<double> limit = budget.limits().seconds)
        seconds = std::min(seconds, kShareOfTime * (*limit - budget.seconds()));
    try {
        if (seconds > 0) budget.guard([&] { find(job_, inquiry_, seconds, budget, discovery_); });
    } catch (const std::exception& error) {
        if (!is_abandoned_)
            job_.note("no-laws", fmt::format("the hunt for a law was stopped: {}", error.what()));
    }
    if (job_.list() != nullptr)
        discovery_.finding = law_of_list(*job_.list(), inquiry_, discovery_).finding;
    if (discovery_.theorem) {
        job_.note("laws", "a law was proved: " + discovery_.finding.statement);
    } else if (!is_abandoned_) {
        job_.note("no-laws", "no law was proved");
    }
    is_over_ = true;
}

}  // namespace whowins::laws

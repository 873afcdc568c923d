#include "base/budget.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins {
namespace {

constexpr double kSecondsBetweenLooks = 0.001;
constexpr double kSecondsBetweenReports = 0.1;

// A container's limit is met by a kill and not by an error, so a tenth of what is left under it
// stays free for what is allocated between two looks, and for the system's own tables.
u64 limit_on_growth(const Limits& limits, const MemoryProbe& memory) {
    const u64 usable = memory.usable_bytes();
    const u64 left = usable - std::min(usable, memory.resident_bytes());
    return std::min(limits.bytes ? *limits.bytes : std::min(usable, memory.free_bytes()) / 4 * 3,
                    left / 10 * 9);
}

}  // namespace

Budget::Budget(Limits limits, const Machine& machine)
    : machine_(machine),
      share_{.threads = std::max(1, limits.threads.value_or(machine.usable_cores()))},
      limits_(std::move(limits)),
      began_(limits_.began.value_or(Clock::now())),
      max_bytes_(limit_on_growth(limits_, machine.memory)),
      bytes_before_(machine.memory.resident_bytes()) {}

Budget::Budget(Budget& parent, Share share)
    : machine_(parent.machine_),
      root_(parent.root_),
      parent_(&parent),
      share_(std::move(share)),
      limits_(parent.limits_),
      began_(parent.began_),
      max_bytes_(parent.max_bytes_),
      bytes_before_(parent.bytes_before_) {
    if (share_.threads == 0) share_.threads = parent.threads();
    if (share_.is_limited) return;
    limits_.seconds.reset();
    bytes_before_ = machine_.memory.resident_bytes() - root_.foreign_bytes_;
}

void Budget::disown(i64 growth, double seconds) {
    root_.foreign_bytes_ += growth;
    root_.foreign_seconds_ = root_.foreign_seconds_ + seconds;
}

u64 Budget::used_bytes() const {
    const auto growth = static_cast<i64>(machine_.memory.resident_bytes() - bytes_before_);
    return std::max<i64>(growth - root_.foreign_bytes_, 0);
}

u64 Budget::room() const { return max_bytes_ - std::min(max_bytes_, used_bytes()); }

void Budget::need_room(u64 bytes) const {
    if (bytes > room()) out_of_memory();
}

void Budget::out_of_memory() const {
    throw MemoryError(
        fmt::format("the answer is unknown: the memory limit of {} was reached",
                    show_bytes(max_bytes_)),
        max_bytes_ < limits_.bytes.value_or(max_bytes_)
            ? fmt::format("the system lets the process use only {}; try smaller inputs, and check "
                          "that play always ends",
                          show_bytes(machine_.memory.usable_bytes()))
            : "try smaller inputs or a larger --memory, and check that play always ends");
}

void Budget::check(bool is_limited) {
    if (parent_ != nullptr) {
        parent_->check(is_limited && share_.is_limited);
        if (share_.stops && share_.stops()) throw Cancelled();
        return;
    }
    if (limits_.cancel != nullptr && limits_.cancel->load(std::memory_order_relaxed)) {
        throw Cancelled();
    }
    const double now = seconds();
    if (is_limited && limits_.seconds && now > *limits_.seconds) {
        throw LimitError(fmt::format("the answer is unknown: the time limit of {:g} s was reached",
                                     *limits_.seconds),
                         "try smaller inputs or a longer --time, and check that play always ends");
    }
    const std::unique_lock lock(looking_, std::try_to_lock);
    if (!lock.owns_lock() || now < next_look_) return;
    const u64 bytes = used_bytes();
    if (is_limited && bytes > max_bytes_) out_of_memory();
    next_look_ = now + kSecondsBetweenLooks;
    if (limits_.progress && now >= next_report_) {
        next_report_ = now + kSecondsBetweenReports;
        limits_.progress({now, positions(), bytes});
    }
}

Clock::time_point deadline_in(double seconds) {
    constexpr double kYear = 366 * 86'400.0;
    if (seconds > kYear) return Clock::time_point::max();
    return Clock::now() +
           std::chrono::duration_cast<Clock::duration>(Seconds(std::max(seconds, 0.0)));
}

void Meter::flush() { budget_.count_positions(std::exchange(positions_, 0)); }

void Meter::check() {
    spent_ += kFuel - std::exchange(fuel_, kFuel);
    ++checks_;
    flush();
    budget_.check();
    if (abandon_ != nullptr && abandon_->load(std::memory_order_relaxed)) throw Cancelled();
    if (spent_ > most_spent_) throw TrialOver();
    if (deadline_ != Clock::time_point::max() && Clock::now() > deadline_) throw TrialOver();
}

}  // namespace whowins

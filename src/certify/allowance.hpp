#pragma once

#include <string>

#include "base/budget.hpp"
#include "whowins/errors.hpp"

namespace whowins::certify {

// The certificate would be past its limits. Another kind of proof may still fit.
class TooLarge : public LimitError {
public:
    explicit TooLarge(const std::string& need);
};

// The limits of one pass over a proof, within those of the job. They count, and do not time, so a
// certificate that one machine writes is written by any.
class Allowance {
public:
    Allowance(u64 positions, const Budget& job);
    Allowance(const Allowance&) = delete;
    Allowance& operator=(const Allowance&) = delete;

    // It throws TooLarge too, once the work is past the limit.
    Meter& meter() { return meter_; }
    void count_position(const std::string& text);

private:
    Limits within(const Budget& job);

    u64 max_positions_;
    u64 scale_;  // The limits on bytes and steps are so many for each of these.
    u64 positions_ = 0;
    u64 bytes_ = 0;
    Budget budget_;
    Meter meter_{budget_};
};

}  // namespace whowins::certify

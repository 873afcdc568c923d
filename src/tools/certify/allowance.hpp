#pragma once

#include <deque>
#include <string>

#include "solve/answers/analyst.hpp"
#include "verify/referee.hpp"

namespace whowins::tools::certify {

// The certificate would be past its limits. Another kind of proof may still fit.
class TooLarge : public LimitError {
public:
    explicit TooLarge(const std::string& need);
};

// The limits of one pass over a proof, within those of the job. They are counts and not times, so
// they are the same on any machine.
class Allowance {
public:
    // It keeps all that the games point to.
    Allowance(u64 positions, std::span<const GameInPlay> games);
    Allowance(const Allowance&) = delete;
    Allowance& operator=(const Allowance&) = delete;

    // It throws TooLarge too, once the work is past the limit.
    Meter& meter() { return meter_; }
    void count_position(const std::string& text);
    // The checker is going to walk all the choices there. The solver's rules may skip most of them,
    // so this looks at the rules as written.
    void need_walkable(const verify::Piece& piece);

private:
    Limits within(const Budget& job);
    [[noreturn]] void refuse_steps() const;

    u64 max_positions_;
    u64 scale_;  // The limits on bytes and steps are so many for each of these.
    u64 positions_ = 0;
    u64 bytes_ = 0;
    Budget budget_;
    Meter meter_{budget_};
    std::deque<Evaluator> rewritten_;
    std::deque<Interpreter> written_;
};

}  // namespace whowins::tools::certify

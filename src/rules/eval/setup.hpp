#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/eval/evaluator.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::rules {

// Turns inputs into the constants and the start of a game. When some inputs are changed, as from
// one row of a table to the next, it works out again only what depends on them.
class Setup {
public:
    Setup(const Program& program, Meter& meter);
    Setup(const Setup&) = delete;
    Setup& operator=(const Setup&) = delete;

    // `input` is one of the program's, or null for `turn`.
    void set(const Setting* input, const Value& value);

    // Says of a requirement that it surely holds, which spares working it out.
    using Vouch = FunctionRef<bool(const ExprPtr&)>;
    // The first requirement that the inputs break, or null. Throws InputError if one is missing.
    const Setting* settle(Vouch vouch);
    [[noreturn]] void refuse(const Setting& requirement);

    const Constants& constants() const { return constants_; }
    const Position& start() const { return start_; }

private:
    struct Entry {
        Reads reads;
        bool given = false;
        u64 settled_at = 0;
    };

    void store(const Expr& target, const Value& value);
    bool is_stale(const Entry& entry) const;
    void need_all_inputs() const;

    const Program& program_;
    Constants constants_;
    Position start_;
    Evaluator evaluator_;
    std::vector<Entry> entries_;
    bool has_all_inputs_ = false;
    // When each variable last changed, on a clock that counts changes.
    u64 now_ = 1;
    std::vector<u64> constant_changed_at_;
    std::vector<u64> state_changed_at_;
    u64 turn_changed_at_ = 0;
};

}  // namespace whowins::rules

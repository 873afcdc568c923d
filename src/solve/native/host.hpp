#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "rules/eval/evaluator.hpp"
#include "solve/native/module.hpp"
#include "solve/runtime/abi.hpp"

namespace whowins::solve {

// Compiled rules met an error. They know no more than that.
struct NativeFault {};

// Serves compiled rules for one game, on one thread.
class NativeHost final : public rt::Host {
public:
    // It keeps the references.
    NativeHost(std::shared_ptr<const Module> module, const Program& program,
               const Constants& constants, Meter& meter, bool prefix_sums);

    const Module& module() const { return *module_; }

    // Calls `entry` with an arena, and again with a larger one for as long as that is too small.
    void run(FunctionRef<void(rt::Arena)> entry);

    [[noreturn]] void fail() override { throw NativeFault(); }
    [[noreturn]] void overflow_arena(u64 bytes) override { throw ArenaFull{bytes}; }
    i64 refuel() override;
    const void* constant(int slot) override { return &constants_[slot]; }
    const void* once(int slot) override;
    rt::List literal(int index) override { return literals_[index].list; }
    rt::LinkTable* link_table(int index) override;
    i64 total(rt::List numbers) override;
    bool is_prime(i64 n) override;
    rt::List divisors(i64 n) override;
    rt::List primes(i64 n) override;
    rt::Walk divisor_walk(i64 first, i64 last, i64 x, i64 origin, i64 largest) override;
    rt::Walk multiple_walk(i64 first, i64 last, i64 x, i64 largest) override;
    void sort(i64* numbers, i64 count) override;
    void sort(rt::List* lists, i64 count, int depth) override;

private:
    struct ArenaFull {
        u64 bytes;
    };
    union Native {
        i64 number;
        rt::List list;
        rt::Set set;
    };

    // Lists of numbers are not copied: the value has to outlive the result.
    Native convert(const Value& value, Type type);

    std::shared_ptr<const Module> module_;
    Evaluator evaluator_;
    Meter& meter_;
    Buffer<char> arena_;
    std::deque<std::vector<rt::List>> lists_;
    std::deque<std::vector<rt::Set>> sets_;
    std::deque<std::vector<i64>> numbers_;
    std::vector<Native> constants_;
    std::vector<Native> literals_;
    std::vector<std::optional<Native>> onces_;
    std::vector<std::unique_ptr<rt::LinkTable>> link_tables_;
    DivisorWalker divisors_;
    std::vector<i64> primes_;
    i64 primes_up_to_ = 0;
};

}  // namespace whowins::solve

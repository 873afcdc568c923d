#include "base/budget.hpp"

#include <gmock/gmock.h>

#include "support/ask.hpp"

namespace whowins::testing {
namespace {

// A machine with one gigabyte, one core, and neither a compiler nor a prover.
struct BareMachine final : MemoryProbe, Compiler, Prover {
    u64 usable_bytes() const override { return u64{1} << 30; }
    u64 free_bytes() const override { return usable_bytes(); }
    u64 resident_bytes() const override { return resident; }
    LoadedCode load(const NativeSource& /*source*/, const Toolchain& /*toolchain*/,
                    bool /*may_compile*/, Budget& /*budget*/) const override {
        ++loads;
        throw NativeUnavailable("this machine has no compiler");
    }
    std::vector<Installed> installed() const override { return {}; }
    ProverReply ask(std::span<const Installed> /*entrants*/, const std::string& /*script*/,
                    double /*seconds*/, Budget& /*budget*/) const override {
        return {};
    }

    u64 resident = 0;
    mutable std::atomic<int> loads = 0;
    Machine machine{*this, *this, *this, [] { return 1; }};
};

TEST(Budgets, AChildStopsAloneOrWithItsParent) {
    std::atomic<bool> cancel = false;
    Budget parent({.cancel = &cancel});
    bool stops = false;
    Budget child(parent, {[&] { return stops; }});
    child.count_positions(3);
    EXPECT_EQ(parent.positions(), 3);
    EXPECT_NO_THROW(child.check());

    stops = true;
    EXPECT_THROW(child.check(), Cancelled);
    EXPECT_NO_THROW(parent.check());

    stops = false;
    cancel = true;
    EXPECT_THROW(child.check(), Cancelled);
}

TEST(Budgets, MemoryAndCoresAreThoseOfTheMachine) {
    BareMachine bare;
    Budget budget({}, bare.machine);
    EXPECT_EQ(budget.threads(), 1);
    EXPECT_NO_THROW(budget.need_room(u64{1} << 28));
    bare.resident = u64{7} << 27;
    EXPECT_THROW(budget.need_room(u64{1} << 28), MemoryError);
    EXPECT_THROW(Budget(budget, {}).need_room(u64{1} << 28), MemoryError);
}

TEST(Budgets, TheInterpreterAnswersOnAMachineWithNoCompiler) {
    BareMachine bare;
    Budget budget({}, bare.machine);
    JobOptions options = without_laws(compiled());
    options.notify = {};
    PlannedJob job(program_of("wythoff"), options, budget);
    const Answer answer =
        answer_for(job, read_inputs(job.program(), {"a=6", "b=10"}, false, budget));
    EXPECT_EQ(answer.verdict.outcome, -1);
    EXPECT_FALSE(answer.method.native);
    EXPECT_GT(bare.loads, 0);
}

}  // namespace
}  // namespace whowins::testing

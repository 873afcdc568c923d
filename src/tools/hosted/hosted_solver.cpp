// A program keeps its tables in the variables of one function. That function waits on a thread of
// its own for as long as there may be questions, which are put from the caller's thread.
#include "tools/hosted/hosted_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <thread>

#include "solve/board/board.hpp"
#include "solve/plan/offers.hpp"
#include "tools/hosted/host.hpp"
#include "tools/hosted/hosted_program.hpp"

namespace whowins::tools::hosted {
namespace {

constexpr double kSecondsToWrite = 0.03;
constexpr double kSecondsToCompile = 2;
constexpr double kSecondsPerStep = 0.3e-9;
// Search takes about as long over this many steps as the compiler does over a program.
constexpr double kStepsWorthCompiling = 1e7;
constexpr i64 kLongInput = 1000;
constexpr i64 kHugeInput = 100'000;

class ProgramSolver final : public Solver, Host {
public:
    ProgramSolver(const Problem& problem, HostedProgram program, LoadedCode code)
        : problem_(problem), program_(std::move(program)), code_(std::move(code)) {
        std::future<void> is_ready = ready_.get_future();
        thread_ = std::thread([this] {
            try {
                reinterpret_cast<void (*)(Host&)>(code_.entry.get())(*this);
            } catch (...) {
                ready_.set_exception(std::current_exception());
            }
        });
        try {
            run([&] { is_ready.get(); });
        } catch (...) {
            thread_.join();
            throw;
        }
    }
    ProgramSolver(const ProgramSolver&) = delete;
    ProgramSolver& operator=(const ProgramSolver&) = delete;
    ~ProgramSolver() override {
        done_.set_value();
        thread_.join();
    }

    MethodUsed method() const override { return {Technique::Program, true}; }

    std::optional<i64> value(Parts parts) override {
        if (parts.size() != 1 || answer_ == nullptr) return {};
        asked_ = parts.data();
        turn_ = Value(asked_->turn);
        // A memo that has been stopped halfway is of no more use.
        const auto answer = std::exchange(answer_, nullptr);
        long long found = 0;
        bool is_covered = false;
        try {
            run([&] { is_covered = answer(own_, found); });
        } catch (const Unproved&) {
            return {};
        }
        answer_ = answer;
        return is_covered ? std::optional<i64>(found) : std::nullopt;
    }

private:
    // Where a program stops, search takes over. It reports the error if the rules have one.
    void run(FunctionRef<void()> work) {
        try {
            work();
        } catch (const char* reason) {
            throw Unproved{reason};
        } catch (const std::logic_error&) {
            throw Unproved{"an index or a length is out of range"};
        } catch (const std::bad_alloc&) {
            problem_.meter.budget().out_of_memory();
        }
        problem_.meter.count_positions(std::exchange(visited, 0));
    }

    static const Value& held(const void* value) { return *static_cast<const Value*>(value); }

    long long starts() override { return std::ssize(problem_.demand.starts); }
    const void* input(long long index, long long start) override {
        return &value_at(problem_, *program_.inputs[index], start);
    }
    const void* asked(long long slot) override { return slot < 0 ? &turn_ : &asked_->state[slot]; }
    long long number(const void* value) override { return held(value).number(); }
    View view(const void* value) override {
        const auto [letters, rows, width] = held(value).packing();
        const i64* numbers =
            letters != nullptr || rows != nullptr ? rows : held(value).numbers().data();
        spend(1 + held(value).size() / 8);
        return {held(value).size(), reinterpret_cast<const long long*>(numbers), letters, width};
    }
    const void* item(const void* value, long long index) override {
        return &held(value).items()[index];
    }
    void need_room(double bytes) override {
        problem_.meter.budget().need_room(static_cast<u64>(std::clamp(bytes, 0.0, 0x1p62)));
    }
    void refuel() override {
        constexpr i64 kFuel = 1 << 16;
        problem_.meter.count_positions(std::exchange(visited, 0));
        problem_.meter.spend(kFuel - std::exchange(fuel, kFuel));
    }
    void serve(void* program, bool (*answer)(void*, long long&)) override {
        own_ = program;
        answer_ = answer;
        const std::future<void> is_done = done_.get_future();
        ready_.set_value();
        is_done.wait();
    }

    const Problem& problem_;
    HostedProgram program_;
    LoadedCode code_;
    std::promise<void> ready_;
    std::promise<void> done_;
    std::thread thread_;
    void* own_ = nullptr;
    bool (*answer_)(void*, long long&) = nullptr;
    const Position* asked_ = nullptr;
    Value turn_;
};

LoadedCode load(const Problem& problem, const HostedProgram& program, bool may_compile) {
    Budget& budget = problem.meter.budget();
    try {
        return budget.machine().compiler.load({program.code, true}, problem.job.options().toolchain,
                                              may_compile, budget);
    } catch (const NativeUnavailable& unavailable) {
        throw Unproved{unavailable.what()};
    }
}

// The most elements that a constant has, counting those of a grid's rows.
i64 size_of_inputs(const Problem& problem) {
    i64 most = 0;
    for (size_t slot = 0; slot < problem.constants.size(); ++slot) {
        const Value& value = problem.constants[slot];
        const Type& type = problem.job.program().constants[slot];
        const bool has_rows = value.size() > 0 && type.is_list() && !type.element().is_number();
        most = std::max(most, value.size() * (has_rows ? value.element(0, type).size() : 1));
    }
    return most;
}

// A program's own helpers for these do not look at the clock or the memory.
bool builds_without_limit(Program rules) {
    bool builds = false;
    each_expression_in_play(rules, [&](const ExprPtr& expr) {
        builds =
            builds || contains(*expr, [](const Expr& node) {
                return node.op == Op::Subsets || node.op == Op::Repeat || node.op == Op::Primes;
            });
    });
    return builds;
}

// These forms of program visit every set of moves, with no symmetry and no cut-offs.
void need_no_better_board(const Problem& problem, const HostedProgram& program) {
    constexpr i64 kWorkOnBoard = 20'000'000;
    const JobOptions& options = problem.job.options();
    if ((program.form != "placements" && program.form != "bit mask") || !options.wants_search() ||
        !options.uses(Shortcut::Boards))
        return;
    std::shared_ptr<const board::Board> made;
    try {
        made = board::make_board(problem.job.program(), problem.constants, problem.demand.starts[0],
                                 {problem.job.goal(), problem.job.program().stuck},
                                 {.work = kWorkOnBoard}, problem.meter);
    } catch (const Unproved&) {
        return;
    } catch (const board::TooMuchWork&) {
        return;
    }
    need(!made->has_parts() && made->symmetries.permutations.empty(),
         "its board has parts or symmetries, which search makes more of");
}

Offer offer_for(const Problem& problem, HostedProgram program) {
    need_no_better_board(problem, program);
    const LoadedCode cached = load(problem, program, false);
    if (!cached.entry && !problem.job.options().eager && program.steps)
        need(*program.steps >= kStepsWorthCompiling,
             "it would take longer to compile than to search");
    // Scores leave search no cut-offs in a table, and a huge input makes each of its steps dear.
    const bool beats_search = size_of_inputs(problem) >= kHugeInput ||
                              (program.steps && problem.job.goal() == Goal::Score);
    const double seconds =
        kSecondsPerStep * program.steps.value_or(0) + (cached.entry ? 0 : kSecondsToCompile);
    // Where every start is asked, search skips little, so a long trial of it would be lost time.
    need(beats_search || problem.job.options().eager || !fills_rectangle_within(problem, seconds),
         "a table of two numbers is quicker");
    return {beats_search ? 0 : seconds, [&problem, cached, program = std::move(program)] {
                auto solver = std::make_unique<ProgramSolver>(
                    problem, program, cached.entry ? cached : load(problem, program, true));
                for (const auto& [id, sentence] : program.facts) problem.job.note(id, sentence);
                problem.job.note(
                    "programs",
                    fmt::format("the program of the form '{}' was {}, and run", program.form,
                                cached.entry ? "taken from the cache" : "compiled"));
                return solver;
            }};
}

}  // namespace

std::optional<Offer> offer_program(const Problem& problem) {
    const Job& job = problem.job;
    const JobOptions& options = job.options();
    if (!options.uses(Shortcut::Native) || options.toolchain.cache.empty() ||
        job.needs_whole_sum() || !job.program().symmetries.empty() ||
        builds_without_limit(job.program()))
        return {};
    const i64 size = size_of_inputs(problem);
    // One number has a table that needs no compiler, unless its moves are looked up in a list.
    if (job.has_ints(1) && !options.eager && size < kLongInput) return {};
    return Offer{size >= kHugeInput ? 0 : kSecondsToWrite, {}, [&problem] {
                     return offer_for(problem, write_hosted(problem));
                 }};
}

}  // namespace whowins::tools::hosted

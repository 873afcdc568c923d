// The memory behind the sweep of runtime/sweep.hpp, and what to do when the sweep stops short.
#pragma once

#include "analysis/shapes/line.hpp"
#include "solve/engine/byte_game.hpp"
#include "solve/native/host.hpp"
#include "solve/solver.hpp"

namespace whowins::solve {

class LineTable final : public Solver {
public:
    // Unless `keep_all` is set, it tries to keep only the last rows: enough for the last one's
    // moves. It keeps the references.
    LineTable(const Program& program, const Constants& constants, const LineSurvey& survey,
              Goal goal, bool keep_all, bool prefix_sums, Meter& meter);

    // Each goes on from where the other left off. They throw Unproved if the game does not fit.
    void fill_by_interpreter();
    void fill(std::shared_ptr<const Module> module);

    bool is_rolling() const { return job_.row_mask < static_cast<u64>(line_.rows); }
    MethodUsed method() const override;
    std::optional<i64> value(Parts parts) override;

private:
    void begin(u64 kept_rows);
    void fill_with(FunctionRef<void()> sweep);
    void skip_failed_cell();
    // Calls work(cell type) for the goal.
    template <class Work>
    auto with_cells(const Work& work);

    const Program& program_;
    const Constants& constants_;
    Line line_;
    Goal goal_;
    bool prefix_sums_;
    Meter& meter_;
    u64 turns_;
    Buffer<char> cells_;
    Buffer<u64> seen_;
    rt::Sweep job_{};
    u64 failures_ = 0;
    bool is_native_ = false;
};

}  // namespace whowins::solve

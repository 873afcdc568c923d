#include "solve/solve.hpp"

#include "solve/analyst.hpp"
#include "solve/solver.hpp"
#include "solve/start.hpp"

namespace whowins {
namespace {

// The Valuer of a game that is played alone.
class OneGame final : public Valuer {
public:
    OneGame(Job& job, const Setup& setup, Wishes wishes, Meter& meter)
        : job_(job),
          solver_(job, setup.constants(),
                  {{setup.start()}, wishes.moves || wishes.line, job.budget().threads()}, meter) {}

    Goal goal() const override { return job_.goal(); }
    Verdict verdict_of(i64 value) const override { return job_.verdict_of(value); }
    MethodUsed method() const override { return solver_.method(); }

    i64 value(const Layout& layout) override { return solver_.value(layout.games[0]); }
    std::optional<size_t> find_best(const Layout& layout) override {
        solver_.find_best(layout.games[0]);
        return 0;
    }
    std::optional<i64> known(const Layout& layout) override {
        return solver_.known(layout.games[0]);
    }

    i64 distance(const Layout& layout) override { return solver_.distance(layout.games[0]); }
    bool has_distances() const override { return solver_.has_distances(); }
    void need_distances() override { solver_.need_distances(); }

private:
    const Job& job_;
    Solver solver_;
};

}  // namespace

Answer solve(Job& job, const Inputs& inputs, Wishes wishes) {
    Meter meter(job.budget());
    Start start(job, inputs, meter);
    start.settle_or_refuse();
    const Setup& setup = start.setup();
    OneGame valuer(job, setup, wishes, meter);
    const GameInPlay game{&job, &setup.constants(), &setup.start()};
    return analyse({&game, 1}, valuer, wishes, meter);
}

}  // namespace whowins

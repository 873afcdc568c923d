#include "solve/plan/one_game.hpp"

#include "solve/plan/solver.hpp"

namespace whowins {
namespace {

class OneGame final : public Valuer {
public:
    OneGame(Job& job, const Constants& constants, Demand demand, Meter& meter)
        : job_(job), solver_(job, constants, std::move(demand), meter) {}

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

    std::vector<Hint> hints(const Layout& layout, i64 leaving) override {
        return solver_.hints(layout.games[0], leaving);
    }

    i64 distance(const Layout& layout) override { return solver_.distance(layout.games[0]); }
    bool has_distances() const override { return solver_.has_distances(); }
    void need_distances() override { solver_.need_distances(); }

private:
    const Job& job_;
    Solver solver_;
};

}  // namespace

std::unique_ptr<Valuer> make_valuer(Job& job, const Constants& constants, Demand demand,
                                    Meter& meter) {
    return std::make_unique<OneGame>(job, constants, std::move(demand), meter);
}

}  // namespace whowins

#include "solve/answers/open_game.hpp"

#include "solve/misere/quotient_solver.hpp"
#include "solve/plan/sum_solver.hpp"

namespace whowins::solve {

OpenGame::OpenGame(std::span<const GivenGame> games, bool is_whole)
    : meter_(games[0].job->budget()) {
    std::vector<Demand> demands;
    for (const auto& [job, inputs] : games) {
        Start& start = starts_.emplace_back(*job, *inputs, meter_);
        in_game(games_.size(), games.size(), [&] { start.settle_or_refuse(); });
        games_.push_back({job, &start.setup().constants(), &start.setup().start()});
        demands.push_back({{start.setup().start()},
                           is_whole,
                           meter_.budget().threads(),
                           false,
                           std::make_shared<const Inputs>(*inputs)});
    }
    if (games.size() == 1) {
        Job& job = *games[0].job;
        analyst_.emplace(games_, planner_.solver_for(job, *games_[0].constants, demands[0], meter_),
                         job.goal(), meter_);
        return;
    }
    if (std::unique_ptr<Solver> solver = by_quotient()) {
        analyst_.emplace(games_, std::move(solver), Goal::Outcome, meter_);
        return;
    }
    auto sum = std::make_unique<SumSolver>(games_, demands, planner_, meter_);
    const Goal goal = sum->goal();
    analyst_.emplace(games_, std::move(sum), goal, meter_);
}

std::unique_ptr<Solver> OpenGame::by_quotient() {
    Job& job = *games_[0].job;
    const JobOptions& options = job.options();
    if (job.program().stuck != Result::Win || !job.has_ints(1) || options.method != Method::Auto ||
        !options.uses(Shortcut::Quotients))
        return nullptr;
    std::vector<Position> heaps;
    for (const GameInPlay& game : games_) {
        if (game.job != &job || *game.constants != *games_[0].constants) return nullptr;
        heaps.push_back(*game.start);
    }
    try {
        return misere::make_quotient_solver(job, *games_[0].constants, heaps, meter_);
    } catch (const Unproved& unproved) {
        job.note("no-quotient", "no misère quotient: " + unproved.missing);
        return nullptr;
    }
}

Answer answer_for(std::span<const GivenGame> games, Wishes wishes) {
    return OpenGame(games, wishes.moves || wishes.line).analyst().answer(wishes);
}

}  // namespace whowins::solve

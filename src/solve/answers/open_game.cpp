#include "solve/answers/open_game.hpp"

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
    auto sum = std::make_unique<SumSolver>(games_, demands, planner_, meter_);
    const Goal goal = sum->goal();
    analyst_.emplace(games_, std::move(sum), goal, meter_);
}

Answer answer_for(std::span<const GivenGame> games, Wishes wishes) {
    return OpenGame(games, wishes.moves || wishes.line).analyst().answer(wishes);
}

}  // namespace whowins::solve

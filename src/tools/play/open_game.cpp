#include "tools/play/open_game.hpp"

#include "laws/find/answer.hpp"
#include "solve/plan/sum_solver.hpp"

namespace whowins::play {

void OpenGame::add(Job& job, const Inputs& inputs) {
    Start& start = starts_.emplace_back(job, inputs, meter_);
    start.settle_or_refuse();
    games_.push_back({&job, &start.setup().constants(), &start.setup().start()});
}

OpenGame::OpenGame(Job& job, const Inputs& inputs) : meter_(job.budget()) {
    add(job, inputs);
    valuer_ = make_lawful_valuer(job, inputs, *games_[0].constants,
                                 {{*games_[0].start}, true, job.budget().threads()}, meter_);
    analyst_.emplace(games_, *valuer_, meter_);
}

OpenGame::OpenGame(const Sum& sum) : meter_(sum.job(0).budget()) {
    for (size_t game = 0; game < sum.size(); ++game) add(sum.job(game), sum.inputs(game));
    valuer_ =
        std::make_unique<SumSolver>(games_, sum.options(), Wishes{.line = true}, meter_, facts_);
    analyst_.emplace(games_, *valuer_, meter_);
}

}  // namespace whowins::play

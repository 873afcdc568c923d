#include "solve/answers/solve.hpp"

#include "solve/answers/analyst.hpp"
#include "solve/plan/one_game.hpp"
#include "solve/plan/start.hpp"

namespace whowins {

Answer solve(Job& job, const Inputs& inputs, Wishes wishes) {
    Meter meter(job.budget());
    Start start(job, inputs, meter);
    start.settle_or_refuse();
    const Setup& setup = start.setup();
    const std::unique_ptr<Valuer> valuer =
        make_valuer(job, setup.constants(),
                    {{setup.start()}, wishes.moves || wishes.line, job.budget().threads()}, meter);
    const GameInPlay game{&job, &setup.constants(), &setup.start()};
    return analyse({&game, 1}, *valuer, wishes, meter);
}

}  // namespace whowins

// Questions answered by any exact means: search, or a proved law where search cannot reach.
#pragma once

#include "solve/answers/solve.hpp"
#include "solve/answers/tabulate.hpp"
#include "solve/plan/one_game.hpp"

namespace whowins {

// As make_valuer(), solve() and tabulate().
std::unique_ptr<Valuer> make_lawful_valuer(Job& job, const Inputs& inputs,
                                           const Constants& constants, Demand demand, Meter& meter);
Answer solve_with_laws(Job& job, const Inputs& inputs, Wishes wishes = {});
TableSummary tabulate_with_laws(Job& job, const Inputs& inputs, const RowSink& sink);

}  // namespace whowins

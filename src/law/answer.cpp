#include "law/answer.hpp"

namespace whowins {

std::unique_ptr<Valuer> make_lawful_valuer(Job& job, const Inputs& /*inputs*/,
                                           const Constants& constants, Demand demand,
                                           Meter& meter) {
    return make_valuer(job, constants, std::move(demand), meter);
}

Answer solve_with_laws(Job& job, const Inputs& inputs, Wishes wishes) {
    return solve(job, inputs, wishes);
}

TableSummary tabulate_with_laws(Job& job, const Inputs& inputs, const RowSink& sink) {
    return tabulate(job, inputs, sink);
}

}  // namespace whowins

#include "solve/plan/form_solver.hpp"

#include "solve/engine/interpreted_game.hpp"
#include "solve/plan/cycle_error.hpp"

namespace whowins {

std::optional<Form> FormSolver::form_of(const Position& position, u64 allowance) {
    const std::string key = encode(job_.program(), position, meter_);
    std::optional<Form> form;
    const auto forget = [&] { finder_.reset(); };
    const auto find = [&] {
        if (!finder_) {
            game_ = maker_.make(constants_, meter_);
            finder_.emplace(*game_, forms_, meter_);
        }
        try {
            form = finder_->find(key, allowance);
        } catch (const CycleFound& cycle) {
            forget();
            refuse_cycle(job_.program(), *game_, cycle);
        } catch (...) {
            forget();
            throw;
        }
    };
    maker_.run(meter_, find, forget);
    return form;
}

}  // namespace whowins

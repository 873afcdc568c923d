#include "solve/general/form_solver.hpp"

#include "solve/engine/interpreted_game.hpp"
#include "solve/general/driver.hpp"
#include "solve/plan/offers.hpp"

#include <utility>

namespace whowins::solve {
namespace {

// It gives up for good once the forms meet a limit.
class FormSolver final : public Solver {
public:
    explicit FormSolver(const Problem& problem) : problem_(problem) {
        forms_.emplace(problem.meter);
        maker_.emplace(problem.job, problem.constants, *forms_, problem.meter);
    }

    MethodUsed method() const override {
        return {Technique::CanonicalForms, maker_ && maker_->is_native()};
    }
    std::optional<i64> known(Parts /*parts*/) override { return {}; }

    std::optional<i64> value(Parts parts) override {
        if (!maker_) return {};
        Job& job = problem_.job;
        try {
            std::vector<Form> forms;
            for (const Position& part : parts) forms.push_back(maker_->form_of(part).value());
            if (!std::exchange(has_answered_, true) && !problem_.demand.whole_table &&
                forms.size() == 1)
                job.note("form", "the start has the value " + forms_->name(forms[0]));
            return !parts.empty() && forms_->wins(parts[0].turn, forms) ? 1 : -1;
        } catch (const FormLimitError&) {
            job.note("no-canonical-forms",
                     "no canonical forms: one is too deep, or holds too fine a number");
        } catch (const MemoryError&) {
            job.note("no-canonical-forms", "no canonical forms: they do not fit in memory");
        }
        maker_.reset();
        forms_.reset();
        return {};
    }

private:
    const Problem& problem_;
    std::optional<CanonicalForms> forms_;
    std::optional<FormMaker> maker_;
    bool has_answered_ = false;
};

}  // namespace

std::optional<Offer> offer_canonical_forms(const Problem& problem) {
    const Program& program = problem.job.program();
    if (!program.partizan || !program.splits || program.stuck != Result::Loss) return {};
    return Offer{0, [&] { return std::make_unique<FormSolver>(problem); }};
}

std::optional<Form> FormMaker::form_of(const Position& position, u64 allowance) {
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

}  // namespace whowins::solve

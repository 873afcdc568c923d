// The strategy for a partizan game that falls into parts: their canonical forms decide.
#include <utility>

#include "solve/general/driver.hpp"
#include "solve/general/form_maker.hpp"
#include "solve/plan/offers.hpp"
#include "solve/values/notation.hpp"

namespace whowins::solve {
namespace {

// It gives up for good once the forms meet a limit.
class FormSolver final : public Solver {
public:
    explicit FormSolver(const Problem& problem) : problem_(problem) {
        forms_.emplace(problem.meter);
        maker_.emplace(problem.job, problem.constants, *forms_);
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
                job.note("form", "the start has the value " + name_of(*forms_, forms[0]));
            return !parts.empty() && forms_->wins(parts[0].turn, forms) ? 1 : -1;
        } catch (const FormLimitError&) {
            job.note("no-canonical-forms",
                     "no canonical forms: one is too deep, or holds too fine a number");
        } catch (const CycleError&) {
            if (job.program().splits) throw;
            job.note("no-canonical-forms", "no canonical forms: play can go round a cycle");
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
    if (!program.partizan || program.stuck != Result::Loss) return {};
    // A list that stays one element long is no sum, and search needs less of it.
    const Job* element = problem.job.partizan_element();
    if (!program.splits && (element == nullptr || (!element->program().splits &&
                                                   problem.demand.starts[0].state[0].size() < 2)))
        return {};
    return Offer{0, [&] { return std::make_unique<FormSolver>(problem); }};
}

}  // namespace whowins::solve

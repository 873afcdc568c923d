#include "solve/plan/kernel_plan.hpp"

#include <fmt/core.h>

#include <cmath>

#include "analysis/shapes/rectangle.hpp"
#include "analysis/unproved.hpp"
#include "base/machine.hpp"
#include "base/text.hpp"
#include "solve/plan/heap_plan.hpp"
#include "solve/tables/interval_table.hpp"
#include "solve/tables/line_table.hpp"
#include "solve/tables/push_sieve.hpp"
#include "solve/tables/subset_sweep.hpp"

namespace whowins {
namespace {

constexpr double kSecondsPerSubset = 0.05e-9;
constexpr double kSecondsPerRow = 3e-9;
constexpr double kSecondsPerMove = 0.5e-9;
constexpr double kSecondsIfWide = 0.05;
constexpr double kSecondsPerIntervalMove = 0.1e-9;
// How far the rules are followed through the rows of intervals before search has had its trial,
// and after it. Most games take a few hundred steps; those with a move for each length take many.
constexpr i64 kBriefFollowing = 50'000;
constexpr i64 kLongFollowing = 200'000'000;
constexpr double kSecondsIfLongFollowing = 0.5;
// The interpreter would take longer over this many rows than it may before we compile.
constexpr i64 kManyRows = 300'000;
constexpr u64 kLargeTable = u64{1} << 20;

class Planner {
public:
    Planner(Job& job, const Constants& constants, const Demand& demand, Meter& meter)
        : job_(job),
          program_(job.program()),
          options_(job.options()),
          constants_(constants),
          demand_(demand),
          meter_(meter) {}

    std::optional<KernelPlan> plan() const {
        if (auto plan = attempt("sweep over subsets", [&] { return subsets(); })) return plan;
        if (program_.state == std::vector{kIntList} || program_.state == std::vector{kBag})
            return attempt("sum of heaps",
                           [&] { return plan_heap_list(job_, constants_, demand_, meter_); });
        if (program_.state != std::vector{kInt, kInt}) return one_number();
        if (auto plan = attempt("table of intervals", [&] { return intervals(); })) return plan;
        return attempt("table of two numbers", [&] { return rectangle(); });
    }

private:
    template <class Work>
    auto attempt(const char* kernel, const Work& work) const -> std::optional<decltype(work())> {
        std::string missing;
        try {
            return work();
        } catch (const Unproved& unproved) {
            missing = unproved.missing;
        } catch (const MemoryError&) {
            missing = "it does not fit in memory";
        } catch (const LengthError&) {
            missing = "a list is too long";
        }
        job_.note(fmt::format("no {}: {}", kernel, missing));
        return {};
    }

    // Outcomes of a modest heap are soonest found by pushing wins, and Grundy values by its table.
    std::optional<KernelPlan> one_number() const {
        const auto by_line = [&] { return attempt("table of one number", [&] { return line(); }); };
        const auto by_heap = [&] {
            return attempt("table of one heap",
                           [&] { return plan_heap(job_, constants_, demand_, meter_); });
        };
        if (program_.state != std::vector{kInt} || job_.goal() == Goal::Score) return by_line();
        if (job_.goal() == Goal::Grundy) {
            std::optional<KernelPlan> plan = by_heap();
            return plan ? plan : by_line();
        }
        std::optional<KernelPlan> plan = by_line();
        if (!plan) return by_heap();
        if (plan->seconds <= kSecondsIfWide) return plan;
        std::optional<KernelPlan> sooner = attempt("period", [&] {
            return plan_period(job_, constants_, demand_, plan->seconds, meter_);
        });
        return sooner ? sooner : plan;
    }

    void need(Shortcut shortcut) const {
        if (!options_.uses(shortcut)) throw Unproved{"it is switched off"};
    }

    int words() const {
        return options_.uses(Shortcut::Vectors)
                   ? std::min(options_.max_vector_words, vector_words())
                   : 1;
    }

    KernelPlan subsets() const {
        SubsetModel model =
            find_subsets(program_, job_.subset_shape(), constants_, demand_.starts.front(), meter_);
        if (subset_table_bytes(model) >= kLargeTable)
            meter_.budget().need_room(subset_table_bytes(model));
        const double seconds =
            std::ldexp(kSecondsPerSubset, static_cast<int>(model.elements.size()));
        return {seconds, [self = *this, model = std::move(model)]() mutable {
                    return self.attempt("sweep over subsets",
                                        [&] { return self.sweep_subsets(std::move(model)); });
                }};
    }

    BuiltKernel sweep_subsets(SubsetModel model) const {
        std::vector<std::string> others;
        for (const auto& [name, value] : program_.shown) {
            if (same(*value, *model.pool.variable())) {
                job_.note(fmt::format("each move takes one element of {}, which becomes a bit mask",
                                      quote(name)));
            } else if (value->reads_state) {
                others.push_back(quote(name));
            }
        }
        for (const std::string& name : others) {
            job_.note(fmt::format(
                "{} follows from the elements taken, so it is left out of the key", name));
        }
        job_.note(fmt::format(
            "conditions read only sums over those elements, so {} positions are swept at a time",
            64 * words()));
        auto kernel =
            make_subset_sweep(std::move(model), program_.stuck, words(), demand_.threads, meter_);
        kernel->value(demand_.starts.front());
        return {std::move(kernel), {Technique::SubsetSweep}};
    }

    std::optional<IntervalModel> interval_model(i64 work) const {
        return find_intervals(program_, constants_, demand_.starts.front(), job_.goal(), work,
                              meter_);
    }

    KernelPlan intervals() const {
        need(Shortcut::Intervals);
        if (program_.splits || job_.goal() == Goal::Grundy)
            throw Unproved{"it finds outcomes and scores of whole positions only"};
        std::optional<IntervalModel> model = interval_model(kBriefFollowing);
        double seconds =
            model ? kSecondsPerIntervalMove * model->count_moves() : kSecondsIfLongFollowing;
        // Then play reaches every interval, and search would need nearly all of them.
        if (model && job_.goal() == Goal::Score && model->takes_one_from_either_end()) seconds = 0;
        return {seconds, [self = *this, model = std::move(model)]() mutable {
                    return self.attempt("table of intervals",
                                        [&] { return self.sweep_intervals(std::move(model)); });
                }};
    }

    BuiltKernel sweep_intervals(std::optional<IntervalModel> model) const {
        if (!model) model = interval_model(kLongFollowing);
        if (!model) throw Unproved{"the moves are too many, or too long to work out"};
        const i64 step = model->longest_step();
        IntervalTable table = make_interval_table(
            std::move(*model), job_.goal(), demand_.whole_table, words(), demand_.threads, meter_);
        job_.note(
            fmt::format("the state is two indices that only approach each other, by at most "
                        "{} in a move, so intervals are valued by length",
                        step));
        job_.note(fmt::format(
            "no interval raises an error and all values fit in {} bits, so {} "
            "valued at a time",
            table.cell_bits,
            words() == 1 ? "one is" : fmt::format("{} are", 64 * words() / table.cell_bits)));
        return {std::move(table.kernel), {Technique::IntervalTable}};
    }

    KernelPlan line() const {
        if (!options_.uses(Shortcut::Push)) need(Shortcut::Dense);
        if (job_.needs_whole_sum()) throw Unproved{"a sum of parts has many numbers"};
        Interpreter interpreter(program_, constants_, meter_, options_.uses(Shortcut::PrefixSums));
        const LineSurvey survey =
            survey_line(interpreter, job_.has_form() ? &job_.form() : nullptr, demand_.starts);
        const double seconds = kSecondsPerRow * static_cast<double>(survey.line.rows);
        return {
            survey.is_wide ? std::max(seconds, kSecondsIfWide) : seconds, [self = *this, survey] {
                if (auto built =
                        self.attempt("pushing of wins", [&] { return self.push(survey.line); }))
                    return built;
                return self.attempt("table of one number", [&] { return self.sweep_line(survey); });
            }};
    }

    KernelPlan rectangle() const {
        need(Shortcut::Dense);
        if (job_.needs_whole_sum()) throw Unproved{"a sum of parts has many numbers"};
        Interpreter interpreter(program_, constants_, meter_, options_.uses(Shortcut::PrefixSums));
        const RectangleSurvey found = survey_rectangle(interpreter, demand_.starts);
        return {kSecondsPerRow * static_cast<double>(found.survey.line.rows) +
                    kSecondsPerMove * found.moves,
                [self = *this, found] {
                    return self.attempt("table of two numbers",
                                        [&] { return self.sweep_line(found.survey); });
                }};
    }

    BuiltKernel push(const Line& line) const {
        need(Shortcut::Push);
        if (job_.goal() != Goal::Outcome) throw Unproved{"it finds outcomes only"};
        auto kernel = make_push_sieve(find_steps(program_, job_.form(), constants_, line, meter_),
                                      program_.stuck, words(), meter_);
        job_.note(
            "the state is one number and the steps do not depend on it, so only losses do work");
        return {std::move(kernel), {Technique::PushSieve}};
    }

    BuiltKernel sweep_line(const LineSurvey& survey) const {
        need(Shortcut::Dense);
        const bool has_two = survey.line.width > 0;
        auto table = std::make_unique<LineTable>(
            program_, constants_, survey, job_.goal(),
            has_two || demand_.whole_table || !options_.uses(Shortcut::Rolling),
            options_.uses(Shortcut::PrefixSums), meter_);
        auto module = job_.interpret_or_load(
            {Entry::Kind::Sweep, job_.goal(), survey.line.sign},
            survey.line.rows >= kManyRows ? Job::Outlook::Long : Job::Outlook::Unknown, meter_,
            [&] { table->fill_by_interpreter(); });
        const bool native = module != nullptr;
        if (native) table->fill(std::move(module));
        if (has_two) {
            job_.note(
                "the state is two numbers, and with every move the first falls, or else the "
                "second");
            return {std::move(table), {Technique::PairTable, native}};
        }
        job_.note(fmt::format("the state is one number, which {} with every move",
                              survey.line.sign > 0 ? "falls" : "rises"));
        if (table->is_rolling()) job_.note("its moves are short, so only the latest rows are kept");
        const Technique technique =
            table->is_rolling() ? Technique::RollingTable : Technique::DenseTable;
        return {std::move(table), {technique, native}};
    }

    Job& job_;
    const Program& program_;
    const JobOptions& options_;
    const Constants& constants_;
    const Demand& demand_;
    Meter& meter_;
};

}  // namespace

std::optional<KernelPlan> plan_kernel(Job& job, const Constants& constants, const Demand& demand,
                                      Meter& meter) {
    if (!job.options().checkpoint.empty())
        return plan_with_checkpoint(job, constants, demand, meter);
    if (!job.wants_kernels() || demand.starts.empty()) return {};
    return Planner(job, constants, demand, meter).plan();
}

}  // namespace whowins

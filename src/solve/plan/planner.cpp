#include "solve/plan/planner.hpp"

#include <fmt/format.h>

#include <utility>

#include "rules/eval/move_limit.hpp"
#include "solve/general/search.hpp"

namespace whowins::solve {
namespace {

constexpr double kTrialShare = 0.1;
constexpr double kShortestTrial = 0.0002;

// The chosen strategy's solver, with search for the positions that it does not cover.
class Plan final : public Solver {
public:
    explicit Plan(Problem problem) : problem_(std::move(problem)), job_(problem_.job) {}

    MethodUsed method() const override { return latest_ ? latest_->method() : MethodUsed(); }
    std::string law() const override { return latest_ ? latest_->law() : ""; }

    std::optional<i64> value(Parts parts) override {
        if (is_sum(parts)) return sum_.value(parts);
        if (!has_chosen_) {
            if (const std::optional<i64> value = choose(parts)) return value;
        }
        if (chosen_) {
            latest_ = chosen_.get();
            if (const std::optional<i64> value = chosen_->value(parts)) return value;
        }
        // A Grundy value or a score needs every move of the start.
        if (job_.goal() != Goal::Outcome && !std::exchange(has_searched_, true) && !parts.empty()) {
            Interpreter interpreter(job_.program(), problem_.constants, problem_.meter);
            need_walkable_moves(interpreter, parts.front());
        }
        return search(parts);
    }

    std::optional<i64> known(Parts parts) override {
        if (is_sum(parts)) return sum_.known(parts);
        const std::optional<i64> value = chosen_ ? chosen_->known(parts) : std::nullopt;
        return value || !search_ ? value : search_->known(parts);
    }

    std::optional<size_t> find_best(Parts parts) override {
        if (is_sum(parts)) return sum_.find_best(parts);
        return latest_ ? latest_->find_best(parts) : std::nullopt;
    }

    std::vector<Hint> hints(Parts parts, i64 leaving) override {
        if (is_sum(parts)) return sum_.hints(parts, leaving);
        return chosen_ ? chosen_->hints(parts, leaving) : std::vector<Hint>();
    }

    bool each_move(const Position& position, VisitMove visit) override {
        return latest_ != nullptr && latest_->each_move(position, visit);
    }

    std::optional<i64> distance(Parts parts) override {
        return latest_ ? latest_->distance(parts) : std::nullopt;
    }

private:
    struct SumOfParts final : NimSum {
        explicit SumOfParts(Plan& whole) : plan(whole) {}
        MethodUsed method() const override { return plan.method(); }
        Solver& solver_of(const Position& /*part*/) override { return plan; }

        Plan& plan;
    };

    bool is_sum(Parts parts) const { return parts.size() != 1 && job_.goal() == Goal::Grundy; }

    // It gives the value if search finds that within its trial. The offer then stays open.
    std::optional<i64> choose(Parts parts) {
        std::optional<i64> value;
        const auto takes = [&](const Strategy& strategy) {
            if (!offer_ && strategy.offer != nullptr) offer_ = strategy.offer(problem_);
            if (!offer_) return false;
            for (value = try_search(parts); !value && offer_->work_out; value = try_search(parts)) {
                offer_ = std::exchange(offer_, std::nullopt)->work_out();
                trial_end_.reset();
            }
            if (value) return true;
            latest_ = nullptr;
            search_.reset();
            chosen_ = std::exchange(offer_, std::nullopt)->build();
            job_.note(strategy.id, fmt::format("the planner took the {}", strategy.title));
            return true;
        };
        if (!problem_.demand.starts.empty() && !choose_strategy(job_, next_, takes))
            need_no_table();
        has_chosen_ = !value;
        return value;
    }

    void need_no_table() const {
        if (job_.options().checkpoint.empty()) return;
        const std::vector<Fact> facts = job_.facts();
        const bool has_refusal = !facts.empty() && facts.back().id.starts_with("no-");
        throw InputError("--checkpoint keeps the table of one heap, and there is " +
                             (has_refusal ? facts.back().sentence : "none here"),
                         "leave it out; it is for subtraction games, octal games and their kind");
    }

    std::optional<i64> try_search(Parts parts) {
        const double seconds = kTrialShare * offer_->seconds;
        const JobOptions& options = job_.options();
        if (seconds < kShortestTrial || options.method != Method::Auto || options.eager) return {};
        if (!trial_end_) trial_end_ = deadline_in(seconds);
        if (Clock::now() >= *trial_end_) return {};
        try {
            const Meter::Trial trial(problem_.meter, *trial_end_);
            return search(parts);
        } catch (const TrialOver&) {
            return {};
        } catch (const MemoryError&) {
            return {};
        }
    }

    std::optional<i64> search(Parts parts) {
        if (!search_) {
            search_ = std::make_unique<Search>(job_, problem_.constants, job_.goal(),
                                               problem_.demand, problem_.meter);
        }
        latest_ = search_.get();
        return search_->value(parts);
    }

    const Problem problem_;
    Job& job_;
    SumOfParts sum_{*this};
    size_t next_ = 0;
    std::optional<Offer> offer_;
    std::optional<Clock::time_point> trial_end_;
    bool has_chosen_ = false;
    bool has_searched_ = false;
    std::unique_ptr<Solver> chosen_;
    std::unique_ptr<Solver> search_;
    Solver* latest_ = nullptr;  // The one of those two that gave the latest value.
};

}  // namespace

std::unique_ptr<Solver> Planner::solver_for(Job& job, Constants constants, Demand demand,
                                            Meter& meter) {
    return std::make_unique<Plan>(
        Problem{*this, job, std::move(constants), std::move(demand), meter});
}

bool choose_strategy(Job& job, size_t& next, FunctionRef<bool(const Strategy&)> takes) {
    const JobOptions& options = job.options();
    for (; next < job.strategies().size(); ++next) {
        const Strategy& strategy = job.strategies()[next];
        // Whoever keeps a table in a file wants that table.
        if (!strategy.methods.contains(options.method) ||
            (!options.checkpoint.empty() && !strategy.keeps_checkpoint))
            continue;
        std::string reason = "it is switched off";
        try {
            if (!strategy.off_switch || options.uses(*strategy.off_switch)) {
                if (takes(strategy)) return true;
                continue;
            }
        } catch (const Unproved& unproved) {
            reason = unproved.missing;
        } catch (const MemoryError&) {
            if (!options.checkpoint.empty()) throw;
            reason = "it does not fit in memory";
        } catch (const LengthError&) {
            reason = "a list is too long";
        }
        job.note(fmt::format("no-{}", strategy.id),
                 fmt::format("no {}: {}", strategy.title, reason));
    }
    return false;
}

}  // namespace whowins::solve

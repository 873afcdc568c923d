#include "laws/answer/law_solver.hpp"

#include <fmt/format.h>

#include "laws/answer/race.hpp"
#include "solve/plan/offers.hpp"
#include "solve/plan/planner.hpp"

namespace whowins::laws {
namespace {

// With no time limit, what search gets at a remote start that has only a conjecture.
constexpr std::chrono::seconds kTimeIfHopeless{5};
// An automaton is read by the interpreter, digit by digit.
constexpr double kSecondsPerRowByAutomaton = 20e-6;

// Values by a theorem, and hints from the strategy of its proof. Play begins at a start of the
// theorem's family. Rewrites of the rules only add constants, so the law can read the Job's own.
// They may move the state about, but it is still shown as it was declared.
class TheoremSolver final : public Solver {
public:
    TheoremSolver(const Problem& problem, const Discovery& discovery)
        : job_(problem.job),
          constants_(problem.constants),
          meter_(problem.meter),
          discovery_(discovery),
          theorem_(discovery.theorem.value()),
          evaluator_(job_.program(), constants_, meter_),
          law_(theorem_.law, meter_),
          starter_(*theorem_.family, meter_) {}

    MethodUsed method() const override { return {Technique::Law}; }
    std::string law() const override { return discovery_.finding.statement; }

    std::optional<i64> value(Parts parts) override {
        meter_.spend();
        const Position written = as_written(parts.front());
        if (!theorem_.proof.holds_in_play && !starter_.starts_at(constants_, written)) return {};
        const std::optional<i64> value = law_.value(constants_, written);
        if (!value) {
            throw LimitError("the answer is unknown: the value does not fit in 64 bits",
                             job_.rules().scoring ? "try smaller inputs"
                                                  : "leave --grundy out, or try smaller inputs");
        }
        // A proof leaves no draws: every position that is not lost has a move that wins.
        return job_.goal() != Goal::Outcome                 ? *value
               : (*value != 0) == theorem_.law.gives_number ? 1
                                                            : -1;
    }

    std::vector<Hint> hints(Parts parts, i64 leaving) override {
        std::vector<Hint> found;
        if (!job_.rules().scoring && value(parts) <= leaving) return found;
        const Position written = as_written(parts.front());
        if (theorem_.digits) {
            if (auto hint = theorem_.digits->move_to(std::max<i64>(leaving, 0), constants_, written,
                                                     meter_))
                found.push_back(std::move(*hint));
        }
        for (const Recipe& recipe : theorem_.proof.strategy) {
            if (auto choices = choices_of(recipe, written, leaving))
                found.push_back({recipe.move, std::move(*choices)});
        }
        return found;
    }

private:
    Position as_written(const Position& position) {
        evaluator_.look_at(position);
        Position written{{}, position.turn};
        for (const Shown& shown : job_.program().shown)
            written.state.push_back(evaluator_.value(*shown.value));
        return written;
    }

    // Nothing where the recipe makes no sense; another one is meant for there.
    std::optional<std::vector<Value>> choices_of(const Recipe& recipe, const Position& written,
                                                 i64 target) {
        std::vector<Value> choices;
        for (const ExprPtr& choice : recipe.choices) {
            if (!choice->type.is_number()) break;
            const ExprPtr aimed = substituted(choice, *theorem_.proof.target, make_int(target));
            try {
                const std::optional<i64> number =
                    ExactFormula(formula_over(theorem_.family->rules(), aimed), meter_)
                        .value(constants_, written);
                if (!number) return {};
                choices.emplace_back(*number);
            } catch (const PlayError&) {
                return {};
            }
        }
        return choices;
    }

    const Job& job_;
    const Constants& constants_;
    Meter& meter_;
    const Discovery& discovery_;
    const Theorem& theorem_;
    Evaluator evaluator_;
    LawEvaluator law_;
    Starter starter_;
};

bool is_table_quicker_than_automata(const Problem& problem) {
    if (problem.job.options().method != Method::Auto) return false;
    double seconds = kSecondsPerRowByAutomaton;
    for (const InputRange& range : problem.demand.inputs->ranges)
        seconds *= static_cast<double>(range.size());
    return !problem.demand.is_one_of_many && fills_rectangle_within(problem, seconds);
}

// It searches on a child budget, which stops once a law is proved. The law then takes over.
class RacingSolver final : public Solver {
public:
    RacingSolver(const Problem& problem, Race& race, Distance distance, bool is_in_table)
        : problem_(problem),
          race_(race),
          distance_(distance),
          outruns_automata_(is_in_table && is_table_quicker_than_automata(problem)),
          began_(is_in_table ? race.began() : Moment()),
          budget_(problem.meter.budget(), {[this] { return stops(); }}),
          meter_(budget_) {}

    MethodUsed method() const override { return solver_ ? solver_->method() : MethodUsed(); }
    std::string law() const override { return solver_ ? solver_->law() : ""; }

    std::optional<i64> value(Parts parts) override {
        if (problem_.job.options().method == Method::Law) race_.finish(distance_);
        return ask([&] { return solver_->value(parts); });
    }
    std::optional<i64> known(Parts parts) override {
        return ask([&] { return solver_->known(parts); });
    }
    std::optional<size_t> find_best(Parts parts) override {
        return ask([&] { return solver_->find_best(parts); });
    }
    std::vector<Hint> hints(Parts parts, i64 leaving) override {
        return ask([&] { return solver_->hints(parts, leaving); });
    }
    std::optional<i64> distance(Parts parts) override {
        return ask([&] { return solver_->distance(parts); });
    }

private:
    bool has_quicker_law() const {
        return race_.theorem() != nullptr && !(outruns_automata_ && race_.theorem()->digits);
    }

    template <class Work>
    auto ask(const Work& work) -> decltype(work()) {
        if (!is_by_law_ && !has_quicker_law()) {
            if (problem_.job.options().method == Method::Law) {
                give_up({"the answer is unknown: no law of this game was proved",
                         "leave --method out, or see what 'whowins law' finds"});
            }
            try {
                return search(work);
            } catch (const Cancelled&) {
                problem_.meter.check();
                if (race_.theorem() == nullptr) {
                    give_up(
                        {"the answer is unknown: search does not get this far, and no law is "
                         "proved",
                         "try smaller inputs, or give search more than a few seconds with --time"});
                }
            } catch (LimitError& error) {
                race_.finish(distance_);
                if (race_.theorem() == nullptr) {
                    add_conjecture(error);
                    throw;
                }
            }
        }
        if (!std::exchange(is_by_law_, true))
            solver_ = std::make_unique<TheoremSolver>(problem_, *race_.discovery());
        return work();
    }

    // A search that is stopped gives its memory back.
    template <class Work>
    auto search(const Work& work) {
        hopeless_since_.store(Clock::time_point::max(), std::memory_order_relaxed);
        try {
            if (!solver_) {
                Demand demand = problem_.demand;
                demand.inputs = nullptr;
                solver_ =
                    problem_.planner.solver_for(problem_.job, problem_.constants, demand, meter_);
            }
            const Meter::Trial trial(meter_, problem_.meter.deadline());
            return work();
        } catch (...) {
            solver_.reset();
            throw;
        }
    }

    bool has_conjecture() const {
        return race_.discovery() != nullptr &&
               race_.discovery()->finding.status == LawStatus::Conjecture;
    }

    // It is called by each thread of the search.
    bool stops() {
        race_.poll(distance_, began_);
        if (has_quicker_law()) return true;
        if (distance_ != Distance::Remote || budget_.limits().seconds || !has_conjecture())
            return false;
        hopeless_since_ = std::min(hopeless_since_.load(), Clock::now());
        return Clock::now() - kTimeIfHopeless > hopeless_since_.load();
    }

    void add_conjecture(Error& error) const {
        if (!has_conjecture()) return;
        const Finding& finding = race_.discovery()->finding;
        error.add_note(
            fmt::format("there is a conjecture, which answers only with --conjecture. {} {}",
                        finding.statement, finding.basis));
    }

    [[noreturn]] void give_up(std::array<const char*, 2> cause_and_hint) const {
        LimitError error(cause_and_hint[0], cause_and_hint[1]);
        add_conjecture(error);
        throw LimitError(error);
    }

    const Problem& problem_;
    Race& race_;
    Distance distance_;
    bool outruns_automata_;
    Moment began_;
    std::atomic<Clock::time_point> hopeless_since_ = Clock::time_point::max();
    Budget budget_;
    Meter meter_;
    std::unique_ptr<Solver> solver_;
    bool is_by_law_ = false;
};

// The races of one command. Starts that differ only in their state, or in an input that has a
// range, are of one family, and share a race.
class Races {
public:
    Race& race_for(Job& job, const Inputs& inputs) {
        Inquiry inquiry{
            &job.rules(), given_by(inputs), {}, job.goal() == Goal::Grundy, Purpose::Solving};
        inquiry.is_of_one_heap = job.list() != nullptr;
        for (const InputRange& range : inputs.ranges) inquiry.varied.insert(range.name);
        Given family = inquiry.given;
        for (const Shown& state : job.rules().shown) {
            if (family.contains(state.name)) family[state.name] = {};
        }
        const std::lock_guard lock(finding_);
        return races_.try_emplace({&job, std::move(family)}, job, std::move(inquiry)).first->second;
    }

private:
    std::mutex finding_;
    std::map<std::pair<const Job*, Given>, Race> races_;
};

bool can_have_law(const Job& job, const Inputs& inputs) {
    const auto is_turn = [](const InputRange& range) { return range.input == nullptr; };
    const auto is_plain = [](Type type) {
        return type.is_number() || type == kIntList || type == kSet || type == kBag || type == kStr;
    };
    return !job.needs_whole_sum() && std::ranges::all_of(job.rules().state, is_plain) &&
           std::ranges::none_of(inputs.ranges, is_turn);
}

}  // namespace

std::optional<Offer> offer_law(const Problem& problem) {
    if (!problem.demand.inputs) return {};
    Job& job = problem.job;
    const Inputs& inputs = *problem.demand.inputs;
    const bool is_forced = job.options().method == Method::Law;
    if (!can_have_law(job, inputs)) {
        if (!is_forced) return {};
        throw InputError("--method law does not apply to this game",
                         "laws answer for rules whose state is numbers, strs or lists of numbers, "
                         "and whose parts have values that add; leave --method out");
    }
    const Distance distance = is_forced ? Distance::Remote : distance_of(job, inputs);
    // A sum of heaps asks the planner about one heap, and so may come by the law of that.
    if (distance == Distance::Near ||
        adds_heaps_at(job, problem.constants, problem.demand.starts, problem.meter))
        return {};
    if (!is_forced && !problem.demand.is_one_of_many && may_soon_repeat(problem))
        throw Unproved{"a short table may prove its period"};
    const bool is_in_table = std::ranges::any_of(
        inputs.ranges, [](const InputRange& range) { return range.size() > 1; });
    Race& race = problem.planner.memory<Races>().race_for(job, inputs);
    return Offer{0, [&, distance, is_in_table] {
                     return std::make_unique<RacingSolver>(problem, race, distance, is_in_table);
                 }};
}

}  // namespace whowins::laws

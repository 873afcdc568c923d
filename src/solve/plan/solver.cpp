#include "solve/plan/solver.hpp"

#include "rules/eval/move_limit.hpp"

namespace whowins {
namespace {

constexpr double kTrialShare = 0.1;
constexpr double kShortestTrial = 0.0002;
// A trial this long can pay for compiling.
constexpr double kLongTrial = 1;

bool splits_partizan(const Program& program) { return program.partizan && program.splits; }

}  // namespace

Solver::Solver(Job& job, Constants constants, Demand demand, Meter& meter)
    : job_(job),
      constants_(std::move(constants)),
      demand_(std::move(demand)),
      meter_(meter),
      search_(job, constants_, job.goal(), demand_, meter),
      plan_(splits_partizan(job.program()) ? std::nullopt
                                           : plan_kernel(job, constants_, demand_, meter)) {
    const double seconds = plan_ ? kTrialShare * plan_->seconds : 0;
    if (seconds >= kShortestTrial && job.options().method == Method::Auto && !job.options().eager) {
        trial_end_ = deadline_in(seconds);
    }
    if (splits_partizan(job.program()) && job.program().stuck == Result::Loss &&
        wants_forms(job.options()))
        forms_ = std::make_unique<Forms>(job, constants_, meter);
}

i64 Solver::value(std::span<const Position> parts) {
    if (job_.goal() != Goal::Grundy) return value_of_one(parts);
    i64 sum = 0;
    for (const Position& part : parts) sum ^= value_of_one({&part, 1});
    return sum;
}

std::optional<i64> Solver::try_search(std::span<const Position> parts) {
    const Seconds left = trial_end_ - Clock::now();
    if (left.count() <= 0) return {};
    try {
        const Meter::Trial trial(meter_, trial_end_);
        const i64 value = search_.value(
            parts, left.count() > kLongTrial ? Job::Outlook::Unknown : Job::Outlook::Brief);
        method_ = search_.method();
        return value;
    } catch (const TrialOver&) {
        return {};
    } catch (const MemoryError&) {
        return {};
    }
}

std::optional<i64> Solver::try_forms(std::span<const Position> parts) {
    try {
        std::vector<Form> forms;
        for (const Position& part : parts) forms.push_back(forms_->solver.form_of(part).value());
        if (method_.technique != Technique::CanonicalForms && !demand_.whole_table &&
            forms.size() == 1)
            job_.note("the start has the value " + forms_->store.name(forms[0]));
        method_ = {Technique::CanonicalForms, forms_->solver.is_native()};
        return !parts.empty() && forms_->store.wins(parts[0].turn, forms) ? 1 : -1;
    } catch (const FormLimitError&) {
        job_.note("no canonical forms: one is too deep, or holds too fine a number");
    } catch (const MemoryError&) {
        job_.note("no canonical forms: they do not fit in memory");
    }
    forms_.reset();
    return {};
}

i64 Solver::value_of_one(std::span<const Position> parts) {
    if (forms_) {
        if (const std::optional<i64> value = try_forms(parts)) return *value;
    }
    if (plan_) {
        if (const std::optional<i64> value = try_search(parts)) return *value;
        search_.forget();
        built_ = plan_->build();
        plan_.reset();
    }
    if (built_) {
        const std::optional<i64> value = built_->kernel->value(parts.front());
        method_ = built_->latest_method ? built_->latest_method() : built_->method;
        if (value) return *value;
    }
    // A Grundy value or a score needs every move of the start.
    if (job_.goal() != Goal::Outcome && !std::exchange(has_searched_, true) && !parts.empty()) {
        Interpreter interpreter(job_.program(), constants_, meter_);
        need_walkable_moves(interpreter, parts.front());
    }
    const i64 value = search_.value(parts, Job::Outlook::Unknown);
    method_ = search_.method();
    return value;
}

void Solver::find_best(std::span<const Position> parts) {
    if (built_ && parts.size() == 1) built_->kernel->find_best(parts.front());
    if (!built_ && (job_.needs_whole_sum() || parts.size() == 1)) search_.find_best(parts);
}

std::vector<Hint> Solver::hints(std::span<const Position> parts, i64 leaving) {
    if (!built_) return {};
    const i64 change = parts.size() > 1 ? value(parts) ^ leaving : 0;
    for (size_t part = 0; part < parts.size(); ++part) {
        const i64 wanted = parts.size() > 1 ? value(parts.subspan(part, 1)) ^ change : leaving;
        if (std::optional<ChosenMove> found = built_->kernel->move_to(parts[part], wanted))
            return {{found->move, std::move(found->choices), 0, part}};
    }
    return {};
}

std::optional<i64> Solver::known(std::span<const Position> parts) {
    if (job_.needs_whole_sum()) return search_.known(parts);
    i64 sum = 0;
    for (const Position& part : parts) {
        std::optional<i64> value = built_ ? built_->kernel->known(part) : std::nullopt;
        if (!value) value = search_.known({&part, 1});
        if (!value) return {};
        sum ^= *value;
    }
    return sum;
}

void Solver::need_distances() {
    plan_.reset();
    built_.reset();
    forms_.reset();
    search_.use_retrograde_analysis();
}

}  // namespace whowins

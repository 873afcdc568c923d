// Only numbers say how far a start is, and search may need very little of a large game. So search
// always goes first. A hunt joins it on a thread of its own, at once if the start is remote and
// after a while if it is far, so no work is lost. With one thread they take turns, and search
// begins again if the hunt fails.
#include "laws/find/race.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <future>

#include "rules/eval/setup.hpp"
#include "solve/plan/heap_plan.hpp"

namespace whowins::laws {
namespace {

// Products of the numbers of a start.
constexpr double kFar = 2000;
constexpr double kRemote = 2e10;
// The elements of a list that is a board are small, however many they are.
constexpr i64 kLargeElement = 500;
constexpr i64 kRemoteElement = 2'000'000;

constexpr double kSecondsBeforeFar = 0.5;
constexpr double kSecondsBeforeRemote = 0.02;
constexpr double kSecondsBeforeTurn = 0.25;
constexpr double kSecondsIfFar = 12;
constexpr double kSecondsIfRemote = 30;
constexpr double kSecondsIfForced = 60;
constexpr double kShareOfTime = 0.8;
// With no time limit, what search gets at a remote start that has only a conjecture.
constexpr double kSecondsIfHopeless = 5;

constexpr std::chrono::milliseconds kWatchStep(5);

// Waiting for the compiler is no work. If a law cut that short, the rules would never be cached.
double seconds_worked() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double seconds_passed() { return Seconds(Clock::now().time_since_epoch()).count(); }

[[noreturn]] void give_up() {
    throw LimitError("the answer is unknown: search does not get this far, and no law is proved",
                     "try smaller inputs, or give search more than a few seconds with --time");
}

JobOptions twin_options(JobOptions options) {
    options.misere = false;  // Job::rules() has it already.
    return options;
}

bool can_have_law(const Job& job, const Inputs& inputs) {
    const auto is_turn = [](const InputRange& range) { return range.input == nullptr; };
    const auto is_plain = [](Type type) {
        return type.is_number() || type == kIntList || type == kSet || type == kBag;
    };
    return !job.rules().scoring && !job.needs_whole_sum() &&
           std::ranges::all_of(job.rules().state, is_plain) &&
           std::ranges::none_of(inputs.ranges, is_turn);
}

// A hunt would only fill the same table again.
bool is_left_to_periods(Job& job, const Inputs& inputs) {
    Meter meter(job.budget());
    Setup setup(job.program(), meter);
    for (const auto& [input, value] : inputs.fixed) setup.set(input, value);
    for (const InputRange& range : inputs.ranges) {
        if (range.input->target->op != Op::State) return false;
        setup.set(range.input, Value(range.at(0)));
    }
    try {
        setup.settle([](const ExprPtr&) { return true; });
    } catch (const PlayError&) {
        return false;  // Search reports it, unless a `require` line refuses the inputs first.
    }
    return may_soon_repeat(job, setup.constants(), meter);
}

}  // namespace

// Tells the thread beside a search that the search is over.
class Race::Watch {
public:
    const std::atomic<bool>& is_over() const { return is_over_; }
    void end() {
        is_over_ = true;
        ending_.set_value();
    }
    // False if the search ends first.
    bool waits(double seconds, double (*clock)()) const {
        for (const double until = clock() + seconds; clock() < until;) {
            if (ended_.wait_for(kWatchStep) == std::future_status::ready) return false;
        }
        return true;
    }

private:
    std::atomic<bool> is_over_ = false;
    std::promise<void> ending_;
    std::future<void> ended_ = ending_.get_future();
};

Question question_for(const Job& job, const Inputs& inputs) {
    Question question{&job.rules(), given_by(inputs), {}, job.goal() == Goal::Grundy, true};
    for (const InputRange& range : inputs.ranges) question.varied.insert(range.name);
    return question;
}

Distance distance_of(Job& job, const Inputs& inputs) {
    const JobOptions& options = job.options();
    if (options.method == Method::Law) {
        if (can_have_law(job, inputs)) return Distance::Remote;
        throw InputError("--method law does not apply to this game",
                         "laws answer for rules whose state is numbers, or lists of them, and that "
                         "have no score; leave --method out");
    }
    // Whoever keeps a table in a file wants the table.
    if (options.method != Method::Auto || !options.uses(Shortcut::Laws) ||
        !options.checkpoint.empty() || !can_have_law(job, inputs))
        return Distance::Near;
    double product = 1;
    i64 element = 0;
    bool has_large_number = false;
    const auto add = [&](const std::string& name, const Value& value) {
        const Setting* input = job.rules().find_input(name);
        if (input == nullptr) return;
        if (input->target->type == kInt) {
            product *= std::abs(static_cast<double>(value.number())) + 1;
        } else if (input->target->op == Op::State) {
            for (const i64 number : value.numbers()) element = std::max(element, number);
        }
    };
    const Given given = given_by(inputs);
    for (const auto& [name, value] : given) add(name, value);
    for (const InputRange& range : inputs.ranges) {
        const Point ends = {Value(range.at(0)), Value(range.at(range.size() - 1))};
        add(range.name, Value(size_of(ends)));
    }
    for (const Setting& setting : job.rules().settings) {
        if (!setting.target || !setting.value || given.contains(setting.name)) continue;
        const i64 number = plain_number(job.rules(), *setting.value).value_or(0);
        // A large constant may be a goal, but as well a modulus.
        if (setting.kind == Setting::Kind::Input) add(setting.name, Value(number));
        has_large_number = has_large_number || number >= kRemoteElement;
    }
    const bool is_far = has_large_number || product >= kFar || element >= kLargeElement;
    if (!is_far || is_left_to_periods(job, inputs)) return Distance::Near;
    return product >= kRemote || element >= kRemoteElement ? Distance::Remote : Distance::Far;
}

Race::Race(Job& job, Question question, Distance distance)
    : job_(job),
      question_(std::move(question)),
      distance_(distance),
      budget_(limits_for_search()),
      searcher_(job.rules(), twin_options(job.options()), budget_) {}

Race::~Race() { pass_on_work(); }

// Progress is reported ten times a second, which is when the real limits are looked at.
Limits Race::limits_for_search() {
    Limits limits = job_.budget().limits();
    limits.seconds.reset();
    limits.cancel = &stop_;
    limits.progress = [this](const Progress&) {
        pass_on_work();
        job_.budget().check();
    };
    return limits;
}

void Race::pass_on_work() {
    const u64 positions = budget_.positions();
    job_.budget().count_positions(positions - std::exchange(positions_passed_on_, positions));
    for (const std::string& fact : searcher_.facts()) job_.note(fact);
}

double Race::share_of_time(double most) const {
    const Budget& budget = job_.budget();
    if (!budget.limits().seconds) return most;
    return std::min(most, kShareOfTime * (*budget.limits().seconds - budget.seconds()));
}

void Race::hunt(double seconds, Budget& budget) {
    try {
        find(job_, question_, seconds, budget, caught_);
    } catch (const InputError& error) {
        // It was met at another start, so search may still answer this one.
        job_.note(fmt::format("the hunt for a law met an error: {}", error.what()));
    } catch (const MemoryError&) {
        job_.note("the hunt for a law ran out of memory");
    }
    has_hunted_ = true;
    job_.note(caught_.theorem ? "a law was proved: " + caught_.finding.statement
                              : "no law was proved");
}

bool Race::is_hopeless() const {
    return distance_ == Distance::Remote && !job_.budget().limits().seconds &&
           caught_.finding.status == LawStatus::Conjecture;
}

// `watch` runs beside the search, which is stopped if it returns true. Then the result is false.
bool Race::search_beside(FunctionRef<void()> search, FunctionRef<bool(Watch&)> watch) {
    Watch signal;
    std::future<void> watcher;
    try {
        watcher = std::async(std::launch::async, [&] { stop_ = watch(signal); });
    } catch (const std::system_error&) {
        // There is no thread for a watch, so the hunt goes first, and search then runs alone.
        if (has_hunted_) search();
        return has_hunted_;
    }
    std::exception_ptr failure;
    try {
        search();
    } catch (...) {
        failure = std::current_exception();
    }
    signal.end();
    // What a hunt beside it throws is no concern of the search.
    watcher.wait();
    const bool was_stopped = stop_.exchange(false);
    try {
        if (failure) std::rethrow_exception(failure);
    } catch (const Cancelled&) {
        if (!was_stopped) throw;
        return false;
    }
    return true;
}

// Up to the end of the hunt at least. True if search has answered.
bool Race::search_and_hunt(FunctionRef<void()> search) {
    const bool is_remote = distance_ == Distance::Remote;
    const auto time_for_hunt = [&] {
        return share_of_time(is_remote ? kSecondsIfRemote : kSecondsIfFar);
    };
    const bool takes_turns = job_.budget().threads() == 1;
    const auto watch = [&](Watch& signal) {
        if (takes_turns)
            return signal.waits(is_remote ? kSecondsBeforeTurn : kSecondsBeforeFar, seconds_worked);
        if (!signal.waits(is_remote ? kSecondsBeforeRemote : kSecondsBeforeFar,
                          is_remote ? seconds_passed : seconds_worked))
            return false;
        Budget budget({{}, job_.budget().room(), 1, &signal.is_over(), {}});
        hunt(time_for_hunt(), budget);
        return caught_.theorem ||
               (is_hopeless() && signal.waits(kSecondsIfHopeless, seconds_passed));
    };
    try {
        if (search_beside(search, watch)) return true;
    } catch (const LimitError&) {
        if (!has_hunted_ && time_for_hunt() > 0) hunt(time_for_hunt(), job_.budget());
        if (!caught_.theorem) throw;
    }
    if (!has_hunted_) {
        hunt(time_for_hunt(), job_.budget());
    } else if (!caught_.theorem) {
        give_up();
    }
    return false;
}

bool Race::race(FunctionRef<void()> search) {
    if (job_.options().method == Method::Law) {
        if (!has_hunted_) hunt(share_of_time(kSecondsIfForced), job_.budget());
        if (caught_.theorem) return false;
        throw LimitError("the answer is unknown: no law of this game was proved",
                         "leave --method out, or see what 'whowins law' finds");
    }
    if (!has_hunted_ && search_and_hunt(search)) return true;
    if (caught_.theorem) return false;
    const auto watch = [&](Watch& signal) {
        return is_hopeless() && signal.waits(kSecondsIfHopeless, seconds_passed);
    };
    if (!search_beside(search, watch)) give_up();
    return true;
}

bool Race::run(FunctionRef<void()> search) {
    try {
        const bool has_searched = race(search);
        pass_on_work();
        return has_searched;
    } catch (LimitError& error) {
        if (!conjecture().empty()) error.add_note(conjecture());
        throw;
    }
}

std::string Race::conjecture() const {
    const Finding& finding = caught_.finding;
    if (finding.status != LawStatus::Conjecture) return {};
    return fmt::format("there is a conjecture, which is not an answer. {} {}", finding.statement,
                       finding.basis);
}

}  // namespace whowins::laws

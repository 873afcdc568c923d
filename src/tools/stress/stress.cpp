#include "tools/stress/stress.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "tools/stress/exceptions.hpp"

namespace whowins::tools::stress {
namespace {

constexpr u64 kUsualCount = 500;
// With no count given, ranges of the user's own that hold no more inputs are tried whole.
constexpr u64 kUsualCountOfAll = 2500;
// And otherwise, a slow program gets fewer inputs: those of this many seconds.
constexpr double kUsualSeconds = 60;
constexpr size_t kShownOutputCharacters = 2000;
constexpr size_t kBriefCharacters = 60;
constexpr size_t kKeyCharacters = 200;

// Ranges that we chose stop growing where the solver needs this many positions. Unlike a time, that
// is the same in every run.
constexpr u64 kHeavyPositions = 50'000;
constexpr double kRetreat = 0.9;
constexpr double kReachBesideLandmarks = 0.3;
constexpr u64 kMostTooLargeAmongSmall = 3;
constexpr u64 kMostTooLarge = 10;
// Random inputs in a row that cannot be used. A long one counts as several.
constexpr u64 kMostMisses = 20'000;
constexpr u64 kCellsInMiss = 100;
constexpr u64 kMostFaulty = 20'000;

constexpr size_t kMostCompany = 3;
// The solver goes through this many values of a lone int, to see where its pattern breaks.
constexpr u64 kLongestPattern = 20'000;
// A test that could make fewer inputs, and knows that there may be more, has shown nothing.
constexpr u64 kFewestInputs = 20;

constexpr u64 kMostShrinkingRuns = 2000;
constexpr u64 kMostSmallerToTry = 1000;
// Shrinking may take this many seconds, and that of this many hangs.
constexpr double kShrinkingSeconds = 15;
constexpr double kShrinkingHangs = 3;

u64 cells_in(const Pick& pick) {
    u64 cells = 1;
    for (const Pick& item : pick.items) cells += cells_in(item);
    return cells;
}

void skip(Skipped& skipped, const std::string& inputs, const std::string& reason) {
    if (skipped.count++ > 0) return;
    skipped.example = inputs;
    skipped.reason = reason;
}

std::set<std::string> names_in(const InputSpace& domain, const judge::Format& format) {
    std::set<std::string> names;
    for (const Setting* input : domain.inputs)
        names.insert(input != nullptr ? input->name : "turn");
    for (const judge::Sweep& sweep : format.sweeps) names.insert(sweep.input);
    return names;
}

// Without a template, the words are the Vocabulary's business.
JudgeFormat format_of(const StressPlan& plan) {
    return {plan.input_template, plan.output_template, plan.cases,
            plan.words && plan.output_template ? between_commas(*plan.words)
                                               : std::vector<std::string>()};
}

}  // namespace

Stress::Stress(Job& job, std::vector<std::string> words, const StressPlan& plan)
    : rules_(job.rules()),
      plan_(plan),
      budget_(job.budget()),
      meter_(budget_),
      sweeps_(judge::take_sweeps(rules_, words, true)),
      written_(read_inputs(rules_, words, true, budget_)),
      format_(rules_, {written_.fixed, {}}, sweeps_, job.options().grundy, format_of(plan)),
      given_(written_.moved_to(format_.unswept)),
      domain_(make_domain(format_.unswept, given_, {plan.lengths, plan.elements, plan.letters},
                          meter_)),
      vocabulary_(plan.words),
      driver_(plan.signature.empty()
                  ? nullptr
                  : std::make_unique<FunctionDriver>(job, Inputs{written_.fixed, {}}, plan)),
      runner_(plan.function ? nullptr
                            : std::make_unique<Runner>(driver_ ? driver_->command() : plan.command,
                                                       plan.run_seconds)),
      oracle_(job, names_in(domain_, format_), plan.solve_seconds),
      setup_(format_.unswept, meter_),
      start_(rules_, meter_) {
    if (driver_ && !sweeps_.empty())
        throw InputError("a judge's function returns one answer",
                         "with --signature, let no range read an input");
    if (plan.function && !sweeps_.empty())
        throw InputError("a function returns one answer", "let no range read an input");
}

std::vector<FixedInput> Stress::inputs_of(const std::vector<Value>& values) const {
    std::vector<FixedInput> inputs = given_.fixed;
    for (size_t i = 0; i < values.size(); ++i) inputs.push_back({domain_.inputs[i], values[i]});
    return inputs;
}

// Throws PlayError or LengthError if the game cannot even be set up.
bool Stress::is_allowed(const std::vector<FixedInput>& inputs) {
    for (const auto& [input, value] : inputs) setup_.set(input, value);
    broken_ = nullptr;
    broken_ = setup_.settle([](const ExprPtr&) { return false; });
    return broken_ == nullptr;
}

// Two long inputs with one hash would only cost the second its turn.
std::string Stress::key_of(const std::vector<Value>& values) const {
    const std::string whole = domain_.show(values, std::string::npos);
    return whole.size() <= kKeyCharacters ? whole : std::to_string(hash_bytes(whole));
}

std::string Stress::text_of(const std::vector<Value>& values) {
    if (driver_) return driver_->arguments({setup_.constants(), setup_.start()});
    if (format_.input) return format_.input->fill(setup_.constants(), setup_.start(), meter_);
    std::string text;
    for (size_t i = 0; i < values.size(); ++i)
        text += judge::judge_text(values[i], domain_.shape.inner[i].type);
    return text;
}

// Gives Passed if the case is ready to be run.
Stress::Outcome Stress::prepare(const std::vector<Value>& values, Case& made) {
    const std::vector<FixedInput> inputs = inputs_of(values);
    const auto brief = [&] { return domain_.show(values, kBriefCharacters); };
    try {
        if (!is_allowed(inputs)) return Outcome::Refused;
        if (!tried_.insert(key_of(values)).second) return Outcome::Repeated;
        std::vector<std::vector<FixedInput>> starts;
        format_.each_start(rules_, inputs, meter_, [&](const std::vector<FixedInput>& start) {
            if (!sweeps_.empty() && broken_ == nullptr)
                broken_ = judge::settle_by_name(start_, rules_, start);
            const Setup& settled = sweeps_.empty() ? setup_ : start_;
            made.starts.push_back({settled.constants(), settled.start()});
            starts.push_back(start);
        });
        if (broken_ != nullptr || starts.empty()) return Outcome::Refused;
        made.verdicts = oracle_.verdicts(starts);
        was_heavy_ = oracle_.positions() > kHeavyPositions;
    } catch (PlayError& error) {
        skip(tally_.faulty, brief(), error.what());
        error.add_note("with the inputs " + brief());
        if (!first_error_) first_error_ = error;
        return Outcome::Faulty;
    } catch (const LengthError&) {
        made.verdicts.clear();
    }
    made.inputs = brief();
    if (made.verdicts.empty()) {
        skip(tally_.too_large, made.inputs, {});
        return Outcome::TooLarge;
    }
    if (plan_.function) {
        made.arguments = domain_.words(values, std::string::npos);
        return Outcome::Passed;
    }
    try {
        made.text = text_of(values);
    } catch (PlayError& error) {
        error.add_note("with the inputs " + made.inputs);
        throw;
    }
    return Outcome::Passed;
}

ProgramRun Stress::call_function(const std::vector<std::string>& arguments) {
    budget_.check();
    const MemoryProbe& memory = budget_.machine().memory;
    const u64 bytes_before = memory.resident_bytes();
    const double began = budget_.seconds();
    FunctionReply reply = plan_.function(arguments);
    budget_.disown(static_cast<i64>(memory.resident_bytes() - bytes_before));
    ProgramRun run;
    run.seconds = budget_.seconds() - began;
    if (reply.end == FunctionReply::End::Hung) run.end = ProgramRun::End::Hung;
    if (reply.end == FunctionReply::End::Raised) run.code = 1;
    (reply.end == FunctionReply::End::Returned ? run.output : run.errors) = std::move(reply.text);
    return run;
}

std::optional<Failure> Stress::run_program(std::span<const Case> cases) {
    Failure found;
    if (format_.cases == Cases::Counted) found.text = fmt::format("{}\n", cases.size());
    for (const Case& one : cases) found.text += one.text;
    found.run = runner_ ? runner_->run(found.text, budget_) : call_function(cases.back().arguments);
    ++runs_;
    if (found.run.end == ProgramRun::End::Exited && found.run.code == 0) {
        found.mark = mark(found.run.output, cases, format_, vocabulary_, meter_);
    } else {
        found.mark.is_right = false;
        found.mark.verdict = cases.back().verdicts.front();
    }
    found.earlier_cases = cases.size() - 1;
    if (!found.mark.is_right) return found;
    tally_.saw_number = tally_.saw_number || found.mark.has_number;
    if (found.run.seconds > tally_.slowest_seconds) {
        tally_.slowest_seconds = found.run.seconds;
        tally_.slowest_inputs = cases.back().inputs;
    }
    return {};
}

Stress::Outcome Stress::attempt(const Pick& pick) {
    const std::vector<Value> values = domain_.values_of(pick);
    Case made;
    if (const Outcome outcome = prepare(values, made); outcome != Outcome::Passed) return outcome;
    std::vector<Case> cases = company_;
    cases.push_back(made);
    std::optional<Failure> found = run_program(cases);
    if (found && !company_.empty()) {
        if (std::optional<Failure> alone = run_program({&made, 1})) {
            found = std::move(alone);
            company_.clear();
        }
    }
    if (found) {
        found->inputs = domain_.show(values, kShownOutputCharacters);
        found->first_found = tally_.failure ? tally_.failure->first_found : made.inputs;
        tally_.failure = std::move(found);
        failing_ = pick;
        return Outcome::Failed;
    }
    if (const u128 weight = domain_.shape.weight_of(pick); weight >= largest_weight_) {
        largest_weight_ = weight;
        tally_.largest_inputs = made.inputs;
    }
    if (format_.cases != Cases::One && !tally_.failure) {
        if (company_.size() == kMostCompany) company_.erase(company_.begin());
        company_.push_back(std::move(made));
    }
    return Outcome::Passed;
}

bool Stress::is_past(double end) {
    const bool is_late = budget_.seconds() > end;
    tally_.is_cut_short = tally_.is_cut_short || is_late;
    return is_late;
}

void Stress::try_small(u64 count, double end) {
    const bool is_all_given = domain_.shape.is_all_given();
    tally_.is_everything =
        each_lighter_than(~u128{0}, domain_.shape, meter_, [&](const Pick& pick) {
            if (tally_.small == count || is_past(end)) return false;
            const Outcome outcome = attempt(pick);
            if (outcome == Outcome::Passed) ++tally_.small;
            return outcome != Outcome::Failed && tally_.too_large.count < kMostTooLargeAmongSmall &&
                   tally_.faulty.count < kMostFaulty &&
                   (outcome != Outcome::Passed || is_all_given || !was_heavy_);
        });
}

std::vector<u64> Stress::exceptional_ranks() {
    if (domain_.inputs.size() != 1 || domain_.shape.inner[0].type != kInt || !sweeps_.empty())
        return {};
    const Ladder& numbers = domain_.shape.inner[0].numbers;
    std::vector<u64> ranks;
    std::vector<std::vector<FixedInput>> starts;
    std::vector<i64> values;
    try {
        for (u64 rank = 0; rank < std::min(numbers.size(), kLongestPattern); ++rank) {
            std::vector<FixedInput> inputs = inputs_of({Value(numbers.at(rank))});
            if (numbers.at(rank) < 0 || !is_allowed(inputs)) continue;
            ranks.push_back(rank);
            starts.push_back(std::move(inputs));
        }
        for (const Verdict& verdict : oracle_.verdicts(starts))
            values.push_back(verdict.score || verdict.grundy ? verdict.number() : verdict.outcome);
    } catch (const PlayError&) {
        return {};
    }
    std::vector<u64> exceptional;
    for (const size_t index : exceptions_in(values)) exceptional.push_back(ranks[index]);
    return exceptional;
}

// Up to half of them are where the pattern breaks. In the others, one int is at a landmark.
void Stress::try_chosen(u64 count, double end) {
    std::vector<std::pair<size_t, u64>> chosen;
    for (const u64 rank : exceptional_ranks()) {
        if (chosen.size() < count / 2) chosen.emplace_back(0, rank);
    }
    const std::vector<Shape>& inputs = domain_.shape.inner;
    std::vector<std::vector<u64>> landmarks;
    landmarks.reserve(inputs.size());
    for (const Shape& input : inputs)
        landmarks.push_back(input.type == kInt ? landmarks_of(input.numbers) : std::vector<u64>());
    for (size_t index = 0; index < count; ++index) {
        for (size_t input = 0; input < inputs.size(); ++input) {
            if (index < landmarks[input].size())
                chosen.emplace_back(input, landmarks[input][index]);
        }
    }
    RandomPicks picks(plan_.seed);
    std::vector<u64> too_far(inputs.size(), ~u64{0});
    for (const auto& [input, rank] : chosen) {
        if (tally_.chosen == count || tally_.failure || is_past(end)) return;
        if (rank >= too_far[input]) continue;
        Pick pick = picks.next(domain_.shape, {kReachBesideLandmarks, kReachBesideLandmarks});
        pick.items[input].rank = rank;
        const Outcome outcome = domain_.shape.tidy(pick) ? attempt(pick) : Outcome::Refused;
        if (outcome == Outcome::Passed) ++tally_.chosen;
        if (outcome == Outcome::TooLarge ||
            (outcome == Outcome::Passed && was_heavy_ && !inputs[input].is_given))
            too_far[input] = rank / 2;
    }
}

// The reach grows over the first half of the inputs, so the solver's limit is met from below.
void Stress::try_random(u64 count, double end) {
    RandomPicks picks(plan_.seed);
    Spread most;
    double growth = 0;
    const double began = budget_.seconds();
    const double step = 2 / static_cast<double>(std::clamp<u64>(count, 2, kUsualCount));
    for (u64 misses = 0; tally_.random < count && misses < kMostMisses &&
                         tally_.too_large.count < kMostTooLarge && !is_past(end);) {
        budget_.check();
        if (tally_.is_cut_short)
            growth = std::max(growth, 2 * (budget_.seconds() - began) / (end - began));
        const Spread reach{std::min(growth + step, most.given),
                           std::min(growth + step, most.assumed)};
        Pick pick = picks.next(domain_.shape, reach);
        const Outcome outcome = domain_.shape.tidy(pick) ? attempt(pick) : Outcome::Refused;
        if (outcome == Outcome::Failed) return;
        picks.hear(outcome != Outcome::Refused && outcome != Outcome::Faulty);
        const bool is_passed = outcome == Outcome::Passed;
        growth += is_passed ? step : step / 8;
        misses = is_passed ? 0 : misses + 1 + cells_in(pick) / kCellsInMiss;
        if (is_passed) ++tally_.random;
        if (outcome == Outcome::TooLarge) most.given = kRetreat * reach.given;
        if (outcome == Outcome::TooLarge || (is_passed && was_heavy_))
            most.assumed = kRetreat * reach.assumed;
    }
}

// True if every smaller input was tried. The first that fails is then the smallest.
bool Stress::try_all_smaller(FunctionRef<bool()> may_go_on) {
    std::vector<Pick> untried;
    const u128 weight = domain_.shape.weight_of(failing_);
    const bool are_few = each_lighter_than(weight, domain_.shape, meter_, [&](const Pick& pick) {
        const std::vector<Value> values = domain_.values_of(pick);
        try {
            if (!tried_.contains(key_of(values)) && is_allowed(inputs_of(values)))
                untried.push_back(pick);
        } catch (const PlayError&) {
            return true;
        }
        return untried.size() <= kMostSmallerToTry;
    });
    if (!are_few) return false;
    for (const Pick& pick : untried) {
        if (!may_go_on()) return false;
        if (attempt(pick) == Outcome::Failed) break;
    }
    return true;
}

void Stress::shrink_failure() {
    const double end = budget_.seconds() + kShrinkingSeconds + kShrinkingHangs * plan_.run_seconds;
    const u64 last_run = runs_ + kMostShrinkingRuns;
    const auto may_go_on = [&] { return runs_ < last_run && budget_.seconds() < end; };
    Pick pick = failing_;
    shrink(
        domain_.shape, pick,
        [&](const Pick& lighter) { return attempt(lighter) == Outcome::Failed; }, may_go_on);
    const bool is_smallest =
        try_all_smaller(may_go_on) && tally_.too_large.count == 0 && company_.empty();
    tally_.failure->is_smallest = is_smallest;
}

void Stress::refuse_domain() {
    if (tally_.too_large.count > 0) {
        throw LimitError(
            fmt::format("no input could be tried: the solver did not finish {}",
                        tally_.too_large.example),
            "give smaller ranges or a longer --solve-time, and check that play always ends");
    }
    if (first_error_) throw PlayError(*first_error_);
    const char* way_out =
        "give ranges that it allows, by name=a..b, --length, --elements or --letters";
    const std::string cause =
        fmt::format("found no input that the rules allow, among {}", domain_.describe());
    if (broken_ != nullptr && domain_.inputs.empty()) setup_.refuse(*broken_);
    if (broken_ != nullptr) rules_.source->fail(broken_->span, cause, way_out);
    throw InputError(cause, way_out);
}

void Stress::need_enough(u64 count) const {
    const double enough =
        std::min<double>(std::min(count, kFewestInputs), domain_.shape.most_values());
    if (tally_.is_everything || tally_.is_cut_short ||
        static_cast<double>(tally_.passed()) >= enough)
        return;
    const std::string cause = fmt::format("your program is not tested: only {} could be tried",
                                          counted(tally_.passed(), "input"));
    if (tally_.too_large.count > 0)
        throw LimitError(cause + ", since the solver did not finish the others",
                         "give smaller ranges or a longer --solve-time");
    throw LimitError(
        cause + ", since the rules refuse or fail on the others",
        "give ranges that they allow, by name=a..b, --length, --elements or --letters");
}

void Stress::run() {
    const u64 count = plan_.count.value_or(kUsualCount);
    const u64 whole = plan_.count || !domain_.shape.is_all_given() ? count : kUsualCountOfAll;
    const bool are_few = domain_.shape.most_values() <= static_cast<double>(whole);
    const double seconds =
        plan_.count || are_few ? std::numeric_limits<double>::infinity() : kUsualSeconds;
    try_small(are_few ? whole : (count + 1) / 2, budget_.seconds() + seconds / 2);
    const double end = budget_.seconds() + seconds / 2;
    if (!tally_.failure && !tally_.is_everything)
        try_chosen(count / 5, budget_.seconds() + seconds / 4);
    if (!tally_.failure && !tally_.is_everything)
        try_random(count - std::min(count, tally_.passed()), end);
    if (!tally_.failure) {
        if (runs_ == 0) refuse_domain();
        return need_enough(count);
    }
    shrink_failure();
    const std::vector<Value> values = domain_.values_of(failing_);
    Failure& failure = *tally_.failure;
    if (failure.first_found == domain_.show(values, kBriefCharacters)) failure.first_found.clear();
    try {
        if ((failure.mark.reading || failure.mark.wanted) && failure.mark.answers == 1)
            failure.line = oracle_.line(inputs_of(values), kLongestLine);
    } catch (const PlayError&) {
        return;  // On a line that the value did not need.
    }
}

}  // namespace whowins::tools::stress

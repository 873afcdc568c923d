#include "solve/plan/job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/rewrites/rewrites.hpp"
#include "solve/plan/strategy.hpp"

namespace whowins::solve {
namespace {

// How long the interpreter may run, in all, before we look in the cache, and before we compile.
constexpr double kSecondsBeforeCache = 0.001;
constexpr double kSecondsBeforeCompiling = 0.06;
constexpr size_t kMaxFacts = 60;

Goal goal_for(Program& program, const JobOptions& options) {
    if (options.misere) {
        if (program.scoring) {
            throw InputError("--misere does not apply to a scoring game",
                             "negate the scores in the rules to play for the least");
        }
        program.stuck = Result::Win;
    }
    const std::optional<std::string> obstacle = program.why_no_grundy();
    if (options.grundy && obstacle) {
        throw InputError(
            "this game has no Grundy values: " + *obstacle,
            "leave --grundy out, or write the rules so that the player who cannot move loses");
    }
    if (options.grundy || ((program.splits || options.is_summand) && !obstacle))
        return Goal::Grundy;
    return program.scoring ? Goal::Score : Goal::Outcome;
}

}  // namespace

Job::Job(Program rules, JobOptions options, Budget& budget, Strategies strategies)
    : program_(std::move(rules)),
      options_(std::move(options)),
      budget_(budget),
      goal_(goal_for(program_, options_)),
      rules_(program_),
      strategies_(strategies),
      native_possible_(options_.uses(Shortcut::Native)) {
    const auto apply = [&](Shortcut shortcut, auto change) {
        if (!options_.uses(shortcut)) return;
        for (std::string& sentence : change(program_))
            note(kShortcutNames.at(static_cast<size_t>(shortcut)), std::move(sentence));
    };
    apply(Shortcut::FixedState, fix_unchanged_state);
    apply(Shortcut::ListEnds, index_list_ends);
    // The rest only saves work, and would hide from analysis what the rules say.
    if (options_.method == Method::Auto || options_.method == Method::Table ||
        options_.method == Method::Law)
        analyse();
    apply(Shortcut::Divisors, walk_divisors);
    apply(Shortcut::Ranges, cut_ranges);
    apply(Shortcut::Ranges, gate_ranges);
    apply(Shortcut::Hoisting, hoist_from_moves);
    apply(Shortcut::FixedValues, keep_fixed_values);
}

void Job::analyse() {
    const auto need = [&](Shortcut shortcut) {
        if (!options_.uses(shortcut)) throw Unproved{"it is switched off"};
    };
    form_ = Attempt<NormalForm>([&] { return normal_form(program_); });
    subset_shape_ = Attempt<SubsetShape>([&] {
        need(Shortcut::Subsets);
        if (goal_ != Goal::Outcome) throw Unproved{"it finds outcomes only"};
        return find_subset_shape(program_, form_.get());
    });
    heap_list_ = Attempt<HeapList>([&] {
        need(Shortcut::HeapLists);
        if (program_.partizan) throw Unproved{"the game is partizan"};
        HeapList list = find_heap_list(program_);
        if (!list.is_of_ints()) throw Unproved{"the heaps are no ints, or a move can win at once"};
        return list;
    });
    analysed_ = program_;
    if (program_.partizan) return analyse_partizan_list();
    if (heap_list_.if_any() == nullptr) return analyse_parts();
    one_heap_ = job_of_part(heap_list_.get().one_heap);
    one_heap_->list_ = this;
}

bool Job::may_have_parts() const {
    return heap_list_.if_any() == nullptr && !program_.partizan && !program_.splits &&
           program_.stuck == Result::Loss && !has_ints(1);
}

void Job::analyse_parts() {
    if (!may_have_parts() || !options_.uses(Shortcut::Parts)) return;
    parts_ = Attempt<Decomposition>([&] { return find_parts(program_); });
    if (parts_.if_any() == nullptr || parts_.get().has_sudden_wins) return;
    for (const PartKind& kind : parts_.get().kinds) part_jobs_.push_back(job_of_part(kind.rules));
}

void Job::analyse_partizan_list() {
    if (program_.stuck != Result::Loss || !options_.uses(Shortcut::HeapLists)) return;
    const Attempt<HeapList> attempt([&] { return find_heap_list(program_); });
    const HeapList* list = attempt.if_any();
    if (list != nullptr && list->index_ranges.empty() && !list->ends_at_zero &&
        !list->has_sudden_wins)
        partizan_element_ = job_of_part(list->one_heap);
}

std::unique_ptr<Job> Job::job_of_part(Program rules) const {
    JobOptions options = options_;
    options.grundy = program_.stuck == Result::Loss && !program_.partizan;
    // All parts share their constants, so what is state has to stay so.
    options.without.insert({Shortcut::FixedState, Shortcut::ListEnds});
    rules.splits = rules.splits || program_.stuck == Result::Win;
    return std::make_unique<Job>(std::move(rules), std::move(options), budget_, strategies_);
}

const std::vector<Strategy>& Job::strategies() const {
    static const std::vector<Strategy> kNone;
    return strategies_ != nullptr ? *strategies_ : kNone;
}

Verdict Job::verdict_of(i64 value) const { return make_verdict(value, goal_, options_.grundy); }

std::shared_ptr<const Module> Job::interpret_or_load(Entry entry, Outlook outlook, Meter& meter,
                                                     FunctionRef<void()> interpret) {
    for (const bool compile : {false, true}) {
        if (!native_possible_ || (compile && outlook == Outlook::Brief)) break;
        const Seconds left((compile ? kSecondsBeforeCompiling : kSecondsBeforeCache) -
                           seconds_interpreted_);
        if (left.count() > 0 && outlook != Outlook::Long && !options_.eager) {
            const Clock::time_point began = Clock::now();
            bool finished = true;
            try {
                const Meter::Trial trial(meter, deadline_in(left.count()));
                interpret();
            } catch (const TrialOver&) {
                finished = false;
            }
            seconds_interpreted_ += Seconds(Clock::now() - began).count();
            if (finished) return nullptr;
            meter.check();  // It may be the caller's own trial that is over.
        }
        if (auto loaded = module(entry, compile, meter.budget())) return loaded;
    }
    interpret();
    return nullptr;
}

std::shared_ptr<const Module> Job::module(Entry entry, bool may_compile, Budget& budget) {
    const std::lock_guard lock(loading_);
    const auto [known, is_new] = modules_.try_emplace(entry);
    std::shared_ptr<const Module>& loaded = known->second;
    if (loaded || !native_possible_ || !(is_new || may_compile)) return loaded;
    try {
        loaded = Module::load(program_, entry, options_.toolchain, may_compile, budget);
    } catch (const NativeUnavailable& unavailable) {
        if (!may_compile) return nullptr;
        native_possible_ = false;
        const std::string message = fmt::format(
            "the interpreter answers, more slowly than native code would: {}", unavailable.what());
        note("no-native", message);
        if (options_.notify) options_.notify(message);
    }
    if (loaded) {
        note("native",
             loaded->code.compile_seconds > 0
                 ? fmt::format("the rules were compiled in {:.2f} s", loaded->code.compile_seconds)
                 : "the compiled rules came from the cache");
    }
    return loaded;
}

void Job::note(std::string_view id, std::string sentence) {
    Fact fact{std::string(id), std::move(sentence)};
    const std::lock_guard lock(noting_);
    if (facts_.size() < kMaxFacts && std::ranges::find(facts_, fact) == facts_.end())
        facts_.push_back(std::move(fact));
}

std::vector<Fact> Job::facts() const {
    const std::lock_guard lock(noting_);
    std::vector<Fact> all = facts_;
    for (const auto& [id, sentence] : one_heap_ ? one_heap_->facts() : std::vector<Fact>())
        all.push_back({id, "one heap: " + sentence});
    for (const auto& [id, sentence] :
         partizan_element_ ? partizan_element_->facts() : std::vector<Fact>())
        all.push_back({id, "one element: " + sentence});
    for (const std::unique_ptr<Job>& part : part_jobs_) {
        for (const auto& [id, sentence] : part->facts())
            all.push_back({id, "one part: " + sentence});
    }
    return all;
}

}  // namespace whowins::solve

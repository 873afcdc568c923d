#include "solve/plan/job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/rewrites/rewrites.hpp"
#include "analysis/unproved.hpp"

namespace whowins {
namespace {

// How long the interpreter may run, in all, before we look in the cache, and before we compile.
constexpr double kSecondsBeforeCache = 0.001;
constexpr double kSecondsBeforeCompiling = 0.06;
constexpr size_t kMaxFacts = 40;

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
    if (options.grundy || (program.splits && !obstacle)) return Goal::Grundy;
    return program.scoring ? Goal::Score : Goal::Outcome;
}

}  // namespace

Job::Job(Program rules, JobOptions options, Budget& budget)
    : program_(std::move(rules)),
      options_(std::move(options)),
      budget_(budget),
      goal_(goal_for(program_, options_)),
      rules_(program_),
      native_possible_(options_.uses(Shortcut::Native)) {
    const auto apply = [&](Shortcut shortcut, auto change) {
        if (!options_.uses(shortcut)) return;
        for (const std::string& fact : change(program_)) note(fact);
    };
    apply(Shortcut::FixedState, fix_unchanged_state);
    apply(Shortcut::ListEnds, index_list_ends);
    // The rest only saves work, and would hide from analysis what the rules say.
    if (wants_kernels() || options_.method == Method::Law) {
        analyse();
        analyse_list();
    }
    apply(Shortcut::Divisors, walk_divisors);
    apply(Shortcut::Ranges, cut_ranges);
    apply(Shortcut::Hoisting, hoist_from_moves);
    apply(Shortcut::FixedValues, keep_fixed_values);
}

void Job::analyse() {
    try {
        form_ = normal_form(program_);
        if (!options_.uses(Shortcut::Subsets)) throw Unproved{"it is switched off"};
        if (goal_ != Goal::Outcome) throw Unproved{"it finds outcomes only"};
        subset_shape_ = find_subset_shape(program_, *form_);
    } catch (const Unproved& unproved) {
        missing_ = unproved.missing;
    }
}

void Job::analyse_list() {
    try {
        if (!options_.uses(Shortcut::HeapLists)) throw Unproved{"it is switched off"};
        HeapList list = find_heap_list(program_);
        JobOptions options = options_;
        options.grundy = program_.stuck == Result::Loss;
        // The index has to stay state, as all heaps share their constants.
        options.without.insert(Shortcut::FixedState);
        Program rules = list.one_heap;
        rules.splits = rules.splits || !options.grundy;
        one_heap_ = std::make_unique<Job>(std::move(rules), std::move(options), budget_);
        heap_list_ = std::move(list);
    } catch (const Unproved& unproved) {
        why_no_heap_list_ = unproved.missing;
    }
}

const HeapList& Job::heap_list() const {
    if (!heap_list_) throw Unproved{why_no_heap_list_};
    return *heap_list_;
}

Job& Job::one_heap() const {
    if (!one_heap_) throw Unproved{why_no_heap_list_};
    return *one_heap_;
}

const NormalForm& Job::form() const {
    if (!form_) throw Unproved{missing_};
    return *form_;
}

const SubsetShape& Job::subset_shape() const {
    if (!subset_shape_) throw Unproved{missing_};
    return *subset_shape_;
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
        if (auto loaded = module(entry, compile)) return loaded;
    }
    interpret();
    return nullptr;
}

std::shared_ptr<const Module> Job::module(Entry entry, bool may_compile) {
    const std::lock_guard lock(loading_);
    const auto [known, is_new] = modules_.try_emplace(entry);
    std::shared_ptr<const Module>& loaded = known->second;
    if (loaded || !native_possible_ || !(is_new || may_compile)) return loaded;
    try {
        loaded = Module::load(program_, entry, options_.toolchain, may_compile, budget_);
    } catch (const NativeUnavailable& unavailable) {
        if (!may_compile) return nullptr;
        native_possible_ = false;
        const std::string message = fmt::format(
            "the interpreter answers, more slowly than native code would: {}", unavailable.what());
        note(message);
        if (options_.notify) options_.notify(message);
    }
    if (loaded) {
        note(loaded->code.compile_seconds > 0
                 ? fmt::format("the rules were compiled in {:.2f} s", loaded->code.compile_seconds)
                 : "the compiled rules came from the cache");
    }
    return loaded;
}

void Job::note(const std::string& fact) {
    const std::lock_guard lock(noting_);
    if (facts_.size() < kMaxFacts && std::find(facts_.begin(), facts_.end(), fact) == facts_.end())
        facts_.push_back(fact);
}

std::vector<std::string> Job::facts() const {
    const std::lock_guard lock(noting_);
    std::vector<std::string> all = facts_;
    if (!one_heap_) return all;
    for (const std::string& fact : one_heap_->facts()) all.push_back("one heap: " + fact);
    return all;
}

}  // namespace whowins

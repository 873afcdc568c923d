#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "analysis/parts/parts.hpp"
#include "analysis/shapes/subset_shape.hpp"
#include "analysis/unproved.hpp"
#include "solve/engine/byte_game.hpp"
#include "solve/plan/options.hpp"
#include "solve/solver.hpp"

namespace whowins::solve {

struct Strategy;
// In the order of preference.
using Strategies = const std::vector<Strategy>*;

// Rules made ready for questions: all that does not depend on the inputs. Threads share it.
class Job {
public:
    // Throws InputError if the options do not suit the game. With no strategies, all is left to
    // search.
    Job(Program rules, JobOptions options, Budget& budget, Strategies strategies = nullptr);

    // The rules as written, but for what --misere changes.
    const Program& rules() const { return rules_; }
    // The rules as rewritten by analysis.
    const Program& program() const { return program_; }
    const JobOptions& options() const { return options_; }
    const std::vector<Strategy>& strategies() const;
    // That of the whole command. A solver spends that of its own Meter, which may be a child of it.
    Budget& budget() const { return budget_; }
    // A game that splits is solved by Grundy values if it has them.
    Goal goal() const { return goal_; }
    // Whether it splits into parts that have no Grundy values: it is misère, or partizan.
    bool needs_whole_sum() const { return program_.splits && goal_ == Goal::Outcome; }
    Verdict verdict_of(i64 value) const;

    // Whether the state is just this many ints.
    bool has_ints(size_t count) const { return program_.state == std::vector(count, kInt); }

    // The shapes that the rules have, whatever the inputs are.
    const Attempt<NormalForm>& form() const { return form_; }
    const Attempt<SubsetShape>& subset_shape() const { return subset_shape_; }
    const Attempt<HeapList>& heap_list() const { return heap_list_; }
    // For the rules of one heap of that list: their Grundy values, or else misère play of a sum.
    Job& one_heap() const {
        assert(one_heap_ != nullptr);
        return *one_heap_;
    }
    // The rules as those shapes were found in.
    const Program& analysed() const { return analysed_; }
    // Whether it is a game that may be a sum, but is no list of ints that is one.
    bool may_have_parts() const;
    const Attempt<Decomposition>& parts() const { return parts_; }
    // For the Grundy values of one kind of those parts, unless they have sudden wins.
    Job& part(size_t kind) const { return *part_jobs_.at(kind); }
    // For one element of a partizan game's list, if each move touches only one; otherwise null.
    Job* partizan_element() const { return partizan_element_.get(); }
    // In the Job of one heap, that of its list; otherwise null.
    const Job* list() const { return list_; }

    // How much work lies ahead, as far as the caller knows.
    enum class Outlook : u8 {
        Unknown,
        Long,
        Brief,  // It will be cut off before compiling could pay.
    };
    // Calls `interpret` for as long as that is likely to be quicker than native code. Returns null
    // once a call has finished; or else the compiled rules, to do the work with. A call may be cut
    // off by TrialOver, and then made again.
    std::shared_ptr<const Module> interpret_or_load(Entry entry, Outlook outlook, Meter& meter,
                                                    FunctionRef<void()> interpret);

    // What --stats says: why this method, and what was missing for others. Repeats are dropped.
    void note(std::string_view id, std::string sentence);
    std::vector<Fact> facts() const;

private:
    void analyse();
    void analyse_parts();
    void analyse_partizan_list();
    std::unique_ptr<Job> job_of_part(Program rules) const;

    std::shared_ptr<const Module> module(Entry entry, bool may_compile, Budget& budget);

    Program program_;
    JobOptions options_;
    Budget& budget_;
    Goal goal_;
    Program rules_;
    Strategies strategies_;
    Attempt<NormalForm> form_{Unproved{"another method was asked for"}};
    Attempt<SubsetShape> subset_shape_{Unproved{"another method was asked for"}};
    Attempt<HeapList> heap_list_{Unproved{"another method was asked for"}};
    Attempt<Decomposition> parts_{Unproved{"another method was asked for"}};
    Program analysed_;
    std::unique_ptr<Job> one_heap_;
    std::vector<std::unique_ptr<Job>> part_jobs_;
    std::unique_ptr<Job> partizan_element_;
    const Job* list_ = nullptr;

    std::atomic<double> seconds_interpreted_ = 0;
    std::atomic<bool> native_possible_;

    std::mutex loading_;
    std::map<Entry, std::shared_ptr<const Module>> modules_;  // Null if it is not in the cache.
    mutable std::mutex noting_;
    std::vector<Fact> facts_;
};

}  // namespace whowins::solve

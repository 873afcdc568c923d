#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "analysis/shapes/heap_list.hpp"
#include "analysis/shapes/subset_shape.hpp"
#include "solve/engine/byte_game.hpp"
#include "solve/plan/options.hpp"
#include "solve/plan/verdict.hpp"

namespace whowins {

// Rules made ready for questions: all that does not depend on the inputs. Threads share it.
class Job {
public:
    // Throws InputError if the options do not suit the game.
    Job(Program rules, JobOptions options, Budget& budget);

    // The rules as written, but for what --misere changes.
    const Program& rules() const { return rules_; }
    // The rules as rewritten by analysis.
    const Program& program() const { return program_; }
    const JobOptions& options() const { return options_; }
    Budget& budget() const { return budget_; }
    // A game that splits is solved by Grundy values if it has them.
    Goal goal() const { return goal_; }
    // Whether it splits into parts that have no Grundy values: it is misère, or partizan.
    bool needs_whole_sum() const { return program_.splits && goal_ == Goal::Outcome; }
    Verdict verdict_of(i64 value) const;

    bool wants_kernels() const {
        return options_.method == Method::Auto || options_.method == Method::Table;
    }
    // These throw Unproved.
    const NormalForm& form() const;
    const SubsetShape& subset_shape() const;
    const HeapList& heap_list() const;
    // For the rules of one heap of that list: their Grundy values, or else misère play of a sum.
    Job& one_heap() const;
    bool has_form() const { return form_.has_value(); }
    bool has_subset_shape() const { return subset_shape_.has_value(); }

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
    void note(const std::string& fact);
    std::vector<std::string> facts() const;

private:
    void analyse();
    void analyse_list();
    std::shared_ptr<const Module> module(Entry entry, bool may_compile);

    Program program_;
    JobOptions options_;
    Budget& budget_;
    Goal goal_;
    Program rules_;
    std::optional<NormalForm> form_;
    std::optional<SubsetShape> subset_shape_;
    std::string missing_;  // Why one of those two is not there.
    std::optional<HeapList> heap_list_;
    std::unique_ptr<Job> one_heap_;
    std::string why_no_heap_list_ = "another method was asked for";

    std::atomic<double> seconds_interpreted_ = 0;
    std::atomic<bool> native_possible_;

    std::mutex loading_;
    std::map<Entry, std::shared_ptr<const Module>> modules_;  // Null if it is not in the cache.
    mutable std::mutex noting_;
    std::vector<std::string> facts_;
};

}  // namespace whowins

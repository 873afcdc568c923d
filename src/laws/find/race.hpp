// Search and the hunt for a law, on one large question: whichever gets there first answers.
#pragma once

#include <atomic>

#include "laws/find/find.hpp"

namespace whowins::laws {

// How far search seems to be from a start, by the size of its numbers.
enum class Distance : u8 {
    Near,  // Or no law could be used: search alone.
    Far,
    Remote,
};

Distance distance_of(Job& job, const Inputs& inputs);

Question question_for(const Job& job, const Inputs& inputs);

class Race {
public:
    // It keeps the reference to the Job.
    Race(Job& job, Question question, Distance distance);
    Race(const Race&) = delete;
    Race& operator=(const Race&) = delete;
    ~Race();

    // The twin of the Job for search to work with. It has the same limits, and can be stopped.
    Job& searcher() { return searcher_; }

    // True once `search` has returned, and false if a law is proved first. `search` may be stopped,
    // and then be called again. A LimitError from it gets a note on the conjecture, if there is
    // one.
    bool run(FunctionRef<void()> search);
    // Needs: run() has returned false.
    const Catch& caught() const { return caught_; }

private:
    class Watch;

    Limits limits_for_search();
    void pass_on_work();
    bool search_beside(FunctionRef<void()> search, FunctionRef<bool(Watch&)> watch);
    bool search_and_hunt(FunctionRef<void()> search);
    bool race(FunctionRef<void()> search);
    bool is_hopeless() const;
    void hunt(double seconds, Budget& budget);
    double share_of_time(double most) const;
    std::string conjecture() const;

    Job& job_;
    Question question_;
    Distance distance_;
    std::atomic<bool> stop_ = false;
    Budget budget_;
    Job searcher_;
    u64 positions_passed_on_ = 0;
    bool has_hunted_ = false;
    Catch caught_;
};

}  // namespace whowins::laws

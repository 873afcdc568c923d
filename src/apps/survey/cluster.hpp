// A survey under mpirun or srun. Rank 0 hands out the work and writes. Every rank, that one too,
// has a LocalCrew, and sleeps nearly all the time.
//
// The letters between rank 0 and another rank:
//
//   to 0:    Greeting   Reply ...              an empty one, in answer to that
//   from 0:  Plan       Task ...    an empty one, at any time
#pragma once

#include "apps/survey/crew.hpp"
#include "apps/survey/modules/mpi.hpp"
#include "apps/survey/wire.hpp"
#include "base/budget.hpp"

namespace whowins::apps::survey {

// What the launcher of this process says of it.
struct ClusterPlace {
    int rank = 0;
    int ranks = 1;

    static ClusterPlace from_environment();
};

// Throws InputError if there is no MPI to join.
std::unique_ptr<Post> join_cluster(const ClusterPlace& launch);

// The part of a rank other than 0, until rank 0 ends it or `cancel` is set.
void relay(Post& post, size_t workers, const std::string& arguments,
           const std::atomic<bool>& cancel);

// The part of rank 0. It keeps the references.
class ClusterCrew final : public Workers {
public:
    ClusterCrew(Post& post, size_t workers, Budget& budget)
        : post_(post), budget_(budget), local_(workers) {}
    ClusterCrew(const ClusterCrew&) = delete;
    ClusterCrew& operator=(const ClusterCrew&) = delete;
    // Ends the other ranks.
    ~ClusterCrew() override;

    // Waits for the other ranks. Throws InputError if one was given other arguments.
    void meet(const std::string& arguments);

    // It assumes that meet() has returned.
    std::vector<std::string> begin(const Plan& plan) override;
    void give(const Task& task) override;
    std::vector<Reply> wait(std::chrono::microseconds longest) override;

private:
    Post& post_;
    Budget& budget_;
    LocalCrew local_;
    std::vector<Greeting> greetings_;   // By rank.
    std::vector<size_t> first_worker_;  // Of each rank.
};

}  // namespace whowins::apps::survey

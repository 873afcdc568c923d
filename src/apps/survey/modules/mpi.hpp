// What the module whowins-mpi.so offers. It is loaded only under mpirun or srun.
#pragma once

#include <optional>
#include <string>

namespace whowins::apps::survey {

// Messages between the ranks. No call waits, since MPI would keep a core busy while it did. A fault
// of MPI itself ends the whole job.
class Post {
public:
    struct Letter {
        int from = 0;
        std::string bytes;
    };

    virtual ~Post() = default;

    virtual int rank() const = 0;
    virtual int ranks() const = 0;
    // Letters from one rank to another keep their order.
    virtual void send(int to, std::string bytes) = 0;
    // It also moves on what is being sent.
    virtual std::optional<Letter> receive() = 0;
    // Whether a letter has begun to go or to come, and waits for more calls of receive().
    virtual bool is_under_way() const = 0;
    // It assumes that every rank calls it, with no letter under way.
    virtual void close() = 0;
};

}  // namespace whowins::apps::survey

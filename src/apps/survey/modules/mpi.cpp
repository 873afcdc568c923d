#include "apps/survey/modules/mpi.hpp"

#include <mpi.h>

#include <list>

namespace whowins::apps::survey {
namespace {

constexpr int kTag = 1;

class MpiPost final : public Post {
public:
    MpiPost() {
        MPI_Init(nullptr, nullptr);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
    }

    int rank() const override { return rank_; }
    int ranks() const override { return ranks_; }

    void send(int to, std::string bytes) override {
        Transfer& out = outgoing_.emplace_back(Transfer{{rank_, std::move(bytes)}});
        MPI_Isend(out.letter.bytes.data(), static_cast<int>(out.letter.bytes.size()), MPI_BYTE, to,
                  kTag, MPI_COMM_WORLD, &out.request);
    }

    std::optional<Letter> receive() override {
        outgoing_.remove_if([](Transfer& out) { return out.is_done(); });
        if (!incoming_) probe();
        if (!incoming_ || !incoming_->is_done()) return {};
        Letter letter = std::move(incoming_->letter);
        incoming_.reset();
        return letter;
    }

    bool is_under_way() const override { return !outgoing_.empty() || incoming_; }
    void close() override { MPI_Finalize(); }

private:
    // MPI holds on to the bytes until it is done.
    struct Transfer {
        Letter letter;
        MPI_Request request = MPI_REQUEST_NULL;

        bool is_done() {
            int done = 0;
            MPI_Test(&request, &done, MPI_STATUS_IGNORE);
            return done != 0;
        }
    };

    void probe() {
        int found = 0;
        MPI_Status status;
        // Open MPI looks at what has come, and only then lets more come.
        for (int tries = 0; tries < 2 && found == 0; ++tries)
            MPI_Iprobe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &found, &status);
        if (found == 0) return;
        int size = 0;
        MPI_Get_count(&status, MPI_BYTE, &size);
        Transfer& in = incoming_.emplace(Transfer{{status.MPI_SOURCE, std::string(size, '\0')}});
        MPI_Irecv(in.letter.bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, kTag, MPI_COMM_WORLD,
                  &in.request);
    }

    int rank_ = 0;
    int ranks_ = 0;
    std::list<Transfer> outgoing_;
    std::optional<Transfer> incoming_;
};

}  // namespace

extern "C" __attribute__((visibility("default"))) Post* whowins_make() { return new MpiPost(); }

}  // namespace whowins::apps::survey

#include "solve/search/search_engine.hpp"

#include "solve/search/helpers.hpp"
#include "solve/search/searcher.hpp"

namespace whowins::solve {
namespace {

// Down a deeper path than this, more threads would only walk it again.
constexpr size_t kDeepestShared = 4 * Crew::kDeepestSign;

constexpr int kMostNullWindows = 6;

class SharedSearch final : public SearchEngine {
public:
    SharedSearch(SpaceMaker make_space, Convention convention, Tuning tuning, Meter& meter)
        : make_space_(std::move(make_space)),
          convention_(convention),
          tuning_(tuning),

          crew_(meter.budget(), tuning.table_bytes),
          first_(make_space_(meter), convention, tuning_, crew_, meter),
          helpers_(first_, crew_, meter.budget()) {}

    i64 value(Key position) override {
        std::vector<u64> key = first_.space().pack(position);
        if (key != latest_.key) {
            const i64 most = convention_.goal == Goal::Outcome ? 1 : kMaxInt;
            const bool by_steps =
                convention_.goal == Goal::Score && tuning_.alpha_beta && tuning_.null_windows;
            const i64 value = by_steps ? score(key_in(key)) : search(key_in(key), -most, most).low;
            latest_ = {std::move(key), value};
        }
        return latest_.value;
    }

    // The first move, in an order that depends on the position alone, that keeps the value. The
    // search began with that order, so the table has most of the answers.
    void find_best(Key position) override {
        if (convention_.goal == Goal::Grundy) return;
        const i64 value = this->value(position);
        best_ = {};
        if (convention_.goal == Goal::Outcome && value < 0) return;
        u64 skip = 0;
        do {
            std::optional<i64> at_once;
            std::vector<Searcher::Move> moves =
                first_.first_order(key_in(latest_.key), skip, at_once);
            if (at_once == value) return;
            for (Searcher::Move& move : moves) {
                const i128 needed = i128{value} - move.score;
                if (needed <= -kMaxInt || needed >= kMaxInt) continue;
                const auto next = static_cast<i64>(move.again ? needed : -needed);
                const PackedKey key = key_in(move.next);
                if (move.again ? search(key, next - 1, next).low >= next
                               : search(key, next, next + 1).high <= next) {
                    best_ = {std::move(move.next), next};
                    return;
                }
            }
        } while (skip != 0);
    }

    // What else the table holds depends on the timing of the threads, so it is not told.
    std::optional<i64> known(Key position) override {
        const std::vector<u64> key = first_.space().pack(position);
        if (key == best_.key) return best_.value;
        if (convention_.goal == Goal::Grundy) {
            const Estimate estimate = first_.estimate(key_in(key));
            return estimate.is_exact() ? std::optional(estimate.low) : std::nullopt;
        }
        if (!first_.space().ranks_its_moves()) return {};
        return first_.space().glance(key_in(key)).value;
    }

    bool has_forgotten() const override { return crew_.table().has_forgotten(); }
    int threads_used() const override { return helpers_.threads_used(); }

private:
    struct Valued {
        std::vector<u64> key;
        i64 value = 0;
    };

    // A search that turns out long starts again with null windows, after Plaat's MTD(f). If a few
    // of them do not find the score, they have at least narrowed its window. A deep game is likely
    // a DP, in which each window would visit every position again.
    i64 score(PackedKey position) {
        first_.begin(position, -kMaxInt, kMaxInt);
        const u64 in_full = first_.space().surely_ends() ? 0 : tuning_.positions_in_full;
        if (const std::optional<Estimate> found =
                first_.run(std::max(in_full, tuning_.positions_alone)))
            return found->low;
        tuning_.positions_in_full = 0;
        if (first_.depth() > Searcher::kDeep) return finish(position, -kMaxInt, kMaxInt).low;
        Estimate known;
        const auto narrow = [&](i64 alpha, i64 beta) {
            const Estimate found = search(position, alpha, beta);
            known = {std::max(known.low, found.low), std::min(known.high, found.high)};
        };
        i64 edge = 1;
        for (int step = 0; step < kMostNullWindows && !known.is_exact(); ++step) {
            narrow(edge - 1, edge);
            edge = known.low >= edge ? std::min(known.low, kMaxInt - 1) + 1 : known.high;
        }
        if (!known.is_exact()) narrow(known.low, known.high);
        return known.low;
    }

    Estimate search(PackedKey position, i64 alpha, i64 beta) {
        first_.begin(position, alpha, beta);
        return finish(position, alpha, beta);
    }

    // It assumes that the first thread has begun this search.
    Estimate finish(PackedKey position, i64 alpha, i64 beta) {
        do {
            if (const std::optional<Estimate> found = first_.run(tuning_.positions_alone))
                return *found;
        } while (tuning_.threads == 1 || first_.depth() > kDeepestShared);

        return helpers_.race(
            tuning_.threads,
            [&](Meter& meter) {
                return Searcher(make_space_(meter), convention_, tuning_, crew_, meter);
            },
            [&](Searcher& searcher) {
                if (&searcher != &first_) searcher.begin(position, alpha, beta);
                return searcher.run(kMaxInt).value();
            });
    }

    SpaceMaker make_space_;
    Convention convention_;
    Tuning tuning_;

    Crew crew_;
    Searcher first_;
    Helpers<Searcher> helpers_;
    Valued latest_;
    Valued best_;
};

}  // namespace

std::unique_ptr<SearchEngine> make_search(SpaceMaker make_space, Convention convention,
                                          Tuning tuning, Meter& meter) {
    return std::make_unique<SharedSearch>(std::move(make_space), convention, tuning, meter);
}

}  // namespace whowins::solve

#include "solve/regions/region_engines.hpp"

#include <numeric>
#include <random>

#include "solve/board/board.hpp"
#include "solve/engine/interpreted_game.hpp"
#include "solve/regions/sum_searcher.hpp"
#include "solve/search/helpers.hpp"

namespace whowins::solve::regions {
namespace {

constexpr int kRandomGames = 24;
constexpr int kLongestRandomGame = 200;

// The pieces of a sum, each as its key and its sign, in ascending order.
using Listing = std::vector<std::pair<std::vector<u64>, int>>;

Listing listing_of(const Sums& sums, size_t sum) {
    Listing listing;
    for (size_t i = sums.ends[sum]; i < sums.ends[sum + 1]; ++i)
        listing.emplace_back(std::vector(sums.key(i).words, sums.key(i).words + sums.width),
                             sums.pieces[i].sign);
    std::sort(listing.begin(), listing.end());
    return listing;
}

class RegionSearch final : public SearchEngine {
public:
    RegionSearch(RegionGame game, Tuning tuning, Meter& meter)
        : game_(std::move(game)),
          regions_(game_.regions()),
          tuning_(tuning),
          meter_(meter),
          store_(std::make_shared<FormStore>(meter)),
          crew_(meter.budget(), tuning.table_bytes),
          first_(*regions_, store_, tuning_, crew_, 0, meter),
          helpers_(first_, crew_, meter.budget()) {}

    // The first move that wins, in an order that depends on the position alone, is the best one.
    i64 value(Key position) override {
        Sums sums = sums_of(position);
        if (Listing listing = listing_of(sums, 0); listing != latest_) {
            best_.reset();
            latest_.reset();
            for (const size_t move : add_moves(sums)) {
                try {
                    if (left_wins(sums, move)) continue;
                } catch (const FormLimitError&) {
                    throw RegionsFail();
                }
                best_ = listing_of(sums, move);
                break;
            }
            latest_ = std::move(listing);
        }
        return best_ ? 1 : -1;
    }

    void find_best(Key position) override { value(position); }

    std::optional<i64> known(Key position) override {
        return listing_of(sums_of(position), 0) == best_ ? std::optional(-1) : std::nullopt;
    }

    bool has_forgotten() const override { return crew_.table().has_forgotten(); }
    int threads_used() const override { return helpers_.threads_used(); }

private:
    // With the player to move as Left.
    Sums sums_of(Key position) {
        Sums sums(regions_->width());
        game_.split(*regions_, position, sums, meter_);
        const int sign = decode(game_.program, position).turn == 0 ? 1 : -1;
        for (Piece& piece : sums.pieces) piece.sign *= sign;
        return sums;
    }

    // Adds what each move from the first sum leaves, with the other player as Left. It gives their
    // indices, with those first that leave the opponent the worse mobility, and smaller regions.
    std::vector<size_t> add_moves(Sums& sums) {
        std::vector<int> ranks = {0};
        Sums moves(sums.width);
        const auto add = [&](const Sums& from, size_t piece, int sign) {
            const std::vector<u64> key(from.key(piece).words, from.key(piece).words + from.width);
            const Piece added{from.pieces[piece].cells, sign * from.pieces[piece].sign};
            std::ranges::copy(key, sums.add(added));
            if (tuning_.ordering) ranks.back() += rank_of_region(*regions_, key.data(), added);
        };
        for (size_t piece = 0; piece < sums.ends[1]; ++piece) {
            const int sign = sums.pieces[piece].sign < 0 ? -1 : 1;
            moves.cut_to(0);
            regions_->add_moves(sums.key(piece).words, sign < 0 ? 1 : 0, moves, meter_);
            for (size_t move = 0; move < moves.size(); ++move) {
                ranks.push_back(0);
                for (size_t other = 0; other < sums.ends[1]; ++other) {
                    if (other != piece) add(sums, other, -1);
                }
                for (size_t i = moves.ends[move]; i < moves.ends[move + 1]; ++i)
                    add(moves, i, -sign);
                sums.end_sum();
            }
        }
        std::vector<size_t> order(sums.size() - 1);
        std::iota(order.begin(), order.end(), 1);
        std::ranges::stable_sort(order, std::greater(), [&](size_t move) { return ranks[move]; });
        return order;
    }

    bool left_wins(const Sums& sums, size_t sum) {
        const bool may_share = tuning_.threads > 1 && regions_->is_shared;
        try {
            return first_.left_wins(sums, sum, may_share ? tuning_.positions_alone / 8 : kMaxInt);
        } catch (const AllowanceSpent&) {
            auto order = static_cast<u32>(threads_used());
            return helpers_.race(
                tuning_.threads,
                [&](Meter& meter) {
                    return SumSearcher(*regions_, store_, tuning_, crew_, order++, meter);
                },
                [&](SumSearcher& searcher) { return searcher.left_wins(sums, sum, kMaxInt); });
        }
    }

    RegionGame game_;
    std::shared_ptr<const Regions> regions_;
    Tuning tuning_;
    Meter& meter_;
    std::shared_ptr<FormStore> store_;
    Crew crew_;
    SumSearcher first_;
    Helpers<SumSearcher> helpers_;
    std::optional<Listing> latest_;
    std::optional<Listing> best_;
};

}  // namespace

void RegionGame::split(const Regions& own, Key position, Sums& sums, Meter& meter) const {
    if (!own.split(decode(program, position), sums, meter)) throw board::BoardFault();
}

std::unique_ptr<SearchEngine> make_sum_search(RegionGame game, Tuning tuning, Meter& meter) {
    return std::make_unique<RegionSearch>(std::move(game), tuning, meter);
}

bool falls_apart(const Regions& regions, const Position& start, Meter& meter) {
    std::minstd_rand random;
    Sums sums(regions.width());
    if (!regions.split(start, sums, meter) || sums.pieces.empty()) return false;
    for (int game = 0; game < kRandomGames; ++game) {
        sums.cut_to(1);
        size_t sum = 0;
        for (int move = 0; move < kLongestRandomGame; ++move) {
            if (sums.ends[sum + 1] > sums.ends[sum] + 1) return true;
            const size_t first = sums.size();
            if (sums.ends[sum + 1] == sums.ends[sum]) break;
            regions.add_moves(sums.key(sums.ends[sum]).words,
                              regions.partizan ? static_cast<int>(random() % 2) : 0, sums, meter);
            if (sums.size() == first) break;
            sum = first + random() % (sums.size() - first);
            if (sums.ends[sum + 1] == sums.ends[sum] + 1 &&
                regions.split_further(sums.key(sums.ends[sum]).words, sums))
                sum = sums.size() - 1;
        }
    }
    return false;
}

}  // namespace whowins::solve::regions

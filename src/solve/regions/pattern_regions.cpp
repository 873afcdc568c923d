// A region's key is the least of its images, each shifted down as far as the rules allow. It has
// the number of each cell's plane, plus 1, in binary: all lowest digits, then all the next ones.
#include "solve/regions/pattern_regions.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "solve/engine/position_table.hpp"
#include "solve/regions/bit_board.hpp"

namespace whowins::solve::regions {
namespace {

constexpr size_t kMostMirrors = 8;
// How many positions of groups of cells may be visited to split one position exactly.
constexpr i64 kMostExplored = 60'000;

template <class Bits, int kPlanes>
class PatternRegions final : public Regions {
public:
    PatternRegions(board::CellLayout layout, const PatternBoard& board)
        : layout_(std::move(layout)),
          patterns_(board),
          board_(board),
          places_(Board::bits_of(board.places)),
          bytes_((board.span + 7) / 8),
          is_one_word_(kDigits * board.span <= 64),
          images_((board.mirrors.size() - 1) * bytes_ * 256) {
        is_uniform = board.is_uniform;
        for (const Pattern& pattern : board.patterns) {
            if (!is_uniform) hubs_.push_back(Board::bits_of(pattern.hubs));
        }
        for (size_t row = 0; row < images_.size(); ++row) {
            const std::vector<int>& place_of = board.mirrors[1 + row / 256 / bytes_].place_of;
            const size_t place = row / 256 % bytes_ * 8 + std::countr_zero(row | 256);
            if (row % 256 != 0 && place < place_of.size())
                images_[row] = images_[row & (row - 1)] | Bits(1) << place_of[place];
        }
    }

    u32 width() const override { return is_one_word_ ? 1 : key_width(kDigits * kWords); }

    bool split(const Position& position, Sums& sums, Meter& meter) const override {
        const std::optional<std::vector<int>> codes = layout_.codes_of(position);
        if (!codes) return false;
        Planes planes = {};
        for (int cell = 0; cell < layout_.cells(); ++cell) {
            if (const int plane = patterns_.plane_of_code[(*codes)[cell]]; plane != kWall)
                planes[plane] |= Bits(1) << patterns_.place_of_cell[cell];
        }
        for (const Bits group : groups_of(planes, meter))
            add_regions(Board::within(planes, group), sums);
        sums.end_sum();
        return true;
    }

    __attribute__((flatten)) void add_moves(const u64* key, int player, Sums& sums,
                                            Meter& meter) const override {
        const size_t before = sums.size();
        board_.each_move(unpack(key), player, [&](const Planes& next) {
            if (patterns_.makes_walls) {
                add_regions(next, sums);
            } else {
                add_region(next, Board::occupied(next), sums);
            }
            sums.end_sum();
        });
        meter.spend(8 * static_cast<i64>(sums.size() - before + 1));
    }

    std::array<int, 2> count_moves(const u64* key) const override {
        const Planes region = unpack(key);
        return {board_.count_moves(region, 0), board_.count_moves(region, 1)};
    }

    __attribute__((flatten)) bool split_further(const u64* key, Sums& sums) const override {
        if (patterns_.makes_walls) return false;
        const Planes position = unpack(key);
        bool is_whole = false;
        board_.each_region(position, [&](Bits places) {
            is_whole = places == Board::occupied(position);
            if (!is_whole) add_region(position, places, sums);
        });
        if (!is_whole) sums.end_sum();
        return !is_whole;
    }

private:
    using Board = BitBoard<Bits, kPlanes>;
    using Planes = typename Board::Planes;

    static constexpr int kDigits = std::bit_width(unsigned{kPlanes});
    static constexpr int kWords = sizeof(Bits) / 8;
    using Digits = std::array<Bits, kDigits>;

    // Where moves make no walls, what may come of a cell is easily overrated. So each group of
    // cells is played out by itself, and groups are joined until no move could cross between two.
    std::vector<Bits> groups_of(const Planes& position, Meter& meter) const {
        const Bits all = Board::occupied(position);
        if (patterns_.makes_walls) return {all};
        std::vector<Bits> groups;
        Planes possible = position;
        i64 left = kMostExplored;
        for (std::vector<Bits> explored;;) {
            board_.each_reach(possible, [&](Bits joined) {
                std::erase_if(groups, [&](Bits group) {
                    if ((group & joined) == 0) return false;
                    joined |= group;
                    return true;
                });
                groups.push_back(joined);
            });
            std::sort(groups.begin(), groups.end());
            if (groups == explored) return groups;
            for (const Bits group : groups) {
                if (group == all ||
                    (!std::binary_search(explored.begin(), explored.end(), group) &&
                     !explore(Board::within(position, group), possible, left, meter)))
                    return {all};
            }
            explored = groups;
        }
    }

    // Adds the codes of all that play can reach to `possible`. False if `left` runs out.
    bool explore(const Planes& start, Planes& possible, i64& left, Meter& meter) const {
        PositionTable seen(meter);
        for (std::vector<Planes> open = {start}; !open.empty() && --left > 0;) {
            const Planes position = open.back();
            open.pop_back();
            for (const int player : {0, 1}) {
                board_.each_move(position, player, [&](const Planes& next) {
                    meter.spend(4);
                    if (!seen.insert({reinterpret_cast<const char*>(&next), sizeof next}, 0).second)
                        return;
                    open.push_back(next);
                    for (int i = 0; i < kPlanes; ++i) possible[i] |= next[i];
                });
            }
        }
        return left > 0;
    }

    void add_regions(const Planes& position, Sums& sums) const {
        board_.each_region(position, [&](Bits places) { add_region(position, places, sums); });
    }

    void add_region(const Planes& position, Bits places, Sums& sums) const {
        Piece piece{static_cast<u32>(count_places(places)), 1};
        const Digits least = least_image(position, places, piece.sign);
        pack(least, sums.add(piece));
    }

    Bits image(size_t mirror, Bits bits) const {
        if (mirror == 0) return bits;
        const Bits* rows = &images_[(mirror - 1) * bytes_ * 256];
        Bits made = 0;
        for (size_t byte = 0; byte < bytes_; ++byte, rows += 256, bits = bits >> 8)
            made |= rows[static_cast<u64>(bits) & 255];
        return made;
    }

    // How far these places can be shifted down, so that they have the same actions.
    int shift_for(Bits places) const {
        int shift = lowest_place(places);
        if (is_uniform) return shift;
        const auto differs = [&](Bits hubs) { return ((hubs ^ hubs << shift) & places) != 0; };
        while (shift > 0 && (differs(places_) || std::ranges::any_of(hubs_, differs))) --shift;
        return shift;
    }

    Digits least_image(const Planes& position, Bits places, int& sign) const {
        const std::vector<Mirror>& mirrors = patterns_.mirrors;
        std::array<Bits, kMostMirrors> outlines;
        std::array<int, kMostMirrors> shifts;
        Bits outline = ~Bits(0);
        for (size_t i = 0; i < mirrors.size(); ++i) {
            outlines[i] = image(i, places);
            shifts[i] = shift_for(outlines[i]);
            outlines[i] = outlines[i] >> shifts[i];
            outline = std::min(outline, outlines[i]);
        }
        Digits least;
        unrolled<kDigits>([&](int digit) { least[digit] = ~Bits(0); });
        int signs = 0;  // 1 if the least image is the region, plus 2 if it is its negative.
        for (size_t i = 0; i < mirrors.size(); ++i) {
            if (outlines[i] != outline) continue;
            Planes planes;
            planes[0] = outline;
            unrolled<kPlanes - 1>([&](int before) {
                planes[before + 1] = image(i, position[before + 1] & places) >> shifts[i];
                planes[0] &= ~planes[before + 1];
            });
            for (const auto& [source_of, negates] : mirrors[i].recolourings) {
                const Digits digits = digits_of(planes, source_of);
                bool is_less = false;
                bool is_same = true;
                unrolled<kDigits>([&](int digit) {
                    is_less |= is_same & (digits[digit] < least[digit]);
                    is_same &= digits[digit] == least[digit];
                });
                unrolled<kDigits>(
                    [&](int digit) { least[digit] = is_less ? digits[digit] : least[digit]; });
                signs = (is_less ? 0 : signs) | (is_less | is_same) << (negates ? 1 : 0);
            }
        }
        sign = (signs & 1) - (signs >> 1);
        return least;
    }

    static Digits digits_of(const Planes& planes, const std::array<int, kMaxPlanes>& source_of) {
        Digits digits = {};
        unrolled<kDigits>([&](int digit) {
            unrolled<kPlanes>([&](int plane) {
                if (((plane + 1) >> digit & 1) != 0)
                    digits[digit] |= planes[kPlanes == 1 ? 0 : source_of[plane]];
            });
        });
        return digits;
    }

    void pack(const Digits& digits, u64* key) const {
        u64 word = 0;
        if (!is_one_word_) key[width() - 1] = 0;
        unrolled<kDigits>([&](int digit) {
            if (is_one_word_) word |= static_cast<u64>(digits[digit]) << digit * patterns_.span;
            for (int i = 0; !is_one_word_ && i < kWords; ++i)
                key[digit * kWords + i] = static_cast<u64>(digits[digit] >> 64 * i);
        });
        if (is_one_word_) key[0] = word;
    }

    // A shifted region may lie on unused places, so it is moved up until it does not.
    Planes unpack(const u64* key) const {
        Planes region;
        unrolled<kPlanes>([&](int plane) { region[plane] = ~Bits(0); });
        unrolled<kDigits>([&](int digit) {
            Bits bits = 0;
            if (is_one_word_)
                bits = key[0] >> digit * patterns_.span & ~u64{0} >> (64 - patterns_.span);
            for (int word = 0; !is_one_word_ && word < kWords; ++word)
                bits |= Bits(key[digit * kWords + word]) << 64 * word;
            unrolled<kPlanes>([&](int plane) {
                region[plane] &= ((plane + 1) >> digit & 1) != 0 ? bits : ~bits;
            });
        });
        while ((Board::occupied(region) & ~places_) != 0)
            unrolled<kPlanes>([&](int plane) { region[plane] = region[plane] << 1; });
        return region;
    }

    board::CellLayout layout_;
    PatternBoard patterns_;
    Board board_;
    Bits places_;
    size_t bytes_;
    bool is_one_word_;
    std::vector<Bits> images_;  // By mirror but the first, by byte, and by its value.
    std::vector<Bits> hubs_;    // Of each pattern, unless the rules are uniform.
};

template <class Bits, int kPlanes, int... kMore>
std::shared_ptr<Regions> with_fewest_planes(const board::CellLayout& layout,
                                            const PatternBoard& board) {
    if constexpr (sizeof...(kMore) > 0) {
        if (board.planes > kPlanes) return with_fewest_planes<Bits, kMore...>(layout, board);
    }
    return std::make_shared<PatternRegions<Bits, kPlanes>>(layout, board);
}

}  // namespace

std::shared_ptr<Regions> make_pattern_regions(const board::CellLayout& layout,
                                              const PatternBoard& board) {
    need(board.span <= 64 || board.planes <= 3, "the board has too many cells for so many values");
    std::shared_ptr<Regions> made =
        board.span <= 64    ? with_fewest_planes<u64, 1, 2, 3, kMaxPlanes>(layout, board)
        : board.span <= 128 ? with_fewest_planes<u128, 1, 3>(layout, board)
                            : with_fewest_planes<U256, 1, 3>(layout, board);
    size_t images = 0;
    for (const Mirror& mirror : board.mirrors) images += mirror.recolourings.size();
    made->facts.push_back(
        {"regions",
         fmt::format("the moves have {}, {}; cells that no move can join any more are apart",
                     counted(board.patterns.size(), "shape"),
                     board.is_uniform ? "the same all over the board" : "which differ by place")});
    if (images > 1) {
        made->facts.push_back(
            {"region-symmetry",
             fmt::format("a region shares its key with its shifts, in {} ways of turning the board "
                         "and of exchanging the pieces",
                         images)});
    }
    return made;
}

}  // namespace whowins::solve::regions

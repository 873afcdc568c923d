#include "solve/regions/patterns.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/unproved.hpp"

namespace whowins::solve::regions {
namespace {

constexpr int kMostUnusedPlaces = 2;
// With more planes, there are too many exchanges of codes to try.
constexpr int kMostRecolouredPlanes = 5;

bool holds_place(const Places& places, int place) {
    return place >= 0 && place < kMaxSpan && places[place];
}

// The pattern's action at this hub, if all that it tests lies on these places.
std::optional<Action> action_at(const Action& pattern, int hub, const Places& places) {
    Action action{pattern.player, {}};
    for (Touch touch : pattern.touches) {
        touch.place += hub;
        if (holds_place(places, touch.place)) {
            action.touches.push_back(touch);
        } else if (touch.accepts != 0) {
            return {};
        }
    }
    return action;
}

class PatternMaker {
public:
    PatternMaker(const board::CellLayout& layout, const Actions& actions,
                 board::WorkLimit& allowance)
        : spots_(layout.spots()), actions_(actions), allowance_(allowance) {
        for (const auto& [row, column] : spots_) {
            rows_ = std::max(rows_, row + 1);
            columns_ = std::max(columns_, column + 1);
        }
    }

    PatternBoard run(bool symmetry) {
        need(span_with(0) <= kMaxSpan, "the board has too many cells");
        bool is_uniform = false;
        for (int unused = 0; !is_uniform && unused <= (rows_ > 1 ? kMostUnusedPlaces : 0); ++unused)
            is_uniform = span_with(unused) <= kMaxSpan && lay_out(unused);
        if (is_uniform) {
            spread_over_rectangle();
        } else {
            lay_out(0);
        }
        board_.is_uniform = is_uniform;
        find_mirrors(symmetry);
        find_links();
        need(board_.links.size() <= kMaxLinks, "the moves have too many shapes");
        return std::move(board_);
    }

private:
    i64 span_with(int unused) const { return i64{rows_} * (columns_ + unused) - unused; }

    // True if the rules are uniform in this layout.
    bool lay_out(int unused) {
        stride_ = columns_ + unused;
        board_ = {};
        board_.span = static_cast<int>(span_with(unused));
        board_.planes = actions_.planes;
        board_.plane_of_code = actions_.plane_of_code;
        for (const auto& [row, column] : spots_)
            board_.places.set(board_.place_of_cell.emplace_back(row * stride_ + column));
        std::vector<Action> placed = actions_.all;
        for (Action& action : placed) {
            allowance_.spend(20 * std::ssize(action.touches));
            for (Touch& touch : action.touches) touch.place = board_.place_of_cell[touch.place];
        }
        // At an edge, an action lacks some of the walls that its pattern makes. So whole ones go
        // first.
        std::ranges::stable_sort(placed, std::greater(),
                                 [](const Action& action) { return action.touches.size(); });
        std::multimap<Action, size_t> by_tests;
        for (const Action& action : placed) add_to_pattern(action, by_tests);
        return std::ranges::all_of(board_.patterns, [&](const Pattern& pattern) {
            return pattern.hubs == hubs_that_fit(pattern.action);
        });
    }

    void add_to_pattern(const Action& action, std::multimap<Action, size_t>& by_tests) {
        const int hub = action.hub();
        Action shape = action;
        for (Touch& touch : shape.touches) touch.place -= hub;
        Action tests = shape;
        std::erase_if(tests.touches, [](const Touch& touch) { return touch.accepts == 0; });
        for (auto [known, end] = by_tests.equal_range(tests); known != end; ++known) {
            Pattern& pattern = board_.patterns[known->second];
            allowance_.spend(10);
            if (action_at(pattern.action, hub, board_.places) != action) continue;
            pattern.hubs.set(hub);
            return;
        }
        by_tests.emplace(std::move(tests), board_.patterns.size());
        board_.patterns.push_back({std::move(shape), Places().set(hub)});
    }

    Places hubs_that_fit(const Action& pattern) const {
        Places hubs = board_.places;
        for (const Touch& touch : pattern.touches) {
            if (touch.accepts == 0) continue;
            hubs &= touch.place >= 0 ? board_.places >> touch.place : board_.places << -touch.place;
        }
        return hubs;
    }

    // The board is a region of its whole rectangle, which may have more mirrors.
    void spread_over_rectangle() {
        for (int place = 0; place < board_.span; ++place)
            board_.places[place] = place % stride_ < columns_;
        for (Pattern& pattern : board_.patterns) pattern.hubs = hubs_that_fit(pattern.action);
    }

    template <class Visit>
    void each_action(const Pattern& pattern, const Visit& visit) const {
        for (int hub = 0; hub < board_.span; ++hub) {
            if (pattern.hubs[hub])
                visit(action_at(pattern.action, hub, board_.places).value(), hub);
        }
    }

    bool keeps(const std::set<Action>& actions, const std::vector<int>& place_of,
               const Mirror::Recolouring& recolouring) const {
        std::array<int, kMaxPlanes> plane_of = {};
        for (int plane = 0; plane < kMaxPlanes; ++plane)
            plane_of[recolouring.source_of[plane]] = plane;
        Action image;
        return std::ranges::all_of(actions, [&](const Action& action) {
            allowance_.spend(20);
            image = action;
            image.player ^= recolouring.negates ? 1 : 0;
            for (Touch& touch : image.touches) {
                u32 accepts = 0;
                for (int plane = 0; plane < board_.planes; ++plane)
                    accepts |= (touch.accepts >> plane & 1) << plane_of[plane];
                touch = {place_of[touch.place], accepts,
                         touch.writes < 0 ? touch.writes : plane_of[touch.writes]};
            }
            std::ranges::sort(image.touches);
            return actions.contains(image);
        });
    }

    // The bits of `kind` say whether to turn the columns round, and the rows, and to exchange them.
    std::vector<int> mirrored_places(int kind) const {
        std::vector<int> place_of(board_.span);
        for (int row = 0; row < rows_; ++row) {
            for (int column = 0; column < columns_; ++column) {
                const int x = (kind & 1) != 0 ? columns_ - 1 - column : column;
                const int y = (kind & 2) != 0 ? rows_ - 1 - row : row;
                place_of[row * stride_ + column] =
                    (kind & 4) != 0 ? x * stride_ + y : y * stride_ + x;
            }
        }
        return place_of;
    }

    void find_mirrors(bool symmetry) {
        std::array<int, kMaxPlanes> source_of = {};
        std::iota(source_of.begin(), source_of.end(), 0);
        if (!symmetry) {
            board_.mirrors = {{mirrored_places(0), {{source_of, false}}}};
            return;
        }
        std::set<Action> actions;
        for (const Pattern& pattern : board_.patterns)
            each_action(pattern, [&](Action action, int) { actions.insert(std::move(action)); });
        for (int kind = 0; kind < (rows_ == 1 ? 2 : rows_ == columns_ ? 8 : 4); ++kind) {
            Mirror mirror{mirrored_places(kind), {}};
            do {
                for (const bool negates : {false, true}) {
                    if (keeps(actions, mirror.place_of, {source_of, negates}))
                        mirror.recolourings.push_back({source_of, negates});
                }
            } while (board_.planes <= kMostRecolouredPlanes &&
                     std::next_permutation(source_of.begin(), source_of.begin() + board_.planes));
            if (!mirror.recolourings.empty()) board_.mirrors.push_back(std::move(mirror));
        }
    }

    // For each plane, as bits, the planes from which a cell can come to it.
    std::vector<u32> origins_of_planes() const {
        std::vector<u32> origins(board_.planes);
        for (int plane = 0; plane < board_.planes; ++plane) origins[plane] = u32{1} << plane;
        for (int round = 0; round < board_.planes; ++round) {
            for (const Pattern& pattern : board_.patterns) {
                for (const Touch& touch : pattern.action.touches) {
                    if (touch.writes >= 0) origins[touch.writes] |= widened(touch.accepts, origins);
                }
            }
        }
        return origins;
    }

    static u32 widened(u32 accepts, const std::vector<u32>& origins) {
        for (size_t plane = 0; plane < origins.size(); ++plane)
            accepts |= (accepts >> plane & 1) != 0 ? origins[plane] : 0;
        return accepts;
    }

    // The links of two cells that are both tested and written, by their places.
    using Pairs = std::multimap<std::pair<int, int>, std::pair<u32, u32>>;

    // Whether pairs that hold wherever this link does already join all its cells.
    static bool is_implied(const Action& link, const Pairs& pairs) {
        std::vector<Touch> cells = link.touches;
        size_t joined = 1;
        for (size_t from = 0; from < joined; ++from) {
            for (size_t to = joined; to < cells.size(); ++to) {
                const auto [low, high] = std::minmax(cells[from], cells[to]);
                const auto [first, end] = pairs.equal_range({low.place, high.place});
                const auto holds = [a = low.accepts, b = high.accepts](const auto& pair) {
                    return a != 0 && b != 0 && (a & ~pair.second.first) == 0 &&
                           (b & ~pair.second.second) == 0;
                };
                if (std::any_of(first, end, holds)) std::swap(cells[to], cells[joined++]);
            }
        }
        return joined == cells.size() && joined > 1;
    }

    void find_links() {
        for (const Pattern& pattern : board_.patterns) {
            for (const Touch& touch : pattern.action.touches)
                board_.makes_walls = board_.makes_walls || touch.writes == kWall;
        }
        std::vector<Pattern> links = board_.patterns;
        if (!board_.makes_walls) {
            board_.links = std::move(links);
            return;
        }
        const std::vector<u32> origins = origins_of_planes();
        std::ranges::stable_sort(links, {},
                                 [](const Pattern& link) { return link.action.touches.size(); });
        Pairs pairs;
        for (Pattern& link : links) {
            for (Touch& touch : link.action.touches)
                touch.accepts = widened(touch.accepts, origins);
            each_action(link, [&](const Action& action, int hub) {
                const std::vector<Touch>& cells = action.touches;
                allowance_.spend(20 * std::ssize(cells));
                if (is_implied(action, pairs)) {
                    link.hubs.reset(hub);
                } else if (cells.size() == 2 && std::ranges::all_of(cells, [](const Touch& touch) {
                               return touch.accepts != 0 && touch.writes != kUnchanged;
                           })) {
                    pairs.insert(
                        {{cells[0].place, cells[1].place}, {cells[0].accepts, cells[1].accepts}});
                }
            });
            if (link.hubs.any()) board_.links.push_back(std::move(link));
        }
    }

    std::vector<board::CellLayout::Spot> spots_;
    const Actions& actions_;
    board::WorkLimit& allowance_;
    int rows_ = 0;
    int columns_ = 0;
    int stride_ = 0;
    PatternBoard board_;
};

}  // namespace

PatternBoard patterns_of(const board::CellLayout& layout, const Actions& actions, bool symmetry,
                         board::WorkLimit& allowance) {
    return PatternMaker(layout, actions, allowance).run(symmetry);
}

}  // namespace whowins::solve::regions

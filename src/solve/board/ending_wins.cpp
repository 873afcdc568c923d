#include "solve/board/ending_wins.hpp"

#include <algorithm>

namespace whowins::solve::board {
namespace {

// Beyond this the tests would cost more than they save.
constexpr size_t kMostWins = 1024;

// A condition on the position that a move leaves, as one on the position before it.
class Before {
public:
    Before(const Ground& ground, const GroundMove& move)
        : layout_(ground.layout), d_(*ground.diagrams), move_(move) {}

    Ref of(Ref f) {
        if (d_.is_leaf(f)) return f;
        if (const auto known = memo_.find(f); known != memo_.end()) return known->second;
        const int cell = d_.cell(f);
        d_.allowance().spend(10 + d_.arity(cell));
        std::map<Ref, Codes> ways;
        for (int code = 0; code < d_.arity(cell); ++code) ways[d_.child(f, cell, code)].set(code);
        Ref result = kFalse;
        for (const auto& [next, codes] : ways) {
            if (next != kFalse) result = d_.choose(has_one_of(cell, codes), of(next), result);
        }
        return memo_[f] = result;
    }

private:
    Ref has_one_of(int cell, const Codes& codes) {
        for (const GroundMove::Change& change : move_.changes) {
            if (change.cell != cell) continue;
            return d_.map(change.value, [&](Ref leaf) {
                const int code = leaf == kNone ? -1 : layout_.code_of(cell, d_.value(leaf));
                return code >= 0 && codes[code] ? kTrue : kFalse;
            });
        }
        return d_.literal(cell, codes);
    }

    const CellLayout& layout_;
    Diagrams& d_;
    const GroundMove& move_;
    std::unordered_map<Ref, Ref> memo_;
};

}  // namespace

// Only the losses that come before every other ending count. Any of these wins may be left out,
// since the endings stay; those that the move has no part in are.
void add_wins_by_endings(Ground& ground) {
    Diagrams& d = *ground.diagrams;
    std::vector<GroundSide> sides = ground.sides;
    for (size_t turn = 0; turn < sides.size(); ++turn) {
        GroundSide& side = sides[turn];
        for (const GroundSide::Ending& ending : sides[(turn + 1) % sides.size()].endings) {
            if (ending.result != Result::Loss) break;
            for (const Ref condition : ending.conditions) {
                const std::vector<int> cells = d.cells_of(condition);
                const auto is_read = [&](const GroundMove::Change& change) {
                    return std::binary_search(cells.begin(), cells.end(), change.cell);
                };
                for (const GroundMove& move : side.moves) {
                    d.allowance().spend(std::ssize(move.changes));
                    if (move.again || std::ranges::none_of(move.changes, is_read)) continue;
                    const Ref wins = d.without(
                        d.both(move.legal, Before(ground, move).of(condition)), condition);
                    if (wins == kFalse) continue;
                    if (side.wins.size() == kMostWins) return;
                    side.wins.push_back(wins);
                    side.win_guards.push_back(move.legal);
                }
            }
        }
    }
    ground.sides = std::move(sides);
}

}  // namespace whowins::solve::board

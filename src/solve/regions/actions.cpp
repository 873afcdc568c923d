#include "solve/regions/actions.hpp"

#include <algorithm>
#include <set>

#include "analysis/unproved.hpp"
#include "solve/board/cubes.hpp"

namespace whowins::solve::regions {
namespace {

using namespace board;

constexpr size_t kMaxActions = 16384;
constexpr int kMaxCodes = 16;

// By cell.
using Touches = std::map<int, Touch>;

// Its actions have the codes of the layout.
class ActionMaker {
public:
    explicit ActionMaker(const Ground& ground) : layout_(ground.layout), d_(*ground.diagrams) {}

    std::vector<Action> actions;

    void add(int player, const GroundMove& move) {
        need(!move.again && move.score == 0, "a move scores, or plays again");
        for (const Cube& cube : cover(d_, move.legal, move.legal, kMaxActions)) {
            Touches tests;
            for (const auto& [cell, codes] : cube)
                tests[cell] = {cell, static_cast<u32>(codes.to_ulong())};
            settle_changes(player, move, std::move(tests));
        }
    }

    u32 all_codes(int cell) const { return (u32{1} << d_.arity(cell)) - 1; }

private:
    u32 accepted(const Touches& touches, int cell) const {
        const auto found = touches.find(cell);
        return found != touches.end() && found->second.accepts != 0 ? found->second.accepts
                                                                    : all_codes(cell);
    }

    // Splits the tests until every change gives a fixed code.
    void settle_changes(int player, const GroundMove& move, Touches touches) {
        Ref where = kTrue;
        for (auto test = touches.rbegin(); test != touches.rend(); ++test)
            where = d_.both(d_.literal(test->first, test->second.accepts), where);
        Touches settled = touches;
        for (const GroundMove::Change& change : move.changes) {
            const Ref value = d_.simplified(change.value, where);
            if (d_.is_leaf(value)) {
                settled[change.cell].place = change.cell;
                settled[change.cell].writes = layout_.code_of(change.cell, d_.value(value));
                continue;
            }
            const int cell = d_.cell(value);
            const u32 codes = accepted(touches, cell);
            need(!std::has_single_bit(codes), "a move's changes have too many cases");
            for (u32 left = codes; left != 0; left &= left - 1) {
                touches[cell] = {cell, left & -left};
                settle_changes(player, move, touches);
            }
            return;
        }
        need_sure_change(player, std::move(settled));
    }

    // Splits the tests until one of the cells that are written is sure to change.
    void need_sure_change(int player, Touches touches) {
        d_.allowance().spend(10 * std::ssize(touches));
        for (auto& [cell, touch] : touches) {
            if (touch.writes >= 0 && touch.accepts == u32{1} << touch.writes)
                touch.writes = kUnchanged;
        }
        const auto is_sure = [](const auto& pair) { return pair.second.surely_changes(); };
        if (std::ranges::none_of(touches, is_sure)) {
            const auto written = std::ranges::find_if(
                touches, [](const auto& pair) { return pair.second.writes != kUnchanged; });
            need(written != touches.end(), "a move may change nothing");
            const u32 same = u32{1} << written->second.writes;
            const u32 others = accepted(touches, written->first) & ~same;
            written->second.accepts = same;
            need_sure_change(player, touches);
            written->second.accepts = others;
        }
        need(actions.size() < kMaxActions, "the conditions of the rules have too many cases");
        Action& action = actions.emplace_back(Action{player, {}});
        for (const auto& [cell, touch] : touches) action.touches.push_back(touch);
    }

    const CellLayout& layout_;
    Diagrams& d_;
};

// The codes that are no walls. A cell that gets one of them is tested, if only for being there.
u32 open_codes(ActionMaker& maker) {
    u32 open = 0;
    for (u32 before = ~open; std::exchange(before, open) != open;) {
        for (Action& action : maker.actions) {
            for (Touch& touch : action.touches) {
                if (touch.accepts == 0 && (open >> touch.writes & 1) != 0)
                    touch.accepts = maker.all_codes(touch.place);
                open |= touch.accepts;
            }
        }
    }
    return open;
}

}  // namespace

Actions actions_of(const Ground& ground) {
    need(std::ranges::all_of(ground.layout.arities(), [](int codes) { return codes <= kMaxCodes; }),
         "a cell takes too many values");
    ActionMaker maker(ground);
    for (const GroundSide& side : ground.sides) {
        need(side.faults.empty(), "a move may raise an error");
        need(side.endings.empty() && side.wins.empty() && side.draws.empty() && side.losses.empty(),
             "play can end before a player is stuck");
        for (const GroundMove& move : side.moves)
            maker.add(static_cast<int>(&side - ground.sides.data()), move);
    }
    const u32 open = open_codes(maker);
    Actions made;
    for (int code = 0; code < kMaxCodes; ++code)
        made.plane_of_code.push_back((open >> code & 1) != 0 ? made.planes++ : kWall);
    need(made.planes <= kMaxPlanes, "a cell takes too many values");
    need(made.planes > 0, "there is no move");
    for (Action& action : maker.actions) {
        for (Touch& touch : action.touches) {
            u32 planes = 0;
            for (u32 left = touch.accepts; left != 0; left &= left - 1)
                planes |= u32{1} << made.plane_of_code[std::countr_zero(left)];
            touch.accepts = planes;
            if (touch.writes != kUnchanged) touch.writes = made.plane_of_code[touch.writes];
        }
    }
    const std::set<Action> distinct(maker.actions.begin(), maker.actions.end());
    made.all.assign(distinct.begin(), distinct.end());
    return made;
}

}  // namespace whowins::solve::regions

#include "solve/board/colours.hpp"

#include <algorithm>

#include "solve/board/drift.hpp"

namespace whowins::solve::board {
namespace {

// Says what the rules of one player come to in the joined layout.
class Translator {
public:
    Translator(const Ground& from, Ground& to, int turn)
        : from_(from), old_(*from.diagrams), layout_(to.layout), d_(*to.diagrams), turn_(turn) {}

    // Nothing if a move may put both colours on a cell.
    std::optional<GroundSide> side() {
        GroundSide side = from_.sides[turn_ % from_.sides.size()];
        for (GroundSide::Ending& ending : side.endings) translate(ending.conditions);
        for (std::vector<Ref>* conditions :
             {&side.faults, &side.wins, &side.win_guards, &side.draws, &side.losses})
            translate(*conditions);
        std::erase(side.faults, kFalse);
        for (GroundMove& move : side.moves) {
            if (!translate(move)) return {};
        }
        std::erase_if(side.moves, [](const GroundMove& move) { return move.legal == kFalse; });
        return side;
    }

private:
    // The code that stands for a cell of the rules being 1, when it is that player's turn.
    int colour_of(int old_cell, int turn) const {
        const int colour = layout_.origins()[old_cell].colour;
        return layout_.takes_turns() && turn == 1 ? 3 - colour : colour;
    }

    // Where the cell of the rules has this code.
    Ref holds(int old_cell, int code) {
        const auto [cell, colour] = layout_.origins()[old_cell];
        if (colour == 0) return d_.literal(cell, Codes().set(code));
        const Ref has = d_.literal(cell, Codes().set(colour_of(old_cell, turn_)));
        return code == 1 ? has : d_.negated(has);
    }

    Ref translated(Ref f) {
        if (f == kNone) return kNone;
        if (old_.is_leaf(f)) return d_.leaf(old_.value(f));
        if (const auto known = memo_.find(f); known != memo_.end()) return known->second;
        const int cell = old_.cell(f);
        Ref made = translated(old_.child(f, cell, 0));
        for (int code = 1; code < old_.arity(cell); ++code) {
            const Ref child = translated(old_.child(f, cell, code));
            made = d_.choose(holds(cell, code), child, made);
        }
        return memo_[f] = made;
    }

    void translate(std::vector<Ref>& conditions) {
        for (Ref& condition : conditions) condition = translated(condition);
    }

    bool translate(GroundMove& move) {
        move.legal = translated(move.legal);
        const int next_turn = move.again ? turn_ : 1 - turn_;
        std::vector<Ref> changed(from_.layout.cells(), kNone);
        for (const auto& [cell, value] : move.changes) changed[cell] = translated(value);
        std::vector<Ref> left(layout_.cells(), kNone);
        for (int old_cell = 0; old_cell < from_.layout.cells(); ++old_cell) {
            d_.allowance().spend();
            const auto [cell, colour] = layout_.origins()[old_cell];
            if (colour == 0) {
                left[cell] = changed[old_cell];
                continue;
            }
            const Ref has =
                changed[old_cell] == kNone
                    ? d_.both(move.legal, holds(old_cell, 1))
                    : d_.is(changed[old_cell], d_.leaf(from_.layout.values(old_cell)[1]));
            if (left[cell] == kNone) left[cell] = d_.choose(move.legal, kFalse, kNone);
            if (d_.without(has, d_.is(left[cell], kFalse)) != kFalse) return false;
            left[cell] = d_.choose(has, d_.leaf(colour_of(old_cell, next_turn)), left[cell]);
        }
        move.changes.clear();
        for (int cell = 0; cell < layout_.cells(); ++cell) {
            if (left[cell] != kNone &&
                left[cell] != d_.choose(move.legal, layout_.identity(cell, d_), kNone))
                move.changes.push_back({cell, left[cell]});
        }
        return true;
    }

    const Ground& from_;
    const Diagrams& old_;
    const CellLayout& layout_;
    Diagrams& d_;
    int turn_;
    std::unordered_map<Ref, Ref> memo_;
};

std::optional<Ground> joined(const Ground& from, const CellLayout::Twins& twins, bool takes_turns,
                             const Position& start) {
    Ground to{from.layout.joined(twins, takes_turns), nullptr, {}};
    if (!to.layout.codes_of(start)) return {};
    to.diagrams = std::make_unique<Diagrams>(to.layout.arities(), from.diagrams->allowance());
    for (int turn = 0; turn < (takes_turns ? 2 : std::ssize(from.sides)); ++turn) {
        std::optional<GroundSide> side = Translator(from, to, turn).side();
        if (!side) return {};
        to.sides.push_back(std::move(*side));
    }
    return to;
}

size_t changes_of_first_player(const Ground& ground) {
    size_t changes = 0;
    for (const GroundMove& move : ground.sides[0].moves) changes += move.changes.size();
    return changes;
}

}  // namespace

// Where pieces go to and fro, a position would come up with either player to move, and be searched
// twice. So turns are given only where play surely ends.
void join_colours(Ground& ground, const Position& start, Colouring colouring) {
    if (colouring == Colouring::None) return;
    for (const CellLayout::Twins& twins : ground.layout.twins()) {
        std::optional<Ground> best = joined(ground, twins, false, start);
        if (!best) continue;
        if (colouring == Colouring::CellsAndTurns && ground.sides.size() == 1) {
            std::optional<Ground> with_turns = joined(ground, twins, true, start);
            if (with_turns &&
                changes_of_first_player(*with_turns) < changes_of_first_player(*best) &&
                Drift(*with_turns).surely_ends())
                best = std::move(with_turns);
        }
        ground = std::move(*best);
        return;
    }
}

int turn_by_pieces(const CellLayout& layout, const std::vector<int>& codes) {
    const auto is_piece = [&](CellLayout::Origin origin) {
        return origin.colour != 0 && codes[origin.cell] == origin.colour;
    };
    return static_cast<int>(std::ranges::count_if(layout.origins(), is_piece) % 2);
}

void exchange_colours(const CellLayout& layout, std::vector<int>& codes) {
    if (!layout.takes_turns()) return;
    for (const auto [cell, colour] : layout.origins()) {
        if (colour == 1 && codes[cell] != 0) codes[cell] = 3 - codes[cell];
    }
}

std::vector<Fact> colour_facts(const CellLayout& layout) {
    if (layout.origins().empty()) return {};
    std::vector<Fact> facts = {
        {"colours", "no cell is ever in both of two variables, so they are one board of colours"}};
    if (layout.takes_turns())
        facts.push_back(
            {"turns", "the two change places with every move, so each is one player's"});
    return facts;
}

}  // namespace whowins::solve::board

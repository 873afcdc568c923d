// All that matters of a position is which ways of filling its open cells meet the condition. That
// is a diagram in which the cells have no names, so positions that play alike are one node,
// wherever they lie and whatever their stones are.
#include "solve/regions/placements.hpp"

#include <algorithm>
#include <set>

#include "rules/lang/reads.hpp"
#include "solve/board/symbolic_evaluator.hpp"
#include "solve/regions/fill_diagrams.hpp"

namespace whowins::solve::regions {
namespace {

using Node = FillDiagrams::Node;

class PlacementRegions final : public Regions {
public:
    // `codes` has the code of each fill.
    PlacementRegions(const board::Ground& ground, board::Ref condition,
                     std::array<int, kFills> codes, bool negates, u64 unlike_cells, Meter& meter)
        : layout_(ground.layout),
          codes_(codes),
          negates_(negates),
          puts_either_(ground.sides.size() == 1 && codes[1] != codes[2]),
          layers_(meter),
          unlike_cells_(unlike_cells) {
        is_uniform = surely_ends = true;
        is_shared = false;
        std::map<std::pair<board::Ref, int>, Node> known;
        whole_ = layered(*ground.diagrams, condition, 0, known);
        layers_.size_cache();
        facts.push_back(
            {"regions",
             "moves put stones for good, so a position is the condition that is left on "
             "its open cells, and falls apart where that does"});
    }

    u32 width() const override { return 1; }

    bool split(const Position& position, Sums& sums, Meter& /*meter*/) const override {
        const std::optional<std::vector<int>> codes = layout_.codes_of(position);
        if (!codes) return false;
        Node node = whole_;
        for (int cell = layout_.cells(); cell-- > 0;) {
            const auto fill =
                static_cast<int>(std::ranges::find(codes_, (*codes)[cell]) - codes_.begin());
            if (fill == kFills) return false;
            if (fill != kOpen) node = layers_.fixed(node, cell, fill);
        }
        // Otherwise a move in one part would need the other parts mended.
        if (!layers_.holds_if_open(node)) return false;
        add_regions(node, sums);
        return true;
    }

    void add_moves(const u64* key, int player, Sums& sums, Meter& /*meter*/) const override {
        const auto node = static_cast<Node>(*key);
        const u64 wanted = node == whole_ ? unlike_cells_ : ~u64{0};
        for (int stone = player; stone <= (puts_either_ ? 1 : player); ++stone) {
            for (u64 moves = layers_.moves(node, stone) & wanted; moves != 0; moves &= moves - 1)
                add_regions(layers_.fixed(node, std::countr_zero(moves), 1 + stone), sums);
        }
    }

    std::array<int, 2> count_moves(const u64* key) const override {
        const auto node = static_cast<Node>(*key);
        return {std::popcount(layers_.moves(node, 0)), std::popcount(layers_.moves(node, 1))};
    }

private:
    Node layered(const board::Diagrams& diagrams, board::Ref f, int cell,
                 std::map<std::pair<board::Ref, int>, Node>& known) {
        if (f == board::kFalse || cell == layout_.cells())
            return f == board::kFalse ? FillDiagrams::kNever : FillDiagrams::kNoCells;
        if (const auto found = known.find({f, cell}); found != known.end()) return found->second;
        FillDiagrams::Children children;
        for (int fill = 0; fill < kFills; ++fill)
            children[fill] =
                layered(diagrams, diagrams.child(f, cell, codes_[fill]), cell + 1, known);
        return known[{f, cell}] = layers_.make(children);
    }

    // To negate a diagram costs as much as to make it, and one large region seldom meets its
    // negative.
    void add_regions(Node node, Sums& sums) const {
        constexpr u32 kMostCellsAlwaysNegated = 6;
        regions_.clear();
        layers_.each_region(node, [&](Node region) { regions_.push_back(region); });
        for (const Node region : regions_) {
            const u32 cells = layers_.cells(region);
            const bool negates =
                negates_ && (cells <= kMostCellsAlwaysNegated || regions_.size() > 1);
            const Node negative = negates ? layers_.negated(region) : ~Node{0};
            const int sign = region < negative ? 1 : region > negative ? -1 : 0;
            *sums.add({cells, sign}) = std::min(region, negative);
        }
        sums.end_sum();
    }

    board::CellLayout layout_;
    std::array<int, kFills> codes_;
    bool negates_;
    bool puts_either_;  // In an impartial game, a move may put a stone of either kind.
    mutable FillDiagrams layers_;
    mutable std::vector<Node> regions_;
    Node whole_ = FillDiagrams::kNever;
    u64 unlike_cells_;  // On the whole board, a move at any other cell mirrors one at these.
};

constexpr const char* kMoreThanStone = "a move does more than to put a stone";

// The codes that the player can put on a cell that has the code `open`, whichever cell it is.
std::vector<int> stones_of(const board::Ground& ground, int player, int open) {
    board::Diagrams& d = *ground.diagrams;
    std::set<int> stones;
    std::set<std::pair<int, int>> moves;
    for (const board::GroundMove& move : ground.sides[player].moves) {
        need(move.changes.size() == 1, kMoreThanStone);
        const auto [cell, value] = move.changes[0];
        const std::vector<board::Ref> leaves = d.leaves_of(value);
        need(leaves.size() == 1 && move.legal == d.literal(cell, board::Codes().set(open)),
             kMoreThanStone);
        const int stone = ground.layout.code_of(cell, d.value(leaves[0]));
        stones.insert(stone);
        moves.emplace(cell, stone);
    }
    need(!stones.empty() && moves.size() == stones.size() * ground.layout.cells(),
         "some cells are not for every stone");
    return {stones.begin(), stones.end()};
}

// Without each cell that a mirror of the condition takes to an earlier one. The mirrors are tried
// on the rows and the columns, and proved on the diagram.
u64 unlike_cells(const board::Ground& ground, board::Ref condition) {
    const std::vector<board::CellLayout::Spot> spots = ground.layout.spots();
    const int last_row = spots.back().row;
    const int last_column = std::ranges::max(spots, {}, &board::CellLayout::Spot::column).column;
    u64 cells = ~u64{0};
    for (int kind = 0; kind < 3; ++kind) {
        std::vector<int> image;
        for (const auto& [row, column] : spots) {
            const int y = kind == 0 ? row : kind == 1 ? last_row - row : column;
            const int x = kind == 0 ? last_column - column : kind == 1 ? column : row;
            const auto found = std::ranges::find_if(
                spots, [&](const auto& spot) { return spot.row == y && spot.column == x; });
            if (found != spots.end()) image.push_back(static_cast<int>(found - spots.begin()));
        }
        std::unordered_map<board::Ref, board::Ref> memo;
        try {
            if (image.size() < spots.size() ||
                ground.diagrams->renamed(condition, image, memo) != condition)
                continue;
        } catch (const board::TooMuchWork&) {
            break;
        }
        for (int cell = 0; cell < std::ssize(image); ++cell)
            cells &= ~(u64{image[cell] < cell ? 1U : 0U} << cell);
    }
    return cells;
}

}  // namespace

bool walks_graph(const Program& rules, const Expr& expr) {
    return contains(expr, [&](const Expr& node) {
        bool walks = node.op == Op::Components || node.op == Op::Reachable;
        if (node.op == Op::Call) {
            each_expression_of(rules.functions[node.slot], [&](const Expr& inner) {
                walks = walks || walks_graph(rules, inner);
            });
        }
        return walks;
    });
}

ExprPtr take_board_condition(Program& rules) {
    ExprPtr condition;
    for (const Move& move : rules.moves) {
        if (move.body.size() < 2 || move.body.back().kind != Statement::Kind::Require)
            return nullptr;
        if (condition && !same(*condition, *move.body.back().value)) return nullptr;
        condition = move.body.back().value;
    }
    if (!condition || !condition->locals.empty() || !walks_graph(rules, *condition)) return nullptr;
    Reads reads;
    reads.add(rules, *condition);
    if (reads.turn) return nullptr;
    for (Move& move : rules.moves) move.body.pop_back();
    return condition;
}

std::shared_ptr<Regions> make_placement_regions(const Program& rules, const Constants& constants,
                                                const Expr& condition, const board::Ground& ground,
                                                const Actions& actions, bool symmetry,
                                                Meter& meter) {
    const board::CellLayout& layout = ground.layout;
    const auto players = static_cast<int>(ground.sides.size());
    need(layout.cells() <= 64, "the board has too many cells");
    need(actions.planes == 1, kMoreThanStone);
    const auto open = static_cast<int>(std::ranges::find(actions.plane_of_code, 0) -
                                       actions.plane_of_code.begin());
    const std::vector<int> first = stones_of(ground, 0, open);
    const std::vector<int> second = stones_of(ground, players - 1, open);
    need(first.size() + second.size() <= (players == 1 ? 4 : 2),
         "the players have too many kinds of stone");
    const std::array<int, kFills> codes = {open, first.front(), second.back()};

    const std::vector<int> arities = layout.arities();
    const bool are_alike = std::ranges::count(arities, arities[0]) == layout.cells();

    Evaluator evaluator(rules, constants, meter);
    board::Symbolics symbolics(*ground.diagrams);
    board::SymbolicEvaluator symbolic(evaluator, symbolics);
    symbolic.state = layout.state(symbolics);
    const board::Ref holds = symbolic.number(condition);
    need(symbolics.take_failures() == board::kFalse, "a move may raise an error");
    return std::make_shared<PlacementRegions>(
        ground, holds, codes, symmetry && players == 2,
        symmetry && are_alike ? unlike_cells(ground, holds) : ~u64{0}, meter);
}

}  // namespace whowins::solve::regions

// All that matters of a position is which ways of filling its open cells meet the condition. That
// is a decision diagram with a layer for each open cell, in which the cells have no names. So
// positions that play alike are one node, wherever they lie and whatever their stones are.
//
// A move fixes one layer. A layer with one node cuts the diagram into two independent regions, and
// a cell that nobody can take is dropped.
#include "solve/regions/placements.hpp"

#include <algorithm>

#include "rules/lang/reads.hpp"
#include "solve/board/symbolic_evaluator.hpp"
#include "solve/values/pair_map.hpp"

namespace whowins::solve::regions {
namespace {

// What a cell may get: nothing, a stone of Left's, or one of Right's.
constexpr int kFills = 3;
constexpr int kOpen = 0;

using Node = u32;
constexpr Node kNever = 0;
constexpr Node kNoCells = 1;

class Layers {
public:
    using Children = std::array<Node, kFills>;

    explicit Layers(Meter& meter)
        : meter_(meter), pairs_(meter.budget()), ids_(meter.budget()), fixed_(meter.budget()) {
        nodes_.resize(2);
        nodes_[kNoCells].holds_if_open = true;
    }

    u32 cells(Node node) const { return nodes_[node].cells; }
    bool holds_if_open(Node node) const { return nodes_[node].holds_if_open; }
    // The cells that the player may take now, as bits, with the first cell lowest.
    u64 moves(Node node, int player) const { return nodes_[node].moves[player]; }

    Node make(const Children& children) {
        const Node any = std::ranges::max(children);
        if (any == kNever) return kNever;
        meter_.spend(2);
        const u32 stones = number_of(pairs_, children[1], children[2], pairs_.size());
        const Node node = number_of(ids_, children[kOpen], stones, nodes_.size());
        if (node < nodes_.size()) return node;
        const Entry& open = nodes_[children[kOpen]];
        Entry entry{children, cells(any) + 1, open.holds_if_open};
        for (const int player : {0, 1})
            entry.moves[player] =
                open.moves[player] << 1 | u64{holds_if_open(children[1 + player])};
        for (int fill = 0; fill < kFills; ++fill) {
            entry.takes |= nodes_[children[fill]].takes << 1 |
                           (fill != kOpen && children[fill] != kNever ? 1 : 0);
        }
        nodes_.push_back(entry);
        return node;
    }

    // Without the cell at this depth, which has got that fill.
    Node fixed(Node node, u32 depth, int fill) {
        if (node == kNever || depth == 0) return nodes_[node].children[fill];
        return by_children(node, kFills * depth + fill,
                           [&](Node child) { return fixed(child, depth - 1, fill); });
    }

    // With the players' stones exchanged.
    Node negated(Node node) {
        if (node <= kNoCells || nodes_[node].negative != kNever)
            return node <= kNoCells ? node : nodes_[node].negative;
        const Children children = nodes_[node].children;
        const Node negative =
            make({negated(children[0]), negated(children[2]), negated(children[1])});
        nodes_[negative].negative = node;
        return nodes_[node].negative = negative;
    }

    // Calls visit(region) for each independent part that has a move.
    template <class Visit>
    void each_region(Node node, const Visit& visit) {
        for (u32 depth = cells(node); depth-- > 0;) {
            if ((nodes_[node].takes >> depth & 1) == 0) node = fixed(node, depth, kOpen);
        }
        while (node > kNoCells) {
            const Node rest = after_first_cut(node);
            const Node head =
                rest == kNoCells ? node : first_cells(node, cells(node) - cells(rest));
            if ((moves(head, 0) | moves(head, 1)) != 0) visit(head);
            node = rest;
        }
    }

private:
    struct Entry {
        Children children;
        u32 cells;
        bool holds_if_open;
        std::array<u64, 2> moves = {};
        u64 takes = 0;  // The cells that have a stone in some filling that meets the condition.
        Node negative = kNever;
        Node rest = kNever;  // What after_first_cut() gave.
    };

    static u32 number_of(PairMap& numbers, u32 a, u32 b, size_t next) {
        if (const std::optional<u32> known = numbers.find(a, b)) return *known;
        numbers.insert(a, b, static_cast<u32>(next));
        return static_cast<u32>(next);
    }

    template <class Change>
    Node by_children(Node node, u32 operation, const Change& change) {
        if (const std::optional<u32> known = fixed_.find(node, operation)) return *known;
        Children children = nodes_[node].children;
        for (Node& child : children) child = change(child);
        const Node made = make(children);
        fixed_.insert(node, operation, made);
        return made;
    }

    // It assumes that a cut comes after so many cells.
    Node first_cells(Node node, u32 count) {
        if (node == kNever || count == 0) return node == kNever ? kNever : kNoCells;
        return by_children(node, ~count, [&](Node child) { return first_cells(child, count - 1); });
    }

    // The first node below this one that every way down goes through.
    Node after_first_cut(Node node) {
        if (nodes_[node].rest != kNever) return nodes_[node].rest;
        Node common = kNever;
        for (int fill = 0; fill < kFills; ++fill) {
            Node other = nodes_[node].children[fill];
            if (common == kNever) common = other;
            while (other != kNever && other != common) {
                Node& higher = cells(other) > cells(common) ? other : common;
                higher = after_first_cut(higher);
            }
        }
        return nodes_[node].rest = common;
    }

    Meter& meter_;
    Buffer<Entry> nodes_;
    PairMap pairs_;  // It numbers the pairs of children for the two stones.
    PairMap ids_;
    PairMap fixed_;
};

class PlacementRegions final : public Regions {
public:
    // `codes` has the code of each fill.
    PlacementRegions(const board::Ground& ground, board::Ref condition,
                     std::array<int, kFills> codes, bool negates, u64 unlike_cells, Meter& meter)
        : layout_(ground.layout),
          codes_(codes),
          negates_(negates),
          layers_(meter),
          unlike_cells_(unlike_cells) {
        is_uniform = surely_ends = true;
        is_shared = false;
        std::map<std::pair<board::Ref, int>, Node> known;
        whole_ = layered(*ground.diagrams, condition, 0, known);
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
        for (u64 moves = layers_.moves(node, player) & wanted; moves != 0; moves &= moves - 1)
            add_regions(layers_.fixed(node, std::countr_zero(moves), 1 + player), sums);
    }

    std::array<int, 2> count_moves(const u64* key) const override {
        const auto node = static_cast<Node>(*key);
        return {std::popcount(layers_.moves(node, 0)), std::popcount(layers_.moves(node, 1))};
    }

private:
    Node layered(const board::Diagrams& diagrams, board::Ref f, int cell,
                 std::map<std::pair<board::Ref, int>, Node>& known) {
        if (f == board::kFalse || cell == layout_.cells())
            return f == board::kFalse ? kNever : kNoCells;
        if (const auto found = known.find({f, cell}); found != known.end()) return found->second;
        Layers::Children children;
        for (int fill = 0; fill < kFills; ++fill)
            children[fill] =
                layered(diagrams, diagrams.child(f, cell, codes_[fill]), cell + 1, known);
        return known[{f, cell}] = layers_.make(children);
    }

    void add_regions(Node node, Sums& sums) const {
        layers_.each_region(node, [&](Node region) {
            const Node negative = negates_ ? layers_.negated(region) : ~Node{0};
            *sums.add({layers_.cells(region), region < negative   ? 1
                                              : region > negative ? -1
                                                                  : 0}) =
                std::min(region, negative);
        });
        sums.end_sum();
    }

    board::CellLayout layout_;
    std::array<int, kFills> codes_;
    bool negates_;
    mutable Layers layers_;
    Node whole_ = kNever;
    u64 unlike_cells_;  // On the whole board, a move at any other cell mirrors one at these.
};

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

}  // namespace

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
    need(actions.planes == 1 && std::ssize(actions.all) == players * layout.cells(),
         "a move does more than to put a stone");
    std::array<int, kFills> codes = {static_cast<int>(std::ranges::find(actions.plane_of_code, 0) -
                                                      actions.plane_of_code.begin()),
                                     -1, -1};
    for (int player = 0; player < players; ++player) {
        std::vector<bool> is_taken(layout.cells());
        for (const board::GroundMove& move : ground.sides[player].moves) {
            need(move.changes.size() == 1, "a move does more than to put a stone");
            const auto [cell, value] = move.changes[0];
            const std::vector<board::Ref> leaves = ground.diagrams->leaves_of(value);
            const int code = layout.code_of(cell, ground.diagrams->value(leaves[0]));
            need(leaves.size() == 1 && (codes[1 + player] < 0 || codes[1 + player] == code) &&
                     move.legal == ground.diagrams->literal(cell, board::Codes().set(codes[kOpen])),
                 "a move does more than to put a stone");
            codes[1 + player] = code;
            is_taken[cell] = true;
        }
        need(std::ranges::count(is_taken, false) == 0, "some cells are for one player only");
    }
    if (players == 1) codes[2] = codes[1];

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

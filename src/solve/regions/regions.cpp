#include "solve/regions/regions.hpp"

#include <algorithm>

#include "analysis/algebra/trees.hpp"
#include "rules/eval/evaluator.hpp"
#include "solve/board/drift.hpp"
#include "solve/regions/pattern_regions.hpp"
#include "solve/regions/placements.hpp"

namespace whowins::solve::regions {
namespace {

// Rules over one set whose moves end with `split *components(rest, near)`, as rules that keep the
// rest whole. The two are the same game if every action stays among the neighbours of one member.
class Unsplit {
public:
    explicit Unsplit(const Program& program) : rules(program) {
        if (!std::exchange(rules.splits, false)) return;
        need(rules.state == std::vector{kSet}, "the game splits");
        for (Move& move : rules.moves) {
            need(!move.body.empty() && move.body.back().parts.size() == 1, "the game splits");
            Statement& split = move.body.back();
            const Part part = split.parts[0];
            need(part.source && part.source->op == Op::Components &&
                     part.values[0]->op == Op::Local && part.values[0]->slot == part.slot &&
                     part.source->args.back()->is_fixed(),
                 "the game splits");
            splits_.push_back(part.source);
            split = statement_of(Statement::Kind::Assign, part.source->args[0],
                                 make(Op::State, kSet, {}));
        }
    }

    void need_same_game(const Constants& constants, const board::CellLayout& layout,
                        const Actions& actions, Meter& meter) const {
        if (splits_.empty()) return;
        need(actions.planes == 1 && actions.plane_of_code[0] == kWall, "the game splits");
        Evaluator evaluator(rules, constants, meter);
        const auto member_at = [&](int cell) {
            std::vector<int> codes(layout.cells());
            codes[cell] = 1;
            return layout.state_of(codes)[0];
        };
        need(layout.state_of(std::vector<int>(layout.cells()))[0].size() == 0, "the game splits");
        std::vector<Value> members;
        members.reserve(layout.cells());
        for (int cell = 0; cell < layout.cells(); ++cell) members.push_back(member_at(cell));
        for (const Action& action : actions.all) {
            const int hub = action.hub();
            for (const Touch& touch : action.touches) {
                for (const ExprPtr& split : splits_)
                    need(are_joined(*split, members[hub], members[touch.place], evaluator),
                         "a move reaches from one of its parts into another");
            }
        }
    }

    Program rules;

private:
    static bool are_joined(const Expr& split, const Value& a, const Value& b,
                           Evaluator& evaluator) {
        Expr pair = split;
        pair.args[0] = make(Op::Union, kSet, {}, {make_literal(a, kSet), make_literal(b, kSet)});
        try {
            return evaluator.value(*finish(pair)).size() == 1;
        } catch (const PlayError&) {
            return false;
        }
    }

    std::vector<ExprPtr> splits_;
};

// Where a piece turns a cell of its own variable into a wall, as in Col, the cells of each colour
// fall apart sooner than joined ones would.
bool keeps_colours_apart(const board::Ground& ground) {
    return !ground.layout.twins().empty() && ground.sides.size() == 2 &&
           actions_of(ground).plane_of_code[1] == kWall;
}

}  // namespace

bool is_plain_normal_play(const Program& program) {
    bool is_plain = program.stuck == Result::Loss && program.endings.empty();
    for (const Move& move : program.moves) {
        each_statement(move.body, [&](const Statement& statement) {
            is_plain = is_plain && statement.kind != Statement::Kind::Finish &&
                       statement.kind != Statement::Kind::Again;
        });
    }
    return is_plain;
}

bool ends_moves_with_walk(const Program& program) {
    return std::ranges::all_of(program.moves, [&](const Move& move) {
        if (move.body.empty()) return false;
        const Statement& last = move.body.back();
        const ExprPtr walk = last.parts.empty() ? last.value : last.parts[0].source;
        return walk && walks_graph(program, *walk);
    });
}

std::shared_ptr<const Regions> find_regions(const Program& program, const Constants& constants,
                                            const Position& start, bool symmetry,
                                            board::Colouring colouring, i64 work, Meter& meter) {
    need(is_plain_normal_play(program), "play can end before a player is stuck");
    Unsplit whole(program);
    const ExprPtr condition = take_board_condition(whole.rules);
    board::WorkLimit allowance(work, meter);
    try {
        board::Ground ground = board::ground(whole.rules, constants, start, allowance);
        if (!condition && !keeps_colours_apart(ground))
            board::join_colours(ground, start, colouring);
        const Actions actions = actions_of(ground);
        whole.need_same_game(constants, ground.layout, actions, meter);
        const std::shared_ptr<Regions> made =
            condition ? make_placement_regions(whole.rules, constants, *condition, ground, actions,
                                               symmetry, meter)
                      : make_pattern_regions(ground.layout, patterns_of(ground.layout, actions,
                                                                        symmetry, allowance));
        if (!condition) made->surely_ends = board::Drift(ground).surely_ends();
        made->partizan = ground.sides.size() == 2;
        for (const Fact& fact : board::colour_facts(ground.layout)) made->facts.push_back(fact);
        return made;
    } catch (const board::TooMuchWork&) {
        throw Unproved{"the rules are too long to be written out move by move"};
    } catch (const LengthError&) {
        throw Unproved{"a list is too long"};
    }
}

}  // namespace whowins::solve::regions

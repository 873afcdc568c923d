#include "analysis/tables/cost.hpp"

#include <cmath>

#include "analysis/tables/slides.hpp"

namespace whowins::analysis {
namespace {

constexpr double kShortList = 10;
constexpr double kStepsOfSlide = 4;

// An upper bound that follows roots, which the Facts do not.
std::optional<double> most_of(const ExprPtr& number, Facts& facts) {
    if (number->op == Op::MinOfTwo) {
        const auto a = most_of(number->args[0], facts);
        const auto b = most_of(number->args[1], facts);
        return a && b ? std::min(a, b) : a ? a : b;
    }
    const auto most = facts.most(number->op == Op::Isqrt ? number->args[0] : number);
    if (!most) return {};
    return number->op == Op::Isqrt ? std::sqrt(*most) : static_cast<double>(*most);
}

double choices_in(const ExprPtr& source, Facts& facts) {
    const std::vector<ExprPtr>& args = source->args;
    if (source->op == Op::Divisors || source->op == Op::DivisorWalk)
        return std::sqrt(most_of(args[source->op == Op::Divisors ? 0 : 2], facts).value_or(0)) + 1;
    if (source->op != Op::Range) return most_of(length_of(source), facts).value_or(kShortList);
    if (args[0]->op == Op::Literal && args[0]->number() >= 0)
        return most_of(args[1], facts).value_or(kShortList) + 1;
    return most_of(apply(Op::Subtract, args[1], args[0]), facts).value_or(kShortList) + 1;
}

}  // namespace

std::optional<TableCost> cost_of(const Script& script, const Box& box, const FillOrder& order,
                                 Facts facts) {
    TableCost cost{1};
    for (const FillOrder::Axis& axis : order.axes) {
        const std::optional<i64> most = facts.most(box.width(script, axis.slot));
        if (!most) return {};
        const auto width = static_cast<double>(*most);
        if (&axis == order.axes.data()) cost.first_width = width;
        cost.cells *= width;
        if (&axis < order.axes.data() + order.deciding) cost.longest_game = cost.cells;
    }
    for (const ExprPtr& premise : box.premises(script)) facts.assume(premise);
    double moves = 0;
    for (const std::vector<Move>* some : {&script.program.moves, &script.row_moves}) {
        for (const Move& move : *some) {
            const Facts::Scope scope(facts);
            double ways = is_sliding(script, move) ? kStepsOfSlide : 1;
            for (const Choice& choice : move.choices) {
                ways *= choices_in(choice.source, facts);
                facts.assume_element(choice.variable, choice.source);
            }
            moves += ways;
        }
    }
    cost.steps = cost.cells * std::max(moves, 1.0);
    return cost;
}

}  // namespace whowins::analysis

// If v - F is the same before and after every move, for some F of the other variables, then v is F
// and a constant. F is guessed from what one move adds to v.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/algebra/folding.hpp"
#include "analysis/moves/refine.hpp"
#include "analysis/recasts/recast.hpp"
#include "analysis/tables/box.hpp"
#include "analysis/tables/spans.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

ExprPtr at(const ExprPtr& expr, const Next& state) {
    return tidied_throughout(at_state(expr, state));
}

// Elements of one list at equal indices cancel, however the indices are written.
bool is_zero(const Linear& sum) {
    Linear rest{{}, sum.constant};
    for (Linear::Addend term : sum.terms) {
        for (const Linear::Addend& earlier : rest.terms) {
            const Expr& a = *earlier.atom;
            const Expr& b = *term.atom;
            if (a.op == Op::Index && b.op == Op::Index && same(a.arg(0), b.arg(0)) &&
                is_zero(linear(a.args[1]).plus(linear(b.args[1]), -1)))
                term.atom = earlier.atom;
        }
        rest = rest.plus({{term}, 0}, 1);
    }
    return rest.terms.empty() && rest.constant == 0;
}

std::vector<ExprPtr> guesses(const Script& script, int slot, const Next& next) {
    const ExprPtr variable = script.state(slot);
    const Linear gain = linear(next[slot]).plus(linear(variable), -1);
    Linear of_position = gain;
    of_position.constant = 0;
    std::erase_if(of_position.terms, [](const Linear::Addend& term) {
        return !term.atom->locals.empty() || term.atom->op != Op::Index || term.factor > 0;
    });
    std::vector<ExprPtr> all = {written(Linear().plus(of_position, -1))};
    for (int other = 0; other < std::ssize(script.program.state); ++other) {
        if (other == slot || script.program.state[other] != kInt) continue;
        const Linear step = linear(next[other]).plus(linear(script.state(other)), -1);
        const i64 theirs = step.terms.empty() ? step.constant : step.terms[0].factor;
        const i64 own = step.terms.empty() ? gain.constant : gain.factor_of(*step.terms[0].atom);
        if (theirs != 0 && own != 0 && own % theirs == 0)
            all.push_back(tidied(apply(Op::Multiply, make_int(own / theirs), script.state(other))));
    }
    return all;
}

}  // namespace

std::string drop_derived(Recast& recast, int slot) {
    Script& script = recast.script;
    const ExprPtr variable = script.state(slot);
    if (variable->type != kInt || is_in_window(script, slot) || script.is_sum ||
        script.program.splits)
        throw Unproved{"it is no plain int"};
    std::vector<Next> steps;
    for (const MoveForm& move : recast.form.moves) {
        for (const Path& path : move.paths)
            steps.insert(steps.end(), path.parts.begin(), path.parts.end());
    }
    const auto changes = [&](const Next& next) { return !same(*next[slot], *variable); };
    const auto sample = std::ranges::find_if(steps, changes);
    for (const ExprPtr& guess : sample != steps.end() ? guesses(script, slot, *sample) : Next()) {
        const ExprPtr kept = apply(Op::Subtract, variable, guess);
        const auto keeps = [&](const Next& next) {
            return is_zero(linear(at(kept, next)).plus(linear(kept), -1));
        };
        if (!guess->reads_state || mentions(*guess, *variable) ||
            !std::ranges::all_of(steps, keeps) ||
            !is_safe(script, at(guess, script.start()), script.facts(*recast.effort, true),
                     *recast.effort))
            continue;
        const std::string name = recast.name_of(slot);
        ExprPtr rest = folded(at(kept, script.start()));
        if (!is_small(*rest)) rest = script.keep(name + "_offset", rest);
        const ExprPtr value = tidied(apply(Op::Add, guess, rest));
        for (ExprPtr& invariant : script.invariants)
            invariant = substituted(invariant, *variable, value);
        recast.rewrite([&](const ExprPtr& expr) {
            return tidied_throughout(substituted(expr, *variable, value));
        });
        recast.drop_state(slot);
        return fmt::format("{} follows from the other variables, so it is left out of the key",
                           quote(name));
    }
    throw Unproved{"it does not follow from the others"};
}

}  // namespace whowins::analysis

// How the strategies that add the values of parts write their programs. Each makes a draft for one
// part, and has the planner go on with that.
#include "analysis/moves/graft.hpp"
#include "analysis/parts/part_state.hpp"
#include "laws/find/heap_law.hpp"
#include "rules/lang/reads.hpp"
#include "tools/emit/draft.hpp"

namespace whowins::tools::emit {
namespace {

// No def that it calls reads the state.
ExprPtr at(const Next& state, const ExprPtr& expr) {
    if (expr->op == Op::State) return state[expr->slot];
    Expr copy = *transform_args(expr, [&](const ExprPtr& arg) { return at(state, arg); });
    copy.reads_state = false;
    return finish(std::move(copy));
}

// The settings are those of the whole game, whose state becomes constants.
void lower_part(Draft& draft, const PartKind& kind) {
    Program rules = draft.for_program(draft.job->analysed());
    Next whole;
    for (const Type& type : rules.state) {
        whole.push_back(make(Op::Constant, type, {}, {}, static_cast<int>(rules.constants.size())));
        rules.constants.push_back(type);
    }
    for (const Setting& setting : rules.settings) {
        Reads reads;
        if (setting.value) reads.add(rules, *setting.value);
        for (const int slot : reads.functions) {
            each_expression_of(rules.functions[slot], [](const Expr& expr) {
                need(!expr.reads_state, "a def of the settings reads the state of the whole game");
            });
        }
    }
    for (Setting& setting : rules.settings) {
        if (setting.target) setting.target = at(whole, setting.target);
        if (setting.value) setting.value = at(whole, setting.value);
    }
    const Program& part = kind.rules;
    rules.state = part.state;
    rules.shown = part.shown;
    rules.functions = part.functions;
    rules.moves = part.moves;
    rules.endings = part.endings;
    rules.splits = part.splits;
    rules.locals = part.locals;
    for (const auto& [name, variable] : part.shown)
        rules.settings.push_back(
            {Setting::Kind::Input, name, {}, variable, blank_of(variable->type)});

    draft.lower_from(std::move(rules), false);
    Script& script = draft.script;
    const auto parts_at = [&](const Next& state) {
        std::vector<Part> parts = kind.parts;
        for (Part& one : parts) {
            if (one.source) {
                one.source = at(state, one.source);
                script.names[{Op::Local, one.slot}] = one.source->op == Op::Range ? "i" : "part";
            }
            for (ExprPtr& value : one.values) value = at(state, value);
        }
        return parts;
    };
    script.starts = parts_at(whole);
    if (!script.asked.empty()) script.asked = parts_at(script.asked[0].values);
    script.is_sum = true;
}

bool write_sum(Draft& draft, const Decomposition& sum, Shortcut shortcut, bool tries_laws) {
    Draft part = draft;
    part.goal = Goal::Grundy;
    lower_part(part, merged(sum));
    part.script.has_sudden_wins = sum.has_sudden_wins;
    part.preface += "The position falls into parts, since " + sum.reason +
                    ". By the Sprague-Grundy theorem its value is the xor of theirs. ";
    if (sum.has_sudden_wins)
        part.preface +=
            "A part with a move that wins at once has the value -1, and no one will leave one. ";
    part.note(shortcut, sum.reason + ", so the game is a sum");
    ++part.next_strategy;
    if (!(tries_laws && write_parts_by_law(part, sum)) && !part.finish()) return false;
    draft.result = part.result;
    draft.facts = part.facts;
    draft.steps = part.steps;
    return true;
}

}  // namespace

bool write_by_forms(Draft& draft) {
    const Program& rules = draft.script.program;
    if (!rules.splits || !rules.partizan) return false;
    if (rules.stuck != Result::Loss)
        throw Unproved{"the values of parts do not add in misère play"};
    draft.is_whole_sum = false;
    draft.adds_forms = true;
    // One value serves both players, so the turn is no part of a position.
    draft.script.program.partizan = false;
    draft.note(Shortcut::CanonicalForms, "each part is valued by its canonical form");
    ++draft.next_strategy;
    return draft.finish();
}

bool write_by_heaps(Draft& draft) {
    Job& job = *draft.job;
    const std::vector<Type>& state = job.program().state;
    if (draft.script.is_sum || (state != std::vector{kIntList} && state != std::vector{kBag}) ||
        job.parts().if_any() != nullptr)
        return false;
    const HeapList& list = job.heap_list().get();
    Meter meter(job.budget());
    const bool needs_proof =
        list.ends_at_zero || !list.index_ranges.empty() || job.rules().stuck != Result::Loss;
    if (needs_proof &&
        !laws::always_adds_heaps(job, {&job.rules(), laws::given_by(draft.inputs), {}}, meter))
        throw Unproved{"the values of the heaps are not proved to add, whatever the inputs are"};
    return write_sum(draft, sum_of_heaps(list, state[0]), Shortcut::HeapLists, false);
}

bool write_by_parts(Draft& draft) {
    if (draft.script.is_sum || !draft.job->may_have_parts()) return false;
    const Decomposition& sum = draft.job->parts().get();
    // The solver adds any others itself.
    if (draft.hosting != nullptr && !sum.has_sudden_wins) return false;
    return write_sum(draft, sum, Shortcut::Parts, !sum.has_sudden_wins);
}

}  // namespace whowins::tools::emit

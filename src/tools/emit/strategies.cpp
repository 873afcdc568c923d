// How the strategies that play a game out write their programs.
#include <cmath>

#include "analysis/algebra/slices.hpp"
#include "analysis/shapes/step_shape.hpp"
#include "laws/find/heap_law.hpp"
#include "tools/emit/draft.hpp"

namespace whowins::tools::emit {
namespace {

// With the inputs known, a table of more cells than this gives way to a memo.
constexpr double kMaxCells = 1e9;
// A least heap up to this size is written into the program, where `require` gives one.
constexpr i64 kMostLeastHeap = 8;

bool is_huge(const Script& script, const Box& box, i64& effort) {
    Facts facts = script.facts(effort);
    const double side = std::pow(kMaxCells, 1.0 / static_cast<double>(box.sides.size()));
    const auto is_far = [](const Expr& node) {
        return node.op == Op::Literal && node.type == kInt &&
               std::abs(static_cast<double>(node.number())) > kMaxCells;
    };
    // A bound that is far from the start was put there by one long step.
    const auto has_far_bound = [&](const Box::Side& one) {
        return std::ranges::any_of(std::array{one.low, one.high}, [&](const ExprPtr& bound) {
            return bound->op != Op::Literal && contains(*bound, is_far);
        });
    };
    return std::ranges::any_of(box.sides, has_far_bound) ||
           std::all_of(box.sides.begin(), box.sides.end(), [&](const Box::Side& one) {
               return facts.at_least(apply(Op::Subtract, one.high, one.low),
                                     static_cast<i64>(side));
           });
}

FillOrder sweep_of(Draft& draft) {
    if (draft.job->needs_whole_sum()) throw Unproved{"the parts of a split have no Grundy values"};
    draft.prepare_for_play();
    const NormalForm& form = draft.form->get();
    if (!draft.box) throw Unproved{"the numbers are too large to reason about"};
    return find_fill_order(draft.script, form, *draft.box, draft.effort);
}

// The draft's script, made ready for a table over these cells.
Script script_for_table(Draft& draft, const FillOrder& sweep, const Box& cells) {
    if (draft.job->options().method != Method::Table &&
        (!sweep.is_dense || is_huge(draft.script, cells, draft.effort)))
        throw Unproved{"play would come to few of its cells"};
    Script script = draft.script;
    if (!draft.refine(script, draft.box->premises(script)))
        throw Unproved{"the rules may raise an error in a cell that play does not come to"};
    for (const Setting& setting : script.program.settings) {
        for (int slot = 0; setting.target && slot < std::ssize(script.start); ++slot) {
            if (script.name_of(*script.state(slot)) == script.name_of(*setting.target))
                script.names[key_of(*setting.target)].insert(0, "start_");
        }
    }
    return script;
}

// The number that every move may land on, or above, and on nothing lower.
ExprPtr lowest_landing(const std::vector<StepPath>& paths, Facts& facts) {
    const ExprPtr number = make(Op::State, kInt, {});
    ExprPtr common;
    for (const StepPath& path : paths) {
        if (path.result != Result::Continue) throw Unproved{"a move ends the game"};
        if (!path.on_both.empty()) throw Unproved{kStepsDepend};
        ExprPtr lowest;
        for (const ExprPtr& test : path.on_landing) {
            const bool is_order =
                (test->op == Op::Less || test->op == Op::LessEqual) && test->arg(0).is_number(0);
            const ExprPtr bound = is_order
                                      ? tidied(shifted(apply(Op::Subtract, number, test->args[1]),
                                                       test->op == Op::Less ? 1 : 0))
                                      : number;
            if (!bound->is_fixed() || !is_small(*bound))
                throw Unproved{"a move may not land on every number"};
            lowest = lowest ? extreme(Op::MaxOfTwo, lowest, bound, facts) : bound;
        }
        if (!lowest || (common && !same(*lowest, *common)))
            throw Unproved{"the moves do not all stop at one number"};
        common = lowest;
    }
    if (!common) throw Unproved{"there is no move"};
    return common;
}

// The rules of one heap, with the settings of its list. That list becomes a constant, and play
// starts from its greatest heap and its last index.
Script script_of_one_heap(Draft& draft, const Job& whole) {
    Program rules = draft.for_program(whole.rules());
    const Program& heap = draft.job->rules();
    const ExprPtr state = make(Op::State, rules.state[0], {});
    const auto new_constant = [&](const Type& type) {
        rules.constants.push_back(type);
        return make(Op::Constant, type, {}, {}, static_cast<int>(rules.constants.size()) - 1);
    };
    const ExprPtr list = new_constant(state->type);
    for (Setting& setting : rules.settings) {
        if (setting.target && same(*setting.target, *state)) setting.target = list;
        if (setting.value) setting.value = substituted(setting.value, *state, list);
    }
    rules.state = heap.state;
    rules.shown = heap.shown;
    rules.moves = heap.moves;
    rules.endings = heap.endings;
    rules.splits = heap.splits;
    const ExprPtr element = make(Op::Local, kInt, {}, {}, heap.locals);
    rules.locals = heap.locals + 1;

    Facts facts({}, draft.effort);
    for (const Setting& setting : rules.settings) {
        if (!setting.target) facts.assume(setting.value);
    }
    facts.assume_element(element, list);
    i64 least = kMostLeastHeap;
    while (least >= 0 && !facts.at_least(element, least)) --least;
    const auto extreme_heap = [&](Op fold) {
        return choose(apply(Op::Less, make_int(0), length_of(list)),
                      laws::folded(fold, element, element, list),
                      make_int(std::max<i64>(least, 0)));
    };
    const ExprPtr lowest = least >= 0 ? make_int(least) : new_constant(kInt);
    if (least < 0)
        rules.settings.push_back(
            {Setting::Kind::Computed, "least_heap", {}, lowest, extreme_heap(Op::Min)});
    const std::array starts = {extreme_heap(Op::Max), length_of(list)};
    for (const auto& [name, variable] : heap.shown)
        rules.settings.push_back(
            {Setting::Kind::Input, name, {}, variable, starts.at(variable->slot)});

    Script script = draft.lowered(std::move(rules));
    script.heaps = list;
    script.least_start = {lowest, make_int(0)};
    script.premises.push_back(apply(Op::LessEqual, lowest, script.start[0]));
    return script;
}

}  // namespace

bool write_by_heaps(Draft& draft) {
    Job& job = *draft.job;
    if (job.rules().state != std::vector{kIntList} && job.rules().state != std::vector{kBag})
        return false;
    job.heap_list().get();
    Meter meter(job.budget());
    if (!laws::always_adds_heaps(job, {&job.rules(), laws::given_by(draft.inputs), {}}, meter))
        throw Unproved{"the values of the heaps are not proved to add, whatever the inputs are"};
    Draft heap = draft;
    heap.job = &job.one_heap();
    heap.script = script_of_one_heap(heap, job);
    heap.preface +=
        "Each move changes one heap and reads no other, so by the Sprague-Grundy theorem the value "
        "of the list is the xor of those of its heaps. ";
    ++heap.next_strategy;
    heap.finish();
    job.note("heap-lists", "each move touches one element of the list, so it is a sum of heaps");
    draft.result = heap.result;
    return true;
}

bool write_by_bit_mask(Draft& draft) {
    draft.prepare_for_play();
    if (std::ranges::count(draft.script.program.state, kSet) == 0) return false;
    Script script = draft.script;
    const Mask mask = use_bit_mask(script, draft.form->get(), draft.effort);
    const ExprPtr fits = apply(Op::LessEqual, mask.size, make_int(kMaxMaskBits));
    const bool checks_size = !script.facts(draft.effort).proves(fits);
    draft.refine(script, {draft.interface.wishes.language == Language::Cpp ? fits : truth(true)});
    return draft.write(script, "bit mask", {mask.size, mask.first}, [&](Writer& writer) {
        return write_mask_memo(writer, draft.worth(), mask, checks_size);
    });
}

bool write_by_sieve(Draft& draft) {
    const Program& rules = draft.script.program;
    if (rules.state != std::vector{kInt} || draft.worth() != Worth::Wins) return false;
    if (!rules.endings.empty() || rules.stuck != Result::Loss)
        throw Unproved{"a program has one only where play ends by being stuck, and that loses"};
    const FillOrder sweep = sweep_of(draft);
    if (!sweep.axes[0].falls) throw Unproved{"a program has one only for a number that falls"};
    if (sweep.longest_step)
        throw Unproved{"the steps are so short that a table needs only its latest rows"};
    Facts facts = draft.script.facts(draft.effort);
    const ExprPtr lowest =
        lowest_landing(find_step_paths(rules, draft.form->get().moves, 1), facts);
    Script script = script_for_table(draft, sweep, *draft.box);
    return draft.write(script, "sieve", {lowest},
                       [&](Writer& writer) { return write_sieve(writer, lowest); });
}

bool write_by_table(Draft& draft) {
    const JobOptions& options = draft.job->options();
    try {
        const FillOrder sweep = sweep_of(draft);
        // A sum of heaps looks up every row.
        const bool is_rolling =
            sweep.longest_step && options.uses(Shortcut::Rolling) && !draft.script.heaps;
        const Box cells = is_rolling ? *draft.box
                                     : without_dead_margins(draft.script, draft.form->get(),
                                                            *draft.box, draft.effort);
        Script script = script_for_table(draft, sweep, cells);
        return draft.write(script, "table", cells.premises(script), [&](Writer& writer) {
            return write_table(writer, draft.worth(), cells, sweep, is_rolling);
        });
    } catch (const Unproved& unproved) {
        if (options.method == Method::Table && options.notify)
            options.notify("no table: " + unproved.missing + "; the program uses a memo");
        throw;
    }
}

bool write_by_search(Draft& draft) {
    draft.prepare_for_play();
    Script& script = draft.script;
    const Job& job = *draft.job;
    if (job.options().method == Method::Backtrack && !job.needs_whole_sum()) {
        draft.refine(script, {});
        return draft.write(script, "backtrack", {}, [&](Writer& writer) {
            return write_backtracking(writer, draft.worth());
        });
    }
    draft.refine(script, draft.box ? draft.box->premises(script) : std::vector<ExprPtr>());
    return draft.write(script, "memo", {}, [&](Writer& writer) {
        return job.goal() == Goal::Outcome ? write_search(writer)
                                           : write_memo(writer, draft.worth());
    });
}

}  // namespace whowins::tools::emit

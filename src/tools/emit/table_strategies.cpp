// How the strategies that fill a table write their programs.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include "analysis/algebra/slices.hpp"
#include "analysis/shapes/step_shape.hpp"
#include "analysis/tables/grids.hpp"
#include "analysis/tables/rows.hpp"
#include "analysis/tables/slides.hpp"
#include "base/text.hpp"
#include "tools/emit/draft.hpp"
#include "tools/emit/limits.hpp"

namespace whowins::tools::emit {
namespace {

// A step of more than this leaves a bound that is far from the start.
constexpr double kFar = 1e9;
constexpr int kIntBits = 30;

constexpr const char* kSparse = "play would come to few of its cells";
constexpr const char* kMayRaise =
    "the rules may raise an error in a cell that play does not come to";

struct Plan {
    Script script;
    NormalForm form;
    Table table;
};

bool has_far_bound(const Box& box) {
    const auto is_far = [](const Expr& node) {
        return node.op == Op::Literal && node.type == kInt &&
               std::abs(static_cast<double>(node.number())) > kFar;
    };
    return std::ranges::any_of(box.sides, [&](const Box::Side& side) {
        return std::ranges::any_of(std::array{side.low, side.high}, [&](const ExprPtr& bound) {
            return bound->op != Op::Literal && contains(*bound, is_far);
        });
    });
}

Boxed box_for_table(Draft& draft) {
    if (draft.is_whole_sum) throw Unproved{"the parts of a split have no Grundy values"};
    draft.prepare_for_play();
    draft.form->get();
    if (!std::ranges::all_of(draft.script.program.state, &Type::is_number))
        throw Unproved{"the state is not all ints"};
    Script script = draft.script;
    if (!name_grid_widths(script, draft.effort)) return draft.plain_box().get();
    draft.refine(script, {});
    return draft.boxed(std::move(script));
}

// The loops of a table have the names of the variables.
void rename_starts(Script& script) {
    for (const Setting& setting : script.program.settings) {
        for (const ExprPtr& variable : setting.target ? script.variables() : Next()) {
            if (script.name_of(*variable) == script.name_of(*setting.target))
                script.names[key_of(*setting.target)].insert(0, "start_");
        }
    }
}

// Keeps the change only if no error is left open by it.
bool tries(Draft& draft, Plan& plan, FunctionRef<bool(Script&, const NormalForm&)> change) {
    Script script = plan.script;
    const Attempt<bool> changes([&] {
        const NormalForm form = unrolled(
            script, normal_form(script.program), [](const MoveForm& move, const Choice& choice) {
                return !choice.variable->type.is_number() ||
                       std::ranges::any_of(move.choices, [&](const Choice& other) {
                           return other.source->reads_local(choice.variable->slot);
                       });
            });
        return change(script, form);
    });
    if (changes.if_any() == nullptr || !changes.get() ||
        !draft.refine(script, plan.table.box.premises(script)))
        return false;
    plan.script = std::move(script);
    return true;
}

void speed_moves_up(Draft& draft, Plan& plan) {
    const Worth worth = draft.worth();
    const Table& table = plan.table;
    const auto slides = [&](Script& script, const NormalForm& form) {
        return slide_ranges(script, form, table.box, table.order, worth == Worth::Grundy,
                            draft.effort);
    };
    const auto sweeps = [&](Script& script, const NormalForm& form) {
        return move_by_rows(script, form, table.box, table.order, worth == Worth::Wins,
                            draft.effort);
    };
    // A test for overflow would keep the compiler from using vectors.
    const bool adds_freely =
        worth == Worth::Score && !may_scores_overflow(plan.script, table.is_rolling);
    if (draft.uses(Shortcut::Windows) && worth != Worth::Form && !plan.script.has_sudden_wins &&
        tries(draft, plan, slides)) {
        plan.table.order.is_dense = true;
        draft.note(Shortcut::Windows,
                   "a range of moves slides from cell to cell, so a window keeps its best");
    } else if (draft.uses(Shortcut::Rows) && draft.interface.wishes.language == Language::Cpp &&
               (adds_freely || only_seeks_win(worth, plan.script)) && tries(draft, plan, sweeps)) {
        draft.note(Shortcut::Rows,
                   "some moves lead to an earlier row, so they are made from a whole row at once");
    }
}

void reckon_cost(Draft& draft, Plan& plan) {
    Table& table = plan.table;
    Facts facts = plan.script.facts(draft.effort, true);
    if (draft.hosting != nullptr) draft.hosting->assume_inputs(plan.script, facts);
    for (const Setting& input : plan.script.program.settings) {
        if (draft.longest_list && input.kind == Setting::Kind::Input &&
            !input.target->type.is_number())
            facts.assume(
                apply(Op::LessEqual, length_of(input.target), make_int(*draft.longest_list)));
    }
    table.cost = cost_of(plan.script, table.box, table.order, facts);
    const std::optional<int> bits = plan.script.score_bits;
    table.has_short_scores =
        draft.worth() == Worth::Score && table.cost && bits && plan.script.slides.empty() &&
        std::ldexp(table.cost->longest_game + 1, *bits) < std::ldexp(1, kIntBits);
}

Plan plan_table(Draft& draft, bool is_sieve) {
    auto [script, form, box] = box_for_table(draft);
    const FillOrder order = find_fill_order(script, form, box, draft.effort);
    // Several starts may lie in any row.
    const bool is_rolling =
        order.longest_step && draft.uses(Shortcut::Rolling) && script.has_one_start() &&
        !(draft.hosting != nullptr && draft.hosting->keeps_all) && !script.program.splits;
    if (!is_rolling && !is_sieve) box = without_dead_margins(script, form, box, draft.effort);
    Plan plan{std::move(script), std::move(form), {std::move(box), order, is_rolling, false, {}}};
    if (!draft.refine(plan.script, plan.table.box.premises(plan.script))) throw Unproved{kMayRaise};
    if (!is_sieve) speed_moves_up(draft, plan);
    if (draft.job->options().method != Method::Table &&
        (!plan.table.order.is_dense || has_far_bound(plan.table.box)))
        throw Unproved{kSparse};
    // At a margin, one cell stands for all those beyond it.
    if (std::ranges::any_of(plan.table.box.sides, &Box::Side::may_be_passed))
        plan.table.order.reach = nullptr;
    reckon_cost(draft, plan);
    rename_starts(plan.script);
    return plan;
}

// The type of a parameter bounds a number, but is no limit of the problem.
void need_room(Draft& draft, Plan& plan, bool is_sieve) {
    Table& table = plan.table;
    if (draft.interface.signature && !draft.script.premises.empty() && table.cost) {
        Draft untyped = draft;
        untyped.interface.signature.reset();
        untyped.script.premises.clear();
        untyped.forget_box();
        const Attempt<Plan> other([&] { return plan_table(untyped, is_sieve); });
        table.cost = other.if_any() != nullptr ? other.get().table.cost : std::nullopt;
    }
    if (!table.cost) return;
    // In a sieve, a cell is a bit, and only the few losses make moves.
    if (is_sieve) table.cost->steps = table.cost->cells;
    draft.steps = table.cost->steps;
    need_within_reach(draft, "a table", table.cost->steps,
                      is_sieve ? table.cost->cells / 8 : table.bytes(draft.worth()));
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

}  // namespace

bool write_by_sieve(Draft& draft) {
    const Program& rules = draft.script.program;
    if (rules.state != std::vector{kInt} || draft.worth() != Worth::Wins) return false;
    if (!rules.endings.empty() || rules.stuck != Result::Loss)
        throw Unproved{"a program has one only where play ends by being stuck, and that loses"};
    Plan plan = plan_table(draft, true);
    if (!plan.table.order.axes[0].falls)
        throw Unproved{"a program has one only for a number that falls"};
    if (plan.table.order.longest_step)
        throw Unproved{"the steps are so short that a table needs only its latest rows"};
    Facts facts = plan.script.facts(draft.effort);
    const ExprPtr lowest =
        lowest_landing(find_step_paths(rules, draft.form->get().moves, 1), facts);
    need_room(draft, plan, true);
    return draft.write(plan.script, "sieve", {lowest, plan.script.start_at(0, false)},
                       [&](Writer& writer) { return write_sieve(writer, lowest); });
}

bool write_by_table(Draft& draft) {
    const JobOptions& options = draft.job->options();
    try {
        Plan plan = plan_table(draft, false);
        need_room(draft, plan, false);
        if (plan.table.is_rolling)
            draft.note(Shortcut::Rolling, "the moves are short, so only the latest rows are kept");
        std::vector<ExprPtr> bounds = plan.table.box.premises(plan.script);
        const FillOrder::Axis first = plan.table.order.axes[0];
        if (first.slot < plan.script.program.state.size() &&
            plan.script.program.state[first.slot] == kInt)
            bounds.push_back(plan.script.start_at(first.slot, !first.falls));
        return draft.write(plan.script, "table", bounds, [&](Writer& writer) {
            return write_table(writer, draft.worth(), plan.table);
        });
    } catch (const Unproved& unproved) {
        if (options.method == Method::Table && options.notify && draft.hosting == nullptr)
            options.notify("no table: " + unproved.missing + "; the program uses a memo");
        throw;
    }
}

}  // namespace whowins::tools::emit

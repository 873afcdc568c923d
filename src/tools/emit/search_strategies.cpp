// How the strategies that search write their programs.
#include <fmt/format.h>

#include <cmath>

#include "analysis/moves/indexes.hpp"
#include "analysis/moves/progress.hpp"
#include "analysis/parts/placements.hpp"
#include "base/text.hpp"
#include "tools/emit/draft.hpp"
#include "tools/emit/limits.hpp"

namespace whowins::tools::emit {
namespace {

// Whether the points of every pick may be worked out at once.
bool has_safe_picks(Draft& draft, Script& script, Mask& mask) {
    if (!mask.picks || draft.interface.wishes.language != Language::Cpp ||
        !draft.uses(Shortcut::Vectors))
        return false;
    auto& [points, number, left] = *mask.picks;
    const ExprPtr last = tidied(shifted(apply(Op::Add, mask.first, mask.size), -1));
    script.outputs.push_back(
        fold_over(Op::Sum, left, range_of(make_int(1), mask.size),
                  fold_over(Op::Sum, number, range_of(mask.first, last), points)));
    draft.refine(script, {});
    points = script.outputs.back()->arg(0).arg(1).arg(0).args[1];
    script.outputs.pop_back();
    return !may_fail(*points);
}

}  // namespace

bool write_by_walk(Draft& draft) {
    if (std::ranges::count(draft.script.program.state, kSet) == 0 || draft.goal == Goal::Grundy ||
        draft.is_whole_sum || !speaks_of_tree(draft.job->rules()))
        return false;
    draft.prepare_for_play();
    Script script = draft.script;
    const Trail trail = follow_trail(script, draft.form->get());
    if (draft.hosting != nullptr && draft.hosting->has_several_starts)
        throw Unproved{"there are several starts"};
    draft.refine(script, {});
    std::vector<ExprPtr> also_read;
    also_read.reserve(trail.views.size());
    for (const Trail::View& view : trail.views) also_read.push_back(view.value);
    draft.note(Shortcut::Trails,
               fmt::format("{} only records the way that a token has come, so it is in no key",
                           quote(script.name_of(*trail.before))));
    return draft.write(script, "walk", also_read,
                       [&](Writer& writer) { return write_walk(writer, draft.worth(), trail); });
}

bool write_by_placements(Draft& draft) {
    const Program& rules = draft.script.program;
    if (rules.state.size() != 1 || rules.state[0].is_number() || rules.partizan ||
        draft.goal == Goal::Score)
        return false;
    draft.prepare_for_play();
    Script script = draft.script;
    prove_placements(script, draft.form->get(), draft.effort);
    if (draft.hosting != nullptr && draft.hosting->has_several_starts)
        throw Unproved{"there are several starts"};
    draft.refine(script, {});
    draft.note(Shortcut::Placements,
               "moves only rule each other out, so those that are left fall into parts");
    return draft.write(script, "placements", {}, &write_placements);
}

bool write_by_bit_mask(Draft& draft) {
    draft.prepare_for_play();
    if (std::ranges::count(draft.script.program.state, kSet) == 0) return false;
    Script script = draft.script;
    Mask mask = use_bit_mask(script, draft.form->get(), draft.effort);
    const bool picks = has_safe_picks(draft, script, mask);
    Facts facts = script.facts(draft.effort);
    const ExprPtr fits = apply(Op::LessEqual, mask.size, make_int(kMaxMaskBits));
    const bool checks_size = !facts.proves(fits);
    if (draft.hosting != nullptr) {
        // For outcomes, search has cut-offs and a sweep of its own.
        if (draft.goal == Goal::Outcome || draft.hosting->has_several_starts) return false;
        draft.hosting->assume_inputs(script, facts);
    }
    if (const std::optional<i64> bits = facts.most(mask.size);
        bits && draft.goal != Goal::Outcome) {
        const double subsets = std::exp2(std::min<i64>(*bits, kMaxMaskBits));
        draft.steps = subsets * (picks ? 2 : static_cast<double>(*bits));
        if (picks) need_within_reach(draft, "a table of subsets", *draft.steps, 2 * subsets);
    }
    draft.note(Shortcut::Subsets,
               "each move takes one number of a range, so the set becomes a bit mask");
    if (picks) {
        script.program.moves.clear();
        return draft.write(script, "bit mask", {mask.size, mask.first, mask.picks->points},
                           [&](Writer& writer) { return write_picks(writer, mask); });
    }
    draft.refine(script, {draft.interface.wishes.language == Language::Cpp ? fits : truth(true)});
    return draft.write(script, "bit mask", {mask.size, mask.first}, [&](Writer& writer) {
        return write_mask_memo(writer, draft.worth(), mask, checks_size);
    });
}

bool write_by_search(Draft& draft) {
    draft.prepare_for_play();
    if (draft.job->options().method == Method::Backtrack && !draft.is_whole_sum &&
        !draft.adds_forms) {
        draft.refine(draft.script, {});
        return draft.write(draft.script, "backtrack", {}, [&](Writer& writer) {
            return write_backtracking(writer, draft.worth());
        });
    }
    const Boxed* boxed = draft.plain_box().if_any();
    Script script = boxed != nullptr ? boxed->script : draft.script;
    if (boxed == nullptr) draft.share(script);
    const std::vector<ExprPtr> premises = boxed != nullptr ? boxed->box.premises(script) : Next();
    const bool may_cycle = draft.goal == Goal::Outcome && !draft.adds_forms &&
                           (draft.is_whole_sum || boxed == nullptr ||
                            !never_cycles(script, boxed->form, premises, draft.effort));
    draft.refine(script, premises);
    // The solver's own search is the better one, unless an index or a smaller state is found here.
    if (Script copy = script; draft.hosting != nullptr && draft.facts.empty() &&
                              (!draft.uses(Shortcut::Indexes) || index_filters(copy).empty()))
        return false;
    return draft.write(script, "memo", {}, [&](Writer& writer) {
        return may_cycle ? write_search(writer) : write_memo(writer, draft.worth());
    });
}

}  // namespace whowins::tools::emit

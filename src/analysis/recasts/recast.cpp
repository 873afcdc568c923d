#include "analysis/recasts/recast.hpp"

#include <algorithm>
#include <array>

#include "analysis/moves/refine.hpp"

namespace whowins::analysis {
namespace {

constexpr int kMaxVariables = 12;

struct Recasting {
    Shortcut shortcut;
    std::string (*make)(Recast&, int);
};

constexpr std::array<Recasting, 5> kRecastings = {{
    {Shortcut::Unpacking, unpack_state},
    {Shortcut::ListEnds, split_off_head},
    {Shortcut::Counts, reduce_to_remainder},
    {Shortcut::Counts, count_kinds},
    {Shortcut::Derived, drop_derived},
}};

void each_state(Recast& recast, FunctionRef<void(Next&)> visit) {
    for (MoveForm& move : recast.form.moves) {
        for (Path& path : move.paths) std::ranges::for_each(path.parts, visit);
    }
}

}  // namespace

ExprPtr Recast::add_state(const std::string& name, FunctionRef<ExprPtr(const Next&)> from) {
    for (std::vector<Part>* positions : {&script.starts, &script.asked}) {
        for (Part& part : *positions) part.values.push_back(from(part.values));
    }
    script.program.state.push_back(script.start().back()->type);
    ExprPtr variable = script.state(static_cast<int>(script.program.state.size()) - 1);
    script.names[key_of(*variable)] = name;
    each_state(*this, [&](Next& state) { state.push_back(variable); });
    return variable;
}

void Recast::drop_state(int slot) {
    const ExprPtr dropped = script.state(slot);
    const int count = static_cast<int>(script.program.state.size());
    const auto erase = [&](auto& values) { values.erase(values.begin() + slot); };
    each_state(*this, erase);
    for (std::vector<Part>* positions : {&script.starts, &script.asked}) {
        for (Part& part : *positions) erase(part.values);
    }
    // A value that is only held on the way, and is made from the variable, goes with it.
    for (MoveForm& move : form.moves) {
        move.evaluated.clear();
        for (Path& path : move.paths)
            std::erase_if(path.held,
                          [&](const auto& held) { return mentions(*held.second, *dropped); });
    }
    const Rule renumber = [&](const ExprPtr& node) -> ExprPtr {
        if (node->op != Op::State || node->slot < slot) return nullptr;
        if (node->slot == slot) throw Unproved{"the variable is read in another way too"};
        return make(Op::State, node->type, {}, {}, node->slot - 1);
    };
    rewrite(renumber);
    for (ExprPtr& invariant : script.invariants) invariant = transform(invariant, renumber);
    for (Window& window : script.windows) {
        for (int* index : {&window.length, &window.first}) *index -= *index > slot ? 1 : 0;
    }
    for (int later = slot; later + 1 < count; ++later)
        script.names[{Op::State, later}] = script.names[{Op::State, later + 1}];
    erase(script.program.state);
}

void Recast::rewrite(const Rule& rule) {
    for (Ending& ending : form.endings) ending.condition = transform(ending.condition, rule);
    for (MoveForm& move : form.moves) move = transform(std::move(move), rule);
}

std::vector<Fact> recast_state(Script& script, NormalForm& form, FunctionRef<bool(Shortcut)> uses,
                               i64& effort) {
    std::vector<Fact> done;
    for (const auto& [shortcut, change] : kRecastings) {
        for (int slot = static_cast<int>(script.program.state.size()); slot-- > 0;) {
            if (!uses(shortcut) || std::ssize(script.program.state) > kMaxVariables) break;
            try {
                Recast recast{script, form, &effort};
                std::string sentence = change(recast, slot);
                rebuild_moves(recast.script, recast.form);
                refine(recast.script, {}, uses(Shortcut::PrefixSums), effort);
                form = normal_form(recast.script.program);
                script = std::move(recast.script);
                done.push_back({std::string(kShortcutNames.at(static_cast<size_t>(shortcut))),
                                std::move(sentence)});
            } catch (const Unproved&) {
                continue;
            }
        }
    }
    return done;
}

}  // namespace whowins::analysis

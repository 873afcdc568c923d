#include <fmt/format.h>

#include <algorithm>

#include "analysis/algebra/folding.hpp"
#include "analysis/recasts/recast.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kMaxFields = 6;

// The length that the list has at every start.
i64 start_length(const Script& script, int slot, i64& effort) {
    Facts facts = script.facts(effort, true);
    std::optional<i64> common;
    for (const Part& part : script.starts) {
        const Facts::Scope scope(facts);
        if (part.source) facts.assume_element(variable_of(part), part.source);
        const ExprPtr length = length_of(part.values[slot]);
        if (!common && facts.at_most(length, make_int(kMaxFields))) common = facts.most(length);
        if (!common || *common == 0 || !facts.proves(apply(Op::Equal, length, make_int(*common))))
            throw Unproved{"the list has no fixed length"};
    }
    return common.value();
}

bool is_index_in(const MoveForm& move, const Choice& choice) {
    bool is_index = false;
    transform(move, [&](const ExprPtr& node) {
        is_index = is_index ||
                   ((node->op == Op::Index || node->op == Op::Store) &&
                    node->arg(1).reads_local(choice.variable->slot) && node->arg(0).reads_state);
        return nullptr;
    });
    return is_index;
}

}  // namespace

std::string unpack_state(Recast& recast, int slot) {
    const Type type = recast.script.program.state[slot];
    if (type != kIntList && !(type.is_tuple() && type.holds_numbers()))
        throw Unproved{"it is no tuple or list of ints"};
    const i64 count = type.is_tuple() ? std::ssize(type.fields())
                                      : start_length(recast.script, slot, *recast.effort);
    const auto field = [&](const ExprPtr& whole, i64 index) {
        return folded(make(Op::Index, type.element(index), {}, {whole, make_int(index)}));
    };
    const std::string name = recast.name_of(slot);
    std::vector<ExprPtr> fields;
    fields.reserve(count);
    for (i64 i = 0; i < count; ++i) {
        fields.push_back(recast.add_state(fmt::format("{}{}", name, i), [&](const Next& values) {
            const ExprPtr defined = recast.script.definition_of(values[slot]);
            return field(items_of(*defined, kMaxFields) ? defined : values[slot], i);
        }));
    }
    const ExprPtr whole = recast.script.state(slot);
    const ExprPtr listed = make(Op::ListOf, type, {}, fields);
    recast.rewrite([&](const ExprPtr& expr) { return folded(substituted(expr, *whole, listed)); });
    recast.form = unrolled(recast.script, std::move(recast.form), &is_index_in);
    for (MoveForm& move : recast.form.moves) {
        for (Path& path : move.paths) {
            for (Next& state : path.parts) {
                const auto items = items_of(*state[slot], kMaxFields);
                if (!type.is_tuple() && (!items || std::ssize(*items) != count))
                    throw Unproved{"a move may change the length of the list"};
                for (i64 i = 0; i < count; ++i) state[fields[i]->slot] = field(state[slot], i);
            }
        }
    }
    recast.drop_state(slot);
    return fmt::format("{} always has {}, which are kept apart", quote(name),
                       counted(count, "number"));
}

}  // namespace whowins::analysis

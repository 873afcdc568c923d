// Two state variables belong together if some move reads or writes both. Each group of them is a
// game of its own, which may fall apart further: as a list of heaps, or as the gaps of a row.
#include "analysis/parts/parts.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "analysis/algebra/trees.hpp"
#include "analysis/moves/graft.hpp"
#include "analysis/moves/substitution.hpp"
#include "analysis/parts/endings.hpp"
#include "analysis/parts/part_state.hpp"
#include "analysis/unproved.hpp"
#include "base/function_ref.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::analysis {
namespace {

using Group = std::set<int>;

Group touched_by(const Program& program, Move move) {
    Reads reads;
    for (const Choice& choice : move.choices) reads.add(program, *choice.source);
    transform_block(move.body, [&](const ExprPtr& expr) {
        reads.add(program, *expr);
        return expr;
    });
    return reads.state;
}

std::vector<Group> groups_of(const Program& program) {
    std::vector<Group> groups;
    for (const Move& move : program.moves) {
        Group joined = touched_by(program, move);
        if (joined.empty()) throw Unproved{"a move changes nothing"};
        std::erase_if(groups, [&](const Group& group) {
            const bool meets =
                std::ranges::any_of(group, [&](int slot) { return joined.contains(slot); });
            if (meets) joined.insert(group.begin(), group.end());
            return meets;
        });
        groups.push_back(std::move(joined));
    }
    std::ranges::sort(groups);
    return groups;
}

void transform_play(Program& program, const Rule& rule) {
    for (Function& function : program.functions) {
        if (function.body) function.body = transform(function.body, rule);
        transform_block(function.block, rule);
    }
    for (Move& move : program.moves) {
        for (Choice& choice : move.choices) choice.source = transform(choice.source, rule);
        transform_block(move.body, rule);
    }
}

// The moves of the group, with what `require` says of it alone.
Program rules_of(const Program& whole, const Group& group) {
    Program own = whole;
    std::erase_if(own.moves, [&](const Move& move) {
        return !group.contains(*touched_by(whole, move).begin());
    });
    // Any other variable is read only by defs that are no longer called.
    const Rule renumber = [&](const ExprPtr& node) -> ExprPtr {
        if (node->op != Op::State) return nullptr;
        if (!group.contains(node->slot)) return make_literal({}, node->type);
        return make(Op::State, node->type, node->span, {},
                    static_cast<int>(std::distance(group.begin(), group.find(node->slot))));
    };
    transform_play(own, renumber);
    own.state.clear();
    own.shown.clear();
    own.settings.clear();
    for (Setting setting : whole.settings) {
        if (setting.target && setting.target->op == Op::State) {
            if (!group.contains(setting.target->slot)) continue;
            setting.target = transform(setting.target, renumber);
            setting.value = nullptr;
            own.state.push_back(setting.target->type);
            own.shown.push_back({setting.name, setting.target});
        }
        if (setting.target) own.settings.push_back(setting);
        for (const ExprPtr& test :
             setting.target ? std::vector<ExprPtr>() : operands(setting.value, Op::And)) {
            Reads reads;
            reads.add(whole, *test);
            setting.value = transform(test, renumber);
            if (std::ranges::includes(group, reads.state)) own.settings.push_back(setting);
        }
    }
    return own;
}

bool has_sudden_wins(const Program& program) {
    bool wins = false;
    for (const Move& move : program.moves) {
        each_statement(move.body, [&](const Statement& statement) {
            if (statement.kind == Statement::Kind::Again || statement.result == Result::Draw ||
                statement.result == Result::Loss)
                throw Unproved{"a move can lose, draw or play again"};
            wins = wins || statement.result == Result::Win;
        });
    }
    return wins;
}

// Throws Unproved unless the game has one state variable, which falls apart.
Decomposition parts_of_variable(const Program& program) {
    const Attempt<HeapList> list([&] { return find_heap_list(program); });
    if (list.if_any() == nullptr) return find_gaps(program);
    if (list.get().ends_at_zero || !list.get().index_ranges.empty())
        throw Unproved{"a move does not choose among all the elements"};
    return sum_of_heaps(list.get(), program.state[0]);
}

Decomposition parts_of_group(const Program& whole, const Group& group) {
    const Program own = rules_of(whole, group);
    std::vector<ExprPtr> variables;
    for (const int slot : group)
        variables.push_back(make(Op::State, whole.state[slot], {}, {}, slot));
    const Attempt<Decomposition> further([&] { return parts_of_variable(own); });
    std::vector<size_t> moves;
    for (size_t move = 0; move < whole.moves.size(); ++move) {
        if (group.contains(*touched_by(whole, whole.moves[move]).begin())) moves.push_back(move);
    }
    if (further.if_any() == nullptr)
        return {{{own, {{variables, nullptr}}, {{moves, {}}}}}, has_sudden_wins(own), {}};
    Decomposition sum = further.get();
    for (size_t& move : sum.kinds[0].origins[0].moves) move = moves[move];
    for (Part& part : sum.kinds[0].parts) {
        part.source = substituted(part.source, *own.shown[0].value, variables[0]);
        for (ExprPtr& value : part.values)
            value = substituted(value, *own.shown[0].value, variables[0]);
    }
    return sum;
}

// Whether the two are the same but for the slots of their locals.
class Matcher {
public:
    bool matches(const ExprPtr& a, const ExprPtr& b) {
        if (!a || !b) return a == b;
        const bool binds = a->op == Op::Local || a->op == Op::Each || a->op == Op::Link;
        return a->op == b->op && a->type == b->type && a->value == b->value &&
               (binds ? pairs(a->slot, b->slot) : a->slot == b->slot) &&
               !(a->op == Op::Call && a->reads_state) && all_match(a->args, b->args);
    }
    bool matches(const Part& a, const Part& b) {
        return matches(a.source, b.source) && all_match(a.values, b.values);
    }
    bool matches(const Choice& a, const Choice& b) {
        return matches(a.variable, b.variable) && matches(a.source, b.source);
    }
    bool matches(const Statement& a, const Statement& b) {
        return a.kind == b.kind && a.result == b.result && a.from_end == b.from_end &&
               matches(a.target, b.target) && matches(a.value, b.value) &&
               all_match(a.indices, b.indices) && all_match(a.parts, b.parts) &&
               all_match(a.body, b.body) && all_match(a.otherwise, b.otherwise);
    }
    bool matches(const Move& a, const Move& b) {
        return all_match(a.choices, b.choices) && all_match(a.body, b.body);
    }
    template <class Item>
    bool all_match(const std::vector<Item>& a, const std::vector<Item>& b) {
        return std::ranges::equal(a, b,
                                  [&](const Item& x, const Item& y) { return matches(x, y); });
    }

private:
    bool pairs(int a, int b) {
        return to_.try_emplace(a, b).first->second == b &&
               from_.try_emplace(b, a).first->second == a;
    }

    std::map<int, int> to_;
    std::map<int, int> from_;
};

// Only what `require` says of both is kept.
bool absorbs(PartKind& kind, const PartKind& other) {
    if (kind.rules.state != other.rules.state ||
        kind.rules.functions.size() != other.rules.functions.size() ||
        !Matcher().all_match(kind.rules.moves, other.rules.moves))
        return false;
    std::erase_if(kind.rules.settings, [&](const Setting& setting) {
        return !setting.target &&
               std::ranges::none_of(other.rules.settings, [&](const Setting& theirs) {
                   return !theirs.target && Matcher().matches(setting.value, theirs.value);
               });
    });
    kind.parts.insert(kind.parts.end(), other.parts.begin(), other.parts.end());
    kind.origins.insert(kind.origins.end(), other.origins.begin(), other.origins.end());
    kind.rules.locals = std::max(kind.rules.locals, other.rules.locals);
    return true;
}

// The slot of the merged state for each of the kind's own. Variables of one type share a slot.
std::vector<int> places_for(const PartKind& kind, Program& all) {
    std::vector<int> places;
    for (const auto& [name, variable] : kind.rules.shown) {
        int slot = 1;
        while (slot < std::ssize(all.state) &&
               (all.state[slot] != variable->type || std::ranges::count(places, slot) > 0))
            ++slot;
        if (slot == std::ssize(all.state)) declare_state(all, name, variable->type);
        places.push_back(slot);
    }
    return places;
}

void widen_splits(Block& block, FunctionRef<void(Part&)> widen) {
    for (Statement& statement : block) {
        std::ranges::for_each(statement.parts, widen);
        widen_splits(statement.body, widen);
        widen_splits(statement.otherwise, widen);
    }
}

// The guard is tested after the choices, so their sources must not fail where it does not hold.
void keep_to(Move& move, const ExprPtr& test) {
    for (Choice& choice : move.choices) {
        const auto may_fail = [](const Expr& node) {
            return !node.args.empty() && !is_polynomial(node.op) && node.op != Op::Range &&
                   node.op != Op::MinOfTwo && node.op != Op::MaxOfTwo;
        };
        if (choice.source->reads_state && contains(*choice.source, may_fail))
            choice.source = choose(test, choice.source, make_literal({}, choice.source->type));
    }
    if (move.body.front().kind == Statement::Kind::Require) {
        move.body.front().value = apply(Op::And, test, move.body.front().value);
    } else {
        move.body.insert(move.body.begin(), statement_of(Statement::Kind::Require, test));
    }
}

}  // namespace

Decomposition sum_of_heaps(const HeapList& list, const Type& whole) {
    PartKind kind{list.one_heap, {}};
    const ExprPtr heaps = make(Op::State, whole, {});
    const bool has_index = kind.rules.state.size() > 1;
    const ExprPtr local =
        make(Op::Local, has_index ? kInt : whole.element(), {}, {}, kind.rules.locals++);
    kind.parts.push_back(
        {has_index ? std::vector{element_of(heaps, local), local} : std::vector{local},
         has_index ? indices_in(heaps) : heaps, local->slot});
    std::vector<size_t> moves(list.roles.size());
    std::iota(moves.begin(), moves.end(), 0);
    kind.origins.push_back({moves, list.roles});
    return {
        {std::move(kind)}, list.has_sudden_wins, "each move changes one heap and reads no other"};
}

Decomposition find_parts(const Program& written) {
    if (written.partizan || written.stuck != Result::Loss)
        throw Unproved{"the game is partizan, or is not lost by being stuck"};
    if (written.splits) throw Unproved{"the rules split it themselves"};
    Program program = without_idle_endings(written);
    if (!program.endings.empty()) throw Unproved{"an ending may come while there is still a move"};
    program.symmetries.clear();
    program.bars_grundy.clear();
    const std::vector<Group> groups = groups_of(program);
    Decomposition sum;
    for (const Group& group : groups) {
        Decomposition own = parts_of_group(program, group);
        sum.has_sudden_wins = sum.has_sudden_wins || own.has_sudden_wins;
        sum.reason = groups.size() > 1 ? "no move reads or changes more than one group of variables"
                                       : own.reason;
        const auto takes_it = [&](PartKind& kind) { return absorbs(kind, own.kinds[0]); };
        if (std::ranges::none_of(sum.kinds, takes_it)) sum.kinds.push_back(std::move(own.kinds[0]));
    }
    if (sum.reason.empty()) throw Unproved{"the moves tie the whole position together"};
    return sum;
}

std::vector<ExprPtr> values_of_kind(const Decomposition& sum, size_t kind,
                                    const std::vector<ExprPtr>& state) {
    if (sum.kinds.size() == 1) return state;
    Program all = merged(sum).rules;
    std::vector<ExprPtr> values;
    for (const int place : places_for(sum.kinds[kind], all)) values.push_back(state[place]);
    return values;
}

PartKind merged(const Decomposition& sum) {
    if (sum.kinds.size() == 1) return sum.kinds[0];
    PartKind all{sum.kinds[0].rules, {}};
    Program& rules = all.rules;
    forget_state(rules);
    rules.moves.clear();
    rules.functions.clear();
    declare_state(rules, unused_name(*rules.source, {"kind"}), kInt);
    std::vector<std::vector<int>> places;
    places.reserve(sum.kinds.size());
    for (const PartKind& kind : sum.kinds) places.push_back(places_for(kind, rules));
    for (size_t number = 0; number < sum.kinds.size(); ++number) {
        PartKind kind = sum.kinds[number];
        const int first_def = static_cast<int>(rules.functions.size());
        const ExprPtr own = make_int(static_cast<i64>(number));
        Rule shift_defs = [&](const ExprPtr& node) -> ExprPtr {
            if (node->op != Op::Call) return nullptr;
            Expr call = *transform_args(node, shift_defs);
            call.slot += first_def;
            return finish(std::move(call));
        };
        transform_play(kind.rules, shift_defs);
        transform_play(kind.rules, [&](const ExprPtr& node) {
            return node->op == Op::State ? rules.shown[places[number][node->slot]].value : nullptr;
        });
        const auto widen = [&](Part& part) {
            const std::vector<ExprPtr> values = std::exchange(part.values, {own});
            for (const Type& type : std::span(rules.state).subspan(1))
                part.values.push_back(blank_of(type));
            for (size_t i = 0; i < values.size(); ++i) part.values[places[number][i]] = values[i];
        };
        for (Move& move : kind.rules.moves) {
            widen_splits(move.body, widen);
            keep_to(move, apply(Op::Equal, rules.shown[0].value, own));
            rules.moves.push_back(std::move(move));
        }
        for (Part& part : kind.parts) {
            if (part.source) part.source = transform(part.source, shift_defs);
            widen(all.parts.emplace_back(std::move(part)));
        }
        rules.functions.insert(rules.functions.end(), kind.rules.functions.begin(),
                               kind.rules.functions.end());
        rules.locals = std::max(rules.locals, kind.rules.locals);
        rules.splits = rules.splits || kind.rules.splits;
    }
    return all;
}

}  // namespace whowins::analysis

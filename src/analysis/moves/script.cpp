#include "analysis/moves/script.hpp"

#include <algorithm>
#include "rules/lang/reads.hpp"

namespace whowins::analysis {
namespace {

using Kind = Statement::Kind;

class Inliner {
public:
    explicit Inliner(const Script& script) : script_(script), changing_(script.changing()) {}

    void run(Block& block) const {
        for (size_t i = block.size(); i-- > 0;) {
            run(block[i].body);
            run(block[i].otherwise);
            if (!is_candidate(block[i])) continue;
            const Statement let = block[i];
            Block rest(block.begin() + i + 1, block.end());
            if (!is_worth_it(let, rest)) continue;
            each_expression_in(
                rest, [&](ExprPtr& expr) { expr = substituted(expr, *let.target, let.value); });
            block.resize(i);
            block.insert(block.end(), rest.begin(), rest.end());
        }
    }

private:
    bool is_candidate(const Statement& let) const {
        const auto changes = [&](int local) { return changing_.contains(local); };
        return let.kind == Kind::Let && script_.temporaries.contains(let.target->slot) &&
               !changes(let.target->slot) && let.value->type == let.target->type &&
               std::none_of(let.value->locals.begin(), let.value->locals.end(), changes);
    }

    // It must not come to be worked out more often, as it would inside a loop.
    static bool is_worth_it(const Statement& let, Block& rest) {
        const Expr& value = *let.value;
        if (is_variable(value) || (value.op == Op::Literal && value.type.is_number())) return true;
        int reads = 0;
        each_expression_in(rest, [&](const ExprPtr& expr) {
            contains(*expr, [&](const Expr& node) {
                reads += same(node, *let.target) ? 1 : 0;
                return false;
            });
        });
        if (reads != 1 || is_small(value)) return reads <= 1;
        const auto is_it = [&](const ExprPtr& expr) { return expr && same(*expr, *let.target); };
        return std::any_of(rest.begin(), rest.end(), [&](const Statement& user) {
            const auto holds_it = [&](const Part& part) {
                return !part.source && std::any_of(part.values.begin(), part.values.end(), is_it);
            };
            return is_it(user.value) ||
                   std::any_of(user.indices.begin(), user.indices.end(), is_it) ||
                   (value.type.is_number() &&
                    std::any_of(user.parts.begin(), user.parts.end(), holds_it));
        });
    }

    const Script& script_;
    std::set<int> changing_;
};

void describe_sums(const ExprPtr& list, const ExprPtr& sums, Facts& known) {
    constexpr int kMostBits = 61;
    known.assume_value(length_of(sums), shifted(length_of(list), 1));
    const std::optional<int> length = known.bits_of(length_of(list));
    if (!length) return;
    const ExprPtr element = make(Op::Local, kInt, {}, {}, -1);
    std::optional<int> size;
    {
        const Facts::Scope scope(known);
        known.assume_element(element, list);
        size = known.bits_of(element);
    }
    if (!size || *size + *length > kMostBits) return;
    const i64 most = i64{1} << (*size + *length);
    known.assume(fold_over(Op::All, element, sums,
                           apply(Op::And, apply(Op::LessEqual, make_int(-most), element),
                                 apply(Op::LessEqual, element, make_int(most)))));
}

}  // namespace

std::string Script::name_of(const Expr& variable) const {
    const auto found = names.find(key_of(variable));
    return found == names.end() ? std::string() : found->second;
}

ExprPtr Script::within(const ExprPtr& numbers, i64 least, i64 greatest) {
    const ExprPtr number = numbers->type == kInt ? numbers : new_local(kInt);
    const ExprPtr test = apply(Op::And, apply(Op::LessEqual, make_int(least), number),
                               apply(Op::LessEqual, number, make_int(greatest)));
    return number == numbers ? test : fold_over(Op::All, number, numbers, test);
}

ExprPtr Script::new_local(const Type& type, const std::string& name) {
    if (!name.empty()) names[{Op::Local, program.locals}] = name;
    return make(Op::Local, type, {}, {}, program.locals++);
}

ExprPtr Script::new_constant(const Type& type, const std::string& name) {
    const int slot = static_cast<int>(program.constants.size());
    program.constants.push_back(type);
    names[{Op::Constant, slot}] = name;
    return make(Op::Constant, type, {}, {}, slot);
}

std::set<int> Script::changing() const {
    std::set<int> locals;
    const auto note = [&](const Statement& statement) {
        if (statement.kind == Kind::Assign) locals.insert(statement.target->slot);
    };
    for (const Move& move : program.moves) each_statement(move.body, note);
    for (const Function& function : program.functions) each_statement(function.block, note);
    return locals;
}

std::vector<ExprPtr> Script::variables() const {
    std::vector<ExprPtr> all;
    all.reserve(program.state.size() + 1);
    for (int slot = 0; slot < std::ssize(program.state); ++slot) all.push_back(state(slot));
    if (program.partizan) all.push_back(make(Op::Turn, kInt, {}));
    return all;
}

ExprPtr Script::keep(const std::string& name, const ExprPtr& value) {
    ExprPtr constant = new_constant(value->type, name);
    program.settings.push_back({Setting::Kind::Computed, {}, {}, constant, value});
    return constant;
}

ExprPtr Script::definition_of(const ExprPtr& expr) const {
    for (const Setting& setting : program.settings) {
        if (setting.target && setting.value && same(*setting.target, *expr))
            return definition_of(setting.value);
    }
    return expr;
}

bool Script::is_varying(const Expr& expr) const {
    if (varying.empty()) return false;
    Reads reads;
    reads.add(program, expr);
    return std::ranges::any_of(reads.constants, [&](int slot) { return varying.contains(slot); });
}

void Script::assume(const ExprPtr& condition, const std::string& words) {
    program.settings.push_back({Setting::Kind::Requirement, words, {}, nullptr, condition});
}

Facts Script::facts(i64& effort, bool of_start) const {
    Facts known(changing(), effort);
    for (const ExprPtr& premise : premises) {
        if (of_start || !is_varying(*premise)) known.assume(premise);
    }
    for (const Setting& setting : program.settings) {
        if (!setting.value || (!of_start && is_varying(*setting.value))) continue;
        if (setting.target) known.assume_value(setting.target, setting.value);
        if (!setting.target) known.assume(setting.value);
    }
    for (const auto& [slot, sums] : prefix_sums)
        describe_sums(make(Op::Constant, program.constants[slot], {}, {}, slot), sums, known);
    for (const ExprPtr& invariant : invariants) known.assume(invariant);
    for (const Window& window : windows) {
        ExprPtr end = state(window.length);
        known.assume(apply(Op::LessEqual, make_int(0), end));
        if (window.first >= 0) {
            known.assume(apply(Op::LessEqual, make_int(0), state(window.first)));
            end = apply(Op::Add, state(window.first), end);
        }
        known.assume(apply(Op::LessEqual, end, length_of(window.whole)));
    }
    return known;
}

void join_copies_with_stores(Script& script) {
    for (Move& move : script.program.moves) {
        Block& body = move.body;
        for (size_t i = 0; i + 1 < body.size(); ++i) {
            Statement& let = body[i];
            const Statement& store = body[i + 1];
            if (let.kind != Kind::Let || !is_variable(*let.value) || store.kind != Kind::Assign ||
                !same(*store.target, *let.target)) {
                continue;
            }
            let.value = substituted(stored_by(store), *let.target, let.value);
            body.erase(body.begin() + i + 1);
        }
    }
}

void inline_temporaries(Script& script) {
    const Inliner inliner(script);
    for (Move& move : script.program.moves) inliner.run(move.body);
    for (Function& function : script.program.functions) inliner.run(function.block);
}

}  // namespace whowins::analysis

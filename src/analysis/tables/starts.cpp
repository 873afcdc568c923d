#include "analysis/tables/starts.hpp"

#include <algorithm>

#include "base/function_ref.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::analysis {
namespace {

// A least value up to this size is written into the program, where `require` gives one.
constexpr i64 kMostLeast = 8;

class HullFinder {
public:
    HullFinder(Script& script, size_t slot, i64& effort)
        : script_(script),
          slot_(slot),
          shared_(script.facts(effort)),
          own_(script.facts(effort, true)) {}

    // A bound that is worked out grows from a number that does not depend on the starts, so what is
    // said of it holds even if there is no start.
    Script::Hull run() {
        const ExprPtr first = script_.start()[slot_];
        if (is_shared(*first) &&
            holds([&](const ExprPtr& value) { return truth(same(*value, *first)); }))
            return {first, first};
        i64 least = kMostLeast;
        const auto reaches = [&](const ExprPtr& value) {
            return apply(Op::LessEqual, make_int(least), value);
        };
        while (least >= 0 && !holds(reaches)) --least;
        const ExprPtr low = least >= 0 ? make_int(least) : growing("least_", make_int(0));
        const ExprPtr empty = make_int(std::max<i64>(least, 0) - 1);
        const ExprPtr high = growing("most_", empty);
        if (least < 0) script_.premises.push_back(apply(Op::LessEqual, low, make_int(0)));
        script_.premises.push_back(apply(Op::LessEqual, empty, high));
        for (const ExprPtr& bound : upper_bounds()) {
            const auto is_below = [&](const ExprPtr& value) {
                return apply(Op::LessEqual, value, bound);
            };
            if (shared_.at_most(empty, bound) && holds(is_below))
                script_.premises.push_back(is_below(high));
        }
        return {low, high};
    }

private:
    bool is_shared(const Expr& expr) const { return expr.is_fixed() && !script_.is_varying(expr); }

    ExprPtr growing(const std::string& prefix, const ExprPtr& from) {
        ExprPtr bound = script_.new_constant(
            kInt, prefix + script_.name_of(*script_.state(static_cast<int>(slot_))));
        script_.growing[bound->slot] = from;
        return bound;
    }

    bool holds(FunctionRef<ExprPtr(const ExprPtr&)> claim_about) {
        return std::ranges::all_of(script_.starts, [&](const Part& part) {
            const Facts::Scope scope(own_);
            if (part.source) own_.assume_element(variable_of(part), part.source);
            return own_.proves(claim_about(part.values[slot_]));
        });
    }

    // Guesses, from what is known of the first start.
    std::vector<ExprPtr> upper_bounds() {
        const Part& part = script_.starts.front();
        const ExprPtr& value = part.values[slot_];
        const Facts::Scope scope(own_);
        if (part.source) own_.assume_element(variable_of(part), part.source);
        if (value->op == Op::Index) own_.assume_element(value, value->args[0]);
        std::vector<ExprPtr> bounds;
        for (const Linear& row : own_.rows()) {
            if (row.factor_of(*value) != -1) continue;
            const ExprPtr bound = tidied(apply(Op::Add, written(row), value));
            if (is_shared(*bound) && bound->op != Op::Literal) bounds.push_back(bound);
        }
        if (const std::optional<i64> most = own_.most(value)) bounds.push_back(make_int(*most));
        return bounds;
    }

    Script& script_;
    size_t slot_;
    Facts shared_;
    Facts own_;
};

}  // namespace

bool share_between_starts(Script& script, std::set<int> varying) {
    if (varying.empty()) return false;
    script.varying = std::move(varying);
    std::vector<Setting>& settings = script.program.settings;
    for (const Setting& setting : settings) {
        if (setting.target && setting.value && script.is_varying(*setting.value))
            script.varying.insert(setting.target->slot);
    }
    std::set<int> read = reads_in_play(script.program).constants;
    for (const Window& window : script.windows) read.insert(window.whole->slot);
    for (const auto& [list, sums] : script.prefix_sums) {
        if (read.contains(sums->slot)) read.insert(list);
    }
    const auto varies = [&](const ExprPtr& expr) { return script.is_varying(*expr); };
    if (std::ranges::any_of(read, [&](int slot) { return script.varying.contains(slot); }) ||
        std::ranges::any_of(script.invariants, varies)) {
        script.varying.clear();
        return false;
    }
    std::ranges::stable_partition(settings, [&](const Setting& setting) {
        return !varies(setting.target ? setting.target : setting.value);
    });
    return true;
}

void bound_starts(Script& script, i64& effort) {
    if (script.has_one_start()) return;
    std::vector<Script::Hull> hull(script.program.state.size());
    for (size_t slot = 0; slot < hull.size(); ++slot) {
        if (script.program.state[slot] == kInt) hull[slot] = HullFinder(script, slot, effort).run();
    }
    script.hull = std::move(hull);
}

}  // namespace whowins::analysis

#include "analysis/moves/requirements.hpp"

#include <algorithm>

#include "analysis/moves/substitution.hpp"
#include "rules/eval/evaluator.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::analysis {
namespace {

// As much of a game's setup as does not depend on its free inputs.
class PartialSetup {
public:
    PartialSetup(const Program& rules, const std::vector<FixedInput>& given, Meter& meter)
        : rules_(rules),
          constants_(rules.constants.size()),
          start_{std::vector<Value>(rules.state.size())},
          evaluator_(rules, constants_, meter) {
        for (const auto& [input, value] : given) {
            if (input == nullptr) start_.turn = static_cast<int>(value.number());
            if (input != nullptr) given_[input->name] = value;
        }
        evaluator_.look_at(start_);
    }

    void set(const Setting& setting) {
        const bool is_state = setting.target->op == Op::State;
        const int slot = setting.target->slot;
        Value& place = (is_state ? start_.state : constants_)[slot];
        if (setting.kind == Setting::Kind::Input && given_.contains(setting.name)) {
            place = given_.at(setting.name);
        } else if (setting.value && is_known(*setting.value)) {
            place = evaluator_.value(*setting.value);
        } else {
            (is_state ? unknown_.state : unknown_.constants).insert(slot);
        }
        evaluator_.forget();
    }

    bool breaks(const ExprPtr& condition) {
        std::vector<ExprPtr> conjuncts;
        add_conjuncts(condition, true, conjuncts);
        try {
            return std::ranges::any_of(conjuncts, [&](const ExprPtr& conjunct) {
                return is_known(*conjunct) && !evaluator_.holds(*conjunct);
            });
        } catch (const PlayError&) {
            return false;  // An earlier conjunct, which is not known, may guard that one.
        }
    }

private:
    bool is_known(const Expr& expr) const {
        Reads reads;
        reads.add(rules_, expr);
        const auto meet = [](const std::set<int>& some, const std::set<int>& others) {
            return std::ranges::any_of(some, [&](int slot) { return others.contains(slot); });
        };
        return !meet(reads.state, unknown_.state) && !meet(reads.constants, unknown_.constants);
    }

    const Program& rules_;
    std::map<std::string, Value> given_;
    Constants constants_;
    Position start_;
    Evaluator evaluator_;
    Reads unknown_;
};

}  // namespace

const Setting* broken_requirement(const Program& rules, const std::vector<FixedInput>& given,
                                  Meter& meter) {
    PartialSetup setup(rules, given, meter);
    for (const Setting& setting : rules.settings) {
        if (setting.target) {
            setup.set(setting);
        } else if (setup.breaks(setting.value)) {
            return &setting;
        }
    }
    return nullptr;
}

}  // namespace whowins::analysis

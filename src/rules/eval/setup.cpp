#include "rules/eval/setup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/example.hpp"

namespace whowins::rules {
namespace {

constexpr size_t kShownInputCharacters = 60;

}  // namespace

Setup::Setup(const Program& program, Meter& meter)
    : program_(program),
      constants_(program.constants.size()),
      start_{std::vector<Value>(program.state.size())},
      evaluator_(program, constants_, meter),
      entries_(program.settings.size()),
      constant_changed_at_(program.constants.size()),
      state_changed_at_(program.state.size()) {
    evaluator_.look_at(start_);
    for (size_t i = 0; i < entries_.size(); ++i) {
        if (const ExprPtr& value = program.settings[i].value)
            entries_[i].reads.add(program, *value);
    }
}

void Setup::store(const Expr& target, const Value& value) {
    const bool is_state = target.op == Op::State;
    Value& place = is_state ? start_.state[target.slot] : constants_[target.slot];
    if (place == value) return;
    place = value;
    (is_state ? state_changed_at_ : constant_changed_at_)[target.slot] = ++now_;
    if (!is_state) evaluator_.forget();
}

void Setup::set(const Setting* input, const Value& value) {
    if (input != nullptr) {
        entries_[input - program_.settings.data()].given = true;
        store(*input->target, value);
    } else if (start_.turn != value.number()) {
        start_.turn = static_cast<int>(value.number());
        turn_changed_at_ = ++now_;
    }
}

bool Setup::is_stale(const Entry& entry) const {
    const auto changed = [&](const std::set<int>& slots, const std::vector<u64>& times) {
        return std::any_of(slots.begin(), slots.end(),
                           [&](int slot) { return times[slot] > entry.settled_at; });
    };
    return entry.settled_at == 0 || (entry.reads.turn && turn_changed_at_ > entry.settled_at) ||
           changed(entry.reads.constants, constant_changed_at_) ||
           changed(entry.reads.state, state_changed_at_);
}

void Setup::need_all_inputs() const {
    std::vector<std::string> names;
    std::vector<std::string> examples;
    for (size_t i = 0; i < entries_.size(); ++i) {
        const Setting& setting = program_.settings[i];
        if (setting.value || entries_[i].given) continue;
        names.push_back(quote(setting.name));
        examples.push_back(setting.name + "=" + typed_example(setting.target->type));
    }
    if (names.empty()) return;
    throw InputError(fmt::format("the game needs a value for {}", join(names, ", ")),
                     fmt::format("add, for example, {}", join(examples, " ")));
}

const Setting* Setup::settle(Vouch vouch) {
    if (!has_all_inputs_) need_all_inputs();
    has_all_inputs_ = true;
    for (size_t i = 0; i < entries_.size(); ++i) {
        const Setting& setting = program_.settings[i];
        if (entries_[i].given || !is_stale(entries_[i])) continue;
        if (setting.target) {
            store(*setting.target, evaluator_.value(*setting.value));
        } else if (!vouch(setting.value) && !evaluator_.holds(*setting.value)) {
            return &setting;
        }
        entries_[i].settled_at = now_;
    }
    return nullptr;
}

void Setup::refuse(const Setting& requirement) {
    const Reads& reads = entries_[&requirement - program_.settings.data()].reads;
    std::vector<std::string> values;
    for (const Setting& setting : program_.settings) {
        if (!setting.target || setting.name.empty()) continue;
        const Expr& target = *setting.target;
        if ((target.op == Op::State ? reads.state : reads.constants).contains(target.slot)) {
            values.push_back(setting.name + "=" +
                             show(evaluator_.value(target), target.type, kShownInputCharacters));
        }
    }
    if (reads.turn) values.push_back(fmt::format("turn={}", start_.turn));
    program_.source->fail(requirement.span, "the inputs break this 'require' line",
                          fmt::format("it is false{}{}; give other inputs",
                                      values.empty() ? "" : " for ", join(values, " ")));
}

}  // namespace whowins::rules

// The new rules only suggest laws, which are then proved of the real ones.
#include "laws/guess/large_numbers.hpp"

#include "analysis/algebra/linear.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kLargeNumber = 20'000;
constexpr size_t kMaxLargeNumbers = 2;
// Small values of a param often follow laws of their own.
constexpr i64 kLeastValue = 4;

}  // namespace

std::optional<Shrunk> with_large_numbers_free(const Family& family) {
    Shrunk shrunk{family.rules(), {}};
    Program& rules = shrunk.rules;
    rules.functions.resize(family.own_defs());
    std::map<i64, ExprPtr> params;
    const auto shrink = [&](ExprPtr& expr) {
        expr = transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            const std::optional<i64> number = plain_number(*node);
            if (number < kLargeNumber) return number ? node : nullptr;
            const int slot = static_cast<int>(rules.constants.size() + params.size());
            return params.try_emplace(*number, make(Op::Constant, kInt, {}, {}, slot))
                .first->second;
        });
    };
    each_expression_in_play(rules, shrink);
    for (Setting& setting : rules.settings) {
        if (setting.target && setting.value && !family.held().contains(setting.name))
            shrink(setting.value);
    }
    if (params.empty() || params.size() > kMaxLargeNumbers) return {};
    for (const auto& [number, param] : params) {
        // No input can have a name with a blank in it.
        const std::string name = shrunk.values.empty() ? "the large number" : "the other number";
        rules.constants.push_back(kInt);
        rules.settings.insert(rules.settings.begin(),
                              {{Setting::Kind::Input, name, {}, param, nullptr},
                               {Setting::Kind::Requirement,
                                {},
                                {},
                                nullptr,
                                apply(Op::LessEqual, make_int(kLeastValue), param)}});
        shrunk.values[key_of(*param)] = make_int(number);
    }
    return shrunk;
}

}  // namespace whowins::laws

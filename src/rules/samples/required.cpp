#include "rules/samples/required.hpp"

#include <algorithm>
#include <map>

#include "rules/eval/evaluator.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::rules::samples {
namespace {

bool is_declared(const Expr& expr) { return expr.op == Op::Constant || expr.op == Op::State; }

void add_letters(const Value& value, const Type& type, std::u32string& letters) {
    if (type == kStr) {
        for (const i64 letter : value.numbers()) letters += static_cast<char32_t>(letter);
    } else if (!type.holds_numbers()) {
        for (i64 i = 0; i < value.size(); ++i)
            add_letters(value.items()[i], type.element(i), letters);
    }
}

void add_literal_letters(const Expr& expr, std::u32string& letters) {
    if (expr.op == Op::Literal) add_letters(expr.value, expr.type, letters);
    for (const ExprPtr& arg : expr.args) add_literal_letters(*arg, letters);
}

class Reader {
public:
    Reader(const Setting& input, const Program& rules, const Inputs& inputs, Meter& meter)
        : input_(input), rules_(rules), evaluator_(rules, constants_, meter) {
        constants_.resize(rules.constants.size());
        start_.state.resize(rules.state.size());
        evaluator_.look_at(start_);
        const size_t depths = input.target->type.lists + 2;
        required_.numbers.resize(depths);
        required_.lengths.resize(depths);
        for (const Setting& setting : rules.settings) {
            if (setting.target) settle(setting, inputs);
        }
    }

    Required run() {
        for (const Setting& setting : rules_.settings) {
            if (setting.kind == Setting::Kind::Requirement) read(*setting.value);
        }
        return required_;
    }

private:
    void settle(const Setting& setting, const Inputs& inputs) {
        const auto given = std::ranges::find(inputs.fixed, &setting, &FixedInput::input);
        const std::optional<Value> value = given != inputs.fixed.end() ? given->value
                                           : setting.value && !inputs.gives(&setting)
                                               ? fixed_value(*setting.value)
                                               : std::nullopt;
        if (!value) return;
        const Expr& target = *setting.target;
        (target.op == Op::State ? start_.state : constants_)[target.slot] = *value;
        fixed_.add(rules_, target);
    }

    // Nothing if it depends on an input that varies.
    std::optional<Value> fixed_value(const Expr& expr) {
        Reads reads;
        reads.add(rules_, expr);
        if (!expr.locals.empty() || reads.turn ||
            !std::ranges::includes(fixed_.constants, reads.constants) ||
            !std::ranges::includes(fixed_.state, reads.state))
            return {};
        try {
            return evaluator_.value(expr);
        } catch (const PlayError&) {
            return {};
        }
    }

    // How deep inside the input the expression is, if it stands for all that is at that depth.
    std::optional<size_t> depth_of(const Expr& expr) const {
        if (is_declared(expr) && same(expr, *input_.target)) return 0;
        if (expr.op == Op::ToList || expr.op == Op::Sorted) return depth_of(expr.arg(0));
        const auto local = expr.op == Op::Local ? depths_.find(expr.slot) : depths_.end();
        return local != depths_.end() ? std::optional(local->second) : std::nullopt;
    }

    // Whether it is a loop over all that is at some depth. Its variable is then one deeper.
    bool enters(const Expr& loop) {
        const std::optional<size_t> depth =
            loop.op == Op::Each ? depth_of(loop.arg(0)) : std::nullopt;
        if (depth) depths_[loop.slot] = *depth + 1;
        return depth.has_value();
    }

    // A bound on the `extreme` of some numbers, which is Min or Max, is one on each of them.
    Interval* interval_of(const Expr& expr, Op extreme) {
        if (expr.op == extreme && expr.args.size() == 1 && enters(expr.arg(0)))
            return interval_of(expr.arg(0).arg(1), extreme);
        const bool is_length = expr.op == Op::Length;
        const std::optional<size_t> depth = depth_of(is_length ? expr.arg(0) : expr);
        if (!depth || *depth >= required_.numbers.size()) return nullptr;
        return &(is_length ? required_.lengths : required_.numbers)[*depth];
    }

    // low + gap <= high.
    void read_order(const Expr& low, const Expr& high, i64 gap) {
        if (!low.type.is_number()) return;
        const auto narrow = [](i128 wide) {
            return static_cast<i64>(std::clamp<i128>(wide, kMinInt, kMaxInt));
        };
        if (Interval* interval = interval_of(high, Op::Min)) {
            if (const std::optional<Value> bound = fixed_value(low)) {
                interval->least = std::max(interval->least.value_or(kMinInt),
                                           narrow(i128{bound->number()} + gap));
            }
        }
        if (Interval* interval = interval_of(low, Op::Max)) {
            if (const std::optional<Value> bound = fixed_value(high)) {
                interval->greatest = std::min(interval->greatest.value_or(kMaxInt),
                                              narrow(i128{bound->number()} - gap));
            }
        }
    }

    void read(const Expr& condition) {
        const Op op = condition.op;
        if (op == Op::And || op == Op::All) {
            for (const ExprPtr& arg : condition.args) read(*arg);
        } else if (enters(condition)) {
            read(condition.arg(1));
        } else if (op == Op::Less || op == Op::LessEqual || op == Op::Equal) {
            read_order(condition.arg(0), condition.arg(1), op == Op::Less ? 1 : 0);
            if (op == Op::Equal) read_order(condition.arg(1), condition.arg(0), 0);
        } else if (op == Op::Contains && condition.arg(0).op == Op::Range) {
            read_order(condition.arg(0).arg(0), condition.arg(1), 0);
            read_order(condition.arg(1), condition.arg(0).arg(1), 0);
        } else if (op == Op::Substring && depth_of(condition.arg(1)).value_or(0) > 0) {
            if (const std::optional<Value> letters = fixed_value(condition.arg(0)))
                add_letters(*letters, kStr, required_.letters);
        }
    }

    const Setting& input_;
    const Program& rules_;
    Constants constants_;
    Position start_;
    Evaluator evaluator_;
    Reads fixed_;                   // The variables whose values are known.
    std::map<int, size_t> depths_;  // Of the locals that walk the input.
    Required required_;
};

}  // namespace

Required required_of(const Setting& input, const Program& rules, const Inputs& inputs,
                     Meter& meter) {
    return Reader(input, rules, inputs, meter).run();
}

std::u32string letters_seen(const Setting& input, const Program& rules, Budget& budget) {
    std::u32string letters;
    Program copy = rules;
    each_expression_in_play(copy,
                            [&](const ExprPtr& expr) { add_literal_letters(*expr, letters); });
    for (const Setting& setting : rules.settings) {
        if (setting.value) add_literal_letters(*setting.value, letters);
    }
    if (!rules.expectations) return letters;
    for (const Expectation& expectation : *rules.expectations) {
        try {
            for (const FixedInput& given :
                 read_inputs(rules, expectation.inputs, false, budget).fixed) {
                if (given.input == &input) add_letters(given.value, input.target->type, letters);
            }
        } catch (const InputError&) {
            continue;  // It is for `whowins test` to report.
        }
    }
    return letters;
}

}  // namespace whowins::rules::samples

#include "laws/guess/literals.hpp"

#include "analysis/algebra/linear.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kLongCollection = 8;
constexpr size_t kMaxNumbers = 24;
constexpr size_t kMaxTexts = 6;

class Collector {
public:
    void add(const Value& value, Type type) {
        if (type == kStr) {
            if (value.size() > 0 && texts_.size() < kMaxTexts) texts_.insert(value);
        } else if (type == kInt) {
            add(value.number());
        } else if (value.size() <= kLongCollection) {
            for (const i64 number : value.numbers()) add(number);
            for (i64 i = 0; i < std::ssize(value.items()); ++i) {
                if (type.element(i) == kStr) add(value.items()[i], kStr);
            }
        }
    }

    void add(const Expr& expr) {
        if (expr.op == Op::Literal) {
            add(expr.value, expr.type);
        } else if (const std::optional<i64> number = plain_number(expr)) {
            add(*number);
        } else {
            divides_ = divides_ || expr.op == Op::Divisors || expr.op == Op::Primes ||
                       expr.op == Op::IsPrime || expr.op == Op::Gcd ||
                       (expr.op == Op::Modulo && !expr.arg(1).locals.empty());
            for (const ExprPtr& arg : expr.args) add(*arg);
        }
    }

    Literals literals() const {
        return {{numbers_.begin(), numbers_.end()}, {texts_.begin(), texts_.end()}, divides_};
    }

private:
    // The guessers add a little to these, which must not overflow.
    void add(i64 number) {
        if (numbers_.size() < kMaxNumbers && kMinInt / 2 < number && number < kMaxInt / 2)
            numbers_.insert(number);
    }

    std::set<i64> numbers_;
    std::set<Value> texts_;
    bool divides_ = false;
};

}  // namespace

Literals literals_of(const Family& family) {
    Program rules = family.rules();
    rules.functions.resize(family.own_defs());
    Collector collector;
    for (const Setting& setting : rules.settings) {
        if (setting.kind == Setting::Kind::Input && family.held().contains(setting.name)) {
            collector.add(family.held().at(setting.name), setting.target->type);
        } else if (setting.value) {
            collector.add(*setting.value);
        }
    }
    each_expression_in_play(rules, [&](ExprPtr& expr) { collector.add(*expr); });
    return collector.literals();
}

std::vector<i64> numbers_in(const Formula& formula) {
    Collector collector;
    collector.add(*formula.expr);
    return collector.literals().numbers;
}

}  // namespace whowins::laws

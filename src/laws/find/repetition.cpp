// Sums, constant multiples, and quotients and remainders by constants all repeat with a steady
// rise. So does the difference of two sides, which therefore keeps one sign in the end, unless its
// rise is 0. Any function of things that repeat with no rise repeats too.
#include "laws/find/repetition.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/algebra/linear.hpp"
#include "laws/law/exact_formula.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kMaxPeriod = 200'000;
constexpr i64 kMaxSteps = 1'000'000;
constexpr i64 kMaxExceptionsSpan = 100'000;
constexpr i64 kNearZero = 2000;

struct NoRepetition {};

i64 narrow(i128 wide) {
    if (!fits_int(2 * wide)) throw NoRepetition{};
    return static_cast<i64>(wide);
}

Repetition stretched(const Repetition& one, i128 period, i64 from) {
    if (period > kMaxPeriod) throw NoRepetition{};
    return {std::max(from, one.from), narrow(period), narrow(period / one.period * one.rise)};
}

// To a common period and beginning.
void align(Repetition& a, Repetition& b) {
    a = stretched(a, std::lcm(a.period, b.period), b.from);
    b = stretched(b, a.period, a.from);
}

class Reader {
public:
    Reader(const Program& program, const Expr& variable, Meter& meter)
        : program_(program),
          variable_(variable),
          constants_(program.constants.size()),
          position_{std::vector<Value>(program.state.size())},
          evaluator_(program, constants_, meter) {
        evaluator_.look_at(position_);
    }

    Repetition read(const Expr& expr) {
        if (is_constant(expr)) return {};
        switch (expr.op) {
            case Op::Constant:
            case Op::State:
                if (expr.op != variable_.op || expr.slot != variable_.slot) throw NoRepetition{};
                return {0, 1, 1};
            case Op::Turn:
            case Op::Call: throw NoRepetition{};
            case Op::Add:
            case Op::Subtract: return sum(expr);
            case Op::Multiply:
            case Op::Divide:
            case Op::Modulo: return product(expr);
            case Op::Equal:
            case Op::NotEqual:
            case Op::Less:
            case Op::LessEqual:
                return expr.arg(0).type.is_number() ? comparison(expr) : level(expr);
            case Op::Contains: return is_constant(expr.arg(0)) ? membership(expr) : level(expr);
            default: return level(expr);
        }
    }

private:
    bool is_constant(const Expr& expr) const {
        Reads reads;
        reads.add(program_, expr);
        return reads.constants.empty() && reads.state.empty() && !reads.turn;
    }

    i64 at(const Expr& expr, i64 x) {
        if (!expr.locals.empty()) throw NoRepetition{};
        evaluator_.meter().spend();
        (variable_.op == Op::State ? position_.state : constants_)[variable_.slot] = Value(x);
        return evaluator_.number(expr);
    }

    Repetition level(const Expr& expr) {
        Repetition all;
        for (const ExprPtr& arg : expr.args) {
            Repetition one = read(*arg);
            if (one.rise != 0) throw NoRepetition{};
            align(all, one);
        }
        return all;
    }

    Repetition sum(const Expr& expr) {
        Repetition a = read(expr.arg(0));
        Repetition b = read(expr.arg(1));
        align(a, b);
        return {a.from, a.period, narrow(expr.op == Op::Add ? a.rise + b.rise : a.rise - b.rise)};
    }

    Repetition product(const Expr& expr) {
        const size_t fixed = expr.op == Op::Multiply && is_constant(expr.arg(0)) ? 0 : 1;
        if (!is_constant(expr.arg(fixed))) return level(expr);
        const Repetition other = read(expr.arg(1 - fixed));
        if (other.rise == 0) return other;
        const i64 number = narrow(at(expr.arg(fixed), 0));
        if (expr.op == Op::Multiply)
            return {other.from, other.period, narrow(i128{other.rise} * number)};
        if (number == 0) throw NoRepetition{};
        const i128 turns = std::abs(number) / std::gcd(number, other.rise);
        const Repetition whole = stretched(other, turns * other.period, other.from);
        return {whole.from, whole.period, expr.op == Op::Divide ? whole.rise / number : 0};
    }

    // From where a value that `distance` measures at x has risen, or fallen, past 0 for good.
    template <class Distance>
    Repetition past_zero(const Repetition& one, const Distance& distance) {
        if (one.rise == 0) return one;
        i128 most = 0;
        for (i64 x = one.from; x < one.from + one.period; ++x)
            most = std::max(most, one.rise > 0 ? -distance(x) : distance(x));
        return {narrow(one.from + (most / std::abs(one.rise) + 1) * one.period), 1, 0};
    }

    Repetition comparison(const Expr& expr) {
        return past_zero(sum(expr),
                         [&](i64 x) { return i128{at(expr.arg(0), x)} - at(expr.arg(1), x); });
    }

    Repetition membership(const Expr& expr) {
        const Repetition one = read(expr.arg(1));
        if (one.rise == 0) return one;
        if (!expr.arg(0).locals.empty()) throw NoRepetition{};
        const Value members = evaluator_.value(expr.arg(0));
        if (members.numbers().empty()) return {};
        const auto [least, greatest] = std::ranges::minmax(members.numbers());
        const i64 last = one.rise > 0 ? greatest : least;
        return past_zero(one, [&](i64 x) { return i128{at(expr.arg(1), x)} - last; });
    }

    const Program& program_;
    const Expr& variable_;
    Constants constants_;
    Position position_;
    Evaluator evaluator_;
};

// A number that the one free input is not below, wherever the condition holds.
std::optional<i64> lower_bound(const Family& family, const Expr& condition) {
    if (condition.op == Op::And)
        return std::max(lower_bound(family, condition.arg(0)),
                        lower_bound(family, condition.arg(1)));
    if (condition.op != Op::Less && condition.op != Op::LessEqual) return {};
    const auto is_input = [&](const Expr& side, const Setting* input) {
        return input != nullptr && same(side, *input->target);
    };
    if (!is_input(condition.arg(1), family.free()[0].input)) return {};
    for (const auto& [name, value] : family.held()) {
        if (is_input(condition.arg(0), family.rules().find_input(name))) return value.number();
    }
    return plain_number(condition.arg(0));
}

class PeriodFinder {
public:
    PeriodFinder(const Family& family, const Formula& law, Meter& meter)
        : family_(family), starter_(family, meter), formula_(law, meter), meter_(meter) {}

    void describe(const Repetition& sure, bool grundy, Finding& finding) {
        const std::optional<i64> least = least_start(family_, meter_);
        i64 first = std::max(sure.from, least.value_or(0));
        const i64 period = least_period(first, sure.period);
        for (const i64 top = first;
             starter_.settle({Value(first - 1)}) && value(first - 1) == value(first - 1 + period);
             --first) {
            if (top - first > kMaxSteps || (!least && first < -kNearZero)) throw NoRepetition{};
        }
        std::vector<std::pair<i64, i64>> exceptions;
        for (i64 x = least.value_or(first); x < first && first - *least < kMaxExceptionsSpan; ++x) {
            const i64 found = value(x);
            if (found != value(first + ((x - first) % period + period) % period))
                exceptions.emplace_back(x, grundy ? found : 1 - found);
        }
        finding.period = period;
        finding.preperiod = first;
        finding.exceptions = std::move(exceptions);
    }

private:
    // A sequence with gaps has no period to speak of.
    i64 value(i64 x) {
        meter_.spend();
        if (!starter_.settle({Value(x)})) throw NoRepetition{};
        const std::optional<i64> found = formula_.value(starter_.constants(), starter_.position());
        if (!found) throw NoRepetition{};
        return *found;
    }

    // The least period divides every other.
    i64 least_period(i64 from, i64 known) {
        std::vector<i64> values(known);
        for (i64 i = 0; i < known; ++i) values[i] = value(from + i);
        for (i64 period = 1;; ++period) {
            if (known % period == 0 &&
                std::equal(values.begin() + period, values.end(), values.begin()))
                return period;
        }
    }

    const Family& family_;
    Starter starter_;
    ExactFormula formula_;
    Meter& meter_;
};

}  // namespace

std::optional<Repetition> repetition_of(const Family& family, const Formula& formula,
                                        Meter& meter) {
    if (family.free().size() != 1 || family.free()[0].type != kInt) return {};

    try {
        return Reader(formula.program, *family.free()[0].input->target, meter).read(*formula.expr);
    } catch (const NoRepetition&) {
        return {};
    } catch (const PlayError&) {
        return {};
    }
}

void add_period(const Family& family, Meter& meter, Discovery& found) {
    const Formula* formula = found.law ? std::get_if<Formula>(&found.law->form) : nullptr;
    const std::optional<Repetition> sure =
        formula != nullptr ? repetition_of(family, *formula, meter) : std::nullopt;
    if (!sure || sure->rise != 0 || found.law->has_draws) return;
    try {
        PeriodFinder(family, *formula, meter)
            .describe(*sure, found.law->gives_number, found.finding);
    } catch (const NoRepetition&) {
        return;
    } catch (const PlayError&) {
        return;
    }
}

std::optional<i64> least_start(const Family& family, Meter& meter) {
    std::optional<i64> bound;
    for (const Setting& setting : family.rules().settings) {
        if (setting.kind == Setting::Kind::Requirement)
            bound = std::max(bound, lower_bound(family, *setting.value));
    }
    if (!bound || *bound > kMaxInt / 2) return {};
    Starter starter(family, meter);
    for (i64 x = *bound; x < *bound + kNearZero; ++x) {
        if (starter.settle({Value(x)})) return x;
    }
    return {};
}

}  // namespace whowins::laws

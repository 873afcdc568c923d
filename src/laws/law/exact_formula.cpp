#include "laws/law/exact_formula.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <cassert>

#include "laws/law/shared_values.hpp"
#include "rules/eval/arithmetic.hpp"
#include "rules/eval/evaluator.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxBits = size_t{1} << 22;

size_t bits_of(const mpz_class& x) { return x == 0 ? 0 : mpz_sizeinbase(x.get_mpz_t(), 2); }

i64 clipped(const mpz_class& x) {
    return x.fits_slong_p() ? x.get_si() : x < 0 ? kMinInt : kMaxInt;
}

}  // namespace

class ExactFormula::Walker {
public:
    Walker(const Program& program, const Constants& constants, Meter& meter)
        : program_(program), plain_(program, constants, meter), locals_(program.locals) {}

    mpz_class at(const Position& position, std::span<const Shared> shared, const Expr& expr) {
        plain_.look_at(position);
        wide_locals_.clear();
        for (const auto& [slot, part] : shared) {
            if (part->type.is_number()) {
                bind(slot, number(*part));
            } else {
                plain_.local(slot) = interpreter_for(*part).value(*part);
            }
        }
        return number(expr);
    }

private:
    bool holds(const Expr& condition) { return number(condition) != 0; }

    mpz_class number(const Expr& expr) {
        switch (expr.op) {
            case Op::Local: return locals_[expr.slot];
            case Op::Not: return holds(expr.arg(0)) ? 0 : 1;
            case Op::And: return holds(expr.arg(0)) && holds(expr.arg(1)) ? 1 : 0;
            case Op::Or: return holds(expr.arg(0)) || holds(expr.arg(1)) ? 1 : 0;
            case Op::Choose: return number(expr.arg(holds(expr.arg(0)) ? 1 : 2));
            case Op::Call: return call(expr);
            case Op::Contains: return contains(expr) ? 1 : 0;
            case Op::Total:
            case Op::Sum:
            case Op::Xor:
            case Op::Any:
            case Op::All:
            case Op::Min:
            case Op::Max: return fold(expr);
            default: break;
        }
        if (!is_on_numbers(expr.op) || !expr.arg(0).type.is_number())
            return interpreter_for(expr).number(expr);
        const mpz_class a = number(expr.arg(0));
        const mpz_class b = expr.args.size() == 1 ? a : number(expr.arg(1));
        // The interpreter words the error.
        if (!operator_of(expr.op).accepts(clipped(b)))
            return calculate(*program_.source, expr, clipped(a), clipped(b));
        return expr.args.size() == 1 ? unary(expr, a) : binary(expr, a, b);
    }

    // The interpreter has only the locals that fit.
    Evaluator& interpreter_for(const Expr& expr) {
        if (std::ranges::any_of(wide_locals_, [&](int slot) { return expr.reads_local(slot); }))
            too_large(expr, "a number is too large for this part of the law");
        return plain_;
    }

    [[noreturn]] void too_large(const Expr& at, const char* cause) const {
        program_.source->fail<PlayError>(at.span, cause, "write the law with smaller numbers");
    }

    mpz_class in_64_bits(const Expr& expr, const mpz_class& a, const mpz_class& b) const {
        if (!a.fits_slong_p() || !b.fits_slong_p())
            too_large(expr, "this operation takes at most 64 bits");
        return calculate(*program_.source, expr, a.get_si(), b.get_si());
    }

    mpz_class unary(const Expr& expr, const mpz_class& a) const {
        switch (expr.op) {
            case Op::Negate: return -a;
            case Op::Invert: return ~a;
            case Op::Abs: return abs(a);
            case Op::Isqrt: return sqrt(a);
            case Op::Popcount: return mpz_popcount(mpz_class(abs(a)).get_mpz_t());
            case Op::BitLength: return bits_of(a);
            default: return in_64_bits(expr, a, a);
        }
    }

    mpz_class binary(const Expr& expr, const mpz_class& a, const mpz_class& b) {
        plain_.meter().spend(static_cast<i64>(mpz_size(a.get_mpz_t())));
        switch (expr.op) {
            case Op::Add: return a + b;
            case Op::Subtract: return a - b;
            case Op::Multiply: need_bits(expr, bits_of(a) + bits_of(b)); return a * b;
            case Op::Divide:
            case Op::Modulo: return divide(expr.op, a, b);
            case Op::Power:
            case Op::ShiftLeft:
            case Op::ShiftRight: return raise(expr, a, b);
            case Op::BitAnd: return a & b;
            case Op::BitOr: return a | b;
            case Op::BitXor: return a ^ b;
            case Op::Gcd: return gcd(a, b);
            case Op::Equal: return a == b ? 1 : 0;
            case Op::NotEqual: return a != b ? 1 : 0;
            case Op::Less: return a < b ? 1 : 0;
            case Op::LessEqual: return a <= b ? 1 : 0;
            case Op::MinOfTwo: return std::min(a, b);
            case Op::MaxOfTwo: return std::max(a, b);
            default: return in_64_bits(expr, a, b);
        }
    }

    static mpz_class divide(Op op, const mpz_class& a, const mpz_class& b) {
        mpz_class result;
        (op == Op::Divide ? mpz_fdiv_q : mpz_fdiv_r)(result.get_mpz_t(), a.get_mpz_t(),
                                                     b.get_mpz_t());
        return result;
    }

    void need_bits(const Expr& at, const mpz_class& bits) const {
        if (bits > kMaxBits) too_large(at, "a number in the law has more than a million digits");
    }

    mpz_class raise(const Expr& expr, const mpz_class& a, const mpz_class& b) const {
        if (expr.op == Op::ShiftRight) return a >> std::min<u64>(clipped(b), bits_of(a));
        if (expr.op == Op::ShiftLeft) {
            if (a != 0) need_bits(expr, bits_of(a) + b);
            return a == 0 ? a : mpz_class(a << b.get_ui());
        }
        if (abs(a) <= 1) return b == 0 ? mpz_class(1) : b % 2 == 0 ? mpz_class(abs(a)) : a;
        need_bits(expr, bits_of(a) * b);
        mpz_class power;
        mpz_pow_ui(power.get_mpz_t(), a.get_mpz_t(), b.get_ui());
        return power;
    }

    bool contains(const Expr& expr) {
        if (!expr.arg(1).type.is_number()) return interpreter_for(expr).holds(expr);
        const Expr& source = expr.arg(0);
        const mpz_class wanted = number(expr.arg(1));
        if (source.op == Op::Range)
            return number(source.arg(0)) <= wanted && wanted <= number(source.arg(1));
        if (!wanted.fits_slong_p()) return false;
        if (const auto numbers = interpreter_for(source).progression(source))
            return numbers->contains(wanted.get_si());
        return plain_.collections().search(expr, plain_.value(source), Value(wanted.get_si())) != 0;
    }

    void bind(int slot, const mpz_class& value) {
        locals_[slot] = value;
        plain_.local(slot) = Value(clipped(value));
        std::erase(wide_locals_, slot);
        if (!value.fits_slong_p()) wide_locals_.push_back(slot);
    }

    mpz_class call(const Expr& expr) {
        const Function& function = program_.functions[expr.slot];
        const auto is_number = [](const ExprPtr& arg) { return arg->type.is_number(); };
        if (!function.body || !std::ranges::all_of(expr.args, is_number))
            return interpreter_for(expr).number(expr);
        // All arguments are worked out first, since one of them may call the same def.
        std::vector<mpz_class> values;
        values.reserve(expr.args.size());
        for (const ExprPtr& arg : expr.args) values.push_back(number(*arg));
        for (size_t i = 0; i < values.size(); ++i) bind(function.arguments[i]->slot, values[i]);
        return number(*function.body);
    }

    using Visit = FunctionRef<bool(const mpz_class&)>;

    bool loop(const Expr& clauses, Visit visit) {
        if (clauses.op == Op::When) return !holds(clauses.arg(0)) || loop(clauses.arg(1), visit);
        if (clauses.op != Op::Each) return visit(number(clauses));
        return interpreter_for(clauses.arg(0)).walk(clauses.arg(0), [&](const Value& element) {
            locals_[clauses.slot] = element.number();
            plain_.local(clauses.slot) = element;
            return loop(clauses.arg(1), visit);
        });
    }

    mpz_class fold(const Expr& expr) {
        const Op op = expr.op;
        if (op == Op::Any || op == Op::All) {
            const bool is_all = op == Op::All;
            const auto goes_on = [&](const mpz_class& x) { return (x != 0) == is_all; };
            return loop(expr.arg(0), goes_on) == is_all ? 1 : 0;
        }
        std::optional<mpz_class> result;
        const auto add = [&](const mpz_class& x) {
            if (!result || (op == Op::Min && x < *result) || (op == Op::Max && x > *result)) {
                result = x;
            } else if (op == Op::Xor) {
                *result ^= x;
            } else if (op == Op::Sum || op == Op::Total) {
                *result += x;
            }
            return true;
        };
        if (op == Op::Total) {
            interpreter_for(expr).walk(expr.arg(0),
                                       [&](const Value& x) { return add(x.number()); });
        } else {
            loop(expr.arg(0), add);
        }
        if (result || (op != Op::Min && op != Op::Max)) return result.value_or(0);
        return expr.args.size() > 1 ? number(expr.arg(1)) : interpreter_for(expr).number(expr);
    }

    const Program& program_;
    Evaluator plain_;
    std::vector<mpz_class> locals_;
    std::vector<int> wide_locals_;
};

ExactFormula::ExactFormula(Formula formula, Meter& meter) : formula_(std::move(formula)) {
    rest_ = with_shared_values(formula_.expr, [&](const ExprPtr& part) {
        shared_.push_back({formula_.program.locals++, part});
        return make(Op::Local, part->type, {}, {}, shared_.back().slot);
    });
    walker_ = std::make_unique<Walker>(formula_.program, constants_, meter);
}

ExactFormula::~ExactFormula() = default;

std::optional<i64> ExactFormula::value(const Constants& constants, const Position& position) {
    assert(formula_.expr->type.is_number());
    constants_ = constants;
    mpz_class result;
    try {
        result = walker_->at(position, shared_, *rest_);
    } catch (const PlayError&) {
        // A condition may have guarded the part that failed.
        if (shared_.empty()) throw;
        result = walker_->at(position, {}, *formula_.expr);
    }
    return result.fits_slong_p() ? std::optional<i64>(result.get_si()) : std::nullopt;
}

}  // namespace whowins::laws

#include "laws/guess/table.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/number_theory.hpp"
#include "laws/law/exact_formula.hpp"

namespace whowins::laws {
namespace {

template <class Compute>
Column make_column(Term term, size_t rows, const Compute& compute) {
    Column made{std::move(term), std::vector<i64>(rows)};
    for (size_t row = 0; row < rows; ++row) {
        const std::optional<i64> value = compute(row);
        if (!value || *value == kMinInt) return {made.term, {}};
        made.values[row] = *value;
    }
    return made;
}

template <class Function>
Column call(const char* name, const Column& a, const Function& function) {
    return make_column(Term::call(name, {a.term}), a.values.size(),
                       [&](size_t row) { return function(a.values[row]); });
}

template <class Function>
Column call(const char* name, const Column& a, const Column& b, const Function& function) {
    return make_column(Term::call(name, {a.term, b.term}),
                       std::min(a.values.size(), b.values.size()),
                       [&](size_t row) { return function(a.values[row], b.values[row]); });
}

}  // namespace

Column combine(Form form, const Column& a, const Column& b) {
    return make_column(Term::binary(form, a.term, b.term),
                       std::min(a.values.size(), b.values.size()),
                       [&](size_t row) { return apply(form, a.values[row], b.values[row]); });
}

Column combine(Form form, const Column& a, i64 b) {
    return make_column(Term::binary(form, a.term, b), a.values.size(),
                       [&](size_t row) { return apply(form, a.values[row], b); });
}

Column operator*(i64 factor, const Column& a) {
    return {Term(factor) * a.term, combine(Form::Multiply, a, factor).values};
}

Column min(const Column& a, const Column& b) {
    return call("min", a, b, [](i64 x, i64 y) { return std::min(x, y); });
}

Column max(const Column& a, const Column& b) {
    return call("max", a, b, [](i64 x, i64 y) { return std::max(x, y); });
}

Column gcd(const Column& a, const Column& b) {
    return call("gcd", a, b, [](i64 x, i64 y) { return std::gcd(x, y); });
}

Column abs(const Column& a) {
    return call("abs", a, [](i64 x) { return std::abs(x); });
}

Column square(const Column& a) {
    return {Term::pattern("$0**2", {a.term}, a.term.cost() + 1), (a * a).values};
}

Column isqrt(const Column& a) {
    return call("isqrt", a,
                [](i64 x) { return x < 0 ? std::nullopt : std::optional(whowins::isqrt(x)); });
}

Column popcount(const Column& a) {
    return call("popcount", a, [](i64 x) -> i64 { return std::popcount<u64>(std::abs(x)); });
}

Column bit_length(const Column& a) {
    return call("bit_length", a, [](i64 x) -> i64 { return std::bit_width<u64>(std::abs(x)); });
}

Rows rows_of(const Column& condition) {
    Rows rows;
    for (size_t row = 0; row < condition.values.size(); ++row)
        rows[row] = condition.values[row] != 0;
    return rows;
}

Table::Table(const Evidence& evidence, const std::vector<Variable>& variables,
             std::vector<const Sample*> samples, Meter& meter)
    : evidence_(evidence),
      variables_(variables),
      samples_(std::move(samples)),
      meter_(meter),
      all_(~Rows() >> (kMaxRows - samples_.size())),
      wanted_(make_column(0, samples_.size(), [&](size_t row) { return samples_[row]->value; })),
      index_name_(unused_name(evidence.family().rules(), "i")),
      element_name_(unused_name(evidence.family().rules(), "h")) {}

Column Table::column(const Variable& variable) const {
    return make_column(Term::name(variable.name), samples_.size(), [&](size_t row) {
        return variable.in(*samples_[row]->constants, samples_[row]->position).number();
    });
}

Column Table::evaluate(const Term& term) const {
    try {
        const Program& rules = evidence_.family().rules();
        ExactFormula formula(rules, "the law", term.in_scope_of(rules).text(), meter_);
        return make_column(term, samples_.size(), [&](size_t row) {
            return formula.value(*samples_[row]->constants, samples_[row]->position);
        });
    } catch (const InputError&) {
        return {term, {}};
    }
}

}  // namespace whowins::laws

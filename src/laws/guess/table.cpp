#include "laws/guess/table.hpp"

#include <algorithm>
#include <cassert>

#include "laws/law/exact_formula.hpp"

namespace whowins::laws {
namespace {

template <class Compute>
Column make_column(Candidate term, size_t rows, const Compute& compute) {
    Column made{std::move(term), std::vector<i64>(rows)};
    for (size_t row = 0; row < rows; ++row) {
        const std::optional<i64> value = compute(row);
        if (!value || *value == kMinInt) return {made.term, {}};
        made.values[row] = *value;
    }
    return made;
}

}  // namespace

Column combine(Op form, const Column& a, const Column& b) {
    return make_column(Candidate::binary(form, a.term, b.term),
                       std::min(a.values.size(), b.values.size()),
                       [&, &what = operator_of(form)](size_t row) {
                           return result_of(what, a.values[row], b.values[row]);
                       });
}

Column combine(Op form, const Column& a, i64 b) {
    return make_column(
        Candidate::binary(form, a.term, b), a.values.size(),
        [&, &what = operator_of(form)](size_t row) { return result_of(what, a.values[row], b); });
}

Column operator*(i64 factor, const Column& a) {
    return {Candidate(factor) * a.term, combine(Op::Multiply, a, factor).values};
}

Column combine(Op unary, const Column& a) {
    return make_column(Candidate::unary(unary, a.term), a.values.size(),
                       [&, &what = operator_of(unary)](size_t row) {
                           return result_of(what, a.values[row], a.values[row]);
                       });
}

Column square(const Column& a) {
    return {{apply(Op::Power, a.term.expr, make_int(2)), a.term.cost + 1}, (a * a).values};
}

Rows rows_of(const Column& condition) {
    return rows_where(condition.values.size(),
                      [&](size_t row) { return condition.values[row] != 0; });
}

Table::Table(const Evidence& evidence, const std::vector<Variable>& variables,
             std::vector<const Sample*> samples, const Target& target, Meter& meter)
    : evidence_(evidence),
      variables_(variables),
      samples_(std::move(samples)),
      meter_(meter),
      rules_(evidence.family().rules()),
      is_of_numbers_(target.is_number),
      all_(~Rows() >> (kMaxRows - samples_.size())),
      wanted_(make_column(0, samples_.size(), [&](size_t row) {
          assert(!samples_.empty() && samples_.size() <= kMaxRows);
          return target.at(*samples_[row]);
      })) {
    rules_.locals += kSpareLocals;
}

View Table::derive(const View& parent, int cost,
                   const std::function<ExprPtr(const ExprPtr&)>& make) const {
    const ExprPtr held =
        spare_local(evidence_.family().rules(), kSpareLocals - 1, parent.term.expr->type);
    View made{{make ? make(parent.term.expr) : parent.term.expr, parent.term.cost + cost}, {}};
    if (make && !parent.is_valid()) return made;
    const ExprPtr expr = make ? make(held) : parent.term.expr;
    Constants constants;
    Evaluator evaluator(rules_, constants, meter_);
    try {
        for (size_t row = 0; row < samples_.size(); ++row) {
            constants = *samples_[row]->constants;
            evaluator.look_at(samples_[row]->position);
            if (make) evaluator.local(held->slot) = parent.rows[row];
            made.rows.push_back(evaluator.value(*expr));
        }
    } catch (const PlayError&) {
        made.rows.clear();
    } catch (const LengthError&) {
        made.rows.clear();
    }
    return made;
}

Column Table::column(const Variable& variable) const {
    assert(variable.type.is_number());
    return make_column({variable.expr(), 1}, samples_.size(), [&](size_t row) {
        return variable.in(*samples_[row]->constants, samples_[row]->position).number();
    });
}

Column Table::evaluate(const Candidate& term) const {
    try {
        ExactFormula formula(formula_over(evidence_.family().rules(), term.expr), meter_);
        return make_column(term, samples_.size(), [&](size_t row) {
            return formula.value(*samples_[row]->constants, samples_[row]->position);
        });
    } catch (const InputError&) {
        return {term, {}};
    }
}

}  // namespace whowins::laws

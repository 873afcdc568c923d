#include "rules/eval/arithmetic.hpp"

#include <fmt/format.h>

namespace whowins::rules {

i64 calculate(const Source& source, const Expr& operation, i64 a, i64 b) {
    const Operator& what = operator_of(operation.op);
    assert(what.result != nullptr);
    const bool is_unary = operation.args.size() == 1;
    if (is_unary) b = a;
    if (const std::optional<i64> result = result_of(what, a, b)) return *result;
    if (what.accepts(b)) {
        source.fail<PlayError>(
            operation.span,
            fmt::format("overflow: the result for {} does not fit in 64 bits",
                        is_unary ? std::to_string(a) : fmt::format("{} and {}", a, b)),
            "keep numbers within about 9.2 * 10**18; a set can stand in for a wide bit mask");
    }
    if (what.domain == Operator::Domain::NotZero) {
        source.fail<PlayError>(operation.span, "division by zero",
                               "test the divisor first, as in 'd != 0 and ...'");
    }
    source.fail<PlayError>(operation.span, fmt::format("{} is negative: {}", what.last_operand, b),
                           "rule that case out with a condition");
}

}  // namespace whowins::rules

#include "laws/guess/candidate.hpp"

namespace whowins::laws {

Candidate::Candidate(i64 number) : expr(make_int(number)), cost(number < 0 ? 2 : 1) {
    for (i64 rest = number / 10; rest != 0 && cost < 4; rest /= 30) ++cost;
}

Candidate Candidate::binary(Op op, const Candidate& a, const Candidate& b) {
    ExprPtr made = tidy(op, a.expr, b.expr);
    if (made == a.expr || made == b.expr) return made == a.expr ? a : b;
    if (made->op == Op::Literal)
        return made->type == kBool ? of_truth(made->number() != 0) : Candidate(made->number());
    // Adding a negative number has become subtracting a positive one, or the other way round.
    const int second = made->op != op ? Candidate(made->arg(1).number()).cost : b.cost;
    return {std::move(made), 1 + a.cost + second};
}

Candidate Candidate::choose(const Candidate& condition, const Candidate& then,
                            const Candidate& otherwise) {
    ExprPtr made = tidy_choice(condition.expr, then.expr, otherwise.expr);
    if (made == then.expr || made == otherwise.expr) return made == then.expr ? then : otherwise;
    // A side that is true or false drops out, and an `and` or an `or` takes its place.
    const auto is_truth = [](const Candidate& side) {
        return side.expr->op == Op::Literal && side.expr->type == kBool;
    };
    const int extra = is_truth(then) && is_truth(otherwise)   ? -2
                      : is_truth(then) || is_truth(otherwise) ? 0
                                                              : 2;
    return {std::move(made), extra + condition.cost + then.cost + otherwise.cost};
}

Candidate among(const Candidate& x, const std::vector<i64>& members) {
    if (members.size() == 1) return equal(x, members[0]);
    return {among(x.expr, members),
            members.empty() ? 1 : x.cost + 2 + static_cast<int>(members.size())};
}

}  // namespace whowins::laws

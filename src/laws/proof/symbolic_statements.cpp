// The blocks of moves and defs.
#include "laws/proof/symbolic.hpp"

namespace whowins::laws {

Term Symbolic::call(const Expr& expr) {
    const Function& function = program_.functions[expr.slot];
    TermList args;
    args.reserve(expr.args.size());
    for (const ExprPtr& arg : expr.args) args.push_back(value(*arg));
    for (size_t i = 0; i < args.size(); ++i)
        variables_.locals[function.arguments[i]->slot] = args[i];
    if (function.body) return value(*function.body);

    // The result is worked out as if the call were always made.
    const Term outer = std::exchange(live_, terms_.truth(true));
    TermList earlier = std::exchange(errors_, {});
    std::vector<Departure> returns;
    run(function.block, returns);
    const Term error = take_error();
    errors_ = std::move(earlier);
    live_ = outer;
    fail_if(error);
    Term result;
    for (auto way = returns.rbegin(); way != returns.rend(); ++way)
        result = merge(way->when, way->returned, result);
    if (!result) refuse("a def that never returns");
    return result;
}

std::vector<Departure> Symbolic::run_move(const Block& body) {
    std::vector<Departure> departures;
    run(body, departures);
    if (!is_false(live_))
        departures.push_back(
            {live_, Result::Continue, variables_.again, {variables_.state}, {}, variables_.score});
    return departures;
}

void Symbolic::run(const Block& block, std::vector<Departure>& departures) {
    for (const Statement& statement : block) {
        if (!is_false(live_)) run(statement, departures);
    }
}

void Symbolic::run(const Statement& statement, std::vector<Departure>& departures) {
    using Kind = Statement::Kind;
    Departure departure{live_, statement.result, variables_.again, {}, {}, variables_.score};
    switch (statement.kind) {
        case Kind::Let:
        case Kind::Assign: assign(statement); return;
        case Kind::Require: {
            const Term condition = value(*statement.value);
            live_ = terms_.both(live_, condition);
            return;
        }
        case Kind::Again: variables_.again = terms_.truth(true); return;
        case Kind::Score: {
            const Term gain = value(*statement.value);
            variables_.score = terms_.add(variables_.score, gain);
            return;
        }
        case Kind::If:
            branch(
                value(*statement.value), [&] { run(statement.body, departures); },
                [&] { run(statement.otherwise, departures); });
            return;
        case Kind::For:
            for (const Member& member : need_listing(value(*statement.value))) {
                variables_.locals[statement.target->slot] = member.value;
                branch(member.when, [&] { run(statement.body, departures); }, [] {});
            }
            return;
        case Kind::Finish: break;
        case Kind::Split: departure.parts = parts_of(statement); break;
        case Kind::Return: departure.returned = value(*statement.value); break;
    }
    departures.push_back(std::move(departure));
    live_ = terms_.truth(false);
}

void Symbolic::assign(const Statement& statement) {
    const Term assigned = value(*statement.value);
    std::vector<Index> indices;
    indices.reserve(statement.indices.size());
    for (const ExprPtr& index : statement.indices)
        indices.push_back({value(*index), statement.from_end.contains(indices.size())});
    const Expr& target = *statement.target;
    Term& place = (target.op == Op::State ? variables_.state : variables_.locals)[target.slot];
    place = stored(place, indices, assigned);
}

void Symbolic::branch(const Term& test, FunctionRef<void()> then, FunctionRef<void()> otherwise) {
    const Term outer = live_;
    const Term taken = terms_.both(outer, test);
    const Term passed = terms_.both(outer, terms_.negation(test));
    Variables other = variables_;
    live_ = taken;
    then();
    const Term after_then = std::exchange(live_, passed);
    std::swap(other, variables_);
    otherwise();

    // What a side leaves behind does not matter if it never comes to its end.
    const Term side = is_false(after_then) ? after_then
                      : is_false(live_)    ? terms_.truth(true)
                                           : test;
    for (size_t i = 0; i < other.state.size(); ++i)
        variables_.state[i] = merge(side, other.state[i], variables_.state[i]);
    for (size_t i = 0; i < other.locals.size(); ++i)
        variables_.locals[i] = merge(side, other.locals[i], variables_.locals[i]);
    variables_.score = merge(side, other.score, variables_.score);
    variables_.again = merge(side, other.again, variables_.again);
    live_ = after_then == taken && live_ == passed ? outer : terms_.either(after_then, live_);
}

std::vector<TermList> Symbolic::parts_of(const Statement& split) {
    std::vector<TermList> parts;
    for (const Part& part : split.parts) {
        for (const Term& item : part.source ? need_items(value(*part.source)) : TermList(1)) {
            if (item) variables_.locals[part.slot] = item;
            TermList& state = parts.emplace_back();
            for (const ExprPtr& expr : part.values) state.push_back(value(*expr));
        }
    }
    return parts;
}

}  // namespace whowins::laws

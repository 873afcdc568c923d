// The makers of terms that have loops, and the tidying that their indices need.
#include <algorithm>
#include <unordered_map>

#include "laws/proof/terms.hpp"

namespace whowins::laws {

Term TermStore::loop_variable() {
    return variable("j",
                    make(Op::Local, kInt, {}, {}, rules_.locals + static_cast<int>(names_.size())));
}

Term TermStore::clauses(const Loop& loop) {
    const Type& type = loop.body->type;
    const Term inner =
        is_true(loop.guard) ? loop.body : node(Op::When, type, {loop.guard, loop.body});
    return node(Op::Each, type, {node(Op::Range, kIntList, {loop.least, loop.last}), inner},
                loop.variable->slot);
}

Term TermStore::fold(Op op, const Loop& loop, const Term& otherwise) {
    Loop own = loop;
    if (op == Op::Min || op == Op::Max) {
        own.body = as_int(own.body);
        return node(op, kInt, {clauses(own), as_int(otherwise)});
    }
    own.guard = truth(true);
    own.body = op == Op::All ? implies(loop.guard, loop.body)
                             : choose(loop.guard, as_int(loop.body), number(0));
    if (op == Op::All ? is_true(own.body) : own.body->is_number(0)) return own.body;
    return node(op, own.body->type, {clauses(own)});
}

Term TermStore::collect(const Type& type, const Loop& loop) {
    return node(Op::Collect, type, {clauses(loop)});
}

Loop TermStore::loop_of(const Term& fold) {
    const Expr& each = fold->arg(0);
    const Term& inner = each.args[1];
    const bool is_guarded = inner->op == Op::When;
    return {node(Op::Local, kInt, {}, each.slot), each.arg(0).args[0], each.arg(0).args[1],
            is_guarded ? inner->args[0] : truth(true), is_guarded ? inner->args[1] : inner};
}

Term TermStore::first_where(Loop loop, const Term& test) {
    loop.guard = both(loop.guard, test);
    loop.body = loop.variable;
    return fold(Op::Min, loop, number(-1));
}

Term TermStore::for_all(Loop loop, const Term& test) {
    loop.body = as_bool(test);
    return fold(Op::All, loop);
}

Term TermStore::element(const Term& list, const Term& index) {
    if (list->op == Op::Local) return node(Op::Index, kInt, {list, cancelled(as_int(index))});
    const Loop loop = loop_of(list);
    return at(loop, loop.body, index);
}

Linear TermStore::as_sum(const Term& number) {
    Linear sum = linear(number);
    for (auto& [atom, factor] : sum.terms) {
        if (atom->op == Op::Multiply) atom = times(atom->args[0], atom->args[1]);
    }
    return sum;
}

// What is added comes first, and the order of the rest does not depend on how it was written.
Term TermStore::cancelled(const Term& number) {
    Linear sum = as_sum(number);
    std::ranges::stable_sort(sum.terms, {}, [](const Linear::Addend& one) {
        return std::tuple(one.factor < 0, one.atom->size, one.atom->op, one.atom->slot);
    });
    Term made = this->number(0);
    for (const auto& [atom, factor] : sum.terms)
        made = apply(factor > 0 ? Op::Add : Op::Subtract,
                     {made, times(this->number(std::abs(factor)), atom)});
    return plus(made, sum.constant);
}

Term TermStore::xor_by_cases(const Term& a, const Term& b) {
    if (a->op == Op::Choose) {
        const bool is_alike = b->op == Op::Choose && b->args[0] == a->args[0];
        return choose(a->args[0], xor_by_cases(a->args[1], is_alike ? b->args[1] : b),
                      xor_by_cases(a->args[2], is_alike ? b->args[2] : b));
    }
    if (b->op == Op::Choose)
        return choose(b->args[0], xor_by_cases(a, b->args[1]), xor_by_cases(a, b->args[2]));
    return apply(Op::BitXor, {a, b});
}

Term TermStore::simplified(const Term& term) {
    std::unordered_map<const Expr*, Term> made;
    for (const Term& part : subterms({term})) {
        TermList args;
        args.reserve(part->args.size());
        for (const Term& arg : part->args) args.push_back(made.at(arg.get()));
        Term& own = made[part.get()] = with_args(part, std::move(args));
        if (own->op == Op::BitXor) {
            own = xor_by_cases(own->args[0], own->args[1]);
        } else if (own->op == Op::Multiply && own->args[1]->op == Op::Modulo &&
                   own->arg(1).arg(1).is_number(2)) {
            own = choose(equal(own->args[1], number(0)), number(0), own->args[0]);
        } else if (is_polynomial(own->op)) {
            own = cancelled(own);
        } else if (is_comparison(own->op) && own->args[0]->type == kInt) {
            const Term gap = cancelled(subtract(own->args[0], own->args[1]));
            if (is_literal(gap)) own = apply(own->op, {gap, number(0)});
        }
    }
    return made.at(term.get());
}

}  // namespace whowins::laws

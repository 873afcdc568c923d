#include "laws/proof/measure.hpp"

#include <algorithm>

namespace whowins::laws {
namespace {

constexpr size_t kMaxRanks = 4;

struct Rank {
    Term term;
    std::vector<const Transition*> level;  // Those that leave it as it is.
};

std::optional<Rank> rank_by(TermStore& terms, const Samples& samples, const Term& form,
                            const std::vector<const Transition*>& transitions) {
    Tape tape(form, terms.meter());
    Rank rank;
    i64 least = 0;
    for (const Transition* transition : transitions) {
        const i64 before = tape.run(transition->before);
        const i64 after = tape.run(transition->after);
        if (before == kUnknown || after == kUnknown) continue;
        if (after > before) return {};
        if (after == before) rank.level.push_back(transition);
        if (after < before) least = std::min(least, before);
    }
    const std::optional<i64> offset = samples.round_up(-least);
    if (!offset) return {};
    rank.term = form->op == Op::Negate && *offset > 0
                    ? terms.subtract(terms.number(*offset), form->args[0])
                    : terms.plus(form, *offset);
    return rank;
}

}  // namespace

std::optional<TermList> guess_measure(TermStore& terms, const Samples& samples,
                                      const TermList& forms,
                                      const std::vector<Transition>& transitions) {
    std::vector<const Transition*> open;
    open.reserve(transitions.size());
    for (const Transition& transition : transitions) open.push_back(&transition);
    TermList measure;
    while (!open.empty()) {
        std::optional<Rank> best;
        for (size_t i = 0; i < forms.size() && !(best && best->level.empty()); ++i) {
            std::optional<Rank> rank = rank_by(terms, samples, forms[i], open);
            if (rank && rank->level.size() < (best ? best->level : open).size())
                best = std::move(rank);
        }
        if (!best || measure.size() == kMaxRanks) return {};
        measure.push_back(best->term);
        open = std::move(best->level);
    }
    return measure;
}

Term falls(TermStore& terms, const TermList& measure, const Bindings& after) {
    Term condition = terms.truth(false);
    for (auto rank = measure.rbegin(); rank != measure.rend(); ++rank) {
        const Term next = terms.substitute(*rank, after);
        condition =
            terms.either(terms.both(terms.at_most(terms.number(0), *rank), terms.less(next, *rank)),
                         terms.both(terms.at_most(next, *rank), condition));
    }
    return condition;
}

}  // namespace whowins::laws

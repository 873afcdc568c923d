#include "laws/digits/linear_game.hpp"

#include <algorithm>

#include "analysis/algebra/linear.hpp"
#include "analysis/unproved.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMostVariables = 5;

// The pick, in terms of the rest and of `value`, if it stands once in the term, added or
// subtracted.
Term solved_for(TermStore& terms, const Term& pick, const Term& term, const Term& value) {
    const Linear sum = linear(term);
    const i64 factor = sum.factor_of(*pick);
    const auto hides_it = [&](const Linear::Addend& one) {
        return one.atom != pick && one.atom->reads_local(pick->slot);
    };
    if (std::abs(factor) != 1 || std::ranges::any_of(sum.terms, hides_it)) return nullptr;
    const Term rest = terms.substitute(term, {{pick->slot, terms.number(0)}});
    return factor == 1 ? terms.subtract(value, rest) : terms.subtract(rest, value);
}

}  // namespace

LinearGame::LinearGame(TermStore& terms, const Model& model)
    : terms_(terms), model_(model), maker_(terms) {
    const Result stuck = model.rules->stuck;
    if (!model.lists.empty()) throw Unproved{"a list has no digits"};
    if (model.rules->splits || stuck == Result::Draw || !is_false(model.drawn))
        throw Unproved{"the game may split or be drawn"};
    for (const Term& variable : model.variables())
        later_[variable->slot] = terms.variable(terms.name(variable->slot) + "'");
    if (later_.empty() || later_.size() > kMostVariables)
        throw Unproved{"a position has too many numbers"};
    for (const auto& [slot, later] : later_) slots_.push_back(slot);
    std::vector<SentencePtr> wins = {maker_.of(model.won)};
    std::vector<SentencePtr> legal;
    std::map<std::vector<int>, std::vector<SentencePtr>> moves;
    for (const ModelMove& option : model.options) {
        for (const Sequel& sequel : option.sequels) {
            const bool goes_on = sequel.result == Result::Continue;
            if (sequel.result == Result::Draw || (goes_on && !is_false(sequel.again)))
                throw Unproved{"a move may draw, or keep the turn"};
            std::vector<int> picks;
            LinearStep step = step_of(option, terms.both(model.open, sequel.when),
                                      goes_on ? &sequel.parts.at(0) : nullptr, picks);
            const SentencePtr possible = for_some(picks, step.when);
            legal.push_back(for_some(changed_in(step.after), possible));
            if (sequel.result == Result::Loss) continue;
            (goes_on ? moves[step.after] : wins).push_back(possible);
            steps_.push_back(std::move(step));
        }
    }
    for (auto& [after, ways] : moves) moves_[after] = any_of(std::move(ways));
    if (stuck == Result::Win)
        wins.push_back(all_of({maker_.of(model.open), denial(any_of(legal))}));
    wins_at_once_ = any_of(wins);
}

// Automata grow with the count of their variables, so a pick that follows from the new position
// is left out. Any other one is counted from its least value.
LinearStep LinearGame::step_of(const ModelMove& option, const Term& when, const Bindings* part,
                               std::vector<int>& picks) {
    Bindings known;
    const auto put = [&](const Term& pick, const Term& value) {
        for (auto& [slot, term] : known) term = terms_.substitute(term, {{pick->slot, value}});
        known[pick->slot] = value;
    };
    LinearStep step{option.move, {}, {}, {}};
    TermList conditions = {when};
    for (const int slot : part != nullptr ? slots_ : std::vector<int>()) {
        const bool changes = part->contains(slot);
        const Term& later = later_.at(slot);
        step.after.push_back(changes ? later->slot : slot);
        if (!changes) continue;
        const Term value = terms_.substitute(terms_.as_int(part->at(slot)), known);
        conditions.push_back(terms_.equal(later, value));
        for (const Unknown& pick : option.picks) {
            if (const Term solved = solved_for(terms_, pick.variable, value, later)) {
                put(pick.variable, solved);
                conditions.pop_back();
                break;
            }
        }
    }
    // A bound reads only earlier picks, but those may have been put in terms of this one.
    for (const Unknown& pick : option.picks) {
        if (known.contains(pick.variable->slot)) continue;
        const Term least = terms_.substitute(pick.least, known);
        if (least->reads_local(pick.variable->slot))
            throw Unproved{"the choices of a move are entangled"};
        const Term offset = terms_.variable(terms_.name(pick.variable->slot));
        picks.push_back(offset->slot);
        put(pick.variable, terms_.add(least, offset));
    }
    step.when = maker_.of(terms_.substitute(terms_.all(conditions), known));
    for (const Term& choice : option.choices) {
        if (!choice->type.is_number()) break;
        step.choices.push_back(terms_.substitute(choice, known));
    }
    return step;
}

std::vector<int> LinearGame::changed_in(std::vector<int> after) const {
    std::erase_if(after, [&](int slot) { return later_.contains(slot); });
    return after;
}

void LinearGame::set_domain(const Term& domain) {
    std::vector<SentencePtr> parts = {maker_.of(domain)};
    for (const Term& variable : model_.variables()) {
        const bool is_bool = variable->type == kBool;
        parts.push_back(std::make_shared<const Sentence>(
            Sentence{.kind = Sentence::Kind::AtMostZero,
                     .factors = {{variable->slot, is_bool ? 1 : -1}},
                     .number = is_bool ? -1 : 0}));
    }
    domain_ = all_of(parts);
}

SentencePtr LinearGame::beyond(i64 levels) const {
    std::vector<SentencePtr> parts = {domain_};
    for (i64 level = 0; level < levels; ++level) parts.push_back(denial(in_level(level, slots_)));
    return all_of(parts);
}

SentencePtr LinearGame::candidates(i64 level) const {
    return level == 0 ? all_of({domain_, denial(wins_at_once_)}) : beyond(level);
}

SentencePtr LinearGame::flaws(i64 level) const {
    std::vector<SentencePtr> parts = {candidates(level)};
    for (const auto& [after, move] : moves_) {
        parts.push_back(
            denial(for_some(changed_in(after), all_of({in_level(level, after), move}))));
    }
    return difference(in_level(level, slots_), all_of(parts));
}

}  // namespace whowins::laws

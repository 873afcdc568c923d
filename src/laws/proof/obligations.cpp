#include "laws/proof/obligations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "laws/proof/measure.hpp"

namespace whowins::laws {
namespace {

constexpr const char* kInDomain = "The position is in the domain";

}  // namespace

Obligations::Obligations(TermStore& terms, const Model& model, Fallible law, Term domain)
    : terms_(terms), model_(model), law_(std::move(law)), domain_(std::move(domain)) {}

std::vector<Assertion> Obligations::in_play() const {
    return {{kInDomain, domain_}, {"The game is not over", model_.open}};
}

Obligation Obligations::starts(const Term& kept) const {
    // What is asked of a start needs no proof.
    const TermList given = conjuncts(model_.start.value);
    TermList open = conjuncts(kept);
    std::erase_if(open, [&](const Term& condition) {
        return std::find(given.begin(), given.end(), condition) != given.end();
    });
    return {"starts",
            "every start is in the domain",
            {{"The position is a start", model_.start.value},
             {"It is outside the domain", terms_.negation(terms_.all(open))}}};
}

Obligation Obligations::agreement() const {
    const bool same = law_.value == model_.law.value && law_.error == model_.law.error;
    const Term differs =
        terms_.either(model_.law.error, terms_.differ(law_.value, model_.law.value));
    return {"agreement",
            "at every start the law agrees with its extension to all of play",
            {{"The position is a start", model_.start.value},
             {"The law fails, or the two differ", same ? terms_.truth(false) : differs}}};
}

Term Obligations::some_part_fails(FunctionRef<Term(const Bindings&)> test) const {
    TermList ways;
    for (const ModelMove& option : model_.options) {
        for (const Sequel& sequel : option.sequels) {
            for (const Bindings& part : sequel.parts)
                ways.push_back(terms_.both(sequel.when, terms_.negation(test(part))));
        }
    }
    return terms_.any(ways);
}

Obligation Obligations::closure(const Term& kept) const {
    Obligation obligation{"closed", "no move leaves the domain", in_play()};
    const auto stays = [&](const Bindings& part) {
        TermList changed;
        for (const Term& condition : conjuncts(kept)) {
            const Term after = terms_.substitute(condition, part);
            if (after != condition) changed.push_back(after);
        }
        return terms_.all(changed);
    };
    obligation.denial.push_back({"Some legal move leaves the domain", some_part_fails(stays)});
    return obligation;
}

Obligation Obligations::no_errors() const {
    TermList errors = {law_.error, model_.position_error};
    for (const ModelMove& option : model_.options)
        errors.push_back(terms_.both(model_.open, option.error));
    return {"no-errors",
            "neither the rules nor the law raise an error, such as a division by zero",
            {{kInDomain, domain_}, {"Something raises an error", terms_.any(errors)}}};
}

Obligation Obligations::ends(const TermList& measure) const {
    Obligation obligation{"ends", "play ends", in_play()};
    const auto lowers = [&](const Bindings& part) { return falls(terms_, measure, part); };
    obligation.denial.push_back(
        {"Some legal move does not lower the measure", some_part_fails(lowers)});
    return obligation;
}

Obligation Obligations::endings() const {
    const Term& law = law_.value;
    if (model_.rules->scoring)
        return {"endings", {}, {{"No line ends a scoring game", terms_.negation(model_.open)}}};
    if (model_.grundy) {
        const Term zero = terms_.number(0);
        return {
            "endings",
            "the value is never negative, and is 0 where the game is over",
            {{kInDomain, domain_},
             {"That is not so", terms_.any({terms_.less(law, zero), model_.won, model_.drawn,
                                            terms_.both(model_.lost, terms_.differ(law, zero))})}}};
    }
    return {"endings",
            is_false(model_.drawn)
                ? "the law is right where the game is over"
                : "no draw is reached, and the law is right where the game is over",
            {{kInDomain, domain_},
             {"The game is over, and not as the law says",
              terms_.any({terms_.both(model_.lost, terms_.negation(law)),
                          terms_.both(model_.won, law), model_.drawn})}}};
}

Term Obligations::pays(const ModelMove& option, bool surely) const {
    TermList ways;
    for (const Sequel& sequel : option.sequels) {
        Term good = terms_.truth(sequel.result == Result::Win ||
                                 (sequel.result == Result::Draw && !surely));
        if (sequel.result == Result::Continue) {
            const Term lost = terms_.substitute(law_.value, sequel.parts.at(0));
            good = terms_.choose(sequel.again, terms_.negation(lost), lost);
        }
        ways.push_back(terms_.both(sequel.when, good));
    }
    return terms_.any(ways);
}

Term Obligations::leaves(const ModelMove& option, const Term& value) const {
    TermList ways;
    for (const Sequel& sequel : option.sequels) {
        Term sum = terms_.number(0);
        for (const Bindings& part : sequel.parts)
            sum = terms_.apply(Op::BitXor, {sum, terms_.substitute(law_.value, part)});
        ways.push_back(terms_.both(sequel.when, terms_.equal(sum, value)));
    }
    return terms_.any(ways);
}

Term Obligations::is_worth(const ModelMove& option, Op comparison) const {
    TermList ways;
    for (const Sequel& sequel : option.sequels) {
        const Term left = terms_.substitute(law_.value, sequel.parts.at(0));
        const Term worth = terms_.choose(sequel.again, terms_.add(sequel.score, left),
                                         terms_.subtract(sequel.score, left));
        ways.push_back(terms_.both(sequel.when, terms_.apply(comparison, {law_.value, worth})));
    }
    return terms_.any(ways);
}

// If some pick does better, there is a greatest one that does. To compare that with the next is the
// exchange argument by which a greedy choice is proved.
Obligation Obligations::no_better(size_t move) const {
    TermList ways;
    for (const ModelMove& option : model_.options) {
        if (option.move != move) continue;
        Term& way = ways.emplace_back(is_worth(option, Op::Less));
        if (option.picks.size() != 1 || model_.lists.empty()) continue;
        const Term& pick = option.picks[0].variable;
        way = terms_.both(
            way, terms_.negation(terms_.substitute(way, {{pick->slot, terms_.plus(pick, 1)}})));
    }
    Obligation obligation{
        "no-better",
        fmt::format("no move {} does better than the law", quote(model_.rules->moves[move].name)),
        in_play(), true};
    obligation.denial.push_back(
        {model_.lists.empty() ? "The move is legal and does better"
                              : "The move is legal and does better, and is the last that does",
         terms_.any(ways)});
    return obligation;
}

Obligation Obligations::no_escape(size_t move) const {
    if (model_.rules->scoring) return no_better(move);
    TermList ways;
    for (const ModelMove& option : model_.options) {
        if (option.move == move)
            ways.push_back(model_.grundy ? leaves(option, law_.value) : pays(option, false));
    }
    const std::string name = quote(model_.rules->moves[move].name);
    Obligation obligation{model_.grundy ? "value-changes" : "loss-to-win",
                          model_.grundy ? fmt::format("no move {} keeps the value", name)
                                        : fmt::format("from a loss, every move {} loses", name),
                          in_play(), true};
    if (!model_.grundy) obligation.denial.push_back({"The law calls it a loss", law_.value});
    obligation.denial.push_back({model_.grundy
                                     ? "The move is legal and keeps the value"
                                     : "The move is legal, and by the law it does not lose",
                                 terms_.any(ways)});
    return obligation;
}

MoveGoal Obligations::winning_move() const {
    MoveGoal demand;
    TermList legal;
    for (const ModelMove& option : model_.options) {
        demand.works.push_back(model_.rules->scoring ? is_worth(option, Op::Equal)
                               : model_.grundy       ? leaves(option, model_.target)
                                                     : pays(option, true));
        legal.push_back(option.legal);
    }
    // One who is stuck scores no more.
    if (model_.rules->scoring) {
        demand.need = terms_.either(terms_.differ(law_.value, terms_.number(0)), terms_.any(legal));
        return demand;
    }
    demand.need = model_.grundy ? terms_.both(terms_.at_most(terms_.number(0), model_.target),
                                              terms_.less(model_.target, law_.value))
                                : terms_.negation(law_.value);
    // One who is stuck has won, and needs no move.
    if (model_.rules->stuck == Result::Win)
        demand.need = terms_.both(demand.need, terms_.any(legal));
    demand.need = terms_.both(model_.open, demand.need);
    return demand;
}

MoveGoal Obligations::some_move() const {
    MoveGoal demand;
    for (const ModelMove& option : model_.options) demand.works.push_back(option.legal);
    const Result stuck = model_.rules->stuck;
    demand.need = terms_.both(model_.open,
                              stuck == Result::Win
                                  ? law_.value
                                  : terms_.truth(stuck == Result::Draw && !model_.rules->scoring));
    return demand;
}

void Obligations::deny(Obligation& obligation, const MoveGoal& demand,
                       const std::vector<Witness>& witnesses, const char* verb) const {
    obligation.is_of_law = true;
    obligation.denial = {{kInDomain, domain_}, {"It needs such a move", demand.need}};
    for (const Witness& witness : witnesses) {
        obligation.denial.push_back(
            {fmt::format("The move {} {}", move_text(terms_, model_, witness), verb),
             terms_.negation(succeeds(terms_, demand, witness))});
    }
}

Obligation Obligations::winning_move(const MoveGoal& demand,
                                     const std::vector<Witness>& witnesses) const {
    if (model_.rules->scoring) {
        Obligation obligation{"attained", "some move does as well as the law", {}};
        deny(obligation, demand, witnesses, "is illegal, or is worth another score");
        return obligation;
    }
    Obligation obligation{model_.grundy ? "smaller-values" : "win-to-loss",
                          model_.grundy ? "every smaller value can be reached"
                                        : "from every other position some move wins",
                          {}};
    deny(obligation, demand, witnesses,
         model_.grundy ? "is illegal, or leaves another value" : "is illegal, or does not win");
    return obligation;
}

Obligation Obligations::some_move(const MoveGoal& demand,
                                  const std::vector<Witness>& witnesses) const {
    Obligation obligation{"not-stuck",
                          model_.rules->stuck == Result::Win
                              ? "every loss has a move, since one who is stuck wins"
                              : "no player gets stuck, which would be a draw",
                          {}};
    deny(obligation, demand, witnesses, "is illegal");
    return obligation;
}

std::string move_text(TermStore& terms, const Model& model, const Witness& witness) {
    const ModelMove& option = model.options[witness.option];
    const Move& move = model.rules->moves[option.move];
    // A choice that takes a loop to find is named, since later choices are made of it.
    Bindings picks = witness.picks;
    std::string legend;
    for (const Unknown& pick : option.picks) {
        const Term found = picks.try_emplace(pick.variable->slot, pick.variable).first->second;
        if (!is_fold(found->op)) continue;
        legend += fmt::format(", where {} = {}", terms.brief(pick.variable), terms.brief(found));
        for (auto& [slot, formula] : picks)
            formula = terms.rebuild(
                formula, [&](const Term& part) { return part == found ? pick.variable : nullptr; });
    }
    std::vector<std::string> values;
    for (size_t i = 0; i < option.choices.size(); ++i) {
        const int slot = move.choices[i].variable->slot;
        if (std::count(move.unshown.begin(), move.unshown.end(), slot) == 0)
            values.push_back(terms.brief(terms.substitute(option.choices[i], picks)));
    }
    return option.choices.empty() ? move.name
                                  : fmt::format("{}({}){}", move.name, join(values, ", "), legend);
}

}  // namespace whowins::laws

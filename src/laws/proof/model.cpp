#include "laws/proof/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "laws/law/phrases.hpp"
#include "laws/proof/curves.hpp"
#include "laws/proof/tape.hpp"
#include "rules/lang/formula_text.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxOptions = 512;
constexpr size_t kMaxStateVariables = 16;
// Of a move with several choices, a short fixed range is listed, which leaves less to guess.
constexpr i64 kUnrolledChoices = 10;

// `a ^ b == c` as `a ^ b ^ c == 0`, the form that the facts about xor know.
Term gather_xors(TermStore& terms, const Term& law) {
    return terms.rebuild(law, [&](const Term& part) -> Term {
        if ((part->op != Op::Equal && part->op != Op::NotEqual) ||
            (part->args[0]->op != Op::BitXor && part->args[1]->op != Op::BitXor))
            return nullptr;
        return terms.apply(part->op, {terms.apply(Op::BitXor, part->args), terms.number(0)});
    });
}

class ModelMaker {
public:
    ModelMaker(TermStore& terms, const Claim& claim)
        : terms_(terms),
          claim_(claim),
          rules_(*claim.rules),
          symbolic_(terms, rules_,
                    {TermList(rules_.constants.size()),
                     TermList(rules_.state.size()),
                     terms.number(0),
                     {},
                     {},
                     {}}) {}

    Model run() {
        const Formula& law = claim_.law;
        model_.rules = &rules_;
        model_.grundy = claim_.grundy;
        set_up();
        symbolic_.end_setup();
        read_endings();
        before_ = symbolic_.variables();
        for (size_t move = 0; move < rules_.moves.size(); ++move) {
            symbolic_.variables() = before_;
            choose({move, {}, {}, terms_.truth(true), terms_.truth(false), {}});
        }
        Symbolic reader(symbolic_, law.program, before_);
        const Term value = gather_xors(terms_, multiply_out(terms_, reader.value(*law.expr)));
        model_.law = {model_.gives_number() ? terms_.as_int(value) : terms_.as_bool(value),
                      reader.take_error()};
        if (symbolic_.has_sorted() || reader.has_sorted()) take_bags_as_ascending();
        model_.target = terms_.variable(fresh_name(), make(Op::Local, kInt, {}, {}, -1));
        return std::move(model_);
    }

private:
    Term given(const Setting* input, const Type& type) {
        for (const FixedInput& fixed : claim_.fixed) {
            if (fixed.input == input) return terms_.literal(fixed.value, type);
        }
        return nullptr;
    }

    // A start whose setting up fails is no start, but it does no harm to prove the law there too.
    void set_up() {
        if (rules_.partizan) {
            const Term first = given(nullptr, kInt);
            model_.turn = vary(make(Op::Turn, kInt, {}), first ? first : terms_.number(0));
            symbolic_.variables().turn = model_.turn;
        }
        for (const Setting& setting : rules_.settings) settle(setting);
        if (model_.turn) model_.shown.emplace_back("turn", model_.turn);
        TermList conditions = model_.requirements;
        for (const auto& [variable, value] : model_.initial)
            conditions.push_back(terms_.equal(variable, value));
        model_.start = {terms_.all(conditions), symbolic_.take_error()};
    }

    void settle(const Setting& setting) {
        if (setting.kind == Setting::Kind::Requirement) {
            for (const Term& part : conjuncts(terms_.as_bool(symbolic_.value(*setting.value))))
                model_.requirements.push_back(part);
            return;
        }
        const Expr& target = *setting.target;
        const bool is_state = target.op == Op::State;
        Term value = given(&setting, target.type);
        if (!value && setting.value) value = symbolic_.value(*setting.value);
        if (!value && !target.type.is_number()) {
            value = free_list(setting);
        } else if (!value) {
            value = terms_.variable(setting.name, setting.target);
            model_.inputs.push_back(value);
            (is_state ? model_.state : model_.params).push_back(value);
        } else if (is_state && is_assigned(target.slot)) {
            value = vary(setting.target, value);
        }
        Variables& variables = symbolic_.variables();
        if (is_state && !value->locals.empty() && (is_assigned(target.slot) || !setting.value))
            model_.shown.emplace_back(setting.name, value);
        (is_state ? variables.state : variables.constants)[target.slot] = value;
    }

    Term free_list(const Setting& input) {
        const ExprPtr& target = input.target;
        const Type& type = target->type;
        if ((type != kIntList && type != kBag && type != kStr) || rules_.splits) {
            throw Unproved{
                fmt::format("the prover reads free inputs that are ints or bools or, if no move "
                            "splits, lists of ints, bags or strs; and {} is {}",
                            quote(input.name), type.with_article())};
        }
        const ExprPtr letter = spare_local(rules_, 0, kStr);
        const ExprPtr numbers =
            type == kStr ? fold_over(Op::Collect, letter, target, make(Op::Ord, kInt, {}, {letter}))
            : type == kBag ? sorted_of(target)
                           : target;
        FreeList made{
            input.name, terms_.variable(input.name, numbers), {}, {}, {}, target->op == Op::State};
        while (std::ssize(made.cells) < kCellsOfList)
            made.cells.push_back(terms_.variable(input.name));
        made.length = terms_.variable(fmt::format("len({})", input.name), length_of(target));
        made.whole = symbolic_.open_list(type, made.list, made.length);
        model_.inputs.push_back(made.length);
        (made.is_state ? model_.state : model_.params).push_back(made.length);
        model_.requirements.push_back(terms_.at_most(terms_.number(0), made.length));
        return model_.lists.emplace_back(std::move(made)).whole;
    }

    // A bag may be taken as the list of its members in any order, and so in that one.
    void take_bags_as_ascending() {
        for (const FreeList& free : model_.lists) {
            if (free.whole->type != kBag) continue;
            model_.requirements.push_back(symbolic_.ascends(terms_.loop_of(free.whole)));
            model_.start.value = terms_.both(model_.start.value, model_.requirements.back());
        }
    }

    // State that no move changes stays as it is set up, unless that ties it to other state.
    bool is_assigned(int slot) const {
        bool assigned = rules_.splits;
        for (const Move& move : rules_.moves) {
            each_statement(move.body, [&](const Statement& statement) {
                assigned = assigned || (statement.target && statement.target->op == Op::State &&
                                        statement.target->slot == slot);
            });
        }
        return assigned ||
               std::any_of(
                   rules_.settings.begin(), rules_.settings.end(), [&](const Setting& setting) {
                       return setting.target && setting.value && setting.target->op == Op::State &&
                              setting.target->slot == slot && setting.value->reads_state;
                   });
    }

    // Variables in the shape of an initial value.
    Term vary(const ExprPtr& place, const Term& initial) {
        const Type& type = place->type;
        const std::string name = formula_text(rules_, *place);
        if (type.is_number()) {
            if (model_.state.size() >= kMaxStateVariables) {
                throw Unproved{fmt::format("the prover reads positions of at most {} numbers",
                                           kMaxStateVariables)};
            }
            Term variable = terms_.variable(name, place);
            model_.state.push_back(variable);
            model_.initial.emplace_back(variable, initial);
            return variable;
        }
        std::optional<TermList> items =
            type.is_list() || type.is_tuple() ? symbolic_.items(initial) : std::nullopt;
        if (!items) {
            throw Unproved{
                fmt::format("the prover reads state that is a fixed count of numbers, "
                            "and {} is {}",
                            quote(name), type.with_article())};
        }
        for (i64 i = 0; i < std::ssize(*items); ++i)
            (*items)[i] =
                vary(make(Op::Index, type.element(i), {}, {place, make_int(i)}), (*items)[i]);
        return terms_.node(Op::ListOf, type, *items);
    }

    void read_endings() {
        model_.won = model_.lost = model_.drawn = terms_.truth(false);
        model_.open = terms_.truth(true);
        for (const Ending& ending : rules_.endings) {
            symbolic_.assume(model_.open);
            const Term holds = symbolic_.value(*ending.condition);
            Term& kind = ending.result == Result::Win    ? model_.won
                         : ending.result == Result::Loss ? model_.lost
                                                         : model_.drawn;
            kind = terms_.either(kind, terms_.both(model_.open, holds));
            model_.open = terms_.both(model_.open, terms_.negation(holds));
        }
        model_.position_error = symbolic_.take_error();
    }

    // So far, `legal` says that the choices are on offer.
    void choose(ModelMove option) {
        const Move& move = rules_.moves[option.move];
        symbolic_.assume(option.legal);
        if (option.choices.size() == move.choices.size()) {
            play(std::move(option));
            return;
        }
        const Choice& choice = move.choices[option.choices.size()];
        const Term source = symbolic_.value(*choice.source);
        // An error in a source counts even if it offers nothing.
        model_.position_error =
            terms_.either(model_.position_error, terms_.both(model_.open, symbolic_.take_error()));
        const Variables outer = symbolic_.variables();
        for (const Member& member : symbolic_.members(
                 source, name_of(choice), move.choices.size() > 1 ? kUnrolledChoices : 1)) {
            ModelMove next = option;
            next.choices.push_back(member.value);
            next.picks.insert(next.picks.end(), member.picks.begin(), member.picks.end());
            next.legal = terms_.both(option.legal, member.when);
            symbolic_.variables() = outer;
            symbolic_.variables().locals[choice.variable->slot] = member.value;
            if (!is_false(next.legal)) choose(std::move(next));
        }
    }

    void play(ModelMove option) {
        TermList ways;
        for (const Departure& departure : symbolic_.run_move(rules_.moves[option.move].body)) {
            symbolic_.assume(departure.when);
            Sequel sequel{departure.when, departure.result, departure.again, {}, departure.score};
            for (const TermList& state : departure.parts)
                sequel.parts.push_back(bindings_for(state, departure.again));
            option.sequels.push_back(std::move(sequel));
            ways.push_back(departure.when);
        }
        option.legal = terms_.any(ways);
        option.error = symbolic_.take_error();
        if (is_false(option.legal) && is_false(option.error)) return;
        if (model_.options.size() == kMaxOptions) {
            throw Unproved{
                fmt::format("the prover reads at most {} moves that are listed", kMaxOptions)};
        }
        model_.options.push_back(std::move(option));
    }

    Bindings bindings_for(const TermList& state, const Term& again) {
        Bindings bindings;
        for (size_t slot = 0; slot < state.size(); ++slot)
            bind(before_.state[slot], state[slot], bindings);
        if (model_.turn) {
            bindings[model_.turn->slot] =
                terms_.choose(again, model_.turn, terms_.subtract(terms_.number(1), model_.turn));
        }
        return bindings;
    }

    void bind(const Term& before, const Term& after, Bindings& bindings) {
        if (before == after) return;
        if (before->op == Op::Local) {
            bindings[before->slot] =
                before->type == kBool ? terms_.as_bool(after) : terms_.as_int(after);
            return;
        }
        if (const auto open = std::ranges::find(model_.lists, before, &FreeList::whole);
            open != model_.lists.end() && open->is_state) {
            const Term& kept = bindings[open->list->slot] = symbolic_.kept_as(before->type, after);
            bind(open->length, symbolic_.length_of(kept), bindings);
            return;
        }
        const std::optional<TermList> items = symbolic_.items(after);
        if (!items || items->size() != before->args.size())
            throw Unproved{"the prover cannot read a move that changes the length of a list"};
        for (size_t i = 0; i < items->size(); ++i) bind(before->args[i], (*items)[i], bindings);
    }

    std::string name_of(const Choice& choice) const {
        const std::u32string written = from_utf8(rules_.source->text(choice.variable->span));
        const bool is_name = std::all_of(written.begin(), written.end(), [](char32_t c) {
            return is_letter(c) || is_digit(c) || c == '_';
        });
        return is_name && !written.empty() ? to_utf8(written) : "i";
    }

    std::string fresh_name() const {
        std::string name = "target";
        while (rules_.source->text().find(from_utf8(name)) != std::u32string::npos) name += '_';
        return name;
    }

    TermStore& terms_;
    const Claim& claim_;
    const Program& rules_;
    Symbolic symbolic_;
    Variables before_;
    Model model_;
};

}  // namespace

TermList Model::variables() const {
    TermList all = params;
    all.insert(all.end(), state.begin(), state.end());
    return all;
}

bool Model::is_of_position(const Term& term) const {
    TermList all = variables();
    for (const FreeList& free : lists) all.push_back(free.list);
    return std::count_if(all.begin(), all.end(), [&](const Term& variable) {
               return term->reads_local(variable->slot);
           }) == std::ssize(term->locals);
}

TermList Model::rule_terms() const {
    TermList all = {start.value, won, lost, drawn};
    for (const ModelMove& option : options) {
        for (const Unknown& pick : option.picks) all.insert(all.end(), {pick.least, pick.most});
        for (const Sequel& sequel : option.sequels) {
            all.insert(all.end(), {sequel.when, sequel.score});
            for (const Bindings& part : sequel.parts) {
                for (const auto& [slot, value] : part) all.push_back(value);
            }
        }
    }
    return all;
}

Model model_of(TermStore& terms, const Claim& claim) { return ModelMaker(terms, claim).run(); }

}  // namespace whowins::laws

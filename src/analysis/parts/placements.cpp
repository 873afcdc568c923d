#include "analysis/parts/placements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <ranges>
#include "analysis/moves/substitution.hpp"
#include "analysis/parts/cells.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr const char* kNoPlacements = "moves do more than rule each other out";

// Calls `visit` on each test that has to hold for the condition to, inside any loops of `all`.
void each_demand(const ExprPtr& condition, bool holds, FunctionRef<void(const ExprPtr&)> visit,
                 FunctionRef<bool(const Expr&)> is_fixed) {
    std::vector<ExprPtr> tests;
    add_conjuncts(condition, holds, tests);
    for (const ExprPtr& test : tests) {
        if (is_fixed(*test)) continue;
        const bool is_none = test->op == Op::Not && test->arg(0).op == Op::Any;
        ExprPtr clause = is_none               ? test->arg(0).args[0]
                         : test->op == Op::All ? test->args[0]
                                               : nullptr;
        while (clause && (clause->op == Op::Each || clause->op == Op::When) &&
               is_fixed(clause->arg(0)))
            clause = ExprPtr(clause->args[1]);
        if (clause && clause->type == kBool && clause->op != Op::Each && clause->op != Op::When) {
            each_demand(clause, !is_none, visit, is_fixed);
        } else {
            visit(test);
        }
    }
}

// A set that only grows, with tests that each member has to pass; or one that only shrinks, with
// tests that some members are there. What a move adds or takes does not depend on the set.
class SetProver {
public:
    explicit SetProver(ExprPtr set) : set_(std::move(set)) {}

    void prove(NormalForm& form, const ExprPtr& start) {
        for (const MoveForm& move : form.moves) {
            for (const Path& path : move.paths) need_change(*path.parts[0][0]);
        }
        for (MoveForm& move : form.moves) {
            for (Choice& choice : std::views::reverse(move.choices)) {
                if (!choice.source->reads_state) continue;
                need(same(*choice.source, *set_), kNoPlacements);
                choice.source = start;
                for (Path& path : move.paths)
                    path.conditions.insert(path.conditions.begin(),
                                           make(Op::Contains, kBool, {}, {set_, choice.variable}));
            }
            for (Path& path : move.paths) {
                path.held.clear();
                each_demand(
                    joined(Op::And, path.conditions), true,
                    [&](const ExprPtr& test) { need(is_pairwise(*test), kNoPlacements); },
                    [](const Expr& expr) { return !expr.reads_state; });
            }
        }
    }

private:
    // What can be reached from a member is closed under steps, so taking it leaves what can be
    // reached from any other member as it was.
    void need_change(const Expr& next) {
        if (same(next, *set_)) return;
        need((next.op == Op::Union || next.op == Op::Difference) &&
                 change_.value_or(next.op) == next.op,
             kNoPlacements);
        change_ = next.op;
        const Expr& more = next.arg(1);
        if (more.op == Op::Reachable && next.op == Op::Difference && same(next.arg(0), *set_)) {
            need(!more.arg(0).reads_state && same(more.arg(1), *set_) && !more.arg(2).reads_state &&
                     !takes_others_ && (!links_ || same(*links_, more.arg(2))),
                 kNoPlacements);
            links_ = more.args[2];
            return;
        }
        need(!more.reads_state && !links_, kNoPlacements);
        takes_others_ = true;
        need_change(next.arg(0));
    }

    bool is_pairwise(const Expr& test) const {
        const auto is_member = [&](const Expr& expr) {
            return expr.op == Op::Contains && same(expr.arg(0), *set_) && !expr.arg(1).reads_state;
        };
        if (change_ == Op::Difference) {
            return is_member(test) || (test.op == Op::LessEqual && !test.arg(0).reads_state &&
                                       same(test.arg(1), *set_));
        }
        const Expr& inner = test.op == Op::Not ? test.arg(0) : test;
        if (inner.op != (test.op == Op::Not ? Op::Any : Op::All))
            return test.op == Op::Not && is_member(inner);
        return same(*in_any_form(inner.arg(0).args[0]), *set_) && !inner.arg(0).arg(1).reads_state;
    }

    ExprPtr set_;
    std::optional<Op> change_;
    ExprPtr links_;
    bool takes_others_ = false;
};

// A cell that has been written fails every test.
class CellProver {
public:
    CellProver(Script& script, i64& effort)
        : script_(script), cells_(script.state(0)), facts_(script.facts(effort)) {}

    void prove(NormalForm& form) {
        each_path(form, [&](const MoveForm&, const Path& path) {
            for (const Write& write : writes_in(path.parts[0][0], cells_, facts_))
                written_.push_back(write.value);
        });
        each_path(form, [&](const MoveForm& move, const Path& path) {
            each_demand(
                joined(Op::And, path.conditions), true,
                [&](const ExprPtr& test) { need_spoiled(cell_test(test, cells_, facts_), move); },
                [&](const Expr& expr) { return reads_only_lengths(expr, *cells_); });
        });
        for (const MoveForm& move : form.moves) {
            for (const Choice& choice : move.choices)
                need(reads_only_lengths(*choice.source, *cells_), kNoPlacements);
        }
    }

private:
    void each_path(const NormalForm& form, FunctionRef<void(const MoveForm&, const Path&)> visit) {
        for (const MoveForm& move : form.moves) {
            for (const Path& path : move.paths) {
                const Facts::Scope scope(facts_);
                assume_choices(move, facts_);
                for (const ExprPtr& condition : path.conditions) facts_.assume(condition);
                visit(move, path);
            }
        }
    }

    void need_spoiled(const CellTest& test, const MoveForm& move) {
        const ExprPtr wanted = script_.definition_of(test.value);
        const ExprPtr sole = test.is_of_slice ? sole_element(wanted) : wanted;
        const auto items = sole ? std::vector{sole} : items_of(*wanted, kMaxLetters);
        for (const ExprPtr& value : written_) {
            const auto rules_out = [&](const ExprPtr& item) {
                return item->op == Op::Literal && (item->value == value->value) != test.is_equal;
            };
            if (!items) assume_absent(value, *wanted, move);
            need(!items || std::ranges::all_of(*items, rules_out), kNoPlacements);
        }
    }

    // The words that are looked for come with the input, so the program has to test them.
    void assume_absent(const ExprPtr& letter, const Expr& word, const MoveForm& move) {
        const auto choice = std::ranges::find_if(
            move.choices, [&](const Choice& one) { return same(*one.variable, word); });
        const ExprPtr words = choice != move.choices.end() ? choice->source : nullptr;
        need(word.type == kStr && words && words->op == Op::Constant &&
                 script_.definition_of(words) == words,
             kNoPlacements);
        const std::string claim = fmt::format("no element of {} holds {}", script_.name_of(*words),
                                              show(letter->value, kStr));
        if (std::ranges::count(script_.program.settings, claim, &Setting::name) > 0) return;
        script_.assume(
            fold_over(Op::All, choice->variable, words,
                      negated(make(Op::Substring, kBool, {}, {choice->variable, letter}))),
            claim);
    }

    Script& script_;
    ExprPtr cells_;
    Facts facts_;
    std::vector<ExprPtr> written_;
};

}  // namespace

void prove_placements(Script& script, NormalForm form, i64& effort) {
    const Program& rules = script.program;
    need(rules.state.size() == 1 && !rules.partizan && !rules.splits && !script.is_sum &&
             rules.stuck == Result::Loss && form.endings.empty(),
         kNoPlacements);
    for (const MoveForm& move : form.moves) {
        for (const Path& path : move.paths) {
            const auto reads_state = [](const ExprPtr& test) { return test->reads_state; };
            const auto chooses_member = [](const Choice& choice) {
                return choice.source->op == Op::State;
            };
            need(path.parts.size() == 1 && !path.again &&
                     (std::ranges::any_of(path.conditions, reads_state) ||
                      std::ranges::any_of(move.choices, chooses_member)),
                 kNoPlacements);
        }
    }
    const Type& type = rules.state[0];
    need(type == kSet || type == kStr || type.is_list(), kNoPlacements);
    if (type == kSet) {
        SetProver(script.state(0)).prove(form, script.start()[0]);
    } else {
        CellProver(script, effort).prove(form);
    }
    rebuild_moves(script, form);
}

}  // namespace whowins::analysis

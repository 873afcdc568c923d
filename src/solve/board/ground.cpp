#include "solve/board/ground.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/unproved.hpp"
#include "solve/board/symbolic_evaluator.hpp"

namespace whowins::solve::board {
namespace {

constexpr size_t kMaxMoves = 4096;
// With more, testing them all takes longer than running the move.
constexpr size_t kMaxCasesOfMove = 256;
// A local or an index that reads this few cells splits a move, one for each of its values.
constexpr size_t kMostCellsOfFork = 8;
constexpr int kMostForksOfMove = 16;

void add_new(std::vector<Ref>& conditions, Ref condition) {
    if (condition != kFalse &&
        std::find(conditions.begin(), conditions.end(), condition) == conditions.end()) {
        conditions.push_back(condition);
    }
}

class Grounder {
public:
    Grounder(Evaluator& evaluator, CellLayout& layout, Diagrams& diagrams, int turn)
        : program_(evaluator.program()),
          layout_(layout),
          d_(diagrams),
          s_(diagrams),
          run_(evaluator, s_),
          before_(layout.state(s_)) {
        run_.turn = turn;
    }

    GroundSide side() {
        run_.state = before_;
        for (const Ending& ending : program_.endings) add_ending(ending);
        for (const Move& move : program_.moves) choose(move, 0, kTrue);
        return std::move(side_);
    }

private:
    // A move, as far as it has run.
    struct Path {
        Ref going = kTrue;
        // Where it matters what the move leaves. Leaving out what ends the game bounds a counter.
        Ref matters = kTrue;
        Symbolic score;
        Ref again = kFalse;
        std::vector<Ref> wins;
        int forks = 0;
    };

    void add_ending(const Ending& ending) {
        std::vector<Ref> conditions;
        run_.alternatives(*ending.condition, kTrue, conditions);
        if (const Ref fault = faults_apart_from({}); fault != kFalse)
            side_.endings.push_back({Result::Continue, {fault}});
        narrow(goes_on_, conditions);
        side_.endings.push_back({ending.result, std::move(conditions)});
    }

    // Only by conditions that keep the diagram small.
    void narrow(Ref& matters, const std::vector<Ref>& ends) {
        for (const Ref end : ends) {
            if (d_.cells_of(end).size() <= (ends.size() == 1 ? 2 : 1))
                matters = d_.without(matters, end);
        }
    }

    Ref faults_apart_from(const std::vector<Ref>& wins) {
        Ref fault = s_.take_failures();
        for (size_t i = 0; i < wins.size() && fault != kFalse; ++i)
            fault = d_.without(fault, wins[i]);
        for (const GroundSide::Ending& ending : side_.endings) {
            for (size_t i = 0; i < ending.conditions.size() && fault != kFalse; ++i)
                fault = d_.without(fault, ending.conditions[i]);
        }
        return fault;
    }

    void note_faults(const Path& path) { add_new(side_.faults, faults_apart_from(path.wins)); }

    void choose(const Move& move, size_t index, Ref chosen) {
        run_.state = before_;
        if (index == move.choices.size()) {
            first_of_choice_ = side_.moves.size();
            play(move.body, {chosen, goes_on_, {}, kFalse, {}}, {});
            return;
        }
        const Choice& choice = move.choices[index];
        const bool only_names_a_value = std::ranges::count(move.unshown, choice.variable->slot) > 0;
        Items values;
        {
            const Symbolics::Assuming assuming(s_, chosen);
            const std::shared_ptr<const Items> items = run_.elements(*choice.source);
            for (const Item& item : *items) {
                const Ref where = d_.both(chosen, item.present);
                if (only_names_a_value || !is_worth_a_fork(item.value.whole)) {
                    values.push_back({where, item.value});
                    continue;
                }
                const Ref value = d_.choose(where, item.value.whole, kNone);
                for (const Ref leaf : d_.leaves_of(value))
                    values.push_back({d_.is(value, leaf), s_.of(leaf)});
            }
        }
        note_faults({});
        for (const auto& [where, value] : values) {
            if (where == kFalse) continue;
            run_.locals[choice.variable->slot] = value;
            choose(move, index + 1, where);
        }
    }

    // Goes on once for each value that the number may have.
    void fork(Ref number, const Path& path, FunctionRef<void(Path, Ref)> go_on) {
        const Ref there = d_.choose(path.going, number, kNone);
        const std::vector<Ref> leaves = d_.leaves_of(there);
        if (leaves.size() == 1) {
            go_on(path, leaves[0]);
            return;
        }
        d_.allowance().spend(std::ssize(run_.locals));
        const std::vector<Symbolic> state = run_.state;
        const std::vector<Symbolic> locals = run_.locals;
        for (const Ref leaf : leaves) {
            Path branch = path;
            branch.going = d_.is(there, leaf);
            run_.locals = locals;
            for (size_t slot = 0; slot < state.size(); ++slot)
                run_.state[slot] = s_.simplified(state[slot], branch.going);
            go_on(std::move(branch), leaf);
        }
    }

    bool is_worth_a_fork(Ref number) {
        return !d_.is_leaf(number) && d_.cells_of(number).size() <= kMostCellsOfFork;
    }

    // `indices` are those of the first statement that have been worked out.
    void play(std::span<const Statement> rest, Path path, std::vector<Ref> indices) {
        while (!rest.empty() && path.going != kFalse) {
            const Statement& statement = rest.front();
            const bool lets =
                statement.kind == Statement::Kind::Let && statement.target->type == kInt;
            if (!lets && indices.size() == statement.indices.size()) {
                run(statement, path, std::exchange(indices, {}));
                rest = rest.subspan(1);
                continue;
            }
            Ref number = kNone;
            {
                const Symbolics::Assuming assuming(s_, path.going);
                number = run_.number(lets ? *statement.value : *statement.indices[indices.size()]);
            }
            note_faults(path);
            const auto bind = [&](Ref value, std::vector<Ref>& known) {
                if (lets) {
                    run_.locals[statement.target->slot] = s_.of(value);
                } else {
                    known.push_back(value);
                }
            };
            if (lets) rest = rest.subspan(1);
            if (path.forks == kMostForksOfMove || !is_worth_a_fork(number)) {
                bind(number, indices);
                continue;
            }
            ++path.forks;
            fork(number, path, [&](Path branch, Ref leaf) {
                std::vector<Ref> known = indices;
                bind(leaf, known);
                play(rest, std::move(branch), std::move(known));
            });
            return;
        }
        if (path.going != kFalse) finish(path);
    }

    void run(const Statement& statement, Path& path, const std::vector<Ref>& indices) {
        if (indices.empty()) {
            SymbolicEvaluator::Flow flow{path.going, {}};
            flow.special = [&](const Statement& special, Ref where) {
                return run_special(special, where, flow.going, path);
            };
            run_.run(statement, kTrue, flow);
            path.going = flow.going;
        } else {
            const Symbolics::Assuming assuming(s_, path.going);
            run_.assign(statement, kTrue, indices);
        }
        note_faults(path);
    }

    // A win does not narrow `going`: where it holds, nothing else about the position counts.
    bool run_special(const Statement& statement, Ref where, Ref& going, Path& path) {
        using Kind = Statement::Kind;
        std::vector<Ref> wins;
        switch (statement.kind) {
            case Kind::If:
                if (!SymbolicEvaluator::only_guards(statement, [](const Statement& inner) {
                        return inner.kind == Kind::Finish && inner.result == Result::Win;
                    })) {
                    return false;
                }
                run_.alternatives(*statement.value, kTrue, wins);
                break;
            case Kind::Require:
                going = d_.without(going, d_.without(where, run_.number(*statement.value)));
                return true;
            case Kind::Finish:
                if (statement.result == Result::Win) {
                    add_win(where, going);
                } else {
                    add_new(statement.result == Result::Draw ? side_.draws : side_.losses,
                            d_.both(going, where));
                }
                going = d_.without(going, where);
                return true;
            case Kind::Again: path.again = d_.either(path.again, where); return true;
            case Kind::Score: {
                const Ref points = d_.both(where, run_.number(*statement.value));
                path.score = s_.of(
                    s_.apply(s_.number(path.score), points, [](const Value& a, const Value& b) {
                        const i128 sum = i128{a.number()} + b.number();
                        return fits_int(sum) ? std::optional(Value(static_cast<i64>(sum)))
                                             : std::nullopt;
                    }));
                return true;
            }
            default: throw Unproved{"the game splits"};
        }
        note_faults(path);
        for (Ref& win : wins) {
            win = d_.both(win, where);
            add_win(win, going);
        }
        narrow(path.matters, wins);
        path.wins.insert(path.wins.end(), wins.begin(), wins.end());
        return true;
    }

    void add_win(Ref condition, Ref guard) {
        add_new(side_.wins, d_.both(condition, guard));
        side_.win_guards.resize(side_.wins.size(), guard);
    }

    void finish(const Path& path) {
        const Ref played = d_.both(path.going, path.matters);
        if (played == kFalse) return;
        const std::vector<Ref> left = layout_.follow(before_, run_.state, played, s_);
        const Ref score = d_.choose(path.going, s_.number(path.score), kNone);
        for (const Ref points : d_.leaves_of(score)) {
            const Ref scores = d_.is(score, points);
            for (const bool again : {false, true}) {
                const Ref legal = d_.both(scores, again ? path.again : d_.negated(path.again));
                if (d_.both(legal, path.matters) != kFalse)
                    add_move({legal, again, d_.value(points).number(), {}}, left, path);
            }
        }
    }

    void add_move(GroundMove move, const std::vector<Ref>& left, const Path& path) {
        for (int cell = 0; cell < layout_.cells(); ++cell) {
            if (left[cell] == kNone) continue;
            const Ref value = d_.choose(move.legal, left[cell], kNone);
            if (value == d_.choose(move.legal, identity(cell), kNone)) continue;
            move.changes.push_back({cell, value});
            s_.fail_where(d_.map(value, [&](Ref leaf) {
                return leaf != kNone && layout_.code_of(cell, d_.value(leaf)) < 0 ? kTrue : kFalse;
            }));
        }
        note_faults(path);
        if (!known_.insert(move).second) return;
        if (side_.moves.size() == kMaxMoves)
            throw Unproved{fmt::format("a player has more than {} different moves", kMaxMoves)};
        if (side_.moves.size() - first_of_choice_ == kMaxCasesOfMove)
            throw Unproved{fmt::format("a move has more than {} cases", kMaxCasesOfMove)};
        side_.moves.push_back(std::move(move));
    }

    Ref identity(int cell) {
        identities_.resize(layout_.cells(), kNone);
        if (identities_[cell] == kNone) identities_[cell] = layout_.identity(cell, d_);
        return identities_[cell];
    }

    const Program& program_;
    CellLayout& layout_;
    Diagrams& d_;
    Symbolics s_;
    SymbolicEvaluator run_;
    const std::vector<Symbolic> before_;
    std::vector<Ref> identities_;
    Ref goes_on_ = kTrue;
    GroundSide side_;
    size_t first_of_choice_ = 0;  // Where the cases of the move in hand begin.
    std::set<GroundMove> known_;
};

}  // namespace

Ground ground(const Program& program, const Constants& constants, const Position& start,
              WorkLimit& allowance) {
    if (program.splits) throw Unproved{"the game splits"};
    Evaluator evaluator(program, constants, allowance.meter());
    Ground made{CellLayout(program, start), nullptr, {}};
    do {
        allowance.spend(500);
        made.diagrams = std::make_unique<Diagrams>(made.layout.arities(), allowance);
        made.sides.clear();
        for (int turn = 0; turn < (program.partizan ? 2 : 1); ++turn)
            made.sides.push_back(Grounder(evaluator, made.layout, *made.diagrams, turn).side());
    } while (made.layout.widen());
    return made;
}

}  // namespace whowins::solve::board

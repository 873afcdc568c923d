// The moves keep their statements, so errors keep their places. `heaps[i]` becomes the one heap. A
// move may also build the whole list anew from the other heaps and some new ones, as in
// `heaps = heaps[:i] + [a, b] + heaps[i+1:]`; that becomes a split.
#include "analysis/parts/heap_list.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "analysis/algebra/trees.hpp"
#include "analysis/moves/substitution.hpp"
#include "analysis/parts/part_state.hpp"
#include "analysis/unproved.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::analysis {
namespace {

using Kind = Statement::Kind;
using Role = HeapList::Role;

constexpr int kMaxBranches = 64;
constexpr const char* kTouchesOthers = "a move reads or changes more than one element";

// The state, perhaps as another kind of collection with the same elements.
bool is_list(const Expr& expr) {
    return expr.op == Op::State ||
           ((expr.op == Op::ToList || expr.op == Op::Sorted) && is_list(expr.arg(0)));
}

bool is_length(const Expr& expr) { return expr.op == Op::Length && is_list(expr.arg(0)); }

// What a loop over all the heaps gives for each, or null.
const Expr* of_each_heap(const Expr& fold, Op op) {
    if (fold.op != op || !is_list(fold.arg(0).arg(0))) return nullptr;
    const Expr& element = fold.arg(0).arg(1);
    return element.op == Op::When || element.op == Op::Each || element.reads_state ? nullptr
                                                                                   : &element;
}

// What `test` says is 0, or null.
const Expr* said_to_be_zero(const ExprPtr& test, bool wanted) {
    std::vector<ExprPtr> conjuncts;
    add_conjuncts(test, wanted, conjuncts);
    const Expr& one = *conjuncts.front();
    if (conjuncts.size() != 1 || (one.op != Op::Equal && one.op != Op::LessEqual)) return nullptr;
    if (one.arg(1).is_number(0)) return &one.arg(0);
    return one.op == Op::Equal && one.arg(0).is_number(0) ? &one.arg(1) : nullptr;
}

// Whether, among heaps that are not negative, the condition holds only if all are 0.
bool says_all_zero(const ExprPtr& condition) {
    const auto is_element = [](const Expr* expr) {
        return expr != nullptr && expr->op == Op::Local && expr->locals.size() == 1;
    };
    const bool negated = condition->op == Op::Not;
    const Expr& fold = negated ? condition->arg(0) : *condition;
    if (of_each_heap(fold, negated ? Op::Any : Op::All) != nullptr) {
        const Expr* zero = said_to_be_zero(fold.arg(0).args[1], !negated);
        return is_element(zero) && zero->slot == fold.arg(0).slot;
    }
    const Expr* zero = said_to_be_zero(condition, true);
    return zero != nullptr &&
           ((zero->op == Op::Total && is_list(zero->arg(0))) || is_length(*zero));
}

bool wins_at_zero(const Statement& statement) {
    return statement.kind == Kind::If && statement.otherwise.empty() &&
           statement.body.size() == 1 && statement.body[0].kind == Kind::Finish &&
           statement.body[0].result == Result::Win && says_all_zero(statement.value);
}

// What the list is made of, partway through a move.
struct Contents {
    int before = 0;  // How often it has the heaps before the one in hand; in a bag, all others.
    int after = 0;
    std::vector<ExprPtr> heaps;
    std::vector<ExprPtr> lists = {};  // Of further heaps.
};

class MoveRewriter {
public:
    MoveRewriter(const Program& program, HeapList& list)
        : program_(program), is_bag_(program.state[0] == kBag), list_(list) {}

    bool reads_index() const { return reads_index_; }
    bool rebuilds() const { return rebuilds_; }
    bool splits() const { return splits_; }
    bool cancels() const { return cancels_; }

    Move run(const Move& move) {
        Move made{move.name, {}, {}, move.unshown};
        std::vector<Role>& roles = list_.roles.emplace_back();
        for (const Choice& choice : move.choices) {
            roles.push_back(role_of(choice, move));
            if (roles.back() == Role::Own) {
                made.choices.push_back({choice.variable, rewritten(choice.source)});
            } else {
                picked_.insert(choice.variable->slot);
            }
        }
        if (picked_.empty()) throw Unproved{"a move does not choose among all the elements"};
        std::span<const Statement> body = move.body;
        if (!body.empty() && list_.one_heap.stuck == Result::Loss && wins_at_zero(body.back())) {
            body = body.first(body.size() - 1);
            list_.ends_at_zero = true;
        }
        made.body = rewritten({body}, std::nullopt);
        return made;
    }

private:
    ExprPtr the_heap(Span span) const { return make(Op::State, program_.state[0].element(), span); }

    bool is_picked(const Expr& expr) const {
        return expr.op == Op::Local && picked_.contains(expr.slot);
    }
    bool is_heap(const Expr& expr) const {
        return is_bag_
                   ? is_picked(expr)
                   : expr.op == Op::Index && expr.arg(0).op == Op::State && is_picked(expr.arg(1));
    }

    Role role_of(const Choice& choice, const Move& move) {
        const Expr& source = *choice.source;
        const Role picks = is_bag_ ? Role::Heap : Role::Index;
        if (!picked_.empty()) {
            const bool repeats =
                source.op == Op::ListOf && source.args.size() == 1 && is_picked(source.arg(0));
            return repeats ? picks : Role::Own;
        }
        if (is_bag_) return source.op == Op::ToSet && is_list(source.arg(0)) ? picks : Role::Own;
        if (source.op != Op::Range) return Role::Own;
        const Expr& last = source.arg(1);
        if (source.arg(0).is_number(0) && last.op == Op::Subtract && is_length(last.arg(0)) &&
            last.arg(1).is_number(1))
            return picks;
        bool is_index = false;
        each_statement(move.body, [&](const Statement& statement) {
            is_index =
                is_index || (statement.indices.size() == 1 && statement.target->op == Op::State &&
                             same(*statement.indices[0], *choice.variable));
        });
        if (!is_index || !source.is_fixed()) return Role::Own;
        list_.index_ranges.push_back(choice.source);
        return picks;
    }

    ExprPtr rewritten(const ExprPtr& expr) {
        return transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            if (is_heap(*node)) return the_heap(node->span);
            if (node->op == Op::State) throw Unproved{kTouchesOthers};
            if (!is_picked(*node)) return nullptr;
            reads_index_ = true;
            return make(Op::State, kInt, node->span, {}, 1);
        });
    }

    static bool builds_list(const Statement& statement) {
        bool builds = false;
        const auto look = [&](const Statement& one) {
            builds = builds || (one.kind == Kind::Assign && one.target->op == Op::State &&
                                one.indices.empty());
        };
        look(statement);
        each_statement(statement.body, look);
        each_statement(statement.otherwise, look);
        return builds;
    }

    Statement rewritten(Statement statement) {
        if (statement.kind == Kind::Finish && program_.stuck == Result::Loss) {
            // To make a move that loses is no better than to have none.
            list_.has_losing_moves = list_.has_losing_moves || statement.result == Result::Loss;
            list_.has_sudden_wins = list_.has_sudden_wins || statement.result == Result::Win;
            if (statement.result == Result::Loss) return statement_of(Kind::Require, truth(false));
            if (statement.result == Result::Win) return statement;
        }
        if (statement.kind > Kind::Require)
            throw Unproved{"a move can end the game, or play again"};
        if (statement.target && statement.target->op == Op::State) {
            if (!is_picked(*statement.indices.at(0))) throw Unproved{kTouchesOthers};
            statement.indices.erase(statement.indices.begin());
            for (const size_t place : std::exchange(statement.from_end, {})) {
                if (place > 0) statement.from_end.insert(place - 1);
            }
            statement.target = the_heap(statement.target->span);
        }
        each_expression(statement, [&](ExprPtr& expr) { expr = rewritten(expr); });
        for (Block* block : {&statement.body, &statement.otherwise}) {
            for (Statement& inner : *block) inner = rewritten(std::move(inner));
        }
        return statement;
    }

    // `blocks` has what is left of each open block, outermost first. Once the list is being built,
    // the new heaps wait in `contents`, so nothing that they read may change.
    Block rewritten(std::vector<std::span<const Statement>> blocks,
                    std::optional<Contents> contents) {
        Block made;
        Span span;
        while (!blocks.empty()) {
            if (blocks.back().empty()) {
                blocks.pop_back();
                continue;
            }
            const Statement& statement = blocks.back().front();
            blocks.back() = blocks.back().subspan(1);
            span = statement.span;
            if (!builds_list(statement)) {
                if (contents) throw Unproved{kTouchesOthers};
                made.push_back(rewritten(statement));
            } else if (statement.kind == Kind::Assign) {
                contents = contents_of(*statement.value, contents);
            } else {
                made.push_back(fork(statement, blocks, contents));
                return made;
            }
        }
        if (contents) made.push_back(leave(*contents, span));
        return made;
    }

    Statement fork(const Statement& branch, std::vector<std::span<const Statement>> blocks,
                   const std::optional<Contents>& contents) {
        if (branch.kind != Kind::If || ++forks_ > kMaxBranches ||
            (contents && branch.value->reads_state))
            throw Unproved{kTouchesOthers};
        Statement made = branch;
        made.value = rewritten(branch.value);
        blocks.emplace_back(branch.body);
        made.body = rewritten(blocks, contents);
        blocks.back() = branch.otherwise;
        made.otherwise = rewritten(blocks, contents);
        return made;
    }

    Contents contents_of(const Expr& expr, const std::optional<Contents>& so_far) {
        if (expr.op == Op::State) return so_far.value_or(Contents{1, 1, {the_heap(expr.span)}});
        if (expr.op == Op::Sorted || expr.op == Op::ToList) return contents_of(expr.arg(0), so_far);
        Contents made;
        if (expr.op == Op::Literal && expr.type != kSet) {
            made.heaps = items_of(expr, kMaxInt).value();
        } else if (expr.op == Op::ListOf && !(so_far && expr.reads_state)) {
            for (const ExprPtr& heap : expr.args) made.heaps.push_back(rewritten(heap));
        } else if (expr.op == Op::Concat) {
            made = contents_of(expr.arg(0), so_far);
            const Contents more = contents_of(expr.arg(1), so_far);
            made.before += more.before;
            made.after += more.after;
            made.heaps.insert(made.heaps.end(), more.heaps.begin(), more.heaps.end());
            made.lists.insert(made.lists.end(), more.lists.begin(), more.lists.end());
        } else if (expr.op == Op::Difference && is_bag_) {
            made = without(contents_of(expr.arg(0), so_far), contents_of(expr.arg(1), so_far));
        } else if (expr.op == Op::Slice && !so_far && expr.arg(0).op == Op::State) {
            made = of_slice(expr);
        } else if (!(so_far && expr.reads_state) &&
                   expr.type == program_.state[0].element().list_of()) {
            made.lists.push_back(rewritten(finish(expr)));
        } else {
            throw Unproved{kTouchesOthers};
        }
        return made;
    }

    static Contents without(Contents whole, const Contents& taken) {
        for (const ExprPtr& heap : taken.heaps) {
            const auto found = std::ranges::find_if(
                whole.heaps, [&](const ExprPtr& one) { return same(*one, *heap); });
            if (found == whole.heaps.end()) throw Unproved{kTouchesOthers};
            whole.heaps.erase(found);
        }
        if (taken.before + taken.after > 0 || !taken.lists.empty()) throw Unproved{kTouchesOthers};
        return whole;
    }

    Contents of_slice(const Expr& slice) const {
        const Expr& from = slice.arg(1);
        const Expr& to = slice.arg(2);
        if (slice.arg(3).op == Op::Omitted) {
            if ((from.op == Op::Omitted || from.is_number(0)) && is_picked(to)) return {1, 0, {}};
            if (to.op == Op::Omitted && from.op == Op::Add && is_picked(from.arg(0)) &&
                from.arg(1).is_number(1))
                return {0, 1, {}};
        }
        throw Unproved{kTouchesOthers};
    }

    Statement leave(const Contents& contents, Span span) {
        if (contents.before != 1 || contents.after != 1) throw Unproved{kTouchesOthers};
        rebuilds_ = true;
        Statement made;
        made.span = span;
        if (contents.heaps.size() == 1 && contents.lists.empty()) {
            made.kind = Kind::Assign;
            made.target = the_heap(span);
            made.value = contents.heaps[0];
            return made;
        }
        splits_ = true;
        made.kind = Kind::Split;
        for (const ExprPtr& heap : contents.heaps) made.parts.push_back({{heap}, nullptr});
        const Expr* repeat = contents.lists.size() == 1 ? contents.lists[0].get() : nullptr;
        if (repeat != nullptr && repeat->op == Op::Repeat && repeat->arg(0).op == Op::ListOf &&
            program_.stuck == Result::Loss && !program_.partizan)
            return with_odd_copy(made, *repeat);
        for (const ExprPtr& heaps : contents.lists) {
            const int slot = list_.one_heap.locals++;
            made.parts.push_back(
                {{make(Op::Local, heaps->type.element(), {}, {}, slot)}, heaps, slot});
        }
        return made;
    }

    // In the normal play of an impartial game, two equal heaps cancel.
    Statement with_odd_copy(const Statement& split, const Expr& repeat) {
        const ExprPtr& times = repeat.args[1];
        Statement with_one = split;
        for (const ExprPtr& heap : repeat.arg(0).args) with_one.parts.push_back({{heap}, nullptr});
        const ExprPtr is_odd = apply(Op::Equal, apply(Op::Modulo, times, make_int(2)), make_int(1));
        Statement made =
            statement_of(Kind::If, apply(Op::And, apply(Op::Less, make_int(0), times), is_odd));
        made.body = {with_one};
        made.otherwise = {split};
        cancels_ = true;
        return made;
    }

    const Program& program_;
    bool is_bag_;
    HeapList& list_;
    std::set<int> picked_;  // The locals that hold the index, or in a bag the heap.
    int forks_ = 0;
    bool reads_index_ = false;
    bool rebuilds_ = false;
    bool splits_ = false;
    bool cancels_ = false;
};

void make_settings(const Program& program, bool with_index, Program& one_heap) {
    forget_state(one_heap);
    const Type heap = program.state[0].element();
    declare_state(one_heap,
                  heap == kInt ? unused_name(*program.source, {"n", "size", "x"})
                               : unused_name(*program.source, {"part", "item"}),
                  heap);
    if (with_index) declare_state(one_heap, unused_name(*program.source, {"index", "place"}), kInt);
    for (const Setting& setting : program.settings) {
        if (setting.kind != Setting::Kind::Requirement || !setting.value->reads_state) continue;
        std::vector<ExprPtr> conjuncts;
        add_conjuncts(setting.value, true, conjuncts);
        for (ExprPtr test : conjuncts) {
            if (of_each_heap(*test, Op::All) != nullptr) {
                const int slot = test->arg(0).slot;
                test = transform(test->arg(0).args[1], [&](const ExprPtr& node) {
                    return node->op == Op::Local && node->slot == slot
                               ? make(Op::State, heap, node->span)
                               : nullptr;
                });
            } else if (test->reads_state) {
                continue;
            }
            one_heap.settings.push_back(
                {Setting::Kind::Requirement, {}, setting.span, nullptr, test});
        }
    }
}

}  // namespace

HeapList find_heap_list(const Program& program) {
    if (program.state.size() != 1 || (!program.state[0].is_list() && program.state[0] != kBag))
        throw Unproved{"the state is not one list"};
    if (program.splits || program.stuck == Result::Draw)
        throw Unproved{"the game splits, or has scores or draws"};
    for (const Function& function : program.functions) {
        each_expression_of(function, [](const Expr& expr) {
            if (expr.reads_state) throw Unproved{"a def reads the whole list"};
        });
    }
    HeapList list{program, {}, {}};
    Program& one_heap = list.one_heap;
    for (const Ending& ending : std::exchange(one_heap.endings, {})) {
        if (ending.result != program.stuck || !says_all_zero(ending.condition))
            throw Unproved{"an ending reads the whole list"};
        list.ends_at_zero = true;
    }
    bool reads_index = false;
    bool rebuilds = false;
    bool cancels = false;
    for (Move& move : one_heap.moves) {
        MoveRewriter rewriter(program, list);
        move = rewriter.run(move);
        reads_index = reads_index || rewriter.reads_index();
        rebuilds = rebuilds || rewriter.rebuilds();
        cancels = cancels || rewriter.cancels();
        one_heap.splits = one_heap.splits || rewriter.splits();
    }
    if (rebuilds && (reads_index || !list.index_ranges.empty()))
        throw Unproved{"heaps change their places, and a place matters"};
    if (cancels && list.has_sudden_wins) throw Unproved{"equal heaps may hold a win"};
    if (list.ends_at_zero && program.state[0].element() != kInt)
        throw Unproved{"an ending reads the whole list"};
    one_heap.symmetries.clear();
    one_heap.bars_grundy.clear();
    make_settings(program, reads_index, one_heap);
    return list;
}

}  // namespace whowins::analysis

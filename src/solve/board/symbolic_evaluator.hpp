// Runs the rules on all positions at once. What does not depend on the position goes to the plain
// Evaluator, and so does any operation that has no rule here, value by value.
#pragma once

#include <optional>
#include <unordered_map>

#include "rules/eval/evaluator.hpp"
#include "solve/board/symbolic.hpp"

namespace whowins::solve::board {

// Throws Unproved at what it cannot follow.
class SymbolicEvaluator {
public:
    // It keeps the references.
    SymbolicEvaluator(Evaluator& evaluator, Symbolics& symbolics);

    std::vector<Symbolic> state;
    std::vector<Symbolic> locals;
    int turn = 0;

    Symbolic value(const Expr& expr);
    Ref number(const Expr& expr) { return s_.number(value(expr)); }
    // The elements of a collection, without building a range.
    std::shared_ptr<const Items> elements(const Expr& source);
    // Conditions of which one holds just where this one does. A line anywhere on a board is a huge
    // diagram, while each line alone is a small one.
    void alternatives(const Expr& condition, Ref where, std::vector<Ref>& found);

    // Where a statement runs, and what deals with those that end a move or change its worth.
    struct Flow {
        Ref going = kTrue;  // Where nothing has ended the block.
        // Gets the statements that do not assign or loop, and may take over an If by returning
        // true.
        std::function<bool(const Statement&, Ref where)> special;
    };
    // `where` is the condition of the blocks around it.
    void run(const Statement& statement, Ref where, Flow& flow);
    void assign(const Statement& statement, Ref where, std::span<const Ref> indices);
    // Whether it is `if ...:` with nothing but a statement that passes the test.
    static bool only_guards(const Statement& statement, FunctionRef<bool(const Statement&)> test);

private:
    // Gets an element, and the condition under which the loop gives it.
    using Visit = FunctionRef<void(const Expr& element, Ref where)>;

    std::optional<Symbolic> without_position(const Expr& expr);
    Symbolic by_rule(const Expr& expr);
    Symbolic by_values(const Expr& expr, const std::vector<Symbolic>& args);
    Symbolic logic(const Expr& expr);
    Symbolic call(const Expr& expr);
    // Runs the block of a def. `special` gets each Return and If, as in a Flow.
    void run_def(const Block& block, FunctionRef<bool(const Statement&, Ref where)> special);
    void pass_arguments(const Expr& call);
    Symbolic search(const Expr& expr);
    Symbolic fold(const Expr& expr);
    Symbolic extreme(const Expr& expr);
    std::optional<Symbolic> on_items(const Expr& expr, const std::vector<Symbolic>& args);
    std::optional<Symbolic> slice(const Expr& expr, const std::vector<Symbolic>& args);
    Symbolic total(const Expr& expr, const std::vector<Ref>& terms);
    void loop(const Expr& clauses, Ref where, Visit visit);
    Symbolic connect(const Expr& expr);
    std::vector<Ref> links_from(const Item& from, const Items& cells, const Expr& links,
                                const Symbolic& lists);
    Symbolic subsets(const Items& items, std::optional<i64> only);

    Evaluator& evaluator_;
    const Program& program_;
    Symbolics& s_;
    Diagrams& d_;
    std::unordered_map<const Expr*, Value> fixed_;
};

}  // namespace whowins::solve::board

// Runs the rules on terms instead of values. Both sides of a branch are run and merged, and beside
// each value it keeps the condition under which the interpreter would have raised an error.
//
// A number is a term of arithmetic. A list of known length is a Literal or a ListOf. Any other
// collection stays as the expression that makes it, and can only be chosen from or searched.
// What it cannot express exactly, it refuses by throwing Unproved.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "laws/proof/terms.hpp"
#include "rules/eval/evaluator.hpp"

namespace whowins::laws {

// A variable that stands for any of a range of numbers.
struct Unknown {
    Term variable;
    Term least;
    Term most;
};

// `value` is in a collection, for each value of the picks that makes `when` true.
struct Member {
    std::vector<Unknown> picks;
    Term when;
    Term value;
};

struct Variables {
    TermList constants;
    TermList state;
    Term turn;
    TermList locals;
    Term again;
};

// One way out of the block of a move or a def.
struct Departure {
    Term when;
    Result result = Result::Continue;
    Term again;
    std::vector<TermList> parts;  // The state of each. Empty if the game ends.
    Term returned;
};

class Symbolic {
public:
    Symbolic(TermStore& terms, const Program& program, Variables variables);

    Variables& variables() { return variables_; }
    // From here on, errors count only where `condition` holds.
    void assume(const Term& condition) { live_ = condition; }
    // True wherever something that was run since the last call raises an error.
    Term take_error();

    Term value(const Expr& expr);
    // The ways out of a move's body, of which at most one is taken; none if the move is illegal.
    std::vector<Departure> run_move(const Block& body);

    // In no order, and perhaps with repeats. A fixed range of up to `unrolled` numbers is listed,
    // and any other gets a pick of this name.
    std::vector<Member> members(const Term& collection, const std::string& name, i64 unrolled);
    // The elements in order, if it is known how many there are.
    std::optional<TermList> items(const Term& collection);

private:
    using Visit = FunctionRef<void(const Member&)>;

    [[noreturn]] void refuse(const std::string& what) const;
    void fail_if(const Term& condition);
    Term value_if(const Term& condition, const Expr& expr);
    Term operate(const Expr& expr, const TermList& args);
    Term arithmetic(const Expr& expr, const TermList& args);
    Term interpret(const Term& known);
    Term merge(const Term& test, const Term& then, const Term& otherwise);

    Term fold(const Expr& expr);
    Term extreme(const Expr& expr, const std::vector<Member>& elements);
    Term collect(const Expr& expr);
    void loop(const Expr& clause, const Member& outer, bool in_order, Visit visit);

    Term on_collections(const Expr& expr, const TermList& args);
    // Null unless the lengths are known.
    Term rearrange(const Expr& expr, const TermList& args);
    Term sorted(const Type& type, TermList numbers);
    // As members(), but each once and in order, with no picks. Nothing if that cannot be done.
    std::optional<std::vector<Member>> listing(const Term& collection);
    std::vector<Member> need_listing(const Term& collection);
    TermList need_items(const Term& collection);
    Member pick_from(const Term& numbers, const std::string& name);
    Term has(const Term& collection, const Term& wanted);
    Term equal(const Term& a, const Term& b);
    struct Index {
        Term number;
        bool counts_from_end;
    };
    Term element(const Term& list, const Index& index);
    Term is_place(const Index& index, i64 place, i64 length);
    Term stored(const Term& whole, std::span<const Index> indices, const Term& value);

    Term call(const Expr& expr);
    void run(const Block& block, std::vector<Departure>& departures);
    void run(const Statement& statement, std::vector<Departure>& departures);
    void assign(const Statement& statement);
    void branch(const Term& test, FunctionRef<void()> then, FunctionRef<void()> otherwise);
    std::vector<TermList> parts_of(const Statement& split);

    TermStore& terms_;
    const Program& program_;
    Constants no_constants_;
    Evaluator evaluator_;
    Variables variables_;
    Term live_;  // The condition under which the interpreter gets this far.
    TermList errors_;
    Span at_;  // For a refusal.
};

}  // namespace whowins::laws

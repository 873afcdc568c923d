// Runs the rules on terms instead of values. Both sides of a branch are run and merged, and beside
// each value it keeps the condition under which the interpreter would have raised an error.
//
// A number is a term of arithmetic. A list of known length is a Literal or a ListOf. A free
// list, bag or str, and what is made of one, is "open": a Collect. Any other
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
    Term score;
};

// One way out of the block of a move or a def.
struct Departure {
    Term when;
    Result result = Result::Continue;
    Term again;
    std::vector<TermList> parts;  // The state of each. Empty if the game ends.
    Term returned;
    Term score = {};
};

class Symbolic {
public:
    Symbolic(TermStore& terms, const Program& program, Variables variables);
    // For another program over the same inputs, which `rules` has set up.
    Symbolic(const Symbolic& rules, const Program& program, Variables variables)
        : Symbolic(rules.terms_, program, std::move(variables)) {
        has_open_lists_ = rules.has_open_lists_;
        is_set_up_ = true;
        ranges_ = rules.ranges_;
    }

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

    // The open collection whose elements the list variable has. From then on, loops of any length
    // can be read.
    Term open_list(const Type& type, const Term& list, const Term& length);
    // The value as an open list that can be indexed, to be kept in a variable of this type.
    Term kept_as(const Type& type, const Term& collection);
    Term length_of(const Term& open);
    Term ascends(const Loop& loop);
    // Whether it has taken an open list to ascend, and made it an error if it does not.
    bool has_sorted() const { return has_sorted_; }
    // Until then, nothing is sorted: the proof that it was in order would rest on an error.
    void end_setup() { is_set_up_ = true; }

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

    static bool is_open(const Term& term) { return term->op == Op::Collect; }
    // Null unless an argument is open, or a letter of an open str.
    Term on_open(const Expr& expr, const TermList& args);
    // Nothing if the elements can be listed.
    std::optional<Loop> open_loop(const Expr& clause, Type& source_type);
    Term open_fold(const Expr& expr);
    Loop loop_of(const Term& collection);
    Loop in_order(const Term& collection);
    void need_ascending(const Loop& loop);
    Term item_of(const Type& type, const Term& code);
    Term code_of(const Term& item);
    Term place_in(const Loop& loop, const Index& index);
    Term open_element(const Term& list, const Index& index);
    Term open_stored(const Term& list, const Index& index, const Term& value);
    Term open_slice(const Expr& expr, const TermList& args);
    Term open_concat(const Type& type, const Term& first, const Term& second);
    Term open_merge(const Term& test, const Term& then, const Term& otherwise);
    Term open_equal(const Term& a, const Term& b);
    Term without(const Term& bag, const Term& member);
    Member open_member(const Term& collection, const std::string& name);
    Term lesser(const Term& a, const Term& b);
    Term greater(const Term& a, const Term& b);
    bool is_surely_natural(const Term& number) const;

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
    bool has_open_lists_ = false;
    bool is_set_up_ = false;
    bool has_sorted_ = false;
    std::map<int, Unknown>
        ranges_;  // Of picks, and of the variables of loops. A length has no most.
    std::map<std::pair<Term, Term>, Term> places_;  // Of the members that were picked from bags.
    Span at_;                                       // For a refusal.
};

}  // namespace whowins::laws

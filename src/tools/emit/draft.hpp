// A program that is being written. The planner shows it to each strategy, until one writes it.
#pragma once

#include "rules/lang/rules.hpp"
#include "solve/plan/planner.hpp"
#include "tools/emit/frame.hpp"

namespace whowins::tools::emit {

// `inputs` has no ranges; the program reads those that it leaves out. The Job's facts say why no
// better form was taken. Throws InputError, LimitError or Cancelled.
Emitted emit_program(Job& job, const Inputs& inputs, const EmitWishes& wishes);

class Draft {
public:
    Draft(Job& game, const Inputs& given, const EmitWishes& wishes);

    // Has the planner go on with the strategies that it has not yet asked.
    void finish();

    // The rules with the given inputs put in, and only those conditions that a program will test.
    Program for_program(Program written) const;
    Script lowered(Program rules) const;
    // Tidies the script, and finds its shapes, for a program that plays the game out.
    void prepare_for_play();
    // Returns whether it is proved that no move and no ending can raise an error.
    bool refine(Script& copy, const std::vector<ExprPtr>& premises);
    Worth worth() const;
    // Sets `result`. `also_read` is as for write_program().
    bool write(Script& copy, const char* name, const std::vector<ExprPtr>& also_read,
               FunctionRef<Solution(Writer&)> body);

    Job* job;
    const Inputs& inputs;
    int turn = 0;
    Interface interface;
    Script script;
    i64 effort;           // The steps that proofs about the rules may still take.
    std::string preface;  // It comes before the reason why the program is right.
    size_t next_strategy = 0;
    // These are set by prepare_for_play().
    std::optional<Attempt<NormalForm>> form;
    std::optional<Box> box;
    Emitted result;

private:
    Program with_inputs(Program rules) const;
    void check_requirements();

    std::set<u32> settled_;  // Where the `require` lines begin that the given inputs meet.
};

// The program that only works the law out. `formula` is over rules that have the value of each
// input that is not free. Throws Unproved.
std::string write_law(Formula formula, const Finding& finding, int turn, bool grundy,
                      const Interface& interface, i64& effort);

// The `write` of each strategy. The first is in law_form.cpp, and the others in strategies.cpp.
bool write_by_law(Draft& draft);
bool write_by_heaps(Draft& draft);
bool write_by_bit_mask(Draft& draft);
bool write_by_sieve(Draft& draft);
bool write_by_table(Draft& draft);
bool write_by_search(Draft& draft);

}  // namespace whowins::tools::emit

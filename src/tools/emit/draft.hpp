// A program that is being written. The planner shows it to each strategy, until one writes it.
#pragma once

#include "rules/lang/rules.hpp"
#include "solve/plan/planner.hpp"
#include "tools/emit/frame.hpp"

namespace whowins::tools::emit {

// `inputs` has no ranges; the program reads those that it leaves out. The Job's facts say why no
// better form was taken. Throws InputError, LimitError or Cancelled.
Emitted emit_program(Job& job, const Inputs& inputs, const EmitWishes& wishes,
                     std::vector<judge::Sweep> sweeps = {});

// What makes a draft one that whowins will run itself, on inputs that it has at hand.
class Hosting {
public:
    virtual ~Hosting() = default;

    bool keeps_all = false;  // It will be asked about more than the start and its moves.
    bool has_several_starts = false;
    bool is_unicode = false;

    // Gives a script that has just been lowered its premises, and the position that is asked about.
    virtual void adopt(Script& script) const = 0;
    // What holds of the very inputs in hand. It may choose among programs, but no proof rests on
    // it.
    virtual void assume_inputs(const Script& script, Facts& facts) const = 0;
    virtual std::string write(Writer& writer, const std::vector<ExprPtr>& also_read,
                              FunctionRef<Solution()> write_form) const = 0;
};

// A script for one or more starts, with the bounds of its numbers.
struct Boxed {
    Script script;
    NormalForm form;  // With short lists of choices written out.
    Box box;
};

class Draft {
public:
    Draft(Job& game, const Inputs& given, Interface wanted, const Hosting* host = nullptr);

    // Has the planner go on with the strategies that it has not yet asked. Whether one has written.
    bool finish();

    // The rules with the given inputs put in, and only those conditions that a program will test.
    Program for_program(Program written) const;
    // Sets `script` and `ports`. Without `rewrites_state`, the state keeps its variables.
    void lower_from(Program rules, bool rewrites_state = true);
    // Tidies the script, recasts its state and finds its normal form, for a program that plays the
    // game out.
    void prepare_for_play();
    // The copy of the script, made one for all the starts if it can be. Throws Unproved.
    Boxed boxed(Script copy);
    const Attempt<Boxed>& plain_box();
    void forget_box() { plain_box_.reset(); }
    void share(Script& copy) const;
    // Returns whether it is proved that no move and no ending can raise an error.
    bool refine(Script& copy, const std::vector<ExprPtr>& premises);
    bool uses(Shortcut shortcut) const { return job->options().uses(shortcut); }
    // Says that the shortcut is used in the program that is being written.
    void note(Shortcut shortcut, std::string sentence);
    Worth worth() const;
    // Sets `result`. `also_read` is as for write_program().
    bool write(Script& copy, const char* name, const std::vector<ExprPtr>& also_read,
               FunctionRef<Solution(Writer&)> body, CppStyle style = {});

    Job* job;
    const Inputs& inputs;
    const Hosting* hosting;  // Null for a judge's program.
    int turn = 0;
    Goal goal;
    bool is_whole_sum;        // The parts of a split have no values that add.
    bool adds_forms = false;  // They have canonical forms.
    Interface interface;
    Script script;
    Ports ports;
    i64 effort;           // The steps that proofs about the rules may still take.
    std::string preface;  // It comes before the reason why the program is right.
    std::vector<Fact> facts;
    size_t next_strategy = 0;
    std::optional<Attempt<NormalForm>> form;  // It is set by prepare_for_play().
    Emitted result;
    // If it is set, the draft only shows what a program would cost with inputs no longer than this.
    std::optional<i64> longest_list;
    std::optional<double> steps;  // That the program takes, if that is known.

private:
    Program with_inputs(Program rules) const;
    void check_requirements();
    void add_format(Program& rules);

    std::set<u32> settled_;  // Where the `require` lines begin that the given inputs meet.
    std::optional<Attempt<Boxed>> plain_box_;
    size_t prepared_facts_ = 0;  // So many of the facts hold of `script`, whatever its form.
};

// The `write` of each strategy.
bool write_by_law(Draft& draft);
bool write_by_forms(Draft& draft);
bool write_by_heaps(Draft& draft);
bool write_by_parts(Draft& draft);
bool write_by_walk(Draft& draft);
bool write_by_placements(Draft& draft);
bool write_by_bit_mask(Draft& draft);
bool write_by_sieve(Draft& draft);
bool write_by_table(Draft& draft);
bool write_by_search(Draft& draft);

// The program that only works the law out. `formula` is over rules that have the value of each
// input that is not free. As an int that is no score or Grundy value, it is 1, 0 or -1 for the
// outcome.
void write_law(Draft& draft, Formula formula, const Finding& finding, const char* form);
// The parts that the draft's script starts from are valued by proved laws, if each kind has one.
bool write_parts_by_law(Draft& draft, const Decomposition& sum);

}  // namespace whowins::tools::emit

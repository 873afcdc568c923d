// All of a program but its form: the opening comment, the inputs, the constants and the answer, in
// `main` or in a judge's function.
#pragma once

#include "tools/emit/forms/forms.hpp"
#include "tools/emit/signature.hpp"

namespace whowins::tools::emit {

// What the caller wants of the program, checked against the rules.
struct Interface {
    EmitWishes wishes;
    std::optional<Signature> signature;
    // The inputs that come at run time: in the order of the parameters, or else as declared.
    std::vector<std::string> inputs;
    bool gives_number = false;             // The score or the Grundy value, and not who wins.
    std::vector<std::string> assumptions;  // The given inputs, and the `require` lines.
};

// What a word of --words stands for in a function that returns a bool.
std::optional<bool> truth_in(std::string_view word);

// Tells the Script what the types of the parameters say of the inputs.
void take_premises(const Interface& interface, Script& script);

// `given` says which inputs have a value already. Throws InputError.
Interface interface_for(const Program& rules, FunctionRef<bool(const Setting&)> given, bool grundy,
                        const EmitWishes& wishes);

// `also_read` is what the form reads apart from the moves, the endings and the start.
std::string write_program(Writer& writer, const Interface& interface,
                          const std::vector<ExprPtr>& also_read,
                          FunctionRef<Solution()> write_form);

}  // namespace whowins::tools::emit

// What the caller wants of a program, checked against the rules.
#pragma once

#include "analysis/moves/script.hpp"
#include "tools/emit/signature.hpp"
#include "tools/judge/format.hpp"

namespace whowins::tools::emit {

struct Interface {
    EmitWishes wishes;
    std::optional<Signature> signature = {};
    // Null in a program that whowins runs itself.
    std::shared_ptr<const judge::Format> format = {};
    std::vector<judge::Field> fields = {};  // What it reads, if it has no signature.
    // The inputs that come at run time: in the order of the parameters, or else of the fields.
    std::vector<std::string> inputs = {};
    bool gives_number = false;                  // The score or the Grundy value, and not who wins.
    std::vector<std::string> assumptions = {};  // The given inputs, and the `require` lines.

    // Those inputs, and the ones that have a range.
    std::vector<std::string> open_inputs() const;
};

// Throws InputError.
Interface interface_for(const Program& rules, const Inputs& given, std::vector<judge::Sweep> sweeps,
                        bool grundy, const EmitWishes& wishes);

// What a word of --words stands for in a function that returns a bool.
std::optional<bool> truth_in(std::string_view word);

// Tells the Script what the types of the parameters say of the inputs.
void take_premises(const Interface& interface, Script& script);

}  // namespace whowins::tools::emit

// How the inputs are got from a judge's words: what is read, in order, and what is worked out.
#pragma once

#include "rules/input/inputs.hpp"
#include "tools/judge/template.hpp"

namespace whowins::tools::judge {

// Its expressions read nothing but the variables of earlier fields, and its own in `check`.
struct Field {
    std::string input;  // The one that it gives; empty for a length, or a word of no meaning.
    ExprPtr variable;   // A Local, whose slot is the field's index.
    // The lengths of a collection and of its rows. With none, each has its count in front.
    std::vector<ExprPtr> lengths = {};
    bool runs_to_end = false;  // Then the first length is null.
    ExprPtr value = {};        // If it is not read.
    ExprPtr check = {};        // What has to hold once it is there.
};

// The locals after those of the fields are for loops in their expressions.
inline constexpr int kSpareLocals = 1;

// The inputs in turn, with their lengths.
std::vector<Field> plain_fields(const Program& rules, const std::vector<std::string>& inputs);

// `free` names the inputs that have to be given a value. Throws InputError.
std::vector<Field> fields_of(const Program& rules, const Template& layout, const Inputs& given,
                             std::vector<std::string> free, bool is_one_case);

}  // namespace whowins::tools::judge

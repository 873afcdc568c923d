// A stand-alone program that solves one game.
#pragma once

#include <string>
#include <vector>

#include "rules/input/inputs.hpp"

namespace whowins {

class Job;

enum class Language : u8 { Cpp, Python };

struct EmitWishes {
    Language language = Language::Cpp;
    // A function that takes the place of `main`, as C++ or Python would declare it; or empty.
    std::string signature;
    // What stands for a win, a loss and perhaps a draw; or empty.
    std::vector<std::string> words;
    bool conjecture = false;  // Whether a law that is not proved will do.
    double law_seconds = 4;
};

struct Emitted {
    std::string code;
    std::string form;  // "law", "conjecture", "table", "bit mask", "memo" or "backtrack".
};

// The Job's options choose the form, and its facts say why no better one was taken. `inputs` has no
// ranges; the program reads those that it leaves out. Throws InputError, LimitError or Cancelled.
Emitted emit_program(Job& job, const Inputs& inputs, const EmitWishes& wishes);

}  // namespace whowins

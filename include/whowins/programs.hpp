// Stand-alone programs that solve one game. docs/emit.md says what they look like.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace whowins {

enum class Language : std::uint8_t { Cpp, Python };

// How many inputs a program answers in one run.
enum class Cases : std::uint8_t {
    One,
    Counted,  // Their count comes first.
    ToEnd,    // Until there is no more to read.
};

// What a judge's program reads and prints. docs/formats.md says what each field does.
struct JudgeFormat {
    std::optional<std::string> input_template = {};
    std::optional<std::string> output_template = {};
    Cases cases = Cases::One;
    std::vector<std::string> words = {};
};

struct EmitWishes {
    Language language = Language::Cpp;
    // A function that takes the place of `main`, as C++ or Python would declare it; or empty.
    std::string signature = {};
    // What stands for a win, a loss and perhaps a draw; or empty.
    std::vector<std::string> words = {};
    bool conjecture = false;  // Whether a law that is not proved will do.
    // How long to look for a law. By default, half of the time limit, or 4 seconds if there is
    // none.
    std::optional<double> law_seconds = {};
    // As in a JudgeFormat.
    std::optional<std::string> input_template = {};
    std::optional<std::string> output_template = {};
    Cases cases = Cases::One;
    // A law of the user's own. It is tested, and then written.
    std::optional<std::string> claim = {};
};

struct Emitted {
    std::string code;
    // "law", "conjecture", "sieve", "table", "bit mask", "placements", "walk", "memo" or
    // "backtrack".
    std::string form;
};

}  // namespace whowins
#pragma GCC visibility pop

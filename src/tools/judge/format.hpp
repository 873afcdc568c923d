// What a judge's program reads and prints, for `emit`, `stress` and `solve --read` alike.
#pragma once

#include <optional>

#include "tools/judge/fields.hpp"
#include "whowins/answers.hpp"
#include "whowins/programs.hpp"

namespace whowins::tools::judge {

// An int input that takes each value of a range in turn, for one answer each.
struct Sweep {
    std::string input;
    Formula range;
};

// Takes the words such as `at=1..len(a)` out. With `only_open`, a range stays unless it reads an
// input. Throws InputError.
std::vector<Sweep> take_sweeps(const Program& rules, std::vector<std::string>& words,
                               bool only_open);

// The names that an output template may read besides those of the rules, in the order of their
// slots.
enum OutputName : u8 { kNumber, kOutcome, kCase, kOutputNames };

// One start of the rules as they are written.
struct Settled {
    Constants constants;
    Position start;
};

// Gives the Setup the inputs, which point into any copy of the rules. Returns the first `require`
// line that they break, or null.
const Setting* settle_by_name(Setup& setup, const Program& rules,
                              const std::vector<FixedInput>& inputs);

struct Format {
    // The Inputs have no ranges. Throws InputError.
    Format(const Program& rules, const Inputs& given, std::vector<Sweep> ranges, bool grundy,
           const JudgeFormat& wishes);

    Cases cases;
    std::vector<Sweep> sweeps;
    std::vector<std::string> free;  // The inputs that have no value and no range, as declared.
    std::optional<Template> input;
    std::optional<Template> output;
    std::vector<std::string> words;  // As they were given.
    bool gives_number;               // The score or the Grundy value, and not who wins.
    Program unswept;                 // The rules without the inputs that have a range.

    // Throws InputError.
    std::vector<Field> fields(const Program& rules, const Inputs& given) const;
    // For a win, a loss and perhaps a draw. With two, all that is not a win gets the second.
    std::vector<std::string> outcome_words() const;
    // What is printed for one start. The last line is ended.
    std::string answer_text(const Settled& settled, const Verdict& verdict, u64 case_number,
                            Meter& meter) const;

    // Calls `visit` with the inputs of each start of one case. Throws InputError.
    void each_start(const Program& rules, std::vector<FixedInput> inputs, Meter& meter,
                    FunctionRef<void(const std::vector<FixedInput>&)> visit) const;
};

// The rules without the inputs that are open, and without the settings that need those.
Program settings_apart_from(Program rules, FunctionRef<bool(const Setting&)> is_open);

}  // namespace whowins::tools::judge

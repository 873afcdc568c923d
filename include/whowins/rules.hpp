// A game in the rules language, read and checked.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "whowins/errors.hpp"
#include "whowins/limits.hpp"

#pragma GCC visibility push(default)
namespace whowins {

struct Program;

// A `param` or a `state` that a question may set.
struct Input {
    std::string name;
    std::string type;       // As the rules write it, such as "list[int]".
    bool optional = false;  // The rules give it a value.
};

// It never changes, so threads may share it, and a copy is cheap.
class Rules {
public:
    // These throw InputError, LimitError or Cancelled. Errors call the text `name`.
    static Rules from_text(std::string_view text, std::string name = "<rules>");
    static Rules from_file(const std::string& path, const Limits& limits = {});
    // As the command line reads GAME: a name of the catalog, a path, "-" for standard input,
    // "octal:0.137" or "subtract:1,3,4".
    static Rules load(const std::string& game, const Limits& limits = {});

    const std::string& name() const;
    // The opening comment.
    const std::string& description() const;
    // For people, such as "an impartial game, with Grundy values unless play can cycle".
    std::string kind() const;
    // In the order declared. A partizan game also takes `turn`, 0 or 1.
    std::vector<Input> inputs() const;
    bool is_partizan() const;
    bool is_scoring() const;
    // Wherever play cannot cycle.
    bool has_grundy_values() const;

    // For the other parts of whowins; a Program is not public.
    const Program& program() const { return *program_; }

private:
    explicit Rules(Program program);

    std::shared_ptr<const Program> program_;
};

}  // namespace whowins
#pragma GCC visibility pop

// A game in the rules language, read and checked.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whowins/errors.hpp"
#include "whowins/limits.hpp"
#include "whowins/options.hpp"
#include "whowins/values.hpp"

#pragma GCC visibility push(default)
namespace whowins {

namespace detail {
struct Access;
}

// A `param` or a `state` that a question may set.
struct Input {
    std::string name;
    std::string type;       // As the rules write it, such as "list[int]".
    bool optional = false;  // The rules give it a value.
};

// An `expect` line.
struct KnownAnswer {
    int line = 0;
    std::vector<std::string> inputs;
    std::string expected;  // Such as "win" or "grundy 6".
};

// It never changes, so threads may share it, and a copy is cheap.
class Rules {
public:
    // These throw InputError, LimitError or Cancelled. Errors call the text `name`.
    static Rules from_text(std::string_view text, std::string name = "<rules>");
    static Rules from_file(const std::string& path, const Limits& limits = {});
    // As the command line reads GAME: a name of the catalog, a path, "-" for standard input,
    // "octal:0.137", "subtract:1,3,4", or a value such as "{2|0}".
    static Rules load(const std::string& game, const Limits& limits = {});
    // A game that has this value, and no inputs.
    static Rules from_value(const GameValue& value);
    // The same game with the players exchanged. Throws InputError for a scoring game.
    Rules negated() const;

    const std::string& name() const;
    std::string text() const;
    // The opening comment.
    const std::string& description() const;
    // For people, such as "an impartial game, with Grundy values unless play can cycle".
    std::string kind() const;
    // In the order declared. A partizan game also takes `turn`, 0 or 1.
    std::vector<Input> inputs() const;
    bool is_partizan() const;
    bool is_scoring() const;
    bool splits() const;
    // Wherever play cannot cycle.
    bool has_grundy_values() const;

    std::vector<KnownAnswer> known_answers() const;
    // Throws InputError at the first one whose inputs, or whose kind of result, do not suit the
    // game.
    void check_known_answers(const Limits& limits = {}) const;
    // Solves the one with this index. It gives what was found, unless that is what the line
    // expects.
    std::optional<std::string> test_known_answer(std::size_t index, const Options& options = {},
                                                 const Limits& limits = {}) const;

private:
    friend struct detail::Access;
    struct Workings;

    explicit Rules(Workings workings);

    std::shared_ptr<const Workings> workings_;
};

// A number as the command line reads one, such as "10**6". Throws InputError or LimitError.
std::int64_t read_number(const std::string& text);

}  // namespace whowins
#pragma GCC visibility pop

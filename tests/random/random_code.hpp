#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whowins::testing {

// Writes random expressions and statements that pass the type checker, inside a property.
//
// The letters of all types, and for each a state variable: `x` and the letter.
inline constexpr std::string_view kTypes = "ibsSlgwpBPqtT";
inline constexpr const char* kStateOfEachType = R"(state xi: int = 2
state xb: bool = true
state xs: str = "abba"
state xS: set = {-2, 0, 3, 63, 70}
state xl: list = [3, 1, 2]
state xg: list[list] = [[2, 1], [], [5]]
state xw: list[str] = ["b", "ab"]
state xp: list[set] = [{1, 2}, {}]
state xB: bag = [2, 0, 2]
state xP: tuple[int, int] = (1, 0)
state xq: list[tuple[int, int]] = [(2, 1), (0, 3)]
state xt: tuple[int, str, set, list] = (3, "ab", {1, 65}, [4, 2])
state xT: list[tuple[str, tuple[int, int]]] = [("b", (1, 1)), ("a", (0, 2))]
)";

inline constexpr const char* kConstantLists =
    R"(param c: list = [4, 0, -7, 2, 9, 9, 1, 3, 5, 8, 2, 6, 0, 1]
let rows = [[1, 2], [3]]
)";

// A type is a letter: i int, b bool, s str, S set, l list, g list[list], w list[str], p list[set],
// B bag, P tuple[int, int], q list[P], t tuple[int, str, set, list], T list[tuple[str, P]].
class RandomCode {
public:
    // Unless `wild` is set, errors are rare and numbers small.
    explicit RandomCode(bool wild) : wild_(wild) {}

    void declare(char type, const std::string& name, bool assignable = false);
    void forget_last() { variables_.pop_back(); }
    // A def of an int and a list, which later expressions may call.
    std::string def(bool with_block = false);
    // A def of the steps between cells, for `reachable` and `components`.
    std::string link();

    // From now on, these patterns are among the statements of a move, such as "win if $b".
    void allow(std::vector<std::string> acts) { acts_ = std::move(acts); }

    std::string expression(char type, int depth);
    // The pattern, with an expression of the type t in the place of each `$t`.
    std::string spell(const std::string& pattern, int depth);
    // Lines that assign to the variables, each indented by `indent` levels.
    std::string statements(int count, int indent);

private:
    struct Variable {
        char type;
        std::string name;
        bool assignable;
    };

    std::string leaf(char type);
    std::string statement(int indent);
    std::string branches(int indent);
    std::string unpacking(int indent);
    std::string function_block(char type);
    std::string fresh_name() { return "v" + std::to_string(names_++); }

    bool wild_;
    int names_ = 0;
    std::vector<Variable> variables_;
    std::vector<Variable> defs_;
    std::vector<std::string> links_;
    std::vector<std::string> acts_;
    char returned_ = 0;  // The type of the def whose block is being written.
};

}  // namespace whowins::testing

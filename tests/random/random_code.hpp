#pragma once

#include <string>
#include <vector>

namespace whowins::testing {

// Writes random expressions and statements that pass the type checker, inside a property.
//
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
    // A def of two ints that gives a bool, for `reachable` and `components`.
    std::string link();

    std::string expression(char type, int depth);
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
    std::string unpacking(int indent);
    std::string function_block(char type);
    std::string fresh_name() { return "v" + std::to_string(names_++); }

    bool wild_;
    int names_ = 0;
    std::vector<Variable> variables_;
    std::vector<Variable> defs_;
    std::vector<std::string> links_;
    char returned_ = 0;  // The type of the def whose block is being written.
};

}  // namespace whowins::testing

// The constructs of docs/language.md, each by a piece of text that only it has in generated rules.
#include <string_view>

#include "rules/lang/builtins.hpp"
#include "support/layers.hpp"
#include "tester/tally.hpp"

namespace whowins::testing::tester {
namespace {

std::vector<std::string> all_marks() {
    std::vector<std::string> marks = {
        // Declarations.
        "param ", "state ", "\nlet ", "\ndef ", "return ", "\nrequire ", "\nwin if", "\nlose if",
        "\ndraw if", "\npayoff ", "stuck loses", "stuck wins", "stuck draws", "move split",
        "symmetry: ", "symmetry swap(", "\\\n", "棋盘", "turn",
        // Choices.
        "(k, j in", "(k, (_, j) in", "(k in subsets(", ", j in k..",
        // Statements.
        "  let ", "  let _, ", "  if ", "  elif ", "  else:", "  for ", "  require ", ": win\n",
        ": lose\n", "  win if", "  lose if", "  draw if", "  score ", "  score 1 if", ": again\n",
        "  again if", "  split (", "  split *", ":-2] = ", "[0][-1] += ", " = []\n", "[0] = ",
        " += ", " -= ", " *= ", " //= ", " %= ", " **= ", " <<= ", " >>= ", " &= ", " |= ", " ^= ",
        // Types and literals.
        ": bool", ": str", ": set", ": bag", ": list[int]", ": list[list]", ": list[str]",
        ": list[set]", ": list[bool]", ": tuple[", ": (int, int)", "0x2", "0b11", "1_0", "1e1",
        "True", "false", "\"é", "{}", "+ 0,)",
        // Operators.
        ") + (", ") - (", ") * (", ") // (", ") % (", ") ** (", ") << (", ") >> (", ") & (",
        ") | (", ") ^ (", "(-(", "(+(", "(~(", "(not (", ") and (", ") or (", ") == (", ") != (",
        ") < (", ") <= (", ") > (", ") >= (", ") in (", ") not in (", ") else (", ")..(", "[::-1]",
        // The forms of built-in functions.
        "default=", "key=", "reverse=", "start=", "zip(*", "list()", "set()", "bag()", "[[true, ",
        "(u) = ", "(u, v) = "};
    for (const std::string& name : builtin_names()) {
        // It only says how to write a tuple.
        if (name != "tuple") marks.push_back(name + "(");
    }
    return marks;
}

const std::vector<std::string>& marks() {
    static const std::vector<std::string> kMarks = all_marks();
    return kMarks;
}

std::string name_of_mark(std::string_view mark) {
    std::string name = "language '";
    for (const char c : mark) name += c == '\n' ? "\\n" : std::string(1, c);
    return name + "'";
}

}  // namespace

std::vector<std::string> language_names() {
    std::vector<std::string> names;
    for (const std::string& mark : marks()) names.push_back(name_of_mark(mark));
    return names;
}

std::set<std::string> language_in(const std::string& rules) {
    std::set<std::string> names;
    for (const std::string& mark : marks()) {
        if (rules.find(mark) != std::string::npos) names.insert(name_of_mark(mark));
    }
    return names;
}

}  // namespace whowins::testing::tester

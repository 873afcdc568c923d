#include <gmock/gmock.h>

#include "eval/interpreter.hpp"
#include "lang/reads.hpp"
#include "support/ask.hpp"

namespace whowins::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* kPair = "state a: int\nstate b: int\nmove m if a > 0: a -= 1\n";

// What the symmetries make of a=1 b=2.
Words images(const std::string& declarations) {
    const Program program = program_of(kPair + declarations);
    Budget budget;
    Meter meter(budget);
    const Constants none;
    Interpreter interpreter(program, none, meter);
    Words shown;
    for (const Move& symmetry : program.symmetries) {
        interpreter.each_image(symmetry, {{Value(1), Value(2)}}, [&](const Step& step) {
            shown.push_back(interpreter.show(step.parts[0]));
            return true;
        });
    }
    return shown;
}

TEST(SymmetryDeclarations, AllSpellingsRead) {
    for (const char* text :
         {"symmetry swap: a, b = b, a", "symmetry: a, b = b, a", "symmetry a, b = b, a",
          "symmetry if a < b: a, b = b, a", "symmetry(k in 0..1) if k == 1: a, b = a + k, b - k",
          "symmetry swap():\n    let c = a\n    a = b\n    b = c"}) {
        EXPECT_THAT(images(text), ElementsAre("a=2 b=1")) << text;
    }
}

TEST(SymmetryDeclarations, KeepThePlayerToMove) {
    EXPECT_THAT(images("move n if turn == 1: b = 0\nsymmetry: b += 2"),
                ElementsAre("a=1 b=4 turn=0"));
}

TEST(SymmetryDeclarations, AreNoPartOfPlay) {
    const std::string rules =
        std::string(kPair) + "param p: int\ndef who() = turn\nsymmetry: b = p + who()\n";
    const Program program = program_of(rules);
    EXPECT_FALSE(program.partizan);
    EXPECT_TRUE(reads_in_play(program).constants.empty());
    EXPECT_TRUE(program_of(rules + "move n: b = who()").partizan);
}

TEST(SymmetryDeclarations, OnlyChangeThePosition) {
    for (const char* statement : {"win", "again", "score 1", "require a > 0", "split (1, 2)"}) {
        EXPECT_THAT(error_of([&] { images(std::string("symmetry: ") + statement); }),
                    HasSubstr("4:11: error: a symmetry may use only"));
    }
    EXPECT_THAT(error_of([] { images("symmetry: let c = a"); }), HasSubstr("changes no state"));
}

}  // namespace
}  // namespace whowins::testing

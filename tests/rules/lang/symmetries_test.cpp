#include <gmock/gmock.h>

#include "analysis/shapes/interchangeable.hpp"
#include "rules/lang/reads.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* kPair = "state a: int\nstate b: int\nmove m if a > 0: a -= 1\n";

TEST(SymmetryDeclarations, AllSpellingsRead) {
    for (const char* text :
         {"symmetry swap: a, b = b, a", "symmetry: a, b = b, a", "symmetry a, b = b, a",
          "symmetry if a < b: a, b = b, a", "symmetry(k in 0..1) if k == 1: a, b = a + k, b - k",
          "symmetry swap():\n    let c = a\n    a = b\n    b = c"}) {
        const Program program = program_of(std::string(kPair) + text);
        ASSERT_EQ(program.symmetries.size(), 1) << text;
        EXPECT_THAT(changed_by(program.symmetries[0]), ElementsAre(0, 1)) << text;
    }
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
        EXPECT_THAT(error_of([&] { program_of(kPair + std::string("symmetry: ") + statement); }),
                    HasSubstr("4:11: error: a symmetry may use only"));
    }
    EXPECT_THAT(error_of([] { program_of(std::string(kPair) + "symmetry: let c = a"); }),
                HasSubstr("changes no state"));
}

}  // namespace
}  // namespace whowins::testing

#include <gmock/gmock.h>

#include "solve/native/native_game.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

TEST(PartizanSplits, TheOtherPlayerMovesInEveryPart) {
    const Program program =
        program_of("state n: int\nmove cut: split turn, n\nmove crumble: split *[7, 8], turn");
    Budget budget;
    Meter meter(budget);
    const Constants none;
    InterpretedGame interpreted(program, none, meter, false);
    NativeGame native(Module::load(program, {}, compiled().toolchain, true, budget), program, none,
                      meter, false);
    for (ByteGame* game : std::initializer_list<ByteGame*>{&interpreted, &native}) {
        Words parts;
        for (const int turn : {0, 1}) {
            game->expand(encode(program, {{Value(5)}, turn}, meter), [&](const KeyStep& step) {
                for (const rt::Bytes part : parts_of(step))
                    parts.push_back(game->show(key_of(part)));
                return true;
            });
        }
        EXPECT_EQ(parts,
                  (Words{"n=0 turn=1", "n=5 turn=1", "n=7 turn=1", "n=8 turn=1", "n=0 turn=1",
                         "n=1 turn=0", "n=5 turn=0", "n=7 turn=0", "n=8 turn=0", "n=1 turn=0"}));
    }
}

}  // namespace
}  // namespace whowins::testing

#include "random/fixture.hpp"
#include "random/random_summand.hpp"

namespace whowins::testing {
namespace {

TEST_F(RandomGames, PartizanSplits) {
    run(random_partizan_splitting_game, 300, false);
    expect_seen({"canonical-forms", "reference", "backtrack", "memo", "table", "error"});
}

TEST_F(RandomGames, NativePartizanSplits) {
    run(random_partizan_splitting_game, 10, true);
    expect_seen({"native-canonical-forms", "native-memo"});
}

}  // namespace
}  // namespace whowins::testing

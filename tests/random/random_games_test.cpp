#include "random/fixture.hpp"

namespace whowins::testing {
namespace {

TEST_F(RandomGames, General) {
    run(random_general_game, 500, false);
    expect_seen({"reference", "backtrack", "memo", "table", "retrograde", "error"});
}

TEST_F(RandomGames, Subsets) {
    run(random_subset_game, 300, false);
    expect_seen({"subset-sweep", "memo", "error"});
}

TEST_F(RandomGames, OneNumber) {
    run(random_number_game, 700, false);
    expect_seen({"push-sieve", "dense-table", "rolling-table", "retrograde", "error"});
}

TEST_F(RandomGames, FixedSteps) {
    run(random_step_game, 400, false);
    expect_seen({"push-sieve", "dense-table"});
}

TEST_F(RandomGames, Lists) {
    run(random_list_game, 300, false);
    expect_seen({"dense-table", "memo", "error"});
}

TEST_F(RandomGames, Splits) {
    run(random_splitting_game, 200, false);
    expect_seen({"dense-table", "backtrack", "memo", "table", "error"});
}

TEST_F(RandomGames, NativeGeneral) {
    run(random_general_game, 25, true);
    expect_seen({"native-memo", "native-table", "native-backtrack"});
}

TEST_F(RandomGames, NativeSubsets) {
    run(random_subset_game, 12, true);
    expect_seen({"native-memo"});
}

TEST_F(RandomGames, NativeOneNumber) {
    run(random_number_game, 30, true);
    expect_seen({"native-dense-table", "native-rolling-table", "native-memo", "error"});
}

TEST_F(RandomGames, NativeLists) {
    run(random_list_game, 15, true);
    expect_seen({"native-dense-table", "native-memo"});
}

TEST_F(RandomGames, NativeSplits) {
    run(random_splitting_game, 15, true);
    expect_seen({"native-dense-table", "native-memo"});
}

}  // namespace
}  // namespace whowins::testing

#include "random/fixture.hpp"
#include "random/random_board.hpp"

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

TEST_F(RandomGames, Placing) {
    run(random_placing_game, 200, false);
    expect_seen({"board-search", "search", "symmetry of order", "independent parts", "is cleared",
                 "threads shared", "forgot", "error"});
}

TEST_F(RandomGames, Moving) {
    run(random_moving_game, 150, false);
    expect_seen({"board-search", "search", "retrograde", "symmetry of order", "is cleared"});
}

TEST_F(RandomGames, Heaps) {
    run(random_heaps_game, 300, false);
    expect_seen({"board-search", "search", "interchangeable", "declared", "own place",
                 "independent parts", "threads shared", "forgot"});
}

TEST_F(RandomGames, NativePlacing) {
    run(random_placing_game, 12, true);
    expect_seen({"native-search", "threads shared"});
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
    run(random_number_game, 60, true);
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

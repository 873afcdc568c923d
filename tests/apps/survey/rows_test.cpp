// What a survey finds.
#include <fmt/format.h>

#include "apps/survey/export.hpp"
#include "apps/survey/surveying.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using SurveyRows = Surveying;

constexpr const char* kTakeUpToM =
    "param m: int\nstate n: int\nrequire n >= 0 and m != 2\n"
    "move take(k in 1..m) if k <= n: n -= k\n";

std::string period_in(const nlohmann::json& row) {
    return fmt::format("{} {} {}", row["status"].get<std::string>(), row["period"].dump(),
                       row["preperiod"].dump());
}

TEST_F(SurveyRows, HaveTheKnownPeriodsOnAnyNumberOfWorkers) {
    const std::string rows = surveyed("octal:2 --bound 5000 --db a.db --threads 1 --export csv");
    EXPECT_EQ(surveyed("octal:2 n=0..5000 --db b.db --threads 3 --format csv"), rows);
    const nlohmann::json found = rows_in("a.db");
    EXPECT_EQ(found.size(), 127U);
    // Kayles, Dawson's Kayles and Officers.
    EXPECT_EQ(period_in(found["octal:0.77"]), "proved 12 71");
    EXPECT_EQ(period_in(found["octal:0.07"]), "proved 34 53");
    EXPECT_EQ(period_in(found["octal:0.6"]), "none null null");
    EXPECT_EQ(found["octal:0.6"]["looked"], 5000);
}

TEST_F(SurveyRows, AgreeWithTheLawCommand) {
    for (const std::string kind : {"--grundy", "--outcomes", "--misere"}) {
        surveyed(fmt::format("subtract:2,5,7 {0} --db ./{0}", kind));
        const nlohmann::json row = rows_in("./" + kind)["subtract:2,5,7"];
        const auto law = nlohmann::json::parse(
            run("whowins law subtract:2,5,7 --json " + (kind == "--outcomes" ? "" : kind)).out);
        EXPECT_EQ(period_in(row), period_in(law)) << kind;
        EXPECT_EQ(row["law"], law["law"]) << kind;
    }
}

// The proof for Kayles needs the heaps 0..167.
TEST_F(SurveyRows, APeriodIsAConjectureUntilTheTableProvesIt) {
    surveyed("octal:0.77 --bound 166 --db a.db");
    EXPECT_EQ(period_in(rows_in("a.db")["octal:0.77"]), "conjecture 12 71");
    surveyed("octal:0.77 --bound 167 --db a.db");
    EXPECT_EQ(period_in(rows_in("a.db")["octal:0.77"]), "proved 12 71");
}

TEST_F(SurveyRows, ALargerBoundDeepensOnlyTheOpenGames) {
    EXPECT_THAT(surveyed("octal:0.4x --bound 100 --db a.db"), StartsWith("Looked at 8 of 8"));
    const nlohmann::json shallow = rows_in("a.db");
    surveyed("octal:0.4x --bound 500 --db a.db");
    EXPECT_NE(rows_in("a.db"), shallow);
    const auto open = std::ranges::count_if(
        rows_in("a.db"), [](const nlohmann::json& row) { return row["status"] != "proved"; });
    ASSERT_TRUE(open > 0 && open < 8);
    for (const char* no_more : {"", "--bound 500", "--bound 50"})
        EXPECT_THAT(surveyed(fmt::format("octal:0.4x --db a.db {}", no_more)),
                    StartsWith("Looked at 0"));
    const std::string looked = fmt::format("Looked at {} of 8", open);
    EXPECT_THAT(surveyed("octal:0.4x --retry --db a.db"), StartsWith(looked));
    EXPECT_THAT(surveyed("octal:0.4x --bound 6000 --db a.db"), StartsWith(looked));
    EXPECT_EQ(surveyed("octal:0.xx --db a.db --export csv"),
              surveyed("octal:0.xx --bound 6000 --db b.db --export csv"));
}

TEST_F(SurveyRows, AGameThatFailsDoesNotStopTheRest) {
    scratch.write("a.game", std::string(kTakeUpToM) + "let third = 12 // (m - 3)\n");
    const Finished done = run("whowins survey a.game m=1..10 --grundy --db a.db --export csv");
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(done.err, HasSubstr("m=3: line 5"));
    EXPECT_THAT(done.out, StartsWith("game,m,status,period,preperiod,looked,law,basis,problem\n"
                                     "m=1,1,proved,2,0,2,n % 2,"));
    EXPECT_LT(done.out.find("m=9,"), done.out.find("m=10,"));
    const nlohmann::json rows = rows_in("a.db");
    EXPECT_EQ(rows["m=2"]["status"], "refused");
    EXPECT_EQ(rows["m=3"]["status"], "error");
    EXPECT_EQ(period_in(rows["m=10"]), "proved 11 0");
    EXPECT_EQ(rows["m=10"]["inputs"]["m"], 10);
}

TEST_F(SurveyRows, AGameThatRunsOutOfTimeKeepsWhatItHad) {
    surveyed("octal:0.06 --bound 3000 --db a.db");
    EXPECT_THAT(surveyed("octal:0.06 --bound 1e9 --game-time 1e-9 --db a.db"),
                HasSubstr("1 game reached a limit"));
    const nlohmann::json row = rows_in("a.db")["octal:0.06"];
    EXPECT_EQ(row["looked"], 3000);
    EXPECT_THAT(row["problem"].get<std::string>(), HasSubstr("time limit"));
    EXPECT_THAT(surveyed("octal:0.06 --db a.db"), StartsWith("Looked at 0"));
    surveyed("octal:0.06 --bound 4000 --game-time 900 --db a.db");
    EXPECT_EQ(rows_in("a.db")["octal:0.06"]["problem"], nullptr);
}

// The list takes 32 MB. That is over the share of one worker in eight.
TEST_F(SurveyRows, CappedMemoryGivesTheSameRowsOnAnyNumberOfWorkers) {
    scratch.write("a.game", std::string(kTakeUpToM) +
                                "let big = [0] * (0 if m == 1 else 4e6 if m == 3 else 2e8)\n");
    const std::string words = "a.game m=1..4 --memory 200M --export csv ";
    EXPECT_EQ(surveyed(words + "--db a.db --threads 8"), surveyed(words + "--db b.db --threads 1"));
    EXPECT_EQ(rows_in("a.db")["m=3"]["status"], "proved");
    EXPECT_EQ(rows_in("a.db")["m=4"]["status"], "limit");
}

// This is "take 1 or 2", but for the heap 3003. It is no heap game, and there is no prover.
TEST_F(SurveyRows, AnyGameOfOneNumberGetsATableUpToTheBound) {
    scratch.write("a.game",
                  "param m: int\nstate n: int\nrequire n >= 0\n"
                  "move take(k in 1..2) if k <= n: n -= k\n"
                  "move leap if n * n * n + n == m: n = 0\n");
    for (const auto& [bound, period] :
         {std::pair(2000, "conjecture 3 0"), {3100, "none null null"}}) {
        run(
            fmt::format("PATH=/nowhere $(type -P whowins) survey a.game m=3003**3+3003 --db a.db "
                        "--without native --bound {}",
                        bound));
        const nlohmann::json row = rows_in("a.db").front();
        EXPECT_EQ(period_in(row), period);
        EXPECT_EQ(row["looked"], bound);
    }
}

TEST(SurveyExport, CsvCellsStayText) {
    EXPECT_EQ(survey::csv_cell("n % 2 == 0"), "n % 2 == 0");
    EXPECT_EQ(survey::csv_cell("a,\"b\"\n"), "\"a,\"\"b\"\"\n\"");
    EXPECT_EQ(survey::csv_cell("a;=b"), "\"a;=b\"");
    for (const std::string formula : {"=1+1", "+1", "-n % 3", "@a"})
        EXPECT_EQ(survey::csv_cell(formula), "'" + formula);
}

}  // namespace
}  // namespace whowins::testing

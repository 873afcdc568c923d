// The file of a survey, and what can happen to it.
#include "apps/survey/surveying.hpp"
#include "support/layers.hpp"
#include "support/paths.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using SurveyFile = Surveying;

// It was made by `whowins survey octal:0.0x --bound 150`.
TEST_F(SurveyFile, OneOfVersion1GoesOn) {
    scratch.write("a.db", read_text(project_root() + "/tests/apps/survey/octal-1.db"));
    EXPECT_EQ(rows_in("a.db")["octal:0.07"]["status"], "conjecture");
    EXPECT_THAT(surveyed("octal:0.0x --db a.db"), StartsWith("Looked at 0 of 7"));
    EXPECT_THAT(surveyed("octal:0.0x --bound 200 --db a.db"), StartsWith("Looked at 3 of 7"));
    EXPECT_EQ(rows_in("a.db")["octal:0.07"]["status"], "proved");
}

TEST_F(SurveyFile, OtherFilesAreLeftAsTheyAre) {
    scratch.write("text.db", "These are my notes, and no database.\n");
    scratch.write("byte.db", "x");
    change("other.db", "CREATE TABLE games (a)");
    surveyed("octal:0.1 --db newer.db");
    scratch.write("cut.db", read_text(path("newer.db")).substr(0, 5000));
    change("newer.db", "PRAGMA user_version = 2");
    for (const auto& [name, cause] :
         {std::pair<std::string, std::string>("text.db", "not a survey"),
          {"byte.db", "not a survey"},
          {"other.db", "not a survey"},
          {"cut.db", "malformed"},
          {"newer.db", "version 2"}}) {
        const std::string before = read_text(path(name));
        expect_refusal("octal:1 --db " + name, cause);
        expect_refusal("--db " + name, cause);
        EXPECT_EQ(read_text(path(name)), before) << name;
    }
    expect_refusal("--db missing.db", "cannot open");
    expect_refusal("octal:1 --db .", "cannot open");
    expect_refusal("octal:1", "--db");
}

TEST_F(SurveyFile, HoldsOneSubject) {
    const std::string rules =
        "param m: int\nparam also: set = {}\nstate n: int\nrequire n >= 0\n"
        "move take(k in {1..m} | also) if k <= n: n -= k\n";
    scratch.write("a.game", rules);
    scratch.write("reworded.game", "# A comment.\r\n" + rules + "\nexpect m=1 n=2: loss\n");
    scratch.write("other.game", rules + "move pass_by if n > 9: n -= 9\n");
    surveyed("a.game m=1..3 --db a.db");
    const std::string before = read_text(path("a.db"));
    expect_refusal("other.game m=1..3 --db a.db", "other rules");
    expect_refusal("a.game m=1..3 also=7 --db a.db", "other inputs");
    expect_refusal("a.game m=1..3 --grundy --db a.db", "outcomes");
    expect_refusal("a.game m=1..3 --misere --db a.db", "normal play");
    expect_refusal("octal:1 --db a.db", "a.game m=1..3");
    EXPECT_EQ(read_text(path("a.db")), before);
    EXPECT_THAT(surveyed("reworded.game m=1..5 --db a.db"), StartsWith("Looked at 2 of 5"));
}

// Bytes 18 and 19 of the header are 2 with a write-ahead log, and 1 without.
TEST_F(SurveyFile, HasNoWriteAheadLogAndAnyName) {
    surveyed("octal:0.1 --db :memory:");
    change(":memory:", "PRAGMA journal_mode = WAL");
    ASSERT_EQ(read_text(path(":memory:")).substr(18, 2), "\2\2");
    surveyed("octal:0.2 --db :memory:");
    EXPECT_EQ(read_text(path(":memory:")).substr(18, 2), "\1\1");
    EXPECT_EQ(rows_in(":memory:").size(), 2U);
}

TEST_F(SurveyFile, AFullDiskKeepsTheRowsThatWereSaved) {
    surveyed("subtract:3 --db a.db");
    const Finished full = run("ulimit -f 24; whowins survey subtract:8 --db a.db");
    EXPECT_EQ(full.status, 2);
    EXPECT_THAT(full.err, HasSubstr("make room"));
    EXPECT_GE(rows_in("a.db").size(), 7U);
    EXPECT_EQ(surveyed("subtract:8 --db a.db --export csv"),
              surveyed("subtract:8 --db b.db --export csv"));
}

}  // namespace
}  // namespace whowins::testing

// `solve --certificate` and `verify`, as a user meets them.
#include <gmock/gmock.h>

#include "support/layers.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"
#include "tools/certify/certificates.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

class CertificateCommands : public ::testing::Test {
protected:
    Finished run(const std::string& command) const {
        return shell("cd " + folder.path() + "\n" + command);
    }

    Scratch folder;
};

TEST_F(CertificateCommands, TheCertificateOutlivesTheFilesThatItCameFrom) {
    folder.write("mine.game", "state xs: list\nmove eat if len(xs) > 0: xs = xs[1:]\n");
    folder.write("xs.txt", "4 5 6\n");
    const Finished done =
        run("whowins solve mine.game xs=@xs.txt --certificate c >/dev/null && rm mine.game xs.txt\n"
            "whowins verify c && whowins verify - --json <c");
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(done.out, HasSubstr("Verified: the player to move wins.\nGame: 'mine.game'"));
    EXPECT_THAT(done.out, HasSubstr("Inputs: xs=[4,5,6]\n"));
    EXPECT_THAT(done.out, HasSubstr(R"({"verified":true,"outcome":"win","move":"eat")"));
}

TEST_F(CertificateCommands, OtherRulesCannotPassForABuiltInGame) {
    folder.write(
        "c", edited(by_hand("move go: win", "claim win\nstrategy\n(): go\n"), "by hand", "nim"));
    EXPECT_THAT(run("whowins verify c").out, HasSubstr("which are not built in"));
    EXPECT_THAT(run("whowins solve nim heaps=1 --certificate c; whowins verify c").out,
                HasSubstr("Game: nim, as built in"));
}

TEST_F(CertificateCommands, EachFailureHasItsStatus) {
    folder.write("false", by_hand("move go: win", "claim loss\nstrategy\n"));
    folder.write("newer", "whowins certificate 2\n");
    folder.write("none", "state n: int\n");
    folder.write("empty", "");
    folder.write("endless", by_hand("state n: int = 0\nmove a: n += 1\nmove b:\n  n += 1\n  again",
                                    "claim loss\nstrategy\n"));
    const Finished refuted = run("whowins verify false --json");
    EXPECT_EQ(refuted.status, 1);
    EXPECT_THAT(refuted.out, HasSubstr(R"({"verified":false,"cause":"the strategy does not)"));
    EXPECT_THAT(run("whowins verify newer").err, HasSubstr("of version 2"));
    for (const std::string name : {"newer", "none", "empty", "missing", "."})
        EXPECT_EQ(run("whowins verify " + name).status, 2) << name;
    EXPECT_EQ(run("whowins verify endless --time 0.1").status, 3);
}

TEST_F(CertificateCommands, ARefusalStillAnswersAndKeepsTheOlderFile) {
    const std::string older = folder.write("c", "whowins certificate 1");
    const Finished done =
        run("whowins solve kayles n=10**6 --certificate c --certificate-size 500");
    EXPECT_EQ(done.status, 3);
    EXPECT_THAT(done.out, HasSubstr("The player to move wins"));
    EXPECT_THAT(done.err,
                HasSubstr("no certificate was written: the proof needs more than 500 positions"));
    EXPECT_EQ(read_text(older), "whowins certificate 1");
    EXPECT_EQ(run("ls").out, "c\n");
}

TEST_F(CertificateCommands, ItNeverReplacesWhatTheQuestionReads) {
    const std::string rules = folder.write("a.game", "move go: win\n");
    EXPECT_EQ(run("whowins solve a.game --certificate ./a.game").status, 2);
    EXPECT_EQ(run("whowins solve nim heaps=@a.game --certificate a.game").status, 2);
    EXPECT_EQ(read_text(rules), "move go: win\n");
    EXPECT_EQ(run("whowins solve a.game --certificate no/folder").out, "");
}

}  // namespace
}  // namespace whowins::testing

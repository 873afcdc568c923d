// The checker is lied to, and has to name the lie.
#include <gmock/gmock.h>

#include "support/layers.hpp"
#include "tools/certify/certificates.hpp"

namespace whowins::testing {
namespace {

constexpr const char* kTakeTwo =
    "state n: int\nrequire n >= 0\nmove take(k in 1..2) if k <= n: n -= k";
constexpr const char* kRing =
    "state at: int = 0\nmove step: at = 1 - at\nmove quit if at == 0: lose";

void expect_rejected(const std::string& certificate, const std::string& cause) {
    EXPECT_THAT(verdict_on(certificate),
                ::testing::AllOf(::testing::StartsWith("rejected: "), ::testing::HasSubstr(cause)));
}

std::string honest_win() {
    return by_hand(kTakeTwo,
                   "input n=4\nclaim win\nstrategy\nn=4: take(1)\nn=2: take(2)\nn=1: take(1)\n");
}

TEST(Lies, AboutTheStrategy) {
    const std::string text = honest_win();
    EXPECT_EQ(verdict_on(text), "win");
    expect_rejected(edited(text, "n=2: take(2)\n", ""), "missing a reply");
    expect_rejected(edited(text, "n=2: take(2)\n", ""), "after the reply 'take(1)' at 'n=3'");
    expect_rejected(edited(text, "n=4: take(1)\n", ""), "no first move");
    expect_rejected(edited(text, "n=2: take(2)", "n=2: take(1)"), "it loses");
    for (const char* move : {"take(4)", "take(0)", "take", "take(1, 1)", "give(1)", "take(1) #2",
                             "take(1) in 2", "take(01)", "take(1) #0", ""})
        expect_rejected(edited(text, "n=4: take(1)", std::string("n=4: ") + move), "is illegal");
    expect_rejected(edited(text, "n=1: take(1)", "n=1: take(2)"), "is illegal");
    expect_rejected(edited(text, "n=1: take(1)", "n=2: take(1)"), "repeats a position");
}

TEST(Lies, AboutTheQuestion) {
    const std::string text = honest_win();
    for (const char* claim : {"claim loss", "claim draw"})
        expect_rejected(edited(text, "claim win", claim), "the strategy");
    expect_rejected(edited(text, "claim win", "claim score 1"), "keeps none");
    expect_rejected(edited(text, "claim win", "claim grundy 1"), "does not prove a Grundy value");
    expect_rejected(edited(text, "claim win", "claim victory"), "line 7");
    expect_rejected(edited(text, "claim win", "misere\nclaim win"), "it loses");
    expect_rejected(edited(text, "1..2", "1..3"), "it loses");
    expect_rejected(edited(text, "1..2", "1.."), "game fails");
    expect_rejected(edited(text, "n -= k", "n -= k // (n - 3)"), "division by zero");
    expect_rejected(edited(text, "input n=4\n", ""), "needs a value");
    expect_rejected(edited(text, "input n=4", "input n=-4"), "require");
    expect_rejected(edited(text, "input n=4", "input n=4\ninput n=3"), "twice");
    expect_rejected(edited(text, "input n=4", "input n=4\ninput m=3"), "its rules lack");
    for (const char* value : {"@/etc/passwd", "2+2", "04", "4 ", "", "99999999999999999999"})
        expect_rejected(edited(text, "input n=4", std::string("input n=") + value),
                        "is not an int");
}

TEST(Lies, AValueThatItsTypeCannotHold) {
    const std::string rules = "param s: set\nparam t: tuple[int, bool]\nmove go: lose";
    const auto with = [&](const std::string& set, const std::string& tuple) {
        return by_hand(rules, "input s=" + set + "\ninput t=" + tuple + "\nclaim loss\nstrategy\n");
    };
    EXPECT_EQ(verdict_on(with("{1,2}", "(1,true)")), "loss");
    for (const char* set : {"{2,1}", "{1,1}", "[1]", "{1", "{1,}"})
        expect_rejected(with(set, "(1,true)"), "is not a set");
    for (const char* tuple : {"(1)", "(1,true,true)", "(1,2)", "(1,)", "()"})
        expect_rejected(with("{}", tuple), "is not a tuple");
}

TEST(Lies, AWinThatOnlyGoesRound) {
    const std::string text = by_hand(kRing, "claim draw\nstrategy\nat=0: step\nat=1: step\n");
    EXPECT_EQ(verdict_on(text), "draw");
    expect_rejected(edited(text, "claim draw", "claim win"), "goes round in a cycle");
    expect_rejected(edited(text, "claim draw", "claim loss"), "goes round in a cycle");
    expect_rejected(edited(text, "at=0: step", "at=0: quit"), "it loses by the move 'quit'");
    expect_rejected(by_hand("move stay: again\nmove go: win", "claim win\nstrategy\n(): stay\n"),
                    "goes round in a cycle");
    // Each value here is the least that no move leaves, and still none is true.
    expect_rejected(by_hand("state at: int = 0\nmove step: at = 1 - at",
                            "claim grundy 1\nvalues\nat=0: 1\nat=1: 0\n"),
                    "cycle");
    expect_rejected(by_hand("move stay: score 0", "claim score 0\nstrategy\n(): stay\n"), "cycle");
}

TEST(Lies, AboutAScore) {
    const std::string text = prove_answer("valued-coins", {"coins=1,2,4"}).text;
    EXPECT_EQ(verdict_on(text), "score -1");
    expect_rejected(edited(text, "claim score -1", "claim score 0"), "at least -1");
    expect_rejected(edited(text, "claim score -1", "claim score -2"), "at most -1");
    expect_rejected(edited(text, "claim score -1", "claim loss"), "keeps a score");
    expect_rejected(edited(text, "claim score -1", "misere\nclaim score -1"), "no misère");
    // In 64 bits, these points would wrap round to the claim.
    expect_rejected(by_hand("state n: int = 4\nmove go if n > 0:\n  n -= 1\n  score 2**62\n  again",
                            "claim score 0\nstrategy\nn=4: go\nn=3: go\nn=2: go\nn=1: go\n"),
                    "at most 18446744073709551616");
}

TEST(Lies, AboutGrundyValues) {
    const std::string text = prove_answer("kayles", {"n=11"}).text;
    EXPECT_EQ(verdict_on(edited(text, "claim win", "claim grundy 6")), "grundy 6");
    expect_rejected(edited(text, "claim win", "claim grundy 5"), "they prove 'grundy 6'");
    expect_rejected(edited(text, "claim win", "claim loss"), "they prove 'win'");
    expect_rejected(edited(text, "claim win", "claim draw"), "they prove 'win'");
    expect_rejected(edited(text, "claim win", "misere\nclaim win"), "has none");
    expect_rejected(edited(text, "n=11: 6", "n=11: 7"), "the least that no move leaves is 6");
    expect_rejected(edited(text, "n=4: 1", "n=4: 0"), "the least that no move leaves");
    expect_rejected(edited(text, "n=4: 1\n", ""), "missing the value of the position 'n=4'");
    expect_rejected(edited(text, "n=4: 1", "n=4: 1\nn=12: 0"), "cannot reach");
}

TEST(Lies, ASumWithNoMeaning) {
    for (const char* rules :
         {"| move go: win", "| win if true\n| move go: again",
          "| stuck wins\n| move go if false: again", "| move go if false: score 1"}) {
        expect_rejected(
            edited(honest_win(), "claim win", "game \"x\"\n" + std::string(rules) + "\nclaim win"),
            "no meaning");
    }
}

TEST(Lies, EveryCutAndEveryChangedByteIsNoticed) {
    const std::string text = honest_win();
    const size_t first_line = text.find('\n') + 1;
    for (size_t at = 0; at + 1 < text.size(); ++at) {
        std::string changed = text;
        changed[at] = static_cast<char>(changed[at] ^ 1);
        if (at < first_line) {
            EXPECT_THAT(verdict_on(changed), ::testing::StartsWith("unread: ")) << at;
            continue;
        }
        expect_rejected(changed, "checksum");
        expect_rejected(text.substr(0, at), "cut short");
    }
}

TEST(Lies, NoneInTheWayThatAFileWasSaved) {
    std::string crlf;
    for (const char c : honest_win()) crlf += c == '\n' ? "\r\n" : std::string(1, c);
    std::string utf16 = "\xFF\xFE";
    for (const char c : crlf) utf16 += {c, '\0'};
    for (const std::string& text :
         {crlf, "\xEF\xBB\xBF" + crlf, "\xEF\xBB\xBF" + honest_win(), utf16, honest_win() + "\n\n"})
        EXPECT_EQ(verdict_on(text), "win");
}

}  // namespace
}  // namespace whowins::testing

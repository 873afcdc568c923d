#include <fmt/format.h>
#include <gmock/gmock.h>
#include <pty.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "os/file.hpp"
#include "support/layers.hpp"
#include "support/paths.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// `lines` is a format of printf.
std::string played(const std::string& words, const std::string& lines) {
    const Finished finished = shell(fmt::format("printf '{}' | whowins play {}", lines, words));
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
}

TEST(Play, ReadsAPipeWithAnyLineEnds) {
    const std::string plain = played("coins n=4", R"(take 1\nhint\n1\n)");
    EXPECT_THAT(plain, HasSubstr("I play take(1).\n\n  n=2\n"));
    EXPECT_THAT(plain, HasSubstr("With best play you win. Play take(2)."));
    EXPECT_THAT(plain, ::testing::EndsWith("The game is over. You have no move. I win.\n"));
    EXPECT_EQ(played("coins n=4", R"(\357\273\277take 1\r\n\r\n\thint \r\n1)"), plain);
}

TEST(Play, ALineThatMakesNoSenseChangesNothing) {
    const std::string text = played(
        "coins n=4",
        R"(0\n3\n99999999999999999999\ntake(3)\ntake(x)\ntake\ntak\ntake(@x)\nundo\nq\n1\n)");
    EXPECT_THAT(text, Not(HasSubstr("You play")));
    for (const char* reply :
         {"no move number '3'", "take(3) is not a legal move", "cannot read 'x' as an int",
          "takes 1 value, not 0", "did you mean 'take'", "You have made no move yet"})
        EXPECT_THAT(text, HasSubstr(reply));
}

TEST(Play, TakesEitherSideAndUndoesBothMoves) {
    const std::string text = played("coins n=5 --side second", R"(1\nundo\nswap\n1\n)");
    EXPECT_THAT(text, HasSubstr("You move second. Type the number or the name of a move, or "
                                "help.\nI play take(2).\n\n  n=3\n"));
    EXPECT_THAT(text, HasSubstr("> undo\n\n  n=3\n"));
    EXPECT_THAT(text, HasSubstr("> swap\nI play take("));
}

TEST(Play, NamesMovesAmongVeryMany) {
    const std::string text = played("tests/games/laws/bash.game m=10**17-1 n=10**18 --time 60",
                                    R"(more\ntake(10**16)\n)");
    EXPECT_THAT(text, HasSubstr("80. take(80)"));
    EXPECT_THAT(text,
                HasSubstr("You play take(10000000000000000).\nI play take(90000000000000000)."));
}

TEST(Play, AMoveComesBeforeACommandOfItsName) {
    const Scratch scratch;
    const std::string game =
        scratch.write("a.game", "state n: int = 4\nmove undo if n > 0: n -= 1\n");
    EXPECT_THAT(played(game, R"(undo\n/undo\n)"),
                ::testing::ContainsRegex("You play undo.*  n=2.*> /undo..  n=4"));
}

TEST(Play, AsksForThePartAndShowsBoardsAndPoints) {
    const std::string parts =
        played("kayles n=9", R"(knock 1 2\nknock(1,0)\nknock(1, 0) in n=2\n)");
    EXPECT_THAT(parts, HasSubstr("can be made in several parts"));
    EXPECT_THAT(parts, HasSubstr("You play knock(1, 0) in n=2."));
    EXPECT_THAT(played("hexapawn", ""), HasSubstr("0 | o o o\n    1 | . . .\n    2 | x x x\n"));
    EXPECT_THAT(played("tic-tac-toe board=X...O.... --columns 3", ""), HasSubstr("3 | . O .\n"));
    EXPECT_THAT(played("valued-coins coins=1,2,4", R"(2\n)"),
                HasSubstr("Points: you 3, me 4.\nThe game is over. I win by 1 point."));
}

TEST(Play, EndlessPlayIsADraw) {
    const Scratch scratch;
    const std::string game =
        scratch.write("spin.game", "state n: int = 0\nmove spin:\n    n = 1 - n\n    again\n");
    EXPECT_THAT(played(game, R"(1\n1\n)"), HasSubstr("This position has come back"));
    EXPECT_THAT(played(game + " --side second", ""), HasSubstr("for ever. It is a draw."));
}

TEST(Play, RefusesRulesOnStandardInputAndAnEndlessLine) {
    EXPECT_THAT(shell("whowins show coins | whowins play - n=3").err, HasSubstr("save the rules"));
    EXPECT_EQ(shell("whowins play coins n=3 </dev/zero").status, 3);
    EXPECT_EQ(shell("head -c 1000000 /dev/zero | whowins play coins n=3").status, 0);
}

class Terminal {
public:
    Terminal() {
        const std::string& cache = shared_cache();
        int descriptor = -1;
        winsize size{24, 100, 0, 0};
        child_ = forkpty(&descriptor, nullptr, nullptr, &size);
        if (child_ == 0) {
            std::signal(SIGINT, SIG_DFL);
            setenv("TERM", "xterm", 1);
            setenv("EDITRC", "/dev/null", 1);
            setenv("WHOWINS_CACHE", cache.c_str(), 1);
            alarm(60);
            execl(binary_path().c_str(), "whowins", "play", "coins", "n=30", nullptr);
            _exit(127);
        }
        file_ = File(descriptor);
    }

    bool is_editing() const {
        termios modes{};
        return tcgetattr(file_.descriptor(), &modes) == 0 && (modes.c_lflag & ICANON) == 0;
    }

    // Waits for the next prompt, types the keys, and returns what came before that prompt.
    std::string at_prompt(std::string_view keys) const {
        std::string seen;
        for (char c = 0; !seen.ends_with("\n> ") && read(file_.descriptor(), &c, 1) == 1;)
            seen += c;
        for (int tries = 0; tries < 1000 && !is_editing(); ++tries) usleep(10'000);
        EXPECT_TRUE(file_.write(keys));
        return seen;
    }

    int status() const {
        int status = 0;
        waitpid(child_, &status, 0);
        return status;
    }

private:
    pid_t child_;
    File file_;
};

TEST(Play, EditsLinesAndRecallsThemOnATerminal) {
    const Terminal terminal;
    terminal.at_prompt("ake 2\x01t\r");  // Ctrl-A goes to the front.
    EXPECT_THAT(terminal.at_prompt("\x10\r"), HasSubstr("You play take(2)."));  // Ctrl-P recalls.
    EXPECT_THAT(terminal.at_prompt("\x04"), HasSubstr("  n=24"));
    EXPECT_EQ(terminal.status(), 0);
}

TEST(Play, GivesTheTerminalBackAtControlC) {
    const Terminal terminal;
    terminal.at_prompt("\x03");
    const int status = terminal.status();
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT) << status;
    EXPECT_FALSE(terminal.is_editing());
}

TEST(Explain, RefutesEachMoveOfALostPosition) {
    const auto answer =
        nlohmann::json::parse(shell("whowins solve coins n=30 --explain --depth 1 --json").out);
    const auto& nodes = answer["explanation"];
    ASSERT_EQ(nodes[0]["moves"].size(), 2U);
    for (const auto& move : nodes[0]["moves"]) {
        const auto& answers = nodes[move["to"].get<size_t>()]["moves"];
        ASSERT_EQ(answers.size(), 1U);
        const auto& reached = nodes[answers[0]["to"].get<size_t>()];
        EXPECT_EQ(reached["position"], "n=27");
        EXPECT_EQ(reached["outcome"], "loss");
        EXPECT_EQ(reached["complete"], false);
    }
}

TEST(Explain, FollowsTheOneTurnOfASum) {
    const std::string text =
        shell("whowins solve coins n=2 + domineering rows=1 cols=4 turn=1 + coins n=2 --explain")
            .out;
    EXPECT_THAT(text, HasSubstr("How the second player wins"));
    EXPECT_THAT(text, HasSubstr("if take(2) in game 3, then "));
    EXPECT_THAT(text, HasSubstr("first cannot move, and loses"));
    EXPECT_THAT(text, Not(HasSubstr("second cannot move")));
}

TEST(Explain, KeepsToItsLimits) {
    const Scratch scratch;
    const std::string tree = scratch.path() + "/t.dot";
    const auto arrows = [&](const std::string& words) {
        return std::stoi(
            shell(fmt::format("whowins solve {0} --tree {1} >/dev/null; grep -c -e '->' {1}", words,
                              tree))
                .out);
    };
    EXPECT_EQ(arrows("coins n=30"), 40);
    EXPECT_EQ(arrows("coins n=30 --tree-size 40"), 40);
    EXPECT_THAT(read_text(tree), Not(HasSubstr("dashed")));
    EXPECT_EQ(arrows("coins n=30 --tree-size 39"), 36);
    EXPECT_THAT(read_text(tree), HasSubstr("dashed"));
    EXPECT_EQ(arrows("coins n=3000"), 500);
    EXPECT_THAT(shell("whowins solve nim heaps=9,9 --explain --width 3").out,
                HasSubstr("--width N shows more"));
    EXPECT_EQ(shell("whowins solve coins n=3 --depth 2").status, 2);
    EXPECT_EQ(shell("whowins solve coins n=3 --tree " + scratch.path() + "/no/t.dot").out, "");
}

TEST(Explain, GraphvizShowsTheUsersTextAsItIs) {
    const Scratch scratch;
    const std::string game = scratch.write("s.game", R"(state s: str = '"];&lt;\\N'
move cut if len(s) > 8: s = s[1:]
)");
    const Finished drawn = shell(
        fmt::format("whowins solve {0} --tree {0}.dot >/dev/null && dot -Tsvg {0}.dot", game));
    EXPECT_THAT(drawn.out, HasSubstr(R"(s=&quot;\&quot;];&amp;lt;\\N&quot;</text>)")) << drawn.err;
}

}  // namespace
}  // namespace whowins::testing

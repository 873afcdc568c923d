// The programs under test are in awk and sh, which start in a millisecond or two.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <sstream>
#include <thread>

#include "support/paths.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class StressCommand : public ::testing::Test {
protected:
    Finished run(const std::string& command) const { return shell_in(scratch_.path(), command); }

    Finished with_awk(const std::string& words, const std::string& program) const {
        scratch_.write("program.awk", program);
        return run("whowins stress " + words + " -- awk -f program.awk");
    }

    // It writes its own id to the file "ids", and those of a child and of one in a new session.
    void write_parent(const std::string& then) const {
        scratch_.script("parent",
                        "sleep 600 & a=$!\nsetsid sleep 600 & b=$!\necho $$ $a $b >>ids\n" + then);
    }

    // Those that are still there, after waiting up to this many hundredths of a second.
    std::vector<pid_t> survivors(int patience = 0) const {
        std::vector<pid_t> ids;
        std::istringstream words(read_text(scratch_.path() + "/ids"));
        for (pid_t id = 0; words >> id;) ids.push_back(id);
        EXPECT_GE(ids.size(), 3U);
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            std::erase_if(ids, [](pid_t id) { return kill(id, 0) != 0; });
            if (ids.empty() || patience-- == 0) return ids;
        }
    }

    Scratch scratch_;
};

// `last` is the greatest divisor that it tries.
std::string divisor_table(const char* last) {
    return fmt::format(R"({{
    for (i = 2; i <= $1; i++) for (d = 1; d <= {}; d++) if (i % d == 0 && !wins[i - d]) wins[i] = 1
    print wins[$1] ? "true" : "false"
}})",
                       last);
}

// `lower` is where the best margin starts.
std::string valued_coins(const char* lower) {
    return fmt::format(R"(NR == 2 {{
    for (i = NF; i >= 1; i--) {{
        best[i] = {}
        if ($i - best[i + 1] > best[i]) best[i] = $i - best[i + 1]
        if (i < NF && $i + $(i + 1) - best[i + 2] > best[i]) best[i] = $i + $(i + 1) - best[i + 2]
    }}
}}
END {{ print best[1] + 0 }})",
                       lower);
}

TEST_F(StressCommand, CatchesAnOffByOneInADivisorGameTable) {
    const Finished right = with_awk("divisor n=1..60", divisor_table("i / 2"));
    EXPECT_EQ(right.status, 0);
    EXPECT_THAT(right.out, HasSubstr("on all 60 inputs"));
    const Finished wrong = with_awk("divisor", divisor_table("i / 2 - 1"));
    EXPECT_EQ(wrong.status, 1);
    for (const char* text : {"Wrong answer on n=2\n", "printed 'false'", "finds a win",
                             "No smaller input fails", "first   subtract(1)  n=1"})
        EXPECT_THAT(wrong.out, HasSubstr(text));
}

TEST_F(StressCommand, CatchesValuedCoinsThatAreWrongOnlyForNegativeValues) {
    const Finished right = with_awk("valued-coins --count 100", valued_coins("-1e9"));
    EXPECT_THAT(right.out, HasSubstr("100 inputs: 50 small, 50 random"));
    // It takes it that one coin can never cost points.
    const std::string naive = valued_coins("(i == NF ? 0 : -1e9)");
    EXPECT_EQ(with_awk("valued-coins --count 100 --elements 0..20", naive).status, 0);
    const Finished wrong = with_awk("valued-coins", naive);
    EXPECT_EQ(wrong.status, 1);
    for (const char* text :
         {"Wrong answer on coins=[-1]\n", "printed '0'", "score -1", "No smaller input fails"})
        EXPECT_THAT(wrong.out, HasSubstr(text));
}

TEST_F(StressCommand, ShrinksWhatOnlyRandomInputsFindAndTheSeedRepeatsIt) {
    const std::string late = R"({ print $1 % 3 && $1 < 4000 ? "Alice" : "Bob" })";
    const Finished found = with_awk("coins n=0..100000 --count 40 --seed 7", late);
    EXPECT_THAT(found.out, HasSubstr("Wrong answer on n=4000\n"));
    EXPECT_THAT(found.out, HasSubstr("It was shrunk from"));
    EXPECT_THAT(found.out, HasSubstr("Not every smaller input was tried"));
    EXPECT_EQ(with_awk("coins n=0..100000 --count 40 --seed 7", late).out, found.out);
    const Finished scattered =
        with_awk("coins n=0..300 --count 20",
                 R"({ print ($1 % 3 > 0) != ($1 == 41 || $1 > 150) ? "yes" : "no" })");
    EXPECT_THAT(scattered.out, HasSubstr("Wrong answer on n=41\n"));
    EXPECT_THAT(scattered.out, HasSubstr("No smaller input fails"));
}

TEST_F(StressCommand, ComparesGrundyValuesAndTakesATemplateAndOwnWords) {
    EXPECT_EQ(with_awk("coins n=0..9 --grundy", "{ print $1 % 3 }").status, 0);
    EXPECT_THAT(with_awk("coins n=0..9 --grundy", "{ print ($1 % 3 > 0) }").out,
                HasSubstr("on n=2\n"));
    EXPECT_EQ(with_awk(R"(coins n=0..9 --input '1\n{n % 3}' --words Stan,Ollie)",
                       R"(NR == 2 { print $1 ? "STAN" : "ollie" })")
                  .status,
              0);
}

TEST_F(StressCommand, ReachesAnySizeByAProvedLaw) {
    scratch_.script("program", "read m n\necho $((n % (m + 1) > 0 != (n > 1099511627775)))");
    const Finished finished =
        run(fmt::format("whowins stress {}/tests/games/laws/bash.game m=3..10**9 n=0..10**18 "
                        "--count 60 --input '{{m}} {{n}}' -- ./program",
                        project_root()));
    EXPECT_THAT(finished.out, HasSubstr("Wrong answer on m=3 n=1099511627776\n"));
    EXPECT_THAT(finished.err, HasSubstr("proved law"));
}

TEST_F(StressCommand, WritesWhatAnEmittedProgramReads) {
    scratch_.write("a.game", R"(param rows: list[list]
param flip: bool
param words: list[str]
param pair: tuple[int, str]
param members: set
state done: bool = false
move count if not done:
    done = true
    score sum(len(row) + 3 * sum(row) for row in rows) + 5 * flip + 7 * len(words)
    score sum(count(word, "a") for word in words) + pair[0] * len(pair[1]) + sum(members)
)");
    const Finished finished = run(
        "whowins emit a.game >a.cpp && c++ a.cpp -o a && whowins stress a.game --count 100 -- ./a");
    EXPECT_THAT(finished.out, HasSubstr("agrees with the solver on 100 inputs")) << finished.err;
}

TEST_F(StressCommand, TriesTheStartsWhereThePatternBreaks) {
    scratch_.write("a.game",
                   "state n: int\nwin if n == 7777\nmove m(k in 1..2) if k <= n: n -= k\n");
    EXPECT_THAT(with_awk("a.game n=0..7777 --count 60", "{ print ($1 % 3 > 0 && $1 != 7777) }").out,
                HasSubstr("Wrong answer on n=7777\n"));
}

TEST_F(StressCommand, SendsSeveralCasesInOneRun) {
    const char* words = "coins n=0..50 --cases";
    EXPECT_EQ(with_awk(words, "NR > 1 { print ($1 % 3 > 0) }").status, 0);
    EXPECT_EQ(with_awk(words, "NR > 1 { sum += $1; print (sum % 3 > 0) }").status, 1);
}

TEST_F(StressCommand, RunsAClassSolution) {
    const auto status = [&](const char* file, const std::string& text) {
        scratch_.write(file, text);
        return run(fmt::format("whowins stress coins n=0..12 --signature 'bool f(int n)' -- {}",
                               file))
            .status;
    };
    const std::string python = "class Solution:\n    def f(self, n):\n        return n % 3 > ";
    EXPECT_EQ(status("a.py", python + "0\n"), 0);
    EXPECT_EQ(status("a.py", python + "1\n"), 1);
    EXPECT_EQ(
        status("a.cpp", "class Solution { public: bool f(int n) { return n % 3 && n != 7; } };"),
        1);
}

TEST_F(StressCommand, AFewInputsAreNoPass) {
    scratch_.write(
        "a.game",
        "state xs: list\nrequire sum(x * x for x in xs) < 2 and len(xs) < 3\nmove m: win\n");
    const Finished finished = run("whowins stress a.game --length 0..40 -- echo win");
    EXPECT_EQ(finished.status, 3);
    EXPECT_THAT(finished.err, HasSubstr("is not tested"));
}

TEST_F(StressCommand, NamesEachKindOfFault) {
    const auto fault = [&](const std::string& script, const std::string& options = "") {
        scratch_.script("program", "read n; [ $n = 0 ] && echo loss && exit\n" + script);
        const Finished finished = run("whowins stress coins n=0..9 " + options + " -- ./program");
        EXPECT_EQ(finished.status, 1) << script;
        return finished.out;
    };
    EXPECT_THAT(fault("echo win; kill -SEGV $$"),
                HasSubstr("Crash on n=1\n  your program was killed by signal 11"));
    EXPECT_THAT(fault("echo win; printf 'a\\033b' >&2; exit 3"),
                HasSubstr("standard error:\n    a\xEF\xBF\xBD"
                          "b\n"));
    EXPECT_THAT(fault("echo win; exec >&- 2>&- sleep 600", "--run-time 1"),
                HasSubstr("Hang on n=1"));
    EXPECT_THAT(fault("yes"), HasSubstr("Flood of output on n=1"));
    EXPECT_THAT(fault("yes >&2", "--run-time 60"), HasSubstr("to standard error"));
    EXPECT_THAT(fault("true"),
                HasSubstr("Unreadable answer on n=1\n  your program printed nothing"));
    EXPECT_THAT(fault("printf 'Bob%1048573s' ''"), HasSubstr("Wrong answer"));
    EXPECT_THAT(fault("printf 'Bob%1048574s' ''"), HasSubstr("Flood"));
}

TEST_F(StressCommand, AProgramNeedNotReadALongInput) {
    EXPECT_EQ(run("whowins stress valued-coins --length 60000 --elements 0 -- echo 0").status, 0);
}

TEST_F(StressCommand, NoShellSeesTheCommand) {
    const Finished finished =
        run("whowins stress coins n=1..2 -- echo 'win; touch x' '$(touch x)' '>x'; ls");
    EXPECT_THAT(finished.out, HasSubstr("'win; touch x $(touch x) >x'"));
    EXPECT_THAT(finished.out, Not(HasSubstr("\nx\n")));
    scratch_.write("bare", "echo win\n");
    EXPECT_THAT(run("chmod +x bare; whowins stress coins -- ./bare").err, HasSubstr("#! line"));
    EXPECT_THAT(run("whowins stress coins -- 'echo win'").err, HasSubstr("no shell"));
    EXPECT_EQ(run("whowins stress coins").status, 2);
}

TEST_F(StressCommand, LeavesNothingRunning) {
    for (const auto& [then, words] : std::vector<std::pair<std::string, std::string>>{
             {"echo win", "agrees"}, {"yes", "Flood"}, {"wait", "Hang"}}) {
        write_parent(then);
        const std::string limit = then == "wait" ? "1" : "60";
        EXPECT_THAT(run("whowins stress coins n=1..2 --run-time " + limit + " -- ./parent").out,
                    HasSubstr(words));
        EXPECT_THAT(survivors(), ::testing::IsEmpty()) << then;
    }
}

TEST_F(StressCommand, LeavesNothingRunningWhenItIsStopped) {
    write_parent("wait");
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        const Finished finished = run(fmt::format(R"(rm -f ids; set -m
env --default-signal=INT whowins stress coins --run-time 600 -- ./parent &
until [ -s ids ]; do sleep 0.01; done
kill -{} $!; wait $!)",
                                                  signal));
        EXPECT_EQ(finished.status, 128 + signal);
        EXPECT_THAT(survivors(signal == SIGKILL ? 3000 : 0), ::testing::IsEmpty()) << signal;
    }
}

TEST_F(StressCommand, SaysWhatItCouldNotTry) {
    scratch_.write("a.game", "state n: int\nlose if n == 0\nmove m: n -= 1 + 0 * (5 // (n - 3))\n");
    const Finished finished =
        with_awk("a.game n=-1..3 --solve-time 0.1 --without native", R"({ print $1 % 2 })");
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, HasSubstr("on 3 inputs."));
    EXPECT_THAT(finished.err, HasSubstr("did not finish, such as n=-1"));
    EXPECT_THAT(finished.err, HasSubstr("the rules fail, such as n=3"));
    EXPECT_EQ(run("whowins stress a.game n=3..5 -- true").status, 2);
    EXPECT_EQ(run("whowins stress coins n=-5..-1 -- true").status, 2);
    EXPECT_EQ(run("whowins stress coins --time 0.2 --run-time 600 -- sleep 600").status, 3);
}

}  // namespace
}  // namespace whowins::testing

#include <fmt/format.h>
#include <unistd.h>

#include "os/faults.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Faults, ProcessesThatCompileTheSameRulesAtOnceAllGetThem) {
    // Each compiler waits until all three have begun.
    const std::string compiler = scratch.script(
        "cxx", fmt::format("echo >>{0}/begun\nuntil [ $(wc -l <{0}/begun) = 3 ]; do sleep 0.01; "
                           "done\nexec c++ \"$@\"",
                           scratch.path()));
    const Finished all =
        run(fmt::format("for i in 1 2 3; do WHOWINS_CXX={} {} & done | grep -c 'in native code'; "
                        "ls cache/* | wc -l",
                        compiler, kNative));
    EXPECT_EQ(all.out, "3\n1\n");
    EXPECT_EQ(all.err, "");
}

TEST_F(Faults, WhateverStandsInAnEntrysPlaceIsReplaced) {
    ASSERT_EQ(run(kNative).status, 0);
    for (const char* damage : {"rm $f; mkdir -p $f/x", "rm $f; mkfifo $f",
                               "mv $f other; ln -s $PWD/other $f", "chmod o+w $f"}) {
        const Finished done =
            run(fmt::format("f=$(ls -d cache/*/*.so); {}; {} --stats", damage, kNative));
        EXPECT_THAT(done.out, HasSubstr("in native code")) << damage;
        EXPECT_THAT(done.err, HasSubstr("was compiled")) << damage;
    }
}

TEST_F(Faults, NoCodeComesByAWayThatOthersCanChange) {
    const auto solve_in = [&](const std::string& setup, const std::string& cache) {
        return run(fmt::format("{}\nWHOWINS_CACHE={} {}", setup, cache, kNative));
    };
    ASSERT_THAT(solve_in("mkdir -m 755 open", "open/a").out, HasSubstr("in native code"));
    std::vector<std::pair<std::string, std::string>> exposed = {
        {"chmod 777 open", "open/a"},
        {"ln -s open/a link", "link"},
        {"mkdir -m 700 safe; ln -s ../safe open/out", "open/out"},
        {"", "safe/../open/new"}};
    if (geteuid() == 0) {
        exposed.emplace_back("chmod 755 open; chown 12345 open", "open/a");
        exposed.emplace_back("chown 0:12345 open; chmod 775 open", "open/a");
        exposed.emplace_back("chmod 1777 open; chown -h 12345 open/out", "open/out");
    }
    for (const auto& [setup, cache] : exposed) {
        const Finished done = solve_in(setup, cache);
        EXPECT_THAT(done.out, ::testing::Not(HasSubstr("in native code"))) << setup;
        EXPECT_THAT(done.err, HasSubstr("others can write to '")) << setup;
    }
    EXPECT_EQ(run("ls open safe").out, "open:\na\nout\n\nsafe:\n");
    EXPECT_THAT(solve_in("chmod 1777 open", "link").out, HasSubstr("in native code"));
    EXPECT_THAT(solve_in("ln -s loop loop", "loop").err, HasSubstr("cannot write to the cache"));
}

TEST_F(Faults, AReadOnlyCacheStillGivesWhatItHas) {
    // Root could write there all the same, unless it gives up the right.
    const std::string user = geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "";
    if (run(user + "true").status != 0) GTEST_SKIP() << "root cannot give up its rights here";
    ASSERT_EQ(run(fmt::format("{}; chmod -R a-w cache", kNative)).status, 0);
    EXPECT_THAT(run(user + kNative).out, HasSubstr("in native code"));
    const Finished other = run(user + kNative + " --misere --method memo --without search");
    EXPECT_EQ(other.status, 0);
    EXPECT_THAT(other.err, HasSubstr("cannot write to the cache"));
    run("chmod -R u+w cache");
}

}  // namespace
}  // namespace whowins::testing

// Limits on memory that come from outside.
#include <fmt/format.h>

#include <filesystem>

#include "os/faults.hpp"
#include "os/memory_limits.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

constexpr u64 kMachine = 1'000'000;
constexpr const char* kUnified = "30 25 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n";

using Files = std::vector<std::pair<std::string, std::string>>;

// What `ask` finds in these paths and texts, under a root of their own.
auto found_in(const Files& files, auto ask) {
    const Scratch root;
    for (const auto& [path, text] : files) {
        std::filesystem::create_directories(
            std::filesystem::path(root.path() + path).parent_path());
        root.write(path, text);
    }
    return ask(root.path());
}

u64 usable_with(const Files& files) {
    return found_in(files,
                    [](const std::string& root) { return within_control_groups(kMachine, root); });
}

TEST(ControlGroups, AQuotaOfProcessorTimeCountsAsCores) {
    const auto with = [](const char* outer, const char* inner) {
        return found_in({{"/proc/self/cgroup", "0::/a/b\n"},
                         {"/proc/self/mountinfo", kUnified},
                         {"/sys/fs/cgroup/a/cpu.max", outer},
                         {"/sys/fs/cgroup/a/b/cpu.max", inner}},
                        cores_in_quota);
    };
    EXPECT_EQ(with("max 100000\n", "150000 100000\n"), 2U);
    EXPECT_EQ(with("50000 100000\n", "400000 100000\n"), 1U);
    EXPECT_GT(with("max 100000\n", "max 100000\n"), 100'000U);
    EXPECT_EQ(
        found_in({{"/proc/self/cgroup", "4:cpu,cpuacct:/\n"},
                  {"/proc/self/mountinfo", "40 36 0:36 / /c rw - cgroup cgroup rw,cpu,cpuacct\n"},
                  {"/c/cpu.cfs_quota_us", "300000\n"},
                  {"/c/cpu.cfs_period_us", "100000\n"}},
                 cores_in_quota),
        3U);
}

TEST(FreeMemory, IsWhatTheKernelCallsAvailable) {
    EXPECT_EQ(
        found_in({{"/proc/meminfo", "MemTotal: 900 kB\nMemFree: 5 kB\nMemAvailable:   70 kB\n"}},
                 available_bytes),
        70U * 1024);
    EXPECT_EQ(found_in({}, available_bytes), std::nullopt);
}

TEST(ControlGroups, TheLeastLimitOfAnyAncestorCounts) {
    const auto with = [](const char* outer, const char* inner, const char* high) {
        return usable_with({{"/proc/self/cgroup", "0::/a/b:c/d\n"},
                            {"/proc/self/mountinfo", kUnified},
                            {"/sys/fs/cgroup/a/memory.max", outer},
                            {"/sys/fs/cgroup/a/b:c/memory.high", high},
                            {"/sys/fs/cgroup/a/b:c/d/memory.max", inner},
                            {"/sys/fs/cgroup/other/memory.max", "1\n"}});
    };
    EXPECT_EQ(with("500\n", "700\n", "max\n"), 500U);
    EXPECT_EQ(with("max\n", "700\n", "max\n"), 700U);
    EXPECT_EQ(with("max\n", "700\n", "600\n"), 600U);
    EXPECT_EQ(with("max\n", "", "nonsense"), kMachine);
    EXPECT_EQ(usable_with({}), kMachine);
}

TEST(ControlGroups, AContainerSeesOnlyItsOwnPartOfVersionOne) {
    EXPECT_EQ(usable_with({{"/proc/self/cgroup", "5:pids:/\n4:cpu,memory:/docker/x/job\n0::/\n"},
                           {"/proc/self/mountinfo",
                            "40 36 0:36 /docker/x /my\\040groups rw - cgroup cgroup rw,cpu,memory\n"
                            "41 36 0:37 / /pids rw - cgroup cgroup rw,pids\n"},
                           {"/pids/memory.limit_in_bytes", "1\n"},
                           {"/my groups/memory.limit_in_bytes", "9223372036854771712\n"},
                           {"/my groups/job/memory.limit_in_bytes", "800\n"}}),
              800U);
}

TEST(ControlGroups, WhatOthersHoldIsNotOurs) {
    const auto with = [](u64 anonymous) {
        return usable_with({{"/proc/self/cgroup", "0::/\n"},
                            {"/proc/self/mountinfo", kUnified},
                            {"/proc/self/statm", "9 3 2 0 0 0 0\n"},
                            {"/sys/fs/cgroup/memory.max", "160000\n"},
                            {"/sys/fs/cgroup/memory.stat",
                             fmt::format("anon {}\nfile 90000\nshmem 1000\nanon_thp 7\n",
                                         anonymous + page_bytes())}});
    };
    EXPECT_EQ(with(50'000), 109'000U);
    EXPECT_EQ(with(160'000), 10'000U);
}

TEST_F(Faults, CappedAListThatDoublesMeetsTheLimitThatWasAskedFor) {
    scratch.write("doubling.game",
                  "state n: int = 2\nstate xs: list = [1, 2]\nmove m if n > 0:\n"
                  "    xs[0] = n\n    for i in 1..30: xs += xs\n    n -= 1\n");
    const Finished done = run("whowins solve doubling.game --eager --memory 50M --stats");
    EXPECT_EQ(done.status, 3);
    EXPECT_THAT(done.err, ::testing::HasSubstr("a list is too long to be written out"));
    EXPECT_THAT(done.err, ::testing::HasSubstr("memory limit of 50"));
}

TEST_F(Faults, CappedMemoryGivesTheAnswerOrALimit) {
    scratch.write("endless.game",
                  "state n: int = 0\nstate m: int = 0\nmove a: n += 1\nmove b: m += n\n");
    for (const char* cap : {"-v 150000", "-d 60000"}) {
        const auto capped = [&](const char* words) {
            return run(fmt::format("ulimit {}; whowins {} --memory 8G --threads 4", cap, words));
        };
        const Finished endless = capped("solve endless.game --method table --without forecast");
        EXPECT_EQ(endless.status, 3) << cap;
        EXPECT_THAT(endless.err, ::testing::HasSubstr("the system lets the process use only"));
        EXPECT_EQ(capped("solve cram rows=4 cols=5").status, 0) << cap;
        EXPECT_EQ(capped("solve kayles n=27 --eager --without boards,heaps").status, 0) << cap;
    }
}

}  // namespace
}  // namespace whowins::testing

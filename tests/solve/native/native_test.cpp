#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "os/cache.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;

class Native : public ::testing::Test {
protected:
    void SetUp() override {
        options.toolchain.cache = scratch.path() + "/cache";
        options.notify = [this](const std::string& message) { notes += message; };
    }

    // Whether native code gave the answer, which has to be right either way.
    bool answers_natively(const Limits& limits = {}) {
        const Answer answer = ask("kayles", {"n=27"}, options, {}, limits);
        EXPECT_EQ(answer.verdict.outcome, 1);
        return answer.method.native;
    }

    std::vector<std::string> entries() const { return files_under(options.toolchain.cache, ""); }

    // A compiler that counts its runs.
    void count_compilations() {
        options.toolchain.compiler = scratch.script(
            "cxx", fmt::format("printf x >>'{}/runs'\nexec c++ \"$@\"", scratch.path()));
    }
    size_t compilations() const { return read_text(scratch.path() + "/runs").size(); }

    Scratch scratch;
    JobOptions options = compiled();
    std::string notes;
};

TEST_F(Native, CompilesOnceIntoAPrivateFolder) {
    count_compilations();
    EXPECT_TRUE(answers_natively());
    EXPECT_TRUE(answers_natively());
    EXPECT_EQ(compilations(), 1U);
    ASSERT_EQ(entries().size(), 1U);
    EXPECT_EQ(fs::status(fs::path(entries()[0]).parent_path()).permissions(), fs::perms::owner_all);
    EXPECT_EQ(notes, "");
}

TEST_F(Native, ADamagedEntryIsCompiledAgain) {
    count_compilations();
    ASSERT_TRUE(answers_natively());
    const std::string name = fs::relative(entries().at(0), scratch.path());
    const std::string sound = read_text(entries()[0]);
    std::string flipped = sound;
    flipped[5000] ^= 1;
    for (const std::string& damaged : {sound.substr(0, 3000), flipped, std::string()}) {
        scratch.write(name, damaged);
        EXPECT_TRUE(answers_natively());
    }
    EXPECT_EQ(compilations(), 4U);
}

TEST_F(Native, WithoutACompilerTheInterpreterAnswersAndSaysSo) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"no-such-compiler", "was not found"},
        {scratch.script("fails", "echo 'error: out of cheese'; exit 1"), "out of cheese"},
        {scratch.script("silent", "exit 0"), "no output"},
        {scratch.script("lies", "echo nonsense >rules.so"), "could not be loaded"}};
    for (const auto& [compiler, says] : cases) {
        options.toolchain.compiler = compiler;
        notes.clear();
        EXPECT_FALSE(answers_natively());
        EXPECT_THAT(notes, HasSubstr("the interpreter answers"));
        EXPECT_THAT(notes, HasSubstr(says));
    }
}

TEST_F(Native, WithoutAWritableCacheTheInterpreterAnswersAndSaysSo) {
    options.toolchain.cache = scratch.write("file", "") + "/cache";
    EXPECT_FALSE(answers_natively());
    EXPECT_THAT(notes, HasSubstr("cannot write to the cache"));
}

TEST_F(Native, NothingIsLoadedFromAFolderThatOthersCanWrite) {
    ASSERT_TRUE(answers_natively());
    fs::permissions(fs::path(entries().at(0)).parent_path(), fs::perms::others_write,
                    fs::perm_options::add);
    EXPECT_FALSE(answers_natively());
    EXPECT_THAT(notes, HasSubstr("others can write"));
}

TEST_F(Native, ACompilerThatHangsEndsWithTheTimeLimit) {
    options.toolchain.compiler = scratch.script(
        "hangs", fmt::format("sleep 100 &\necho $! >'{}/child'\nwait", scratch.path()));
    Limits limits;
    limits.seconds = 2;
    EXPECT_THROW(answers_natively(limits), LimitError);
    EXPECT_TRUE(entries().empty());
    const std::string status =
        fmt::format("/proc/{}/status", std::stoi(read_text(scratch.path() + "/child")));
    EXPECT_EQ(shell(fmt::format("for _ in $(seq 500); do grep -qs 'State:.[RS]' {} || exit 0; "
                                "sleep 0.02; done; exit 1",
                                status))
                  .status,
              0);
}

TEST_F(Native, TheCacheDropsWhatWasUsedLeastRecently) {
    const Cache cache(options.toolchain.cache, 2500);
    Budget budget;
    const auto store = [&](const std::string& key) {
        const Cache::Workshop workshop(cache);
        workshop.write("object", std::string(1000, 'x'));
        cache.store(key, workshop.path() + "/object", budget);
    };
    store("a");
    store("b");
    for (const std::string& entry : entries())
        fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours(1));
    EXPECT_TRUE(cache.find("a", budget));
    store("c");
    EXPECT_TRUE(cache.find("a", budget));
    EXPECT_FALSE(cache.find("b", budget));
    EXPECT_TRUE(cache.find("c", budget));
}

TEST_F(Native, TheWorkshopOfAnotherMachineIsLeftAlone) {
    const Cache cache(options.toolchain.cache, 2500);
    const fs::path folder = fs::path(Cache::Workshop(cache).path()).parent_path();
    fs::create_directory(folder / "work-0123456789abcdef-abcdef");
    const Cache::Workshop ours(cache);
    EXPECT_TRUE(fs::exists(folder / "work-0123456789abcdef-abcdef"));
}

TEST_F(Native, TheWordsOfTheRulesStayOutOfTheCode) {
    const char* rules = R"(# zebra
state zebra: str = "\"); zebra(); /*"
def zebra_of(class) = class + "zebra\n"
move zebra(int in ["*/ zebra"]) if len(zebra) < 40: zebra = zebra_of(zebra) + int)";
    EXPECT_THAT(generate(program_of(rules), {}).text, Not(HasSubstr("zebra")));
    const Answer answer = ask(rules, {}, options);
    EXPECT_TRUE(answer.method.native);
    EXPECT_EQ(answer.verdict.outcome, -1);  // Two moves, of 14 characters each, from 15.
}

TEST_F(Native, LongListsInAMove) {
    const char* rules = R"(state done: bool = false
move m if not done:
    let xs = []
    for i in 1..200000: xs += [i]
    for i in 1..len(xs) - 1: xs[i] += xs[i - 1]
    score xs[-1]
    done = true)";
    EXPECT_EQ(ask(rules, {}, options).verdict.score, i64{200'000} * 200'001 / 2);
}

}  // namespace
}  // namespace whowins::testing

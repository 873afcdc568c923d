// Replays fuzz/corpus. A file's name ends in ".good" if its parser has to take it, and in ".bad"
// if it has to refuse it.
#include <gtest/gtest.h>

#include "fuzz/targets.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {
namespace {

void replay(const std::string& target, bool (*run)(std::string_view)) {
    for (const bool good : {true, false}) {
        const auto paths = files_under("fuzz/corpus/" + target, good ? ".good" : ".bad");
        EXPECT_FALSE(paths.empty());
        for (const std::string& path : paths) {
            SCOPED_TRACE(path);
            EXPECT_EQ(run(read_text(path)), good);
        }
    }
}

TEST(Corpus, Rules) { replay("rules", fuzz::rules); }
TEST(Corpus, Values) { replay("values", fuzz::values); }
TEST(Corpus, DataFiles) { replay("data_files", fuzz::data_files); }
TEST(Corpus, Checkpoints) { replay("checkpoints", fuzz::checkpoints); }
TEST(Corpus, Certificates) { replay("certificates", fuzz::certificates); }

}  // namespace
}  // namespace whowins::testing

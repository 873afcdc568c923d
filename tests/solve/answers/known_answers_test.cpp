// Every `expect` line of the catalog and of tests/games.
#include <gtest/gtest.h>

#include <filesystem>

#include "rules/catalog/catalog.hpp"
#include "rules/lang/rules.hpp"
#include "solve/answers/expectations.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {
namespace {

void expect_known_answers(const std::string& folder, const JobOptions& options) {
    const std::vector<std::string> paths = files_under(folder, ".game");
    ASSERT_FALSE(paths.empty());
    for (const std::string& path : paths) {
        const Program program = read_rules(path, read_text(path));
        EXPECT_FALSE(program.description.empty() || program.expectations->empty()) << path;
        for (const Expectation& expectation : *program.expectations) {
            Budget budget;
            EXPECT_EQ(test_expectation(program, expectation, without_laws(options),
                                       all_strategies(), budget),
                      std::nullopt)
                << path << ":" << program.source->place(expectation.span).line;
        }
    }
}

JobOptions reference() {
    JobOptions options;
    options.method = Method::Reference;
    return options;
}

TEST(KnownAnswers, CatalogByReference) { expect_known_answers("games", reference()); }
TEST(KnownAnswers, CatalogInNativeCode) { expect_known_answers("games", compiled()); }
TEST(KnownAnswers, OtherGamesByReference) { expect_known_answers("tests/games", reference()); }
TEST(KnownAnswers, OtherGamesInNativeCode) { expect_known_answers("tests/games", compiled()); }

TEST(KnownAnswers, TheCatalogHoldsEveryFile) {
    for (const std::string& path : files_under("games", ".game")) {
        EXPECT_EQ(find_in_catalog(std::filesystem::path(path).stem()).text, read_text(path));
    }
    EXPECT_EQ(catalog().size(), files_under("games", ".game").size());
}

}  // namespace
}  // namespace whowins::testing

// The TextMate grammar names every word of the language.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "rules/lang/builtins.hpp"
#include "rules/lang/token_stream.hpp"
#include "support/layers.hpp"
#include "support/paths.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {
namespace {

using Words = std::set<std::string>;

nlohmann::json extension_file(const std::string& path) {
    return nlohmann::json::parse(read_text(project_root() + "/editors/vscode/" + path));
}

nlohmann::json grammar() {
    const nlohmann::json named = extension_file("package.json")["contributes"]["grammars"][0];
    nlohmann::json read = extension_file(named["path"]);
    EXPECT_EQ(read["scopeName"], named["scopeName"]);
    return read;
}

// The runs of letters that have one of `before` and one of `after` around them.
Words words_between(const std::string& text, const char* before, const char* after) {
    Words words;
    for (size_t at = text.find_first_of(before); at != std::string::npos;
         at = text.find_first_of(before, at + 1)) {
        size_t end = at + 1;
        while (end < text.size() && (std::isalpha(text[end] & 0xFF) != 0 || text[end] == '_'))
            ++end;
        if (end > at + 1 && text.find_first_of(after, end) == end)
            words.insert(text.substr(at + 1, end - at - 1));
    }
    return words;
}

// The alternatives of the patterns whose rule holds this text.
Words highlighted(const nlohmann::json& part, const std::string& scope = "") {
    Words words;
    for (const char* key : {"match", "begin"}) {
        if (part.contains(key) && part.dump().find(scope) != std::string::npos)
            words.merge(words_between(part[key], "(|", "|)"));
    }
    if (part.is_structured()) {
        for (const nlohmann::json& inner : part) words.merge(highlighted(inner, scope));
    }
    return words;
}

TEST(Grammar, HasEveryKeyword) {
    Words keywords;
    for (const std::string& path : files_under("src/rules/lang", "pp"))
        keywords.merge(words_between(read_text(path), "\"", "\""));
    std::erase_if(keywords, [](const std::string& word) { return !is_keyword(word); });
    ASSERT_GT(keywords.size(), 20U);
    // These are no keywords, but mean something in their places.
    keywords.insert(
        {"return", "symmetry", "loses", "wins", "draws", "loss", "grundy", "int", "bool", "str"});
    EXPECT_THAT(highlighted(grammar()), ::testing::IsSupersetOf(keywords));
}

TEST(Grammar, HasExactlyTheBuiltIns) {
    EXPECT_THAT(highlighted(grammar(), "support.function.builtin"),
                ::testing::UnorderedElementsAreArray(builtin_names()));
}

TEST(Grammar, TheExtensionIsForGameFiles) {
    const nlohmann::json language = extension_file("package.json")["contributes"]["languages"][0];
    EXPECT_EQ(language["extensions"][0], ".game");
    EXPECT_EQ(extension_file(language["configuration"])["comments"]["lineComment"], "#");
}

}  // namespace
}  // namespace whowins::testing

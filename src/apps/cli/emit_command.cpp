#include <algorithm>
#include <array>

#include "apps/cli/commands.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

// The first two are in the order of Language; the others are other spellings of them.
constexpr std::array<std::string_view, 4> kLanguages = {"cpp", "python", "c++", "py"};

std::vector<std::string> between_commas(std::string_view list) {
    std::vector<std::string> words;
    for (size_t begin = 0; begin <= list.size();) {
        const size_t end = std::min(list.find(',', begin), list.size());
        words.emplace_back(trim(list.substr(begin, end - begin)));
        begin = end + 1;
    }
    return words;
}

}  // namespace

void EmitRequest::declare(OptionList& options) {
    options.text(
        "--lang", "LANGUAGE", "cpp (the default) or python", [this](const std::string& word) {
            wishes.language = static_cast<Language>(pick_word(word, kLanguages, "language") % 2);
        });
    options.suggest("--lang", std::span(kLanguages).first(2));
    options.text("--signature", "DECLARATION",
                 "A judge's function in place of main, such as 'bool divisorGame(int n)'",
                 [this](const std::string& text) {
                     if (trim(text).empty())
                         throw InputError(
                             "--signature is empty",
                             "write, for example, --signature 'bool divisorGame(int n)'");
                     wishes.signature = text;
                 });
    options.text("--words", "WIN,LOSS[,DRAW]", "What the program prints, such as First,Second",
                 [this](const std::string& list) { wishes.words = between_commas(list); });
    options.flag("--conjecture", "Take a law even if it is not proved; the program says so",
                 wishes.conjecture);
}

ExitStatus run_emit(const Request& request, Console& console) {
    Question question = ask(request);
    const StatsReport stats(request, question, console);
    console.print(question.emit(request.emit.wishes).code);
    return kAnswered;
}

}  // namespace whowins::apps::cli

#include <algorithm>
#include <array>

#include "apps/cli/commands.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

// The first two are in the order of Language; the others are other spellings of them.
constexpr std::array<std::string_view, 4> kLanguages = {"cpp", "python", "c++", "py"};

}  // namespace

void EmitRequest::declare(OptionList& options) {
    options.text(
        "--lang", "LANGUAGE", "cpp (the default) or python", [this](const std::string& word) {
            wishes.language = static_cast<Language>(pick_word(word, kLanguages, "language") % 2);
        });
    options.suggest("--lang", std::span(kLanguages).first(2));
    declare_signature(options,
                      "A judge's function in place of main, such as 'bool divisorGame(int n)'",
                      wishes.signature);
    options.flag("--conjecture", "Take a law even if it is not proved; the program says so",
                 wishes.conjecture);
    options.text("--claim", "EXPRESSION", "Write your own law, once it has been tested",
                 [this](const std::string& text) { wishes.claim = text; });
}

ExitStatus run_emit(const Request& request, Console& console) {
    const JudgeFormat format = request.judge.format();
    EmitWishes wishes = request.emit.wishes;
    wishes.input_template = format.input_template;
    wishes.output_template = format.output_template;
    wishes.cases = format.cases;
    wishes.words = format.words;
    Question question = ask(request);
    const StatsReport stats(request, question, console);
    console.print(question.emit(wishes).code);
    return kAnswered;
}

}  // namespace whowins::apps::cli

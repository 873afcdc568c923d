#include "apps/cli/command_options.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {

void FormatRequest::declare(OptionList& options) {
    options.text("--input", "TEMPLATE", R"(What the judge gives, such as "{len(coins)}\n{coins}")",
                 [this](const std::string& text) { input = text; });
    options.text("--output", "TEMPLATE", R"(What it wants, such as "Case {case}: {score}")",
                 [this](const std::string& text) { output = text; });
    options.text("--words", "WIN,LOSS[,DRAW]", "Its words for the outcomes, such as First,Second",
                 [this](const std::string& text) { words = text; });
    options.flag("--cases", "A count of tests comes first", is_counted);
    options.flag("--cases-to-end", "Tests follow each other until the input ends", runs_to_end);
}

JudgeFormat FormatRequest::format() const {
    if (is_counted && runs_to_end)
        throw InputError("--cases and --cases-to-end are both given", "leave one of them out");
    return {input, output,
            is_counted    ? Cases::Counted
            : runs_to_end ? Cases::ToEnd
                          : Cases::One,
            words ? between_commas(*words) : std::vector<std::string>()};
}

void declare_signature(OptionList& options, const std::string& help, std::string& signature) {
    options.text("--signature", "DECLARATION", help, [&signature](const std::string& text) {
        if (trim(text).empty())
            throw InputError("--signature is empty",
                             "write, for example, --signature 'bool divisorGame(int n)'");
        signature = text;
    });
}

}  // namespace whowins::apps::cli

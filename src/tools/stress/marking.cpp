#include "tools/stress/marking.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "base/text.hpp"

namespace whowins::tools::stress {
namespace {

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

// Its lines if there is one for each answer, and otherwise its words.
std::vector<std::string> answers_in(const std::string& text, size_t answers) {
    if (answers == 1) return {text};
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        if (!trim(line).empty()) lines.push_back(line);
    }
    return lines.size() == answers ? lines : words_of(text);
}

// A function's bool is a template's 1 or 0.
bool is_same_word(const std::string& printed, const std::string& wanted) {
    return printed == wanted || (wanted == "1" && (printed == "true" || printed == "True")) ||
           (wanted == "0" && (printed == "false" || printed == "False"));
}

}  // namespace

Mark mark(std::string_view output, std::span<const Case> cases, const judge::Format& format,
          const Vocabulary& vocabulary, Meter& meter) {
    Mark mark;
    for (const Case& one : cases) mark.answers += one.verdicts.size();
    const std::string text = to_utf8(decode_file(output));
    const std::vector<std::string> pieces =
        format.output ? words_of(text) : answers_in(text, mark.answers);
    size_t next = 0;
    // The last answer takes whatever is left over.
    const auto take = [&](size_t count) {
        const size_t end =
            mark.answer + 1 == mark.answers ? pieces.size() : std::min(next + count, pieces.size());
        return std::vector(pieces.begin() + static_cast<i64>(std::exchange(next, end)),
                           pieces.begin() + static_cast<i64>(end));
    };
    for (size_t test = 0; test < cases.size(); ++test) {
        for (size_t i = 0; i < cases[test].verdicts.size(); ++i, ++mark.answer) {
            const Verdict& verdict = mark.verdict = cases[test].verdicts[i];
            if (format.output) {
                mark.wanted = format.answer_text(cases[test].starts[i], verdict, test + 1, meter);
                const std::vector<std::string> wanted = words_of(*mark.wanted);
                const std::vector<std::string> printed = take(wanted.size());
                mark.printed = join(printed, " ");
                mark.is_right = std::ranges::equal(printed, wanted, is_same_word);
                mark.has_number = true;
            } else {
                mark.printed = join(take(1), " ");
                mark.reading = vocabulary.read(mark.printed, verdict.score || verdict.grundy);
                mark.is_right = mark.reading && mark.reading->agrees_with(verdict);
                mark.has_number = mark.has_number || (mark.reading && mark.reading->number);
            }
            if (!mark.is_right) return mark;
        }
    }
    return mark;
}

}  // namespace whowins::tools::stress

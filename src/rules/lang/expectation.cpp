#include "rules/lang/expectation.hpp"

#include <charconv>

#include "base/text.hpp"

namespace whowins::rules {
namespace {

constexpr const char* kExample = "write, for example, 'expect n=3: loss'";

// Splits at the blanks that stand outside brackets and quotes, as a shell would have.
std::vector<std::string> words_of(std::u32string_view text) {
    std::vector<std::u32string> words(1);
    int depth = 0;
    char32_t mark = 0;
    bool plain_mark = true;
    bool escaped = false;
    for (const char32_t written : text) {
        const char32_t c = mark != 0 && plain_mark ? written : plain_form(written);
        if (mark != 0) {
            if (c == mark && !escaped) mark = 0;
            escaped = c == '\\' && !escaped;
        } else if (c == '"' || c == '\'') {
            mark = c;
            plain_mark = c == written;
        } else if (c == '(' || c == '[' || c == '{') {
            ++depth;
        } else if (c == ')' || c == ']' || c == '}') {
            --depth;
        } else if (depth == 0 && (c == ' ' || c == '\t')) {
            words.emplace_back();
            continue;
        }
        words.back() += mark == 0 ? c : written;
    }
    std::vector<std::string> found;
    for (const std::u32string& word : words) {
        if (!word.empty()) found.push_back(to_utf8(word));
    }
    return found;
}

bool read_result(const std::vector<std::string>& words, Expectation& expectation) {
    if (words.size() == 1) {
        expectation.value = words[0] == "win" ? 1 : words[0] == "loss" ? -1 : 0;
        return expectation.value != 0 || words[0] == "draw";
    }
    if (words.size() != 2 || (words[0] != "score" && words[0] != "grundy")) return false;
    expectation.goal = words[0] == "score" ? Goal::Score : Goal::Grundy;
    const char* end = words[1].data() + words[1].size();
    const auto [stop, error] = std::from_chars(words[1].data(), end, expectation.value);
    return stop == end && error == std::errc();
}

}  // namespace

Expectation read_expectation(const Source& source, Span span) {
    const std::u32string_view text =
        std::u32string_view(source.text()).substr(span.begin, span.end - span.begin);
    const size_t colon = text.find_last_of(U":：");
    if (colon == std::u32string_view::npos) {
        source.fail({span.end, span.end}, "expected ':' and the result", kExample);
    }
    Expectation expectation;
    expectation.span = span;
    expectation.inputs = words_of(text.substr(0, colon));
    for (const std::string& word : expectation.inputs) {
        if (word.find('=') == std::string::npos || word.starts_with('=')) {
            source.fail({span.begin + 1, span.end}, quote(word) + " is not of the form name=value",
                        "write each input without blanks, as in 'n=3'");
        }
    }
    const std::vector<std::string> result = words_of(text.substr(colon + 1));
    if (!read_result(result, expectation)) {
        source.fail({span.begin + static_cast<u32>(colon) + 1, span.end},
                    "expected the result: win, loss, draw, score N or grundy N",
                    result.size() == 1 ? did_you_mean(result[0], {"win", "loss", "draw"}, kExample)
                                       : kExample);
    }
    return expectation;
}

}  // namespace whowins::rules

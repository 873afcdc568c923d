#include "tools/stress/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins::tools::stress {
namespace {

constexpr int kWin = 1;
constexpr int kDraw = 0;
constexpr int kLoss = -1;

// In lower case, with single blanks.
std::string plain(std::string_view output) {
    std::u32string text;
    for (const char32_t c : decode_file(output)) {
        if (c != ' ' && c != '\n' && c != '\t') {
            text += c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
        } else if (!text.empty() && text.back() != ' ') {
            text += ' ';
        }
    }
    if (text.ends_with(' ')) text.pop_back();
    if (text.size() > 1 && (text.back() == '.' || text.back() == '!')) text.pop_back();
    return to_utf8(text);
}

// "the first player wins" is "first".
std::string_view bare(std::string_view text) {
    if (text.starts_with("the ")) text.remove_prefix(4);
    for (const std::string_view ending : {" wins", " win", " won", " player"}) {
        if (text.ends_with(ending)) text.remove_suffix(ending.size());
    }
    return text;
}

std::optional<i64> number_in(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    i64 number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                    : std::nullopt;
}

}  // namespace

void Vocabulary::add(std::initializer_list<const char*> words, const std::set<int>& outcomes) {
    for (const char* word : words) meanings_[word].insert(outcomes.begin(), outcomes.end());
}

Vocabulary::Vocabulary(const std::optional<std::string>& words) : is_usual_(!words) {
    if (is_usual_) {
        add({"win", "wins", "won", "winning", "first", "alice", "player 1", "yes", "true", "1"},
            {kWin});
        add({"loss", "lose", "loses", "lost", "losing", "second", "bob", "player 2", "2", "-1"},
            {kLoss});
        add({"no", "false", "0"}, {kLoss, kDraw});
        add({"draw", "tie"}, {kDraw});
        return;
    }
    std::vector<std::string> own = between_commas(*words);
    for (std::string& word : own) word = plain(word);
    if (own.size() < 2 || own.size() > 3 || std::count(own.begin(), own.end(), "") > 0 ||
        own[0] == own[1]) {
        throw InputError(
            fmt::format("cannot read {} as the words for a win, a loss and perhaps a draw",
                        quote(*words)),
            "write two different words, or three, as in --words Takahashi,Aoki");
    }
    add({own[0].c_str()}, {kWin});
    add({own[1].c_str()}, {kLoss});
    add({own.back().c_str()}, {kDraw});
    if (own.size() == 2 && !meanings_.contains("draw")) add({"draw"}, {kDraw});
}

std::optional<Vocabulary::Reading> Vocabulary::read(std::string_view output,
                                                    bool has_number) const {
    const std::string text = plain(output);
    const auto word = meanings_.find(is_usual_ ? std::string(bare(text)) : text);
    const std::optional<i64> number = has_number ? number_in(text) : std::nullopt;
    if (number && (is_usual_ || word == meanings_.end())) return Reading{number, {}};
    if (word == meanings_.end()) return {};
    return Reading{{}, word->second};
}

std::string Vocabulary::Reading::meaning() const {
    std::vector<std::string> words;
    words.reserve(outcomes.size());
    for (const int outcome : outcomes)
        words.push_back(fmt::format("a {}", Verdict{outcome, {}, {}}.outcome_name()));
    return join(words, " or ");
}

}  // namespace whowins::tools::stress

// It works on the text, and knows little of the language: a step that spoils the rules no longer
// fails in the same way, and so is not kept. Every step makes something shorter or smaller.
#include "tester/shrink.hpp"

#include "base/text.hpp"

namespace whowins::testing::tester {
namespace {

using Texts = std::vector<std::string>;
constexpr size_t kNowhere = std::string::npos;

std::string spliced(const std::string& text, size_t begin, size_t end, const std::string& with) {
    return text.substr(0, begin) + with + text.substr(end);
}

size_t next_line(const std::string& text, size_t at) {
    return std::min(text.find('\n', at), text.size() - 1) + 1;
}

size_t indent_at(const std::string& text, size_t line) {
    return std::min(text.find_first_not_of(' ', line), text.size()) - line;
}

// Without a line and its block; or with the block in the line's place.
Texts with_fewer_lines(const std::string& text) {
    Texts texts;
    for (size_t line = 0; line < text.size(); line = next_line(text, line)) {
        const size_t first = next_line(text, line);
        const size_t step = indent_at(text, first) - indent_at(text, line);
        std::string block;
        size_t end = first;
        for (; indent_at(text, end) > indent_at(text, line); end = next_line(text, end))
            block += text.substr(end, next_line(text, end) - end)
                         .substr(std::min(step, indent_at(text, end)));
        texts.push_back(spliced(text, line, end, ""));
        if (!block.empty()) texts.push_back(spliced(text, line, end, block));
    }
    return texts;
}

// Past the bracket that closes the one at `open`; or kNowhere.
size_t past_group(const std::string& text, size_t open) {
    int depth = 0;
    for (size_t at = open; at < text.size(); ++at) {
        if (std::string_view("([{").find(text[at]) != kNowhere) ++depth;
        if (std::string_view(")]}").find(text[at]) != kNowhere && --depth == 0) return at + 1;
    }
    return kNowhere;
}

// With a literal, or a group from within, in the place of a call or a group in round brackets.
Texts with_plainer_groups(const std::string& text) {
    constexpr const char* kNameLetters = "abcdefghijklmnopqrstuvwxyz_0123456789";
    Texts texts;
    for (size_t open = text.find('('); open != kNowhere; open = text.find('(', open + 1)) {
        const size_t end = past_group(text, open);
        if (end == kNowhere) continue;
        const size_t name = open == 0 ? 0 : text.find_last_not_of(kNameLetters, open - 1) + 1;
        for (const std::string literal : {"0", "1", "true", "false", "[0]", "''", "{}"}) {
            for (const size_t begin : std::set{name, open}) {
                if (literal.size() + 2 < end - begin)
                    texts.push_back(spliced(text, begin, end, "(" + literal + ")"));
            }
        }
        for (size_t inner = text.find('(', open + 1); inner < end;) {
            const size_t inner_end = past_group(text, inner);
            texts.push_back(spliced(text, open, end, text.substr(inner, inner_end - inner)));
            inner = text.find('(', inner_end);
        }
        texts.push_back(spliced(text, open, end, text.substr(open + 1, end - open - 2)));
    }
    return texts;
}

// Without what follows an operator or a comma, up to where a term may end.
Texts with_fewer_terms(const std::string& text) {
    Texts texts;
    for (const std::string joint : {" and ", " or ", " if ", " + ", " - ", " * ", " % ", ","}) {
        for (size_t at = text.find(joint); at != kNowhere; at = text.find(joint, at + 1)) {
            size_t end = at + joint.size();
            while ((end = text.find_first_of(" ,:\n()[]{}", end)) != kNowhere) {
                if (std::string_view("([{").find(text[end]) != kNowhere) {
                    end = past_group(text, end);
                    continue;
                }
                texts.push_back(spliced(text, at, end, ""));
                if (text[end++] != ' ') break;
            }
        }
    }
    return texts;
}

Texts with_smaller_numbers(const std::string& text) {
    constexpr const char* kDigits = "0123456789";
    Texts texts;
    for (size_t at = text.find_first_of(kDigits); at != kNowhere;) {
        const size_t end = std::min(text.find_first_not_of(kDigits, at), text.size());
        const u64 number = std::strtoull(text.c_str() + at, nullptr, 10);
        for (const u64 smaller : std::set<u64>{0, number / 2, number - 1}) {
            if (smaller < number) texts.push_back(spliced(text, at, end, std::to_string(smaller)));
        }
        at = text.find_first_of(kDigits, end);
    }
    return texts;
}

// The words of inputs that the rules no longer declare go too.
void drop_unknown_inputs(RandomGame& game) {
    const auto is_unknown = [&](const std::string& word) {
        const std::string name = name_in(word);
        return game.rules.find(name == "turn" ? name : " " + name + ": ") == kNowhere;
    };
    std::erase_if(game.inputs, is_unknown);
    for (Words& start : game.more) std::erase_if(start, is_unknown);
    if (is_unknown(game.range)) game.range.clear();
}

class Shrinker {
public:
    Shrinker(Trial trial, std::function<bool(const Trial&)> still_fails, double seconds)
        : best_(std::move(trial)),
          still_fails_(std::move(still_fails)),
          end_(deadline_in(seconds)) {}

    Trial run() {
        while (std::exchange(has_shrunk_, false)) {
            shrink_settings();
            for (size_t game = 0; game < best_.games.size(); ++game) shrink_game(game);
        }
        return best_;
    }

private:
    bool keep(const std::function<void(Trial&)>& change) {
        Trial trial = best_;
        change(trial);
        const bool lacks_range = trial.command == Command::Table && trial.game().range.empty();
        if (Clock::now() > end_ || lacks_range || !still_fails_(trial)) return false;
        best_ = std::move(trial);
        return has_shrunk_ = true;
    }

    void shrink_settings() {
        const auto reset = [&](auto field, auto usual) {
            if (field(best_) != usual) keep([&](Trial& trial) { field(trial) = usual; });
        };
        const JobOptions usual;
        reset([](Trial& t) -> auto& { return t.threads; }, 1);
        reset([](Trial& t) -> auto& { return t.wishes.moves; }, false);
        reset([](Trial& t) -> auto& { return t.wishes.line; }, false);
        reset([](Trial& t) -> auto& { return t.wishes.distance; }, false);
        reset([](Trial& t) -> auto& { return t.options.max_vector_words; }, usual.max_vector_words);
        reset([](Trial& t) -> auto& { return t.options.always_tries_period; }, false);
        for (const auto size :
             {&Tuning::table_bytes, &Tuning::positions_alone, &Tuning::positions_in_full})
            reset([&](Trial& t) -> auto& { return t.options.tuning.*size; }, usual.tuning.*size);
        // Without a compiler the rest goes much faster.
        if (!best_.options.without.contains(Shortcut::Native))
            keep([](Trial& trial) { trial.options.without.insert(Shortcut::Native); });
        for (const Shortcut off : std::set(best_.options.without)) {
            if (off != Shortcut::Native)
                keep([&](Trial& trial) { trial.options.without.erase(off); });
        }
        for (size_t game = best_.games.size(); game-- > 0 && best_.games.size() > 2;)
            keep([&](Trial& trial) {
                trial.games.erase(trial.games.begin() + static_cast<i64>(game));
            });
    }

    void shrink_game(size_t game) {
        for (const auto steps :
             {with_fewer_lines, with_plainer_groups, with_fewer_terms, with_smaller_numbers}) {
            shrink_text(steps,
                        [&](Trial& trial) -> std::string& { return trial.games[game].rules; });
            for (size_t word = 0;
                 word < best_.games[game].inputs.size() && steps != with_fewer_lines; ++word)
                shrink_text(steps, [&](Trial& trial) -> std::string& {
                    return trial.games[game].inputs[word];
                });
        }
    }

    // After a step is kept, the next is tried from the same place in the list, not from its start.
    void shrink_text(Texts (*steps)(const std::string&),
                     const std::function<std::string&(Trial&)>& text_of) {
        Texts texts = steps(text_of(best_));
        for (size_t next = 0; next < texts.size();) {
            const size_t inputs = best_.game().inputs.size();
            const bool is_kept = keep([&](Trial& trial) {
                text_of(trial) = texts[next];
                for (RandomGame& game : trial.games) drop_unknown_inputs(game);
            });
            if (best_.game().inputs.size() != inputs) return;
            if (is_kept) texts = steps(text_of(best_));
            if (!is_kept) ++next;
        }
    }

    Trial best_;
    std::function<bool(const Trial&)> still_fails_;
    Clock::time_point end_;
    bool has_shrunk_ = true;
};

}  // namespace

Trial shrink(Trial trial, const std::function<bool(const Trial&)>& still_fails, double seconds) {
    return Shrinker(std::move(trial), still_fails, seconds).run();
}

}  // namespace whowins::testing::tester

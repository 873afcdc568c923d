#include "tools/emit/code/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <functional>
#include <set>
#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins::tools::emit {
namespace {

constexpr size_t kWidth = 100;
constexpr size_t kIndent = 4;
constexpr size_t kRoomForIf = 10;
// CPython allows 20 nested loops and 100 levels of indentation; a few are the frame's.
constexpr int kMaxPythonLoops = 20;
constexpr size_t kMaxPythonLevels = 95;

// Past the string or character literal that begins at `at`.
size_t skip_literal(std::string_view code, size_t at) {
    const char quote = code[at];
    for (++at; at < code.size() && code[at] != quote; ++at) at += code[at] == '\\' ? 1 : 0;
    return std::min(at + 1, code.size());
}

struct Gap {
    size_t at;  // Of a blank.
    int depth;
};

// Where a long line may be broken: after a comma, or before a word or a sign that joins.
std::vector<Gap> gaps_in(Language language, std::string_view code) {
    constexpr std::array<std::string_view, 11> kJoints = {
        " && ", " || ", " and ", " or ", " for ", " if ", " else ", " ? ", " : ", " + ", " - "};
    std::vector<Gap> gaps;
    int depth = 0;
    for (size_t at = 0; at < code.size();) {
        const char c = code[at];
        if (c == '"' || c == '\'') {
            at = skip_literal(code, at);
            continue;
        }
        depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
        const auto starts = [&](std::string_view joint) {
            return code.substr(at).starts_with(joint);
        };
        if (c == ' ' && at > 0 && (depth > 0 || language == Language::Cpp) &&
            (code[at - 1] == ',' || std::any_of(kJoints.begin(), kJoints.end(), starts))) {
            gaps.push_back({at, depth});
        }
        ++at;
    }
    return gaps;
}

bool is_invisible(char32_t c) {
    return c < ' ' || (c >= 0x7F && c <= 0x9F) || (c >= 0x200B && c <= 0x200F) ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || c == 0x61C ||
           c == 0xFEFF;
}

// Python reads "coding:" near the top as the file's encoding; C++ joins lines after a backslash,
// which "??/" once stood for.
std::string defused(std::string line) {
    for (size_t at = 0; (at = line.find("coding", at)) != std::string::npos;) {
        at += std::string_view("coding").size();
        if (at < line.size() && (line[at] == ':' || line[at] == '=')) line.insert(at, " ");
    }
    return line.ends_with('\\') || line.ends_with("?\?/") ? line + " ." : line;
}

}  // namespace

void Page::insert(size_t place, Kind kind, std::string text) {
    open_.back().insert(open_.back().begin() + place, {kind, std::move(text), {}});
}

void Page::add_block(Kind kind, std::string head, FunctionRef<void()> fill) {
    const int outer_loops = loops_;
    loops_ = kind == Kind::Loop ? loops_ + 1 : kind == Kind::Lambda ? 0 : loops_;
    if (language_ == Language::Python && loops_ > kMaxPythonLoops) {
        throw LimitError(fmt::format("Python cannot nest more than {} loops", kMaxPythonLoops),
                         "use --lang cpp");
    }
    open_.emplace_back();
    fill();
    Line block{kind, std::move(head), std::move(open_.back())};
    open_.pop_back();
    loops_ = outer_loops;
    if (kind != Kind::Else || !block.body.empty()) open_.back().push_back(std::move(block));
}

void Page::add_if(std::string test, std::string conjunct, FunctionRef<void()> fill) {
    add_block(Kind::If, std::move(test), fill);
    open_.back().back().conjunct = std::move(conjunct);
}

void Page::drop_unused(const std::vector<std::string>& names) {
    Line& function = open_.back().back();
    std::set<std::string, std::less<>> unused(names.begin(), names.end());
    const std::function<void(const Line&)> look_into = [&](const Line& block) {
        for (const Line& line : block.body) {
            if (line.kind != Kind::Comment)
                each_name(language_, line.text,
                          [&](std::string_view name) { unused.erase(std::string(name)); });
            look_into(line);
        }
    };
    look_into(function);
    for (const std::string& name : unused) {
        for (const char* after : {",", ")"}) {
            const size_t at = function.text.rfind(" " + name + after);
            if (at != std::string::npos && function.text[at - 1] != ',')
                function.text.erase(at, name.size() + 1);
        }
    }
}

// With the keyword of an `if`. One that has no `else` takes in a lone `if` inside it, if both fit.
Page::Line Page::headed(const Line& line, bool is_alone, int indent) const {
    if (line.kind != Kind::If) return line;
    const bool is_cpp = language_ == Language::Cpp;
    const auto fits = [&](size_t size) { return indent * kIndent + size + kRoomForIf <= kWidth; };
    Line made = line;
    while (is_alone && made.body.size() == 1 && made.body[0].kind == Kind::If &&
           fits(made.conjunct.size() + made.body[0].conjunct.size())) {
        Line inner = std::move(made.body[0]);
        made.conjunct += (is_cpp ? " && " : " and ") + inner.conjunct;
        made.text = made.conjunct;
        made.body = std::move(inner.body);
    }
    // Python breaks a line only inside brackets.
    made.text = is_cpp || !fits(made.text.size()) ? "if (" + made.text + ")" : "if " + made.text;
    return made;
}

std::string Page::text(int indent) const {
    std::string out;
    lay_out(open_.front(), indent, out);
    return out;
}

void Page::put(std::string_view code, int indent, std::string& out) const {
    size_t margin = indent * kIndent;
    size_t begin = 0;
    const std::vector<Gap> gaps =
        margin + code.size() > kWidth ? gaps_in(language_, code) : std::vector<Gap>();
    for (auto gap = gaps.begin(); gap != gaps.end() && margin + code.size() - begin > kWidth;
         ++gap) {
        // The last of the outermost gaps that leave the line well filled.
        for (auto other = gap; other != gaps.end() && margin + other->at - begin <= kWidth;
             ++other) {
            if (other->depth <= gap->depth || margin + gap->at - begin < kWidth / 2) gap = other;
        }
        out.append(margin, ' ').append(code.substr(begin, gap->at - begin)).append("\n");
        begin = gap->at + 1;
        margin = (indent + 2) * kIndent;
    }
    out.append(margin, ' ').append(code.substr(begin)).append("\n");
}

void Page::lay_out(const std::vector<Line>& lines, int indent, std::string& out) const {
    const bool is_cpp = language_ == Language::Cpp;
    if (!is_cpp && static_cast<size_t>(indent) > kMaxPythonLevels)
        throw LimitError("the rules nest deeper than Python allows", "use --lang cpp");
    const auto is_lone_if = [](const std::vector<Line>& body) {
        return body[0].kind == Kind::If &&
               (body.size() == 1 || (body.size() == 2 && body[1].kind == Kind::Else));
    };
    for (size_t i = 0; i < lines.size(); ++i) {
        const Line* line = &lines[i];
        if (line->kind == Kind::Blank) {
            if (i > 0 && i + 1 < lines.size() && lines[i + 1].kind != Kind::Blank) out += '\n';
            continue;
        }
        if (line->kind == Kind::Comment || line->kind == Kind::Statement) {
            if (line->kind == Kind::Comment) out += as_comment(language_, line->text, indent);
            if (line->kind == Kind::Statement) put(line->text + (is_cpp ? ";" : ""), indent, out);
            continue;
        }
        const bool has_else = i + 1 < lines.size() && lines[i + 1].kind == Kind::Else;
        const Line* otherwise = has_else ? &lines[++i] : nullptr;
        // An `else` that holds nothing but an `if` goes on the chain.
        for (std::string prefix; line != nullptr;) {
            const Line shown = headed(*line, otherwise == nullptr, indent);
            if (is_cpp) {
                lay_out_cpp(shown, prefix, has_else, indent, out);
            } else {
                put(prefix + shown.text + ":", indent, out);
                if (shown.body.empty()) put("pass", indent + 1, out);
                lay_out(shown.body, indent + 1, out);
            }
            line = std::exchange(otherwise, nullptr);
            prefix = is_cpp ? "} " : "";
            if (line == nullptr || !is_lone_if(line->body)) continue;
            if (line->body.size() == 2) otherwise = &line->body[1];
            line = line->body.data();
            prefix = is_cpp ? "} else " : "el";
        }
        if (is_cpp && has_else) put("}", indent, out);
    }
}

// In a chain of `if` and `else`, the caller closes the last brace.
void Page::lay_out_cpp(const Line& line, const std::string& prefix, bool in_chain, int indent,
                       std::string& out) const {
    const bool is_control = line.kind == Kind::If || line.kind == Kind::Loop;
    if (!in_chain && line.body.size() == 1 && line.body[0].kind == Kind::Statement) {
        const std::string whole = is_control
                                      ? fmt::format("{} {};", line.text, line.body[0].text)
                                      : fmt::format("{} {{ {}; }};", line.text, line.body[0].text);
        if (line.kind != Kind::Block && indent * kIndent + whole.size() <= kWidth)
            return put(whole, indent, out);
    }
    put(prefix + line.text + " {", indent, out);
    lay_out(line.body, indent + 1, out);
    if (!in_chain) put(line.kind == Kind::Lambda ? "};" : "}", indent, out);
}

std::string as_comment(Language language, std::string_view text, int indent) {
    const std::string mark =
        std::string(indent * kIndent, ' ') + (language == Language::Cpp ? "//" : "#");
    const size_t room = std::max(kWidth / 2, kWidth - 1 - std::min(kWidth - 1, mark.size()));
    std::u32string letters = from_utf8(text);
    std::replace_if(
        letters.begin(), letters.end(), [](char32_t c) { return c != '\n' && is_invisible(c); },
        U' ');
    std::string out;
    for (std::u32string_view rest = letters; !rest.empty();) {
        size_t end = std::min(rest.find('\n'), rest.size());
        if (end > room) {
            const size_t blank = rest.rfind(' ', room);
            end = blank != std::u32string_view::npos ? blank : std::min(end, rest.find(' '));
        }
        const std::string line(trim(to_utf8(rest.substr(0, end))));
        out += mark + (line.empty() ? "" : " " + defused(line)) + "\n";
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return out;
}

void each_name(Language language, std::string_view code,
               FunctionRef<void(std::string_view)> visit) {
    const auto is_in_name = [](char c) {
        return c == '_' || is_digit(c) || static_cast<unsigned char>(c) >= 0x80 || is_letter(c);
    };
    const std::string_view comment = language == Language::Cpp ? "//" : "#";
    for (size_t at = 0; at < code.size();) {
        if (code[at] == '"' || code[at] == '\'') {
            at = skip_literal(code, at);
        } else if (code.substr(at).starts_with(comment)) {
            at = code.find('\n', at);
        } else if (is_in_name(code[at])) {
            const size_t end =
                std::find_if_not(code.begin() + at, code.end(), is_in_name) - code.begin();
            if (at == 0 || code[at - 1] != '.') visit(code.substr(at, end - at));
            at = end;
        } else {
            ++at;
        }
    }
}

}  // namespace whowins::tools::emit

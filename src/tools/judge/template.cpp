#include "tools/judge/template.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace whowins::tools::judge {
namespace {

// Numbers, and a tuple's fields, stand between blanks; anything larger has its own line.
void write(const Value& value, const Type& type, bool with_lengths, std::string& text) {
    if (type.is_number()) {
        text += std::to_string(value.number());
        return;
    }
    if (type == kStr) {
        text += value.text();
        return;
    }
    const bool is_one_line = type.is_tuple() || type.holds_numbers();
    if (with_lengths && !type.is_tuple()) {
        text += std::to_string(value.size());
        if (is_one_line || value.size() > 0) text += '\n';
    }
    for (i64 i = 0; i < value.size(); ++i) {
        if (i > 0) text += is_one_line ? ' ' : '\n';
        write(value.element(i, type), type.element(i), with_lengths, text);
    }
}

// The index of the brace that closes the one at `open`.
size_t closing_brace(const char* option, std::string_view text, size_t open) {
    int depth = 0;
    char mark = 0;
    for (size_t at = open; at < text.size(); ++at) {
        const char c = text[at];
        if (mark != 0) {
            at += c == '\\' ? 1 : 0;
            if (c == mark) mark = 0;
        } else if (c == '"' || c == '\'') {
            mark = c;
        } else if (c == '{' || c == '}') {
            depth += c == '{' ? 1 : -1;
            if (depth == 0) return at;
        }
    }
    throw InputError(
        fmt::format("the '{{' of {} in {} is never closed", quote(text.substr(open)), option),
        "close it by '}', or write '{{' for the brace itself");
}

}  // namespace

std::string judge_text(const Value& value, const Type& type) {
    std::string text;
    write(value, type, true, text);
    return text + "\n";
}

Template::Template(const Program& rules, const char* option, std::string_view text,
                   const MoreNames& more)
    : texts(1) {
    for (size_t at = 0; at < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        if (pair == "{{" || pair == "}}" || pair == "\\\\" || pair == "\\n" || pair == "\\t" ||
            pair == "\\r") {
            const char c = text[++at];
            texts.back() += c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c;
        } else if (text[at] == '{') {
            const size_t end = closing_brace(option, text, at);
            formulas.push_back(
                read_formula(rules, option, trim(text.substr(at + 1, end - at - 1)), more));
            texts.emplace_back();
            at = end;
        } else if (text[at] == '}') {
            throw InputError(fmt::format("a '}}' in {} closes nothing", option),
                             "write '}}' for the brace itself");
        } else {
            texts.back() += text[at];
        }
    }
}

std::string Template::fill(const Constants& constants, const Position& start, Meter& meter) const {
    std::string text = texts[0];
    for (size_t i = 0; i < formulas.size(); ++i) {
        const auto& [program, expr] = formulas[i];
        Evaluator evaluator(program, constants, meter);
        evaluator.look_at(start);
        write(evaluator.value(*expr), expr->type, false, text);
        text += texts[i + 1];
    }
    // An empty list at the end is an empty line, which has to be there to be read.
    return texts.back().ends_with('\n') ? text : text + "\n";
}

}  // namespace whowins::tools::judge

#include "tools/stress/input_text.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace whowins::tools::stress {
namespace {

// Numbers, and a tuple's fields, stand between blanks; anything larger has its own line.
void write(const Value& value, const Type& type, bool with_lengths, std::string& text) {
    if (type.is_number()) {
        text += std::to_string(value.number());
        return;
    }
    if (type == kStr) {
        text += to_utf8(std::u32string(value.numbers().begin(), value.numbers().end()));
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
size_t closing_brace(std::string_view text, size_t open) {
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
        fmt::format("the '{{' of {} in --input is never closed", quote(text.substr(open))),
        "close it by '}', or write '{{' for the brace itself");
}

}  // namespace

std::string judge_text(const Value& value, const Type& type) {
    std::string text;
    write(value, type, true, text);
    return text + "\n";
}

InputTemplate::InputTemplate(const Program& rules, std::string_view text) : texts_(1) {
    for (size_t at = 0; at < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        if (pair == "{{" || pair == "}}" || pair == "\\\\" || pair == "\\n" || pair == "\\t" ||
            pair == "\\r") {
            const char c = text[++at];
            texts_.back() += c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c;
        } else if (text[at] == '{') {
            const size_t end = closing_brace(text, at);
            formulas_.push_back(
                read_formula(rules, "--input", trim(text.substr(at + 1, end - at - 1))));
            texts_.emplace_back();
            at = end;
        } else if (text[at] == '}') {
            throw InputError("a '}' in --input closes nothing", "write '}}' for the brace itself");
        } else {
            texts_.back() += text[at];
        }
    }
}

std::string InputTemplate::fill(const Setup& setup, Meter& meter) const {
    std::string text = texts_[0];
    for (size_t i = 0; i < formulas_.size(); ++i) {
        const auto& [program, expr] = formulas_[i];
        Evaluator evaluator(program, setup.constants(), meter);
        evaluator.look_at(setup.start());
        write(evaluator.value(*expr), expr->type, false, text);
        text += texts_[i + 1];
    }
    // An empty list at the end is an empty line, which has to be there to be read.
    return texts_.back().ends_with('\n') ? text : text + "\n";
}

}  // namespace whowins::tools::stress

#include "rules/lang/source.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/prelude.hpp"

namespace whowins::rules {
namespace {

// How much of a long line is shown on each side of the column.
constexpr size_t kContext = 100;

bool is_wide(char32_t c) {
    return (c >= 0x2E80 && c < 0xD800) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300;
}

Span within_prelude(Span span) { return {span.begin - kPreludeBegin, span.end - kPreludeBegin}; }

}  // namespace

std::string Source::text(Span span) const {
    if (span.begin >= kPreludeBegin) return prelude_source().text(within_prelude(span));
    return to_utf8(std::u32string_view(text_).substr(span.begin, span.end - span.begin));
}

Place Source::place(Span span) const {
    if (span.begin >= kPreludeBegin) return prelude_source().place(within_prelude(span));
    if (const u32 shift = appendix_begin(); appendix_ && span.begin >= shift)
        return appendix_->place({span.begin - shift, span.end - shift});
    const size_t at = std::min<size_t>(span.begin, text_.size());
    const std::u32string_view before = std::u32string_view(text_).substr(0, at);
    const size_t line_begin = before.rfind('\n') + 1;
    const size_t line_end = std::min(text_.find('\n', at), text_.size());
    const size_t first = at - std::min(at - line_begin, kContext);
    const size_t last = std::min(line_end, at + kContext);

    std::u32string excerpt = first > line_begin ? U"..." : U"";
    std::string indent(excerpt.size(), ' ');
    for (size_t i = first; i < last; ++i) {
        const char32_t c = text_[i];
        excerpt += (c < ' ' && c != '\t') || c == 0x7F ? kBadCharacter : c;
        if (i < at) indent += c == '\t' ? "\t" : is_wide(c) ? "  " : " ";
    }
    if (last < line_end) excerpt += U"...";
    return {name_, static_cast<int>(std::count(before.begin(), before.end(), U'\n')) + 1,
            static_cast<int>(at - line_begin) + 1, to_utf8(excerpt), indent};
}

}  // namespace whowins::rules

// The new rules only suggest laws, which are then proved of the real ones. So nothing exact rests
// on how their text is made.
#include "laws/guess/large_numbers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/shapes/heap_list.hpp"
#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "laws/guess/literals.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kLargeNumber = 20'000;
constexpr size_t kMaxLargeNumbers = 2;
// Small values of a param often follow laws of their own.
constexpr i64 kLeastValue = 4;

// By where each large number begins: where it ends, and its value.
using Places = std::map<u32, std::pair<u32, i64>>;

Span hull_of(const Expr& expr) {
    Span span = expr.span;
    for (const ExprPtr& arg : expr.args) {
        const Span part = hull_of(*arg);
        span = {std::min(span.begin, part.begin), std::max(span.end, part.end)};
    }
    return span;
}

// The span of an operation is only that of its operator, and leaves brackets out.
Span text_of(const Source& source, const Expr& expr) {
    const std::u32string& text = source.text();
    Span span = hull_of(expr);
    int open = 0;
    for (u32 at = span.begin, end = span.end; at < end; ++at) {
        open += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
        if (open >= 0 || span.begin == 0) continue;
        span.begin =
            static_cast<u32>(std::min<size_t>(span.begin, text.rfind('(', span.begin - 1)));
        open = 0;
    }
    for (; open > 0 && span.end < text.size(); ++span.end) open -= text[span.end] == ')' ? 1 : 0;
    return span;
}

void look_in(const Program& rules, const Expr& expr, Places& places) {
    const std::optional<i64> number = plain_number(rules, expr);
    if (!number) {
        for (const ExprPtr& arg : expr.args) look_in(rules, *arg, places);
    } else if (*number >= kLargeNumber) {
        const Span span = text_of(*rules.source, expr);
        places[span.begin] = {span.end, *number};
    }
}

std::optional<Shrunk> shrink(const Family& family) {
    Program rules = family.rules();
    Places places;
    each_expression_in_play(rules, [&](ExprPtr& expr) { look_in(rules, *expr, places); });
    for (const Setting& setting : rules.settings) {
        if (setting.target && setting.value && !family.held().contains(setting.name))
            look_in(rules, *setting.value, places);
    }
    std::map<i64, std::string> names;
    std::map<std::string, Term> values;
    std::string params;
    std::string text;
    u32 done = 0;
    for (const auto& [begin, place] : places) {
        const auto [end, number] = place;
        if (begin < done) continue;
        const auto [name, is_new] =
            names.try_emplace(number, unused_name(rules, names.empty() ? "large" : "other"));
        if (is_new) {
            values.emplace(name->second, number);
            params +=
                fmt::format("param {0}: int\nrequire {0} >= {1}\n", name->second, kLeastValue);
        }
        text += rules.source->text({done, begin}) + name->second;
        done = end;
    }
    if (names.empty() || names.size() > kMaxLargeNumbers) return {};
    text += rules.source->text({done, static_cast<u32>(rules.source->text().size())});
    Shrunk shrunk{read_rules(rules.source->name(), params + text), std::move(values)};
    shrunk.rules.stuck = rules.stuck;
    // The text of one heap is that of its list.
    if (shrunk.rules.state != rules.state) shrunk.rules = find_heap_list(shrunk.rules).one_heap;
    return shrunk;
}

}  // namespace

std::optional<Shrunk> with_large_numbers_free(const Family& family) {
    try {
        return shrink(family);
    } catch (const Unproved&) {
        return {};
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace whowins::laws

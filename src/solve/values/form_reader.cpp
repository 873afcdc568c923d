#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "solve/values/notation.hpp"

namespace whowins::solve {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kOtherSpellings = {
    {{"up", "^"},
     {"down", "v"},
     {"↑", "^"},
     {"↓", "v"},
     {"⇑", "^^"},
     {"⇓", "vv"},
     {"±", "+-"},
     {"−", "-"},
     {"∗", "*"}}};

std::string in_plain_signs(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const auto* const other = std::ranges::find_if(
            kOtherSpellings, [&](const auto& pair) { return text.starts_with(pair.first); });
        const bool is_plain = other == kOtherSpellings.end();
        plain += is_plain ? text.substr(0, 1) : other->second;
        text.remove_prefix(is_plain ? 1 : other->first.size());
    }
    return plain;
}

class FormReader {
public:
    FormReader(CanonicalForms& forms, std::string_view text)
        : forms_(forms), typed_(text), text_(in_plain_signs(text)), rest_(text_) {}

    Form whole() {
        const Form form = sum();
        if (!rest_.empty()) refuse("the value should end here");
        return form;
    }

private:
    // The options between two runs of slashes, and the length of the run after them.
    struct Stretch {
        std::vector<Form> options;
        size_t slashes = 0;
    };

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(
            fmt::format("cannot read the value {} {}: {}", quote(typed_),
                        rest_.empty() ? "at its end" : "at " + quote(rest_), cause),
            "write, for example, 3/4, *2, ^*, +-1 or '{2|0||-1}', in quotes for the shell");
    }

    char peek() {
        while (!rest_.empty() && std::isspace(static_cast<u8>(rest_[0])) != 0)
            rest_.remove_prefix(1);
        return rest_.empty() ? '\0' : rest_[0];
    }

    bool takes(std::string_view sign) {
        if (peek() == '\0' || !rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }

    void expect(std::string_view sign) {
        if (!takes(sign)) refuse(quote(sign) + " is missing");
    }

    // Nothing unless a digit comes at once.
    std::optional<i128> digits(i128 most) {
        std::optional<i128> number;
        for (; !rest_.empty() && is_digit(rest_[0]); rest_.remove_prefix(1)) {
            number = 10 * number.value_or(0) + (rest_[0] - '0');
            if (*number > most) refuse(fmt::format("the number is past the limit of {}", most));
        }
        return number;
    }

    i128 needed_digits(i128 most) {
        peek();
        const std::optional<i128> number = digits(most);
        if (!number) refuse("a number is missing");
        return *number;
    }

    Form number() {
        const i128 above = needed_digits(i128{1} << 122);
        const i128 below = takes("/") ? needed_digits(i128{1} << 64) : 1;
        if (below == 0 || (below & (below - 1)) != 0)
            refuse("the denominator of a short game is a power of two");
        if (above / below >= i128{1} << 62) refuse("the number is past the limit of 2**62");
        const auto fraction = static_cast<u64>(above % below * ((i128{1} << 64) / below));
        return forms_.make({Dyadic(static_cast<i64>(above / below), fraction), 0});
    }

    Form of_options(Form left, Form right) { return forms_.make({&left, 1}, {&right, 1}); }

    // ^[n], the sum of the first n powers of up.
    Form up_sum(i128 count) {
        Form form{};
        for (; count > 0; --count) form = of_options(form, forms_.nimber(1));
        return form;
    }

    // After the arrow.
    Form ups() {
        constexpr i128 kMost = CanonicalForms::kMaxDepth;
        if (const bool is_sum = takes("["); is_sum || takes("<")) {
            const i128 count = needed_digits(kMost);
            expect(is_sum ? "]" : ">");
            return forms_.add(up_sum(count), forms_.negate(up_sum(is_sum ? 0 : count - 1)));
        }
        const i128 count = digits(kMost).value_or(1);
        if (count == 0) return Form{};
        Form form = forms_.add(up_sum(1), forms_.nimber(count % 2 == 0 ? 1 : 0));
        for (i128 i = 1; i < count; ++i) form = of_options(Form{}, form);
        return form;
    }

    std::vector<Form> list() {
        std::vector<Form> options;
        if (peek() == '|' || peek() == '}' || peek() == ')') return options;
        do {
            options.push_back(sum());
        } while (takes(","));
        return options;
    }

    std::vector<Form> options_of(std::span<const Stretch> stretches, u32 depth) {
        if (stretches.size() == 1) return stretches[0].options;
        need_depth(depth);
        const std::span<const Stretch> runs = stretches.first(stretches.size() - 1);
        const auto longest = std::ranges::max_element(runs, {}, &Stretch::slashes);
        if (std::ranges::count(runs, longest->slashes, &Stretch::slashes) > 1)
            refuse("two runs of slashes are equally long, so braces have to group them");
        const size_t cut = longest - runs.begin() + 1;
        const std::vector<Form> left = options_of(stretches.first(cut), depth + 1);
        return {forms_.make(left, options_of(stretches.subspan(cut), depth + 1))};
    }

    // After the brace: one game if there is a slash, or else a list.
    std::vector<Form> braces(bool may_be_list) {
        std::vector<Stretch> stretches;
        do {
            Stretch& stretch = stretches.emplace_back(Stretch{list()});
            if (peek() != '|') break;
            stretch.slashes = std::min(rest_.find_first_not_of('|'), rest_.size());
            rest_.remove_prefix(stretch.slashes);
        } while (true);
        if (stretches.size() == 1 && !may_be_list) refuse("'|' is missing");
        expect("}");
        return options_of(stretches, depth_);
    }

    // After "+-".
    Form switch_of() {
        std::vector<Form> left;
        if (takes("(")) {
            left = list();
            expect(")");
        } else {
            left = takes("{") ? braces(true) : std::vector{term()};
        }
        std::vector<Form> right = left;
        for (Form& option : right) option = forms_.negate(option);
        return forms_.make(left, right);
    }

    Form bracketed() {
        const Form form = sum();
        expect(")");
        return form;
    }

    Form tiny() { return of_options(Form{}, of_options(Form{}, forms_.negate(bracketed()))); }

    std::optional<Form> atom() {
        if (is_digit(peek())) return number();
        if (takes("*")) return forms_.nimber(static_cast<i64>(digits(INT32_MAX).value_or(1)));
        if (takes("^")) return ups();
        if (takes("v")) return forms_.negate(ups());
        if (takes("{")) return braces(false)[0];
        if (takes("(")) return bracketed();
        if (takes("Tiny(")) return tiny();
        if (takes("Miny(")) return forms_.negate(tiny());
        return {};
    }

    void need_depth(u32 depth) const {
        if (depth > CanonicalForms::kMaxDepth)
            refuse(fmt::format("it is nested past the limit of {}", CanonicalForms::kMaxDepth));
    }

    // Atoms side by side are added, as in 1/2v*. A minus sign goes with the first alone.
    Form term() {
        need_depth(++depth_);
        std::optional<Form> form;
        if (takes("+-")) {
            form = switch_of();
        } else {
            const bool is_negative = takes("-");
            form = atom();
            if (!form) refuse("a value is missing");
            if (is_negative) form = forms_.negate(*form);
            while (!is_digit(peek())) {
                const std::optional<Form> more = atom();
                if (!more) break;
                form = forms_.add(*form, *more);
            }
        }
        --depth_;
        return *form;
    }

    Form sum() {
        Form form = term();
        while (peek() == '+' || peek() == '-') {
            const bool is_switch = rest_.starts_with("+-");
            const bool subtracts = !is_switch && !takes("+") && takes("-");
            const Form next = term();
            form = forms_.add(form, subtracts ? forms_.negate(next) : next);
        }
        return form;
    }

    CanonicalForms& forms_;
    std::string_view typed_;
    std::string text_;
    std::string_view rest_;
    u32 depth_ = 0;
};

}  // namespace

bool looks_like_value(std::string_view word) {
    std::string letters = in_plain_signs(word);
    for (const std::string_view name : {"Tiny(", "Miny("}) {
        for (size_t at = 0; (at = letters.find(name, at)) != std::string::npos;)
            letters.erase(at, name.size() - 1);
    }
    if (letters.empty() || letters == "-" || letters == "+") return false;
    return letters[0] == '{' ||
           letters.find_first_not_of("0123456789/*^v+-{}|,()[]<> ") == std::string::npos;
}

Form read_form(CanonicalForms& forms, std::string_view text) {
    return FormReader(forms, text).whole();
}

}  // namespace whowins::solve

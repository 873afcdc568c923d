#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "solve/values/notation.hpp"

namespace whowins::solve {
namespace {

constexpr size_t kLongestName = 120;
// A longer run of slashes is hard to count.
constexpr int kMostSlashes = 4;

// number + ups * ^ + *nimber
struct Uptimal {
    Dyadic number;
    i64 ups = 0;
    u32 nimber = 0;

    std::string text() const {
        const char arrow = ups > 0 ? '^' : 'v';
        const i64 count = std::abs(ups);
        return (number == Dyadic() && (ups != 0 || nimber != 0) ? "" : number.name()) +
               (count <= 2 ? std::string(count, arrow) : fmt::format("{}{}", arrow, count)) +
               (nimber <= 1 ? std::string(nimber, '*') : fmt::format("*{}", nimber));
    }
};

class FormWriter {
public:
    explicit FormWriter(CanonicalForms& forms) : forms_(forms) {}

    FormText write(Form form, size_t most) {
        most_ = most;
        text_.clear();
        append(form, true);
        return {text_.substr(0, most), shape_of(form).length, shapes_.size()};
    }

    // Simpler forms come first, and then larger ones. Ids would give no fixed order, as they depend
    // on what was made first.
    std::vector<Form> sorted(std::vector<Form> options) {
        std::ranges::sort(options, {}, [&](Form option) {
            const Shape& shape = shape_of(option);
            return std::tuple(forms_.node(option).depth, -forms_.node(option).stops[0],
                              shape.length, shape.hash);
        });
        return options;
    }

private:
    // Its text is `before`, the lists with the slashes between them, and `after`.
    struct Shape {
        std::string before;
        std::array<std::vector<Form>, 2> lists;
        int slashes = 0;
        std::string after;
        std::optional<Uptimal> uptimal;
        double length = 0;
        u64 hash = 0;
    };

    // The canonical form of n ups and *m is {0 | n - 1 ups and *(m xor 1)}, but ^* is {0,*|0}.
    std::optional<Uptimal> as_uptimal(Form form) {
        if (const auto simple = forms_.as_simple(form))
            return Uptimal{simple->number, 0, simple->nimber};
        const FormStore::Node& node = forms_.node(form);
        if (node.stops[0] != node.stops[1]) return {};
        const Form number = forms_.make({node.stops[0], 0});
        for (const int player : {0, 1}) {
            const i64 sign = player == 0 ? 1 : -1;
            const std::span<const Form> own = node.options_of(player);
            const std::span<const Form> other = node.options_of(1 - player);
            if (other.size() != 1 || std::ranges::count(own, number) == 0) continue;
            const std::optional<Uptimal>& less = shape_of(other[0]).uptimal;
            if (!less || less->number != node.stops[0] || less->ups * sign < 0) continue;
            if (own.size() == 1) return Uptimal{less->number, less->ups + sign, less->nimber ^ 1};
            if (own.size() == 2 && other[0] == number &&
                std::ranges::count(own, forms_.make({less->number, 1})) == 1)
                return Uptimal{less->number, sign, 1};
        }
        return {};
    }

    // The G of {0||0|-G}, for Left, or of {G|0||0}, for Right, if its stops are positive.
    std::optional<Form> tiny_of(Form form, int player) {
        const auto only = [&](Form of, int side) {
            const std::span<const Form> options = forms_.stored_options(of, side);
            return options.size() == 1 ? std::optional(options[0]) : std::nullopt;
        };
        const std::optional<Form> threat = only(form, 1 - player);
        if (only(form, player) != Form{} || !threat || only(*threat, player) != Form{} ||
            !only(*threat, 1 - player))
            return {};
        const Form loss = only(*threat, 1 - player).value();
        const Form size = player == 0 ? forms_.negate(loss) : loss;
        return forms_.node(size).stops[1] > Dyadic() ? std::optional(size) : std::nullopt;
    }

    bool drops_braces(const Shape& outer, const std::vector<Form>& list) {
        if (outer.slashes == 0 || list.size() != 1) return false;
        const int slashes = shape_of(list[0]).slashes;
        return slashes > 0 && slashes < kMostSlashes;
    }

    void lay_out(Form form, Shape& shape) {
        shape.uptimal = as_uptimal(form);
        if (shape.uptimal) {
            shape.before = shape.uptimal->text();
            return;
        }
        for (const int player : {0, 1}) {
            if (const std::optional<Form> size = tiny_of(form, player)) {
                shape = {player == 0 ? "Tiny(" : "Miny(", {{{*size}, {}}}, 0, ")", {}};
                return;
            }
        }
        const bool is_switch = forms_.node(form).stops[0] == -forms_.node(form).stops[1] &&
                               forms_.negate(form) == form;
        for (int player = 0; player < (is_switch ? 1 : 2); ++player) {
            const std::span<const Form> options = forms_.stored_options(form, player);
            shape.lists[player] = sorted({options.begin(), options.end()});
        }
        if (is_switch) {
            const Form first = shape.lists[0][0];
            const bool is_bare = shape.lists[0].size() == 1 &&
                                 (forms_.is_number(first) || shape_of(first).slashes > 0);
            shape.before = is_bare ? "+-" : "+-(";
            shape.after = is_bare ? "" : ")";
            return;
        }
        shape.before = "{";
        shape.after = "}";
        shape.slashes = 1;
        for (const std::vector<Form>& list : shape.lists) {
            if (drops_braces(shape, list))
                shape.slashes = std::max(shape.slashes, shape_of(list[0]).slashes + 1);
        }
    }

    const Shape& shape_of(Form form) {
        if (const auto known = shapes_.find(form); known != shapes_.end()) return known->second;
        forms_.meter().spend(16);
        Shape shape;
        lay_out(form, shape);
        shape.length =
            static_cast<double>(shape.before.size() + shape.after.size()) + shape.slashes;
        const auto mix = [&](u64 word) {
            shape.hash = (shape.hash ^ word) * 0x9E3779B97F4A7C15 + 1;
        };
        for (const char letter : shape.before) mix(letter);
        for (const std::vector<Form>& list : shape.lists) {
            for (const Form option : list) {
                shape.length += shape_of(option).length + (option == list[0] ? 0 : 1);
                mix(std::rotl(shape_of(option).hash, 29));
            }
            if (drops_braces(shape, list)) shape.length -= 2;
            mix(list.size());
        }
        return shapes_.emplace(form, std::move(shape)).first->second;
    }

    void append(Form form, bool with_braces) {
        const Shape& shape = shape_of(form);
        forms_.meter().spend();
        if (with_braces) text_ += shape.before;
        for (const std::vector<Form>& list : shape.lists) {
            for (const Form option : list) {
                if (text_.size() >= most_) return;
                if (option != list[0]) text_ += ',';
                append(option, !drops_braces(shape, list));
            }
            if (&list == shape.lists.data()) text_.append(shape.slashes, '|');
        }
        if (with_braces) text_ += shape.after;
    }

    CanonicalForms& forms_;
    std::unordered_map<Form, Shape> shapes_;
    std::string text_;
    size_t most_ = 0;
};

}  // namespace

FormText write_form(CanonicalForms& forms, Form form, size_t most) {
    return FormWriter(forms).write(form, most);
}

std::vector<FormText> write_forms(CanonicalForms& forms, std::span<const Form> all, size_t most) {
    FormWriter writer(forms);
    std::vector<FormText> texts;
    texts.reserve(all.size());
    for (const Form form : all) texts.push_back(writer.write(form, most));
    return texts;
}

std::vector<Form> options_as_written(CanonicalForms& forms, Form form, int player) {
    std::vector<Form> options;
    options.reserve(forms.option_count(form, player));
    for (u32 i = 0; i < forms.option_count(form, player); ++i)
        options.push_back(forms.option(form, player, i));
    return forms.as_simple(form) ? options : FormWriter(forms).sorted(std::move(options));
}

std::string name_of(CanonicalForms& forms, Form form) {
    const FormText text = write_form(forms, form, kLongestName);
    return text.is_whole() ? text.head : text.head + "...";
}

}  // namespace whowins::solve

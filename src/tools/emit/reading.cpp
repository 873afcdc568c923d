#include "tools/emit/reading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace whowins::tools::emit {

using judge::Field;

Reader::Reader(Writer& writer, const std::vector<Field>& fields, Cases cases)
    : writer_(writer), fields_(fields), cases_(cases) {
    Script& script = writer.script();
    for (const Field& field : fields) {
        const Type& type = field.variable->type;
        variables_.push_back(
            field.input.empty()
                ? script.new_local(type, type == kInt ? "length" : "item")
                : inputs_.emplace_back(script.program.find_input(field.input)->target));
    }
    for (int spare = 0; spare < judge::kSpareLocals; ++spare)
        variables_.push_back(script.new_local(kInt, "row"));
}

bool Reader::is_only_ints() const {
    return cases_ == Cases::One && !writer_.variant().tags.contains("wide") &&
           std::ranges::all_of(fields_, [](const Field& field) {
               return field.variable->type == kInt && !field.value && !field.check &&
                      !field.input.empty();
           });
}

void Reader::begin() {
    if (is_only_ints()) return;
    if (writer_.is_cpp()) return writer_.line("ios::sync_with_stdio(false), cin.tie(nullptr)");
    words_ = writer_.let("words", {}, "read_words()");
}

void Reader::each_case(const ExprPtr& number, bool keeps, Fill body) {
    if (cases_ == Cases::One) {
        if (number) writer_.bind_to(number, {"1", Level::Atom, true});
        if (is_only_ints()) {
            read_only_ints();
        } else {
            read_fields();
            read_end();
        }
        return body();
    }
    if (keeps) {
        std::vector<std::string> types;
        types.reserve(inputs_.size());
        for (const ExprPtr& input : inputs_) types.push_back(writer_.type_name(input->type));
        kept_ = writer_.names().take("cases");
        writer_.line(writer_.either(fmt::format("vector<tuple<{}>> {}", join(types, ", "), kept_),
                                    kept_ + " = []"));
    }
    const auto one_case = [&] {
        read_fields();
        body();
        std::vector<std::string> names;
        names.reserve(inputs_.size());
        for (const ExprPtr& input : inputs_) names.push_back(writer_.text(input));
        if (keeps)
            writer_.line(
                fmt::format(fmt::runtime(writer_.either("{}.emplace_back({})", "{}.append(({},))")),
                            kept_, join(names, ", ")));
    };
    const ExprPtr counter = number ? number : writer_.script().new_local(kInt, "test");
    const auto head = [&] {
        const std::string name = writer_.bind(counter);
        if (cases_ == Cases::ToEnd) {
            return writer_.either(
                number ? fmt::format("for (long long {0} = 1; has_more(); ++{0})", name)
                       : "while (has_more())",
                fmt::format("for {}, _ in enumerate(to_the_end({}), 1)", name, words_));
        }
        return writer_.either(
            fmt::format("for (long long {0} = 1, {1} = as_length(read_int()); {0} <= {1}; ++{0})",
                        name, writer_.names().take("tests")),
            fmt::format("for {} in range(1, as_length(int({}.pop())) + 1)", name, words_));
    };
    writer_.block(Page::Kind::Loop, head, one_case);
    if (cases_ == Cases::Counted) read_end();
}

void Reader::each_kept_case(const ExprPtr& number, Fill body) {
    const ExprPtr counter = number ? number : writer_.script().new_local(kInt, "test");
    writer_.each(counter, range_of(make_int(1), length_of(writer_.verbatim(kept_, kIntList))), [&] {
        for (size_t i = 0; i < inputs_.size(); ++i) {
            const std::string one = fmt::format("{}[{} - 1]", kept_, writer_.text(counter));
            writer_.set(
                writer_.either("const auto& ", "") + writer_.bind(inputs_[i]),
                writer_.either(fmt::format("get<{}>({})", i, one), fmt::format("{}[{}]", one, i)));
        }
        body();
    });
}

void Reader::read_only_ints() {
    if (inputs_.empty()) return;
    std::vector<std::string> names;
    names.reserve(inputs_.size());
    for (const ExprPtr& input : inputs_) names.push_back(writer_.bind(input));
    if (!writer_.is_cpp()) {
        return writer_.set(join(names, ", "), names.size() == 1
                                                  ? "int(sys.stdin.read())"
                                                  : "map(int, sys.stdin.read().split())");
    }
    writer_.line("long long " + join(names, ", "));
    writer_.line(fmt::format(
        "if (char {0}; !(cin >> {1}) || cin >> {0}) give_up(\"the input is not {2}\")",
        writer_.names().take("extra"), join(names, " >> "), counted(names.size(), "64-bit int")));
}

void Reader::read_end() {
    writer_.when(
        writer_.verbatim(writer_.either("(cin >> ws).peek() != EOF", "len(" + words_ + ") != 1"),
                         kBool),
        [&] {
            writer_.line(fmt::format(
                "give_up({})", writer_.quoted(writer_.either(
                                   "the input goes on after its last value",
                                   "the input is cut short, or goes on after its last value"))));
        });
}

ExprPtr Reader::in_script(const ExprPtr& expr) const {
    Rule rule = [&](const ExprPtr& node) -> ExprPtr {
        if (node->op != Op::Local && node->op != Op::Each) return nullptr;
        const ExprPtr& own = variables_[node->slot];
        if (node->op == Op::Local && node->slot < std::ssize(fields_)) return own;
        return make(node->op, node->type, {}, transform_args(node, rule)->args, own->slot);
    };
    return transform(expr, rule);
}

void Reader::read_fields() {
    for (size_t i = 0; i < fields_.size(); ++i) {
        const Field& field = fields_[i];
        const Type& type = field.variable->type;
        if (field.value) {
            writer_.declare(variables_[i], in_script(field.value));
        } else if (field.input.empty() && type == kStr) {
            writer_.line("read_word(" + words_ + ")");
        } else if (!writer_.is_cpp()) {
            const std::string code = read_python(type, field, 0);
            writer_.set(writer_.bind(variables_[i]), code);
        } else if (const std::string name = writer_.bind(variables_[i]);
                   type.is_number() || type == kStr) {
            read_cpp(fmt::format("const {} {}", writer_.type_name(type), name), type, field, 0);
        } else if (type.is_list() && !field.runs_to_end) {
            writer_.line(
                fmt::format("{} {}({})", writer_.type_name(type), name, length_text(field, 0)));
            read_items(name, type, field, 0);
        } else {
            writer_.line(writer_.type_name(type) + " " + name);
            read_cpp(name, type, field, 0);
        }
        if (field.check)
            writer_.insist_on(in_script(field.check),
                              "a length in the input is not that of what it measures");
    }
}

std::string Reader::length_text(const Field& field, size_t depth) {
    const ExprPtr length = field.lengths.empty() ? nullptr : in_script(field.lengths[depth]);
    if (length && length->op == Op::Length) return writer_.text(length);
    return "as_length(" +
           (length ? writer_.text(length)
                   : writer_.either("read_int()", "int(" + words_ + ".pop())")) +
           ")";
}

// The place exists, and is empty.
void Reader::read_cpp(const std::string& place, const Type& type, const Field& field,
                      size_t depth) {
    if (type.is_number() || type == kStr)
        return writer_.set(place, type == kStr    ? "read_word()"
                                  : type == kBool ? "read_bool()"
                                                  : "read_int()");
    if (type.is_tuple()) {
        for (i64 i = 0; i < std::ssize(type.fields()); ++i)
            read_cpp(fmt::format("get<{}>({})", i, place), type.element(i), field, depth);
        return;
    }
    if (type != kSet && !(field.runs_to_end && depth == 0))
        writer_.line(place + ".resize(" + length_text(field, depth) + ")");
    read_items(place, type, field, depth);
}

void Reader::read_items(const std::string& place, const Type& type, const Field& field,
                        size_t depth) {
    const bool runs_to_end = field.runs_to_end && depth == 0;
    std::string item;
    const auto head = [&]() -> std::string {
        item = writer_.names().take(type == kSet                 ? "unread"
                                    : type.element().is_number() ? "x"
                                                                 : "item");
        if (runs_to_end) return "while (has_more())";
        return type == kSet ? fmt::format("for (long long {0} = {1}; {0} > 0; --{0})", item,
                                          length_text(field, depth))
                            : fmt::format("for (auto{} {} : {})",
                                          type.element() == kBool ? "&&" : "&", item, place);
    };
    writer_.block(Page::Kind::Loop, head, [&] {
        if (type == kSet) return writer_.line(place + ".insert(read_int())");
        if (runs_to_end) writer_.set("auto&& " + item, place + ".emplace_back()");
        read_cpp(item, type.element(), field, depth + 1);
    });
    if (type == kBag) writer_.line(fmt::format("sort({0}.begin(), {0}.end())", place));
}

std::string Reader::read_python(const Type& type, const Field& field, size_t depth) {
    if (type == kInt) return fmt::format("int({}.pop())", words_);
    if (type == kBool || type == kStr)
        return fmt::format("read_{}({})", type == kStr ? "word" : "bool", words_);
    if (type.is_tuple()) {
        std::vector<std::string> fields;
        for (const Type& part : type.fields()) fields.push_back(read_python(part, field, depth));
        return "(" + join(fields, ", ") + (fields.size() > 1 ? ")" : ",)");
    }
    const std::string items =
        fmt::format("{} for _ in {}", read_python(type.element(), field, depth + 1),
                    field.runs_to_end && depth == 0 ? "to_the_end(" + words_ + ")"
                                                    : "range(" + length_text(field, depth) + ")");
    return type == kSet   ? "frozenset(" + items + ")"
           : type == kBag ? "tuple(sorted(" + items + "))"
                          : "tuple(" + items + ")";
}

std::string describe_reading(const std::string& name, const Type& type) {
    if (type == kInt) return name;
    if (type == kBool) return name + " as 0 or 1";
    if (type == kStr) return name + " as one word";
    if (type.is_tuple()) return "the parts of " + name;
    const bool is_nested =
        type.element().is_list() || type.element() == kSet || type.element() == kBag;
    return fmt::format("the length of {} and then its elements{}", name,
                       is_nested ? ", each in the same way" : "");
}

}  // namespace whowins::tools::emit

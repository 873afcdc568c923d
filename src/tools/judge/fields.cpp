// A number in the template that is no input, such as `{len(xs)}`, is an equation. So is each `let`,
// and each equality of a `require` line. A length is known once an equation has no other unknown.
#include "tools/judge/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "analysis/algebra/trees.hpp"
#include "analysis/unproved.hpp"
#include "base/text.hpp"

namespace whowins::tools::judge {
namespace {

bool is_collection(const Type& type) { return type.is_list() || type == kSet || type == kBag; }

ExprPtr first_row_of(const ExprPtr& grid) { return element_of(grid, make_int(0)); }

// The lists of `zip(a, b)`; none for anything else.
std::vector<ExprPtr> columns_of(const Expr& expr) {
    if (expr.op != Op::Collect || expr.arg(0).arg(1).op != Op::ListOf ||
        !expr.type.element().is_tuple())
        return {};
    std::vector<ExprPtr> columns;
    for (const ExprPtr& field : expr.arg(0).arg(1).args) {
        if (field->op != Op::Index || !same(field->arg(1), *variable_of(expr.arg(0)))) return {};
        columns.push_back(field->args[0]);
    }
    return columns;
}

class FieldFinder {
public:
    FieldFinder(const Program& rules, const Inputs& given, std::vector<std::string> free)
        : rules_(rules), free_(std::move(free)) {
        for (const auto& [input, value] : given.fixed) {
            if (input == nullptr) continue;
            const ExprPtr& target = rules.find_input(input->name)->target;
            given_.insert(input->name);
            if (target->type == kInt) known_.emplace_back(target, make_int(value.number()));
            if (!target->type.is_number())
                known_.emplace_back(length_of(target), make_int(value.size()));
        }
    }

    std::vector<Field> run(const Template& layout, bool is_one_case) {
        note_equations(layout);
        for (size_t i = 0; i < layout.texts.size(); ++i) {
            skip_words(layout.texts[i], i > 0, i < layout.formulas.size());
            const bool is_last =
                i + 1 == layout.formulas.size() && trim(layout.texts.back()).empty();
            if (i < layout.formulas.size()) read(layout.formulas[i], is_one_case && is_last);
        }
        for (const std::string& name : std::vector(free_)) {
            const ExprPtr& target = rules_.find_input(name)->target;
            const ExprPtr value = target->type == kInt ? value_of(target) : nullptr;
            if (!value)
                throw InputError(
                    fmt::format("--input does not give {}", quote(name)),
                    fmt::format("put {{{0}}} in it, or give a value, as in {0}=...", name));
            add(name, kInt).value = value;
        }
        std::vector<ExprPtr> checks;
        for (const auto& [said, number] : stated_) {
            const ExprPtr value = in_fields(said);
            if (value && !same(*value, *number)) checks.push_back(apply(Op::Equal, value, number));
        }
        if (!checks.empty()) fields_.back().check = joined(Op::And, checks);
        return fields_;
    }

private:
    const Setting* input_of(const Expr& expr) const {
        const auto found = std::ranges::find_if(rules_.settings, [&](const Setting& setting) {
            return setting.kind == Setting::Kind::Input && same(*setting.target, expr);
        });
        return found != rules_.settings.end() ? &*found : nullptr;
    }

    void equate(const ExprPtr& a, const ExprPtr& b) {
        const Attempt<Linear> gap([&] { return linear(a).plus(linear(b), -1); });
        if (gap.if_any() != nullptr) equations_.push_back(gap.get());
    }

    void note_equations(const Template& layout) {
        for (const Setting& setting : rules_.settings) {
            const auto reads_it = [&](const Formula& formula) {
                return same(*formula.expr, *setting.target);
            };
            if (!setting.target) {
                note_condition(setting.value);
            } else if (setting.value && setting.target->type == kInt &&
                       !given_.contains(setting.name) &&
                       (setting.kind == Setting::Kind::Computed ||
                        std::ranges::none_of(layout.formulas, reads_it))) {
                equate(setting.target, setting.value);
            }
        }
    }

    // What is said of the length of every row is said of that of the first.
    void note_condition(const ExprPtr& condition) {
        for (const ExprPtr& test : operands(condition, Op::And)) {
            if (test->op == Op::Equal && test->arg(0).type == kInt)
                equate(test->args[0], test->args[1]);
            if (test->op == Op::All && test->arg(0).arg(0).type.is_list() &&
                is_collection(test->arg(0).arg(0).type.element()) &&
                test->arg(0).arg(1).op != Op::When) {
                const Expr& each = test->arg(0);
                note_condition(
                    substituted(each.args[1], *variable_of(each), first_row_of(each.args[0])));
            }
        }
    }

    // The number in terms of the fields so far, if all that it reads is known; otherwise null.
    ExprPtr in_fields(const ExprPtr& number) const {
        for (const auto& [atom, value] : known_) {
            if (same(*atom, *number)) return value;
        }
        if (number->op == Op::Literal || (number->op == Op::Local && number->slot < 0))
            return number->op == Op::Literal ? number : fields_[-1 - number->slot].variable;
        if (!is_polynomial(number->op) && number->op != Op::Power && number->op != Op::ShiftLeft)
            return nullptr;
        std::vector<ExprPtr> args;
        for (const ExprPtr& arg : number->args) {
            if (!args.emplace_back(in_fields(arg))) return nullptr;
        }
        return with_args(*number, std::move(args));
    }

    ExprPtr value_of(const ExprPtr& number) {
        const auto solves = [&](const Linear& equation) {
            std::vector<Linear::Addend> unknown;
            std::ranges::copy_if(equation.terms, std::back_inserter(unknown),
                                 [&](const Linear::Addend& term) { return !in_fields(term.atom); });
            if (unknown.size() != 1 || std::abs(unknown[0].factor) != 1) return false;
            const Linear rest = linear(unknown[0].atom).plus(equation, -unknown[0].factor);
            known_.emplace_back(unknown[0].atom, tidied(in_fields(written(rest))));
            return true;
        };
        while (!in_fields(number) && std::ranges::any_of(equations_, solves)) {
        }
        return in_fields(number);
    }

    Field& add(const std::string& input, const Type& type) {
        const ExprPtr variable = make(Op::Local, type, {}, {}, static_cast<int>(fields_.size()));
        if (!input.empty()) {
            const ExprPtr& target = rules_.find_input(input)->target;
            std::erase(free_, input);
            read_.insert(input);
            if (type == kInt) known_.emplace(known_.begin(), target, variable);
            if (is_collection(type) || type == kStr)
                known_.emplace_back(length_of(target), length_of(variable));
        }
        return fields_.emplace_back(Field{input, variable});
    }

    void skip_words(const std::string& text, bool is_after, bool is_before) {
        const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
        if (text.empty()
                ? is_after && is_before
                : (is_after && !is_blank(text.front())) || (is_before && !is_blank(text.back())))
            throw InputError("in --input, a brace has no blank or line end beside it",
                             "a program reads words, so write, for example, '{a} {b}'");
        std::istringstream words(text);
        for (std::string word; words >> word;) add({}, kStr);
    }

    bool is_unread(const Setting* input) const {
        return input != nullptr && !given_.contains(input->name) && !read_.contains(input->name);
    }

    void read(const Formula& formula, bool may_run_to_end) {
        const ExprPtr& expr = formula.expr;
        const std::string text = "{" + formula_words(formula) + "}";
        const std::vector<ExprPtr> columns = columns_of(*expr);
        const auto is_open = [&](const ExprPtr& column) {
            return is_unread(input_of(*column)) && column->type.is_list();
        };
        if (const Setting* input = input_of(*expr);
            input != nullptr && (is_unread(input) || !expr->type.is_number())) {
            const std::vector<ExprPtr> lengths = lengths_of(expr, expr->type, may_run_to_end, text);
            Field& field = add(is_unread(input) ? input->name : "", expr->type);
            field.lengths = lengths;
            field.runs_to_end = !lengths.empty() && !lengths[0];
        } else if (!columns.empty() && std::ranges::all_of(columns, is_open)) {
            read_columns(columns, expr->type, may_run_to_end, text);
        } else if (expr->type.is_number()) {
            read_number(expr);
        } else {
            throw InputError(
                fmt::format("a program cannot get the inputs back from {} in --input", text),
                "write an input itself, a number such as {len(xs)}, or {zip(xs, ys)}");
        }
    }

    static std::string formula_words(const Formula& formula) {
        const Source& source = *formula.program.source;
        return to_utf8(source.text().substr(source.appendix_begin()));
    }

    // In an equation, the field has a negative slot, which no local of the rules has.
    void read_number(const ExprPtr& expr) {
        const ExprPtr variable = add({}, kInt).variable;
        const ExprPtr number = make(Op::Local, kInt, {}, {}, -1 - variable->slot);
        const bool is_share = expr->op == Op::Divide && expr->arg(1).op == Op::Literal;
        equate(is_share ? expr->args[0] : expr,
               is_share ? apply(Op::Multiply, expr->args[1], number) : number);
        stated_.emplace_back(expr, variable);
    }

    std::vector<ExprPtr> lengths_of(ExprPtr whole, Type type, bool may_run_to_end,
                                    const std::string& text) {
        std::vector<ExprPtr> lengths;
        for (; is_collection(type); type = type.element(), whole = first_row_of(whole)) {
            lengths.push_back(value_of(length_of(whole)));
            if (lengths.back() || (lengths.size() == 1 && may_run_to_end)) continue;
            throw InputError(
                fmt::format("--input does not say how long {}{} is",
                            lengths.size() > 1 ? "a row of " : "", text),
                lengths.size() > 1
                    ? "put its length before it, as in {len(grid[0])}, or state it in a 'require' "
                      "line"
                    : "put its length before it, as in {len(xs)}, or state it in a 'require' line");
        }
        if (type.is_tuple() && std::ranges::any_of(type.fields(), [](const Type& field) {
                return is_collection(field) || field.is_tuple();
            }))
            throw InputError(fmt::format("--input cannot give the lengths within {}", text),
                             "leave --input out");
        return lengths;
    }

    void read_columns(const std::vector<ExprPtr>& columns, const Type& type, bool may_run_to_end,
                      const std::string& text) {
        const auto measured = std::ranges::find_if(
            columns, [&](const ExprPtr& one) { return value_of(length_of(one)) != nullptr; });
        const std::vector<ExprPtr> lengths = lengths_of(
            measured != columns.end() ? *measured : columns[0], type, may_run_to_end, text);
        Field& rows = add({}, type);
        rows.lengths = lengths;
        rows.runs_to_end = !lengths[0];
        const ExprPtr list = rows.variable;
        const ExprPtr row = make(Op::Local, type.element(), {}, {}, -1);
        for (i64 i = 0; i < std::ssize(columns); ++i) {
            add(input_of(*columns[i])->name, columns[i]->type).value =
                fold_over(Op::Collect, row, list,
                          make(Op::Index, type.element().element(i), {}, {row, make_int(i)}));
        }
    }

    const Program& rules_;
    std::vector<std::string> free_;
    std::set<std::string> given_;
    std::set<std::string> read_;
    std::vector<Linear> equations_;  // Each is 0.
    // Numbers of the rules, in terms of the fields.
    std::vector<std::pair<ExprPtr, ExprPtr>> known_;
    std::vector<std::pair<ExprPtr, ExprPtr>> stated_;  // The numbers of the template, likewise.
    std::vector<Field> fields_;
};

}  // namespace

std::vector<Field> plain_fields(const Program& rules, const std::vector<std::string>& inputs) {
    std::vector<Field> fields;
    fields.reserve(inputs.size());
    for (const std::string& name : inputs) {
        const Type& type = rules.find_input(name)->target->type;
        fields.push_back({name, make(Op::Local, type, {}, {}, static_cast<int>(fields.size()))});
    }
    return fields;
}

std::vector<Field> fields_of(const Program& rules, const Template& layout, const Inputs& given,
                             std::vector<std::string> free, bool is_one_case) {
    std::vector<Field> fields = FieldFinder(rules, given, std::move(free)).run(layout, is_one_case);
    const int spare = static_cast<int>(fields.size());
    Rule to_spare = [&](const ExprPtr& node) -> ExprPtr {
        if (node->slot >= 0 || (node->op != Op::Local && node->op != Op::Each)) return nullptr;
        return make(node->op, node->type, {}, transform_args(node, to_spare)->args, spare);
    };
    for (Field& field : fields) {
        if (field.value) field.value = transform(field.value, to_spare);
    }
    return fields;
}

}  // namespace whowins::tools::judge

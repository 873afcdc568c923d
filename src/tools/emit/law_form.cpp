#include "tools/emit/law_form.hpp"

#include <fmt/core.h>

#include "analysis/moves/refine.hpp"
#include "analysis/unproved.hpp"
#include "rules/lang/reads.hpp"
#include "tools/emit/width.hpp"

namespace whowins::emit {
namespace {

constexpr size_t kLongLaw = 2000;
// The table of a game that splits takes quadratic time.
constexpr i64 kLongSplittingTable = 10'000;

void write_limit(Writer& writer, const Interface& interface, i64 largest) {
    for (const std::string& name : interface.inputs) {
        const ExprPtr& input = writer.script().program.find_input(name)->target;
        if (input->type != kInt) continue;
        writer.line(fmt::format(
            "if (magnitude({}) > {}) give_up(\"an input is too large for 128-bit arithmetic\")",
            writer.text(input), largest));
    }
}

}  // namespace

std::string describe_law(const Finding& finding) {
    const bool is_proved = finding.status == LawStatus::Proved;
    return fmt::format(
        "{}{} {}",
        is_proved ? "A proved law. " : "UNPROVED: this is a conjecture, and may be wrong. ",
        finding.statement, finding.basis);
}

std::string write_law(Formula formula, const Finding& finding, int turn, bool grundy,
                      const Interface& interface, i64& effort) {
    Program& program = formula.program;
    program.moves.clear();
    program.endings.clear();
    const ExprPtr target =
        make(Op::Constant, formula.expr->type, {}, {}, static_cast<int>(program.constants.size()));
    program.constants.push_back(target->type);
    program.settings.push_back({Setting::Kind::Computed, {}, {}, target, formula.expr});
    JobOptions as_written;
    as_written.method = Method::Reference;
    Script script = lower(std::move(program), turn, as_written);
    script.is_law = true;
    take_premises(interface, script);
    refine(script, {}, false, effort);
    script.start.clear();
    const ExprPtr law = script.program.settings.back().value;

    const bool is_cpp = interface.wishes.language == Language::Cpp;
    const Width width = is_cpp ? width_of(script, law, effort) : Width();
    const auto writer = is_cpp ? cpp_writer(script, width.is_wide) : python_writer(script);
    return write_program(*writer, interface, {law}, [&]() -> Solution {
        if (width.largest_input) write_limit(*writer, interface, *width.largest_input);
        const bool has_loop = contains(*law, [](const Expr& node) {
            return node.op == Op::Call || node.op == Op::IsPrime ||
                   is_of_kind(node.op, Operator::Kind::NumberList, Operator::Kind::Fold) ||
                   node.op == Op::Total;
        });
        return {
            grundy ? law : negated(law), grundy ? Worth::Grundy : Worth::Wins,
            describe_law(finding),
            fmt::format(
                "{}.{}",
                has_loop ? "that of the formula; no position is looked at"
                         : "a few operations, whatever the input",
                width.is_wide ? " It works in 128 bits, which 64-bit GCC and Clang have." : "")};
    });
}

bool is_better_folded(const Finding& finding, const Program& rules) {
    if (!finding.period || !finding.preperiod) return false;
    const bool is_quick =
        !rules.splits || *finding.preperiod + *finding.period <= kLongSplittingTable;
    return finding.law.empty() || (finding.law.size() > kLongLaw && is_quick);
}

void fold_start(Script& script, const Finding& finding, const std::vector<std::string>& subjects) {
    const Setting& setting = *script.program.find_input(subjects.front());
    const ExprPtr input = setting.target;
    const ExprPtr start = setting.value ? setting.value : input;
    if (subjects.size() != 1 || script.start.size() != 1 || !same(*script.start[0], *start) ||
        reads_in_play(script.program).constants.contains(input->slot)) {
        throw Unproved{"its period is not that of the state"};
    }
    const i64 first = *finding.preperiod;
    const ExprPtr within =
        shifted(apply(Op::Modulo, shifted(input, -first), make_int(*finding.period)), first);
    script.start[0] = script.new_constant(kInt, "early_" + script.name_of(*input));
    script.program.settings.push_back(
        {Setting::Kind::Computed,
         {},
         {},
         script.start[0],
         choose(apply(Op::Less, input, make_int(first)), input, within)});
}

}  // namespace whowins::emit

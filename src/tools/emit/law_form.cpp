// Programs that rest on a law.

#include <fmt/core.h>

#include "analysis/moves/refine.hpp"
#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "laws/answer/race.hpp"
#include "rules/lang/reads.hpp"
#include "tools/emit/draft.hpp"
#include "tools/emit/width.hpp"

namespace whowins::tools::emit {
namespace {

constexpr double kUsualLawSeconds = 4;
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

std::string describe_law(const Finding& finding) {
    const bool is_proved = finding.status == LawStatus::Proved;
    return fmt::format(
        "{}{} {}",
        is_proved ? "A proved law. " : "UNPROVED: this is a conjecture, and may be wrong. ",
        finding.statement, finding.basis);
}

// Whether a program had better work the first period out than have it written in.
bool is_better_folded(const Finding& finding, const Program& rules) {
    if (!finding.period || !finding.preperiod) return false;
    const bool is_quick =
        !rules.splits || *finding.preperiod + *finding.period <= kLongSplittingTable;
    return finding.law.empty() || (finding.law.size() > kLongLaw && is_quick);
}

// Makes play start in the first period, at a position with the same answer.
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

// The inputs that the law has to be about: the free ones or, if there is none, the large ones.
std::vector<std::string> subjects_of_law(const Draft& draft) {
    std::vector<std::string> names = draft.interface.inputs;
    for (const FixedInput& given : draft.inputs.fixed) {
        if (draft.interface.inputs.empty() && given.input != nullptr && !given.input->value &&
            laws::distance_of(*draft.job, {{given}, {}}) != laws::Distance::Near)
            names.push_back(given.input->name);
    }
    return names;
}

laws::Discovery find_usable_law(const Draft& draft, const std::vector<std::string>& subjects) {
    Job& job = *draft.job;
    if (draft.script.can_draw)
        throw Unproved{"a law tells only the losses, and this game has scores or draws"};
    if (subjects.empty()) throw Unproved{"no input is free"};
    for (const std::string& name : draft.interface.inputs) {
        if (job.rules().find_input(name)->value)
            throw Unproved{quote(name) + " has a default, which a law would assume"};
    }
    Inputs others = draft.inputs;
    std::erase_if(others.fixed, [&](const FixedInput& fixed) {
        return fixed.input != nullptr && std::ranges::count(subjects, fixed.input->name) > 0;
    });
    const EmitWishes& wishes = draft.interface.wishes;
    const std::optional<double> limit = job.budget().limits().seconds;
    laws::Discovery found;
    try {
        found = laws::find_law(job, others,
                               wishes.law_seconds.value_or(limit ? *limit / 2 : kUsualLawSeconds));
    } catch (const Error& error) {
        throw Unproved{error.what()};
    }
    const LawStatus status = found.finding.status;
    if (status == LawStatus::Conjecture && !wishes.conjecture) {
        if (job.options().notify && !found.finding.law.empty())
            job.options().notify("there is a law that is not proved; --conjecture would write it");
        throw Unproved{"the one that was found is not proved"};
    }
    if (status != LawStatus::Proved && status != LawStatus::Conjecture)
        throw Unproved{"none was found"};
    return found;
}

Emitted program_by_law(Draft& draft) {
    const std::vector<std::string> subjects = subjects_of_law(draft);
    const auto [law, finding, theorem] = find_usable_law(draft, subjects);
    const char* form = finding.status == LawStatus::Proved ? "law" : "conjecture";
    const Job& job = *draft.job;
    if (is_better_folded(finding, job.rules())) {
        Draft folded = draft;
        fold_start(folded.script, finding, subjects);
        folded.preface =
            describe_law(finding) + " So it is enough to play from within the first period. ";
        ++folded.next_strategy;
        folded.finish();
        return {folded.result.code, form};
    }
    std::optional<Formula> formula = laws::formula_of(law.value(), job.rules());
    if (!formula) throw Unproved{"it cannot be written as a formula"};
    // The law of a family has the slots of the rules, but not their defaults.
    formula->program.settings = job.rules().settings;
    formula->program = draft.for_program(std::move(formula->program));
    return {write_law(std::move(*formula), finding, draft.turn, job.options().grundy,
                      draft.interface, draft.effort),
            form};
}

}  // namespace

std::string write_law(Formula formula, const Finding& finding, int turn, bool grundy,
                      const Interface& interface, i64& effort) {
    Program& program = formula.program;
    program.moves.clear();
    program.endings.clear();
    const ExprPtr target =
        make(Op::Constant, formula.expr->type, {}, {}, static_cast<int>(program.constants.size()));
    program.constants.push_back(target->type);
    program.settings.push_back({Setting::Kind::Computed, {}, {}, target, formula.expr});

    Script script = lower(std::move(program), turn, [](Shortcut) { return false; });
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

bool write_by_law(Draft& draft) {
    try {
        draft.result = program_by_law(draft);
        return true;
    } catch (const Unproved& unproved) {
        if (draft.job->options().method != Method::Law) throw;
        throw LimitError("there is no law: " + unproved.missing,
                         "leave --method out for a program that searches; 'whowins law' says more");
    }
}

}  // namespace whowins::tools::emit

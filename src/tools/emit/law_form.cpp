// Programs that rest on a law.

#include <fmt/format.h>

#include "analysis/moves/graft.hpp"
#include "analysis/moves/refine.hpp"
#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "laws/answer/race.hpp"
#include "laws/law/shared_values.hpp"
#include "rules/lang/prelude.hpp"
#include "rules/lang/reads.hpp"
#include "tools/emit/draft.hpp"
#include "tools/emit/limits.hpp"
#include "tools/emit/width.hpp"

namespace whowins::tools::emit {
namespace {

constexpr double kUsualLawSeconds = 4;
constexpr double kUsualConjectureSeconds = 11;
constexpr size_t kLongLaw = 2000;
// The table of a game that splits takes quadratic time.
constexpr i64 kLongSplittingTable = 10'000;

void write_limit(Writer& writer, const Interface& interface, i64 largest) {
    for (const std::string& name : interface.open_inputs()) {
        const ExprPtr& input = writer.script().program.find_input(name)->target;
        if (input->type != kInt) continue;
        writer.line(fmt::format(
            "if (magnitude({}) > {}) give_up(\"an input is too large for 128-bit arithmetic\")",
            writer.text(input), largest));
    }
}

// Why there is no proof is left out, since that may name a file.
std::string describe_law(const Finding& finding) {
    const bool is_proved = finding.status == LawStatus::Proved;
    return fmt::format(
        "{}{} {}",
        is_proved ? "A proved law. " : "UNPROVED: this is a conjecture, and may be wrong. ",
        finding.statement, finding.basis.substr(0, finding.basis.find(laws::kNoProof)));
}

std::string name_for(const Expr& part) {
    switch (part.op) {
        case Op::Min: return "least";
        case Op::Max: return "greatest";
        case Op::Xor: return "nim_sum";
        case Op::Sorted: return "in_order";
        case Op::Reversed: return "backwards";
        default: return part.type.is_number() ? "total" : "numbers";
    }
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
    if (subjects.size() != 1 || script.start().size() != 1 || !same(*script.start()[0], *start) ||
        reads_in_play(script.program).constants.contains(input->slot)) {
        throw Unproved{"its period is not that of the state"};
    }
    const i64 first = *finding.preperiod;
    const ExprPtr within =
        shifted(apply(Op::Modulo, shifted(input, -first), make_int(*finding.period)), first);
    script.starts[0].values[0] =
        script.keep("early_" + script.name_of(*input),
                    choose(apply(Op::Less, input, make_int(first)), input, within));
}

// The inputs that the law has to be about: the free ones or, if there is none, the large ones.
std::vector<std::string> subjects_of_law(const Draft& draft) {
    std::vector<std::string> names = draft.interface.open_inputs();
    for (const FixedInput& given : draft.inputs.fixed) {
        if (draft.interface.open_inputs().empty() && given.input != nullptr &&
            !given.input->value &&
            laws::distance_of(*draft.job, {{given}, {}}) != laws::Distance::Near)
            names.push_back(given.input->name);
    }
    return names;
}

// `usual` holds where the user has set no time.
double seconds_for_law(const Draft& draft, double usual) {
    const std::optional<double> limit = draft.job->budget().limits().seconds;
    return draft.interface.wishes.law_seconds.value_or(limit ? *limit / 2 : usual);
}

laws::Discovery tested_claim(const Draft& draft) {
    Job& job = *draft.job;
    laws::Discovery found =
        laws::check_claim(job, draft.inputs, draft.interface.wishes.claim.value(),
                          seconds_for_law(draft, kUsualConjectureSeconds));
    const Finding& finding = found.finding;
    if (finding.status == LawStatus::Refuted)
        throw InputError("the claim is false. " + finding.statement,
                         "mend it, or leave --claim out");
    if (finding.status == LawStatus::None)
        throw LimitError(
            "the claim could not be tested. " + finding.statement + " " + finding.basis,
            "give more --time, or leave --claim out");
    if (found.law->has_draws)
        throw InputError("a claim tells only the losses, and this game has draws",
                         "leave --claim out, and try --conjecture");
    return found;
}

laws::Discovery find_usable_law(const Draft& draft, const std::vector<std::string>& subjects) {
    Job& job = *draft.job;
    if (subjects.empty()) throw Unproved{"no input is free"};
    for (const std::string& name : draft.interface.open_inputs()) {
        if (job.rules().find_input(name)->value)
            throw Unproved{quote(name) + " has a default, which a law would assume"};
    }
    const EmitWishes& wishes = draft.interface.wishes;
    if (wishes.claim) return tested_claim(draft);
    const bool takes_conjecture = wishes.conjecture && (job.options().method == Method::Law ||
                                                        !has_quick_exact_program(draft));
    if (draft.script.can_draw && !job.rules().scoring && !takes_conjecture)
        throw Unproved{wishes.conjecture ? "an exact program is as fast"
                                         : "no law of draws is proved; --conjecture looks for one"};
    Inputs others = draft.inputs;
    std::erase_if(others.fixed, [&](const FixedInput& fixed) {
        return fixed.input != nullptr && std::ranges::count(subjects, fixed.input->name) > 0;
    });
    laws::Discovery found;
    try {
        found = laws::find_law(
            job, others,
            seconds_for_law(draft, takes_conjecture ? kUsualConjectureSeconds : kUsualLawSeconds),
            takes_conjecture ? laws::Purpose::Conjecture : laws::Purpose::Proof);
    } catch (const Error& error) {
        throw Unproved{error.what()};
    }
    const LawStatus status = found.finding.status;
    if (status != LawStatus::Proved && status != LawStatus::Conjecture)
        throw Unproved{"none was found"};
    if (found.law && found.law->has_draws && !found.law->draws)
        throw Unproved{"the one that was found does not tell draws from wins"};
    if (status == LawStatus::Proved || takes_conjecture) return found;
    if (wishes.conjecture)
        throw Unproved{"the one that was found is not proved, and an exact program is as fast"};
    if (!found.finding.law.empty() && job.options().notify)
        job.options().notify("there is a law that is not proved; --conjecture would write it");
    throw Unproved{"the one that was found is not proved"};
}

Emitted program_by_law(const Draft& whole) {
    const std::vector<std::string> subjects = subjects_of_law(whole);
    const auto [law, finding, theorem] = find_usable_law(whole, subjects);
    const char* form = finding.status == LawStatus::Proved ? "law" : "conjecture";
    const Job& job = *whole.job;
    Draft draft = whole;
    if (is_better_folded(finding, job.rules())) {
        fold_start(draft.script, finding, subjects);
        draft.preface =
            describe_law(finding) + " So it is enough to play from within the first period. ";
        ++draft.next_strategy;
        draft.finish();
        return {draft.result.code, form};
    }
    std::optional<Formula> formula = laws::formula_of(law.value(), job.rules());
    if (!formula) throw Unproved{"it cannot be written as a formula"};
    // The law of a family has the slots of the rules, but not their defaults.
    formula->program.settings = job.rules().settings;
    formula->program = draft.for_program(std::move(formula->program));
    if (law->draws)
        formula->expr =
            choose(formula->expr, make_int(-1), choose(law->draws, make_int(0), make_int(1)));
    write_law(draft, std::move(*formula), finding, form);
    return draft.result;
}

// The proved law of the Grundy values of one kind of part.
std::optional<std::pair<Formula, Finding>> law_of_part(const Draft& draft, Job& part,
                                                       double seconds) {
    Inputs given;
    for (const auto& [input, value] : draft.inputs.fixed) {
        const Setting* own = part.program().find_input(input->name);
        if (own != nullptr && own->target->op == Op::Constant) given.fixed.push_back({own, value});
    }
    for (const std::string& name : draft.interface.open_inputs()) {
        const Setting* own = part.rules().find_input(name);
        if (own != nullptr && own->value) return {};
    }
    try {
        const laws::Discovery found = laws::find_law(part, given, seconds, laws::Purpose::Proof);
        if (found.finding.status != LawStatus::Proved) return {};
        std::optional<Formula> formula = laws::formula_of(found.law.value(), part.rules());
        return formula ? std::optional(std::pair(std::move(*formula), found.finding))
                       : std::nullopt;
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace

void write_law(Draft& draft, Formula formula, const Finding& finding, const char* form) {
    Program& program = formula.program;
    program.moves.clear();
    program.endings.clear();
    const auto keep = [&](const std::string& name, const ExprPtr& value) {
        ExprPtr constant =
            make(Op::Constant, value->type, {}, {}, static_cast<int>(program.constants.size()));
        program.constants.push_back(value->type);
        program.settings.push_back({Setting::Kind::Computed, name, {}, constant, value});
        return constant;
    };
    bool shares = false;
    const ExprPtr target =
        keep({}, laws::with_shared_values(formula.expr, [&](const ExprPtr& part) {
                 shares = true;
                 return keep(name_for(*part), part);
             }));
    // Only a law that is one expression over numbers and plain folds gets a width of its own.
    const bool is_plain =
        !shares && !program.scoring && !contains(*formula.expr, [](const Expr& node) {
            return node.op == Op::Collect ||
                   (node.op == Op::Call &&
                    (!node.type.is_number() || node.span.begin >= kPreludeBegin));
        });

    draft.lower_from(std::move(program), false);
    Script& script = draft.script;
    script.is_law = is_plain;
    refine(script, {}, false, draft.effort);
    script.starts = {{}};
    script.program.partizan = false;
    const ExprPtr law = std::ranges::find(script.program.settings, target, &Setting::target)->value;

    const Worth worth = law->type == kBool            ? Worth::Wins
                        : draft.goal == Goal::Outcome ? Worth::Outcome
                                                      : draft.worth();
    const Width width = is_plain && draft.interface.wishes.language == Language::Cpp
                            ? width_of(script, law, draft.effort)
                            : Width();
    const bool has_loop =
        shares || contains(*law, [](const Expr& node) {
            return node.op == Op::Call || node.op == Op::IsPrime || node.op == Op::Total ||
                   is_of_kind(node.op, Operator::Kind::NumberList, Operator::Kind::Fold);
        });
    const auto body = [&](Writer& writer) -> Solution {
        if (width.largest_input) write_limit(writer, draft.interface, *width.largest_input);
        return {
            [&](const Next&) { return worth == Worth::Wins ? negated(law) : law; }, worth,
            describe_law(finding),
            fmt::format(
                "{}.{}",
                has_loop ? "that of the formula; no position is looked at"
                         : "a few operations, whatever the input",
                width.is_wide ? " It works in 128 bits, which 64-bit GCC and Clang have." : "")};
    };
    draft.write(script, form, {law}, body, {.is_wide = width.is_wide});
}

bool write_parts_by_law(Draft& draft, const Decomposition& sum) {
    const Method method = draft.job->options().method;
    if (!draft.uses(Shortcut::Laws) || draft.longest_list ||
        (method != Method::Auto && method != Method::Law))
        return false;
    Script script = draft.script;
    const auto calls_with_state = [](const Expr& node) {
        return node.op == Op::Call && node.reads_state;
    };
    std::vector<Part> heaps;
    std::string why;
    auto start = script.starts.begin();
    for (size_t kind = 0; kind < sum.kinds.size(); ++kind) {
        const auto law = law_of_part(
            draft, draft.job->part(kind),
            seconds_for_law(draft, kUsualLawSeconds) / static_cast<double>(sum.kinds.size()));
        if (!law || contains(*law->first.expr, calls_with_state)) return false;
        why += (why.empty() ? "" : " ") + describe_law(law->second);
        for (size_t i = 0; i < sum.kinds[kind].parts.size(); ++i) {
            const Next values = values_of_kind(sum, kind, start->values);
            const ExprPtr value = grafted(script.program, law->first, [&](const ExprPtr& variable) {
                return variable->op == Op::State ? values[variable->slot] : variable;
            });
            heaps.push_back({{value}, start->source, start->slot});
            ++start;
        }
    }
    script.starts = std::move(heaps);
    script.program.moves.clear();
    draft.refine(script, {});
    return draft.write(script, "law", {}, [&](Writer&) -> Solution {
        return {[](const Next& heap) { return heap[0]; }, Worth::Grundy, "For one part: " + why,
                "that of the formula, for each part; no position is looked at."};
    });
}

bool write_by_law(Draft& draft) {
    try {
        draft.result = program_by_law(draft);
        return true;
    } catch (const Unproved& unproved) {
        if (draft.interface.wishes.claim)
            throw InputError("the claim cannot be written: " + unproved.missing,
                             "leave --claim out");
        if (draft.job->options().method != Method::Law) throw;
        throw LimitError("there is no law: " + unproved.missing,
                         "leave --method out for a program that searches; 'whowins law' says more");
    }
}

}  // namespace whowins::tools::emit

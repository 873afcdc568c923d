// Takes the first form that fits: a law, a table, a memo on a bit mask, a memo on the position.
#include "tools/emit/emit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/moves/refine.hpp"
#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "rules/eval/setup.hpp"
#include "solve/plan/job.hpp"
#include "tools/emit/law_form.hpp"
#include "tools/emit/requirements.hpp"

namespace whowins {
namespace emit {
namespace {

// Steps of the prover, in all: about a second.
constexpr i64 kEffort = 20'000'000;
constexpr i64 kLarge = 100'000;
constexpr size_t kShownCharacters = 60;
constexpr i64 kMaxNodes = 200'000;
// With the inputs known, a table of more cells than this gives way to a memo.
constexpr double kMaxCells = 1e9;

class Emitter {
public:
    Emitter(Job& job, const Inputs& inputs, const EmitWishes& wishes)
        : job_(job), inputs_(inputs), options_(job.options()) {
        for (const auto& [input, value] : inputs.fixed) {
            if (input == nullptr) turn_ = static_cast<int>(value.number());
            if (input != nullptr) given_[input->name] = value;
        }
        interface_ = interface_for(
            job.rules(), [&](const Setting& input) { return given_.contains(input.name); },
            options_.grundy, wishes);
        for (const auto& [input, value] : inputs.fixed) {
            interface_.assumptions.push_back(
                input == nullptr
                    ? fmt::format("turn = {}", turn_)
                    : input->name + " = " + show(value, input->target->type, kShownCharacters));
        }
        if (options_.misere) interface_.assumptions.emplace_back("a player who cannot move wins");
        need_modest_size();
        check_requirements();
    }

    Emitted run() {
        Script script = lower(for_program(job_.rules()), turn_, options_);
        take_premises(interface_, script);
        if (auto lawful = attempt("law", [&] { return by_law(script); })) return *lawful;
        return by_play(std::move(script));
    }

private:
    Emitted by_law(Script script) {
        const std::vector<std::string> subjects = subjects_of_law();
        const Finding finding = find_usable_law(script, subjects);
        const char* form = finding.status == LawStatus::Proved ? "law" : "conjecture";
        if (is_better_folded(finding, job_.rules())) {
            fold_start(script, finding, subjects);
            preface_ =
                describe_law(finding) + " So it is enough to play from within the first period. ";
            return {by_play(std::move(script)).code, form};
        }
        if (finding.law.empty()) throw Unproved{"it cannot be written as a formula"};
        Formula formula = read_formula(job_.rules(), "law", finding.law);
        formula.program = for_program(std::move(formula.program));
        return {write_law(std::move(formula), finding, turn_, options_.grundy, interface_, effort_),
                form};
    }

    // The free inputs; or if there is none, those that are too large to play out.
    std::vector<std::string> subjects_of_law() const {
        std::vector<std::string> names = interface_.inputs;
        for (const auto& [name, value] : given_) {
            const Setting& input = *job_.rules().find_input(name);
            const auto is_large = [](i64 number) { return number > kLarge || number < -kLarge; };
            const bool has_large =
                input.target->type == kInt
                    ? is_large(value.number())
                    : input.target->type == kIntList &&
                          std::any_of(value.numbers().begin(), value.numbers().end(), is_large);
            if (interface_.inputs.empty() && !input.value && has_large) names.push_back(name);
        }
        return names;
    }

    Finding find_usable_law(const Script& script, const std::vector<std::string>& subjects) {
        if (options_.method != Method::Law &&
            (options_.method != Method::Auto || !options_.uses(Shortcut::Laws)))
            throw Unproved{"it is switched off"};
        if (script.can_draw)
            throw Unproved{"a law tells only the losses, and this game has scores or draws"};
        if (subjects.empty()) throw Unproved{"no input is free"};
        for (const std::string& name : interface_.inputs) {
            if (job_.rules().find_input(name)->value)
                throw Unproved{quote(name) + " has a default, which a law would assume"};
        }
        Inputs others = inputs_;
        std::erase_if(others.fixed, [&](const FixedInput& fixed) {
            return fixed.input != nullptr &&
                   std::count(subjects.begin(), subjects.end(), fixed.input->name) > 0;
        });
        Finding finding;
        try {
            finding = find_law(job_, others, interface_.wishes.law_seconds);
        } catch (const Error& error) {
            throw Unproved{error.what()};
        }
        if (finding.status == LawStatus::Conjecture && !interface_.wishes.conjecture) {
            if (options_.notify && !finding.law.empty())
                options_.notify("there is a law that is not proved; --conjecture would write it");
            throw Unproved{"the one that was found is not proved"};
        }
        if (finding.status != LawStatus::Proved && finding.status != LawStatus::Conjecture)
            throw Unproved{"none was found"};
        return finding;
    }

    Emitted by_play(Script script) {
        refine(script, {}, false, effort_);
        inline_temporaries(script);
        if (options_.method == Method::Backtrack && !job_.needs_whole_sum()) {
            finish(script, {});
            return write(script, "backtrack", {}, [&](Writer& writer) {
                return write_backtracking(writer, worth_of(script));
            });
        }
        std::vector<ExprPtr> premises;
        try {
            const NormalForm form = normal_form(script.program);
            const Box box = find_box(script, form, effort_);
            premises = box.premises(script);
            if (auto table = attempt("table", [&] { return as_table(script, form, box); }))
                return *table;
            if (auto masked = attempt("bit mask", [&] { return as_mask(script, form); }))
                return *masked;
        } catch (const Unproved& unproved) {
            decline("table", unproved);
        }
        finish(script, premises);
        return write(script, "memo", {}, [&](Writer& writer) {
            return job_.goal() == Goal::Outcome ? write_search(writer)
                                                : write_memo(writer, worth_of(script));
        });
    }

    void need_modest_size() const {
        Program rules = job_.rules();
        i64 nodes = 0;
        each_expression_in_play(rules, [&](const ExprPtr& expr) { nodes += expr->size; });
        for (const Setting& setting : rules.settings)
            nodes += setting.value ? setting.value->size : 0;
        if (nodes <= kMaxNodes) return;
        throw LimitError(fmt::format("the rules pass the limit of {} operations for a program",
                                     show_count(kMaxNodes)),
                         "name what is repeated with 'let' or 'def'");
    }

    // Those that read only given inputs are checked here, and the program tests the rest.
    void check_requirements() {
        Program known = with_inputs(job_.rules());
        Reads open;
        std::erase_if(known.settings, [&](const Setting& setting) {
            Reads reads;
            if (setting.value) reads.add(known, *setting.value);
            const auto meets = [](const std::set<int>& a, const std::set<int>& b) {
                return std::any_of(a.begin(), a.end(), [&](int slot) { return b.contains(slot); });
            };
            if (setting.value && !meets(reads.constants, open.constants) &&
                !meets(reads.state, open.state))
                return false;
            if (setting.target) open.add(known, *setting.target);
            if (!setting.target)
                interface_.assumptions.push_back(requirement_text(*known.source, setting.span));
            return true;
        });
        for (const Setting& setting : known.settings) {
            if (!setting.target) settled_.insert(setting.span.begin);
        }
        Meter meter(job_.budget());
        Setup setup(known, meter);
        setup.set(nullptr, Value(turn_));
        if (const Setting* broken = setup.settle([](const ExprPtr&) { return false; }))
            setup.refuse(*broken);
    }

    Program with_inputs(Program rules) const {
        rules.symmetries.clear();
        const std::vector<std::string>& read = interface_.inputs;
        for (Setting& setting : rules.settings) {
            if (setting.kind != Setting::Kind::Input) continue;
            if (given_.contains(setting.name))
                setting.value = make_literal(given_.at(setting.name), setting.target->type);
            if (std::find(read.begin(), read.end(), setting.name) != read.end())
                setting.value = nullptr;
        }
        return rules;
    }

    // A program tests each condition that it keeps, and knows nothing of the others.
    Program for_program(Program written) const {
        Program rules = with_inputs(std::move(written));
        for (Setting& setting : rules.settings) {
            if (setting.target) continue;
            ExprPtr kept;
            for (const ExprPtr& part : operands(setting.value, Op::And)) {
                if (!is_quick_to_test(rules, *part)) continue;
                kept = kept ? apply(Op::And, kept, part) : part;
            }
            setting.value = kept ? kept : truth(true);
        }
        std::erase_if(rules.settings, [&](const Setting& setting) {
            return !setting.target && settled_.contains(setting.span.begin);
        });
        return rules;
    }

    Worth worth_of(const Script& script) const {
        if (job_.goal() != Goal::Outcome)
            return job_.goal() == Goal::Score ? Worth::Score : Worth::Grundy;
        return script.can_draw ? Worth::Outcome : Worth::Wins;
    }

    void decline(const std::string& form, const Unproved& unproved) {
        const std::string fact = fmt::format("no {}: {}", form, unproved.missing);
        if (options_.method == Method::Law && form == "law")
            throw LimitError(
                "there is " + fact,
                "leave --method out for a program that searches; 'whowins law' says more");
        job_.note(fact);
        if (options_.method == Method::Table && form == "table" && options_.notify)
            options_.notify(fact + "; the program uses a memo");
    }

    std::optional<Emitted> attempt(const std::string& form, FunctionRef<Emitted()> make) {
        try {
            return make();
        } catch (const Unproved& unproved) {
            decline(form, unproved);
            return {};
        }
    }

    bool finish(Script& script, const std::vector<ExprPtr>& premises) {
        Meter(job_.budget()).check();
        return refine(script, premises, options_.uses(Shortcut::PrefixSums), effort_);
    }

    Emitted write(Script& script, const char* form, const std::vector<ExprPtr>& also_read,
                  FunctionRef<Solution(Writer&)> body) const {
        const auto writer = interface_.wishes.language == Language::Cpp ? cpp_writer(script, false)
                                                                        : python_writer(script);
        const auto solve = [&] {
            Solution solution = body(*writer);
            solution.why.insert(0, preface_);
            return solution;
        };
        return {write_program(*writer, interface_, also_read, solve), form};
    }

    bool is_huge(const Script& script, const Box& box) {
        Facts facts = script.facts(effort_);
        const double side = std::pow(kMaxCells, 1.0 / static_cast<double>(box.sides.size()));
        const auto is_far = [](const Expr& node) {
            return node.op == Op::Literal && node.type == kInt &&
                   std::abs(static_cast<double>(node.number())) > kMaxCells;
        };
        // A bound that is far from the start was put there by one long step.
        const auto has_far_bound = [&](const Box::Side& one) {
            return std::ranges::any_of(std::array{one.low, one.high}, [&](const ExprPtr& bound) {
                return bound->op != Op::Literal && contains(*bound, is_far);
            });
        };
        return std::ranges::any_of(box.sides, has_far_bound) ||
               std::all_of(box.sides.begin(), box.sides.end(), [&](const Box::Side& one) {
                   return facts.at_least(apply(Op::Subtract, one.high, one.low),
                                         static_cast<i64>(side));
               });
    }

    Emitted as_table(Script script, const NormalForm& form, const Box& box) {
        const bool is_forced = options_.method == Method::Table;
        if (!is_forced && (options_.method == Method::Memo || !options_.uses(Shortcut::Dense)))
            throw Unproved{"it is switched off"};
        if (job_.needs_whole_sum()) throw Unproved{"the parts of a split have no Grundy values"};
        const Sweep sweep = find_sweep(script, form, box, effort_);
        const bool is_rolling = sweep.longest_step && options_.uses(Shortcut::Rolling);
        const Box cells = is_rolling ? box : without_dead_margins(script, form, box, effort_);
        if (!is_forced && (!sweep.is_dense || is_huge(script, cells)))
            throw Unproved{"play would come to few of its cells"};
        if (!finish(script, box.premises(script)))
            throw Unproved{"the rules may raise an error in a cell that play does not come to"};
        for (const Setting& setting : script.program.settings) {
            for (int slot = 0; setting.target && slot < std::ssize(script.start); ++slot) {
                if (script.name_of(*script.state(slot)) == script.name_of(*setting.target))
                    script.names[key_of(*setting.target)].insert(0, "start_");
            }
        }
        return write(script, "table", cells.premises(script), [&](Writer& writer) {
            return write_table(writer, worth_of(script), cells, sweep, is_rolling);
        });
    }

    Emitted as_mask(Script script, const NormalForm& form) {
        if (!options_.uses(Shortcut::Subsets)) throw Unproved{"it is switched off"};
        const Mask mask = use_bit_mask(script, form, effort_);
        const ExprPtr fits = apply(Op::LessEqual, mask.size, make_int(kMaxMaskBits));
        const bool checks_size = !script.facts(effort_).proves(fits);
        finish(script, {interface_.wishes.language == Language::Cpp ? fits : truth(true)});
        return write(script, "bit mask", {mask.size, mask.first}, [&](Writer& writer) {
            return write_mask_memo(writer, worth_of(script), mask, checks_size);
        });
    }

    Job& job_;
    const Inputs& inputs_;
    const JobOptions& options_;
    std::map<std::string, Value> given_;
    std::set<u32> settled_;  // Where the `require` lines begin that the given inputs meet.
    int turn_ = 0;
    Interface interface_;
    i64 effort_ = kEffort;
    std::string preface_;  // To the reason why the program is right.
};

}  // namespace
}  // namespace emit

Emitted emit_program(Job& job, const Inputs& inputs, const EmitWishes& wishes) {
    Emitted emitted = emit::Emitter(job, inputs, wishes).run();
    job.note("the program's form: " + emitted.form);
    return emitted;
}

}  // namespace whowins

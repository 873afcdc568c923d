#include "tools/emit/draft.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/moves/refine.hpp"

#include "analysis/moves/graft.hpp"
#include "analysis/moves/indexes.hpp"
#include "analysis/recasts/recast.hpp"
#include "analysis/tables/starts.hpp"
#include "base/text.hpp"
#include "rules/eval/setup.hpp"
#include "tools/emit/requirements.hpp"

namespace whowins::tools::emit {
namespace {

// All the proofs about the rules together may take this many steps, which is a few seconds.
constexpr i64 kEffort = 60'000'000;
// In a program that whowins runs itself, search is waiting.
constexpr i64 kEffortIfHosted = 6'000'000;
constexpr size_t kShownCharacters = 60;
constexpr i64 kMaxNodes = 200'000;

void need_modest_size(Program rules) {
    i64 nodes = 0;
    each_expression_in_play(rules, [&](const ExprPtr& expr) { nodes += expr->size; });
    for (const Setting& setting : rules.settings) nodes += setting.value ? setting.value->size : 0;
    if (nodes <= kMaxNodes) return;
    throw LimitError(fmt::format("the rules pass the limit of {} operations for a program",
                                 show_count(kMaxNodes)),
                     "name what is repeated with 'let' or 'def'");
}

// The plainest helpers that are quick enough. A table of several numbers has so many cells that its
// input must be short, and no table has numbers that are hard to factor.
void choose_helpers(Writer& writer, std::string_view form, i64& effort) {
    constexpr i64 kShortInput = 1'000'000;
    constexpr i64 kSmallNumber = 1'000'000'000;
    const Script& script = writer.script();
    Facts facts = script.facts(effort, true);
    const auto all_inputs = [&](FunctionRef<bool(const ExprPtr&)> holds) {
        return std::ranges::all_of(script.program.settings, [&](const Setting& setting) {
            return setting.kind != Setting::Kind::Input || setting.value || holds(setting.target);
        });
    };
    const bool is_short = all_inputs([&](const ExprPtr& input) {
        return !input->type.is_list() && input->type != kBag
                   ? true
                   : input->type.holds_numbers() &&
                         ((form == "table" && script.program.state.size() > 1) ||
                          form == "bit mask" ||
                          facts.at_most(length_of(input), make_int(kShortInput)));
    });
    const bool is_small =
        form == "table" || form == "sieve" || all_inputs([&](const ExprPtr& input) {
            return input->type == kInt && facts.at_most(input, make_int(kSmallNumber));
        });
    if (!is_short) writer.variant().tags.insert("quick");
    if (!is_small) writer.variant().tags.insert("large");
}

const FixedInput* find_given(const Inputs& inputs, const Setting& input) {
    const auto found = std::ranges::find_if(inputs.fixed, [&](const FixedInput& fixed) {
        return fixed.input != nullptr && fixed.input->name == input.name;
    });
    return found != inputs.fixed.end() ? &*found : nullptr;
}

}  // namespace

Emitted emit_program(Job& job, const Inputs& inputs, const EmitWishes& wishes,
                     std::vector<judge::Sweep> sweeps) {
    const Method method = job.options().method;
    if (wishes.claim &&
        (!job.options().uses(Shortcut::Laws) || (method != Method::Auto && method != Method::Law)))
        throw InputError("--claim writes a law, which the other options rule out",
                         "leave --method and --without out");
    Draft draft(
        job, inputs,
        interface_for(job.rules(), inputs, std::move(sweeps), job.options().grundy, wishes));
    [[maybe_unused]] const bool is_written = draft.finish();
    assert(is_written);
    for (const auto& [id, sentence] : draft.facts) job.note(id, sentence);
    job.note("program", "the program's form: " + draft.result.form);
    return draft.result;
}

Draft::Draft(Job& game, const Inputs& given, Interface wanted, const Hosting* host)
    : job(&game),
      inputs(given),
      hosting(host),
      goal(game.goal()),
      is_whole_sum(game.needs_whole_sum()),
      interface(std::move(wanted)),
      effort(host != nullptr ? kEffortIfHosted : kEffort) {
    for (const auto& [input, value] : given.fixed) {
        if (input == nullptr) turn = static_cast<int>(value.number());
        interface.assumptions.push_back(
            input == nullptr
                ? fmt::format("turn = {}", turn)
                : input->name + " = " + show(value, input->target->type, kShownCharacters));
    }
    if (game.options().misere) interface.assumptions.emplace_back("a player who cannot move wins");
    need_modest_size(game.rules());
    if (hosting == nullptr) check_requirements();
    lower_from(for_program(game.rules()));
}

bool Draft::finish() {
    return choose_strategy(*job, next_strategy, [&](const Strategy& strategy) {
        const size_t known = facts.size();
        try {
            return strategy.write != nullptr && (hosting == nullptr || strategy.is_hosted) &&
                   strategy.write(*this);
        } catch (const Unproved&) {
            facts.resize(std::max(known, prepared_facts_));
            throw;
        }
    });
}

// Those that read only given inputs are checked here, and the program tests the rest.
void Draft::check_requirements() {
    const Program whole = with_inputs(job->rules());
    const Program known =
        judge::settings_apart_from(whole, [](const Setting& input) { return !input.value; });
    for (const Setting& setting : known.settings) {
        if (!setting.target) settled_.insert(setting.span.begin);
    }
    for (const Setting& setting : whole.settings) {
        if (!setting.target && !settled_.contains(setting.span.begin))
            interface.assumptions.push_back(requirement_text(*whole.source, setting.span));
    }
    Meter meter(job->budget());
    Setup setup(known, meter);
    setup.set(nullptr, Value(turn));
    if (const Setting* broken = setup.settle([](const ExprPtr&) { return false; }))
        setup.refuse(*broken);
}

Program Draft::with_inputs(Program rules) const {
    rules.symmetries.clear();
    const std::vector<std::string> read = interface.open_inputs();
    for (Setting& setting : rules.settings) {
        if (setting.kind != Setting::Kind::Input) continue;
        if (const FixedInput* given = find_given(inputs, setting))
            setting.value = make_literal(given->value, setting.target->type);
        if (std::find(read.begin(), read.end(), setting.name) != read.end())
            setting.value = nullptr;
    }
    return rules;
}

// A program tests each condition that it keeps, and knows nothing of the others.
Program Draft::for_program(Program written) const {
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

// The outputs are the last settings, and are taken off again once they have been lowered.
void Draft::add_format(Program& rules) {
    const judge::Format& format = *interface.format;
    const auto add = [&](const std::string& name, const Type& type, const ExprPtr& value) {
        ExprPtr constant =
            make(Op::Constant, type, {}, {}, static_cast<int>(rules.constants.size()));
        rules.constants.push_back(type);
        rules.settings.push_back({Setting::Kind::Computed, name, {}, constant, value});
        return constant;
    };
    const Program& written = job->rules();
    const Rule by_name = [&](const ExprPtr& variable) -> ExprPtr {
        const i64 further = variable->slot - std::ssize(written.constants);
        if (variable->op == Op::Constant)
            return further < 0 ? variable : ports.for_output.at(further);
        return rules.find_input(written.shown[variable->slot].name)->target;
    };
    ports = {};
    for (const judge::Sweep& sweep : format.sweeps) {
        const ExprPtr range = grafted(rules, sweep.range, by_name);
        ports.ranges.push_back(add("first_" + sweep.input, kInt, range->args[0]));
        ports.ranges.push_back(add("last_" + sweep.input, kInt, range->args[1]));
    }
    if (!format.output) return;
    ports.for_output = {add(written.scoring ? "score" : "grundy", kInt, nullptr),
                        add("outcome", kStr, nullptr), add("test", kInt, nullptr)};
    for (const Formula& formula : format.output->formulas)
        add({}, formula.expr->type, grafted(rules, formula, by_name));
}

void Draft::lower_from(Program rules, bool rewrites_state) {
    if (interface.format) add_format(rules);
    script = lower(std::move(rules), turn, [&](Shortcut shortcut) {
        return uses(shortcut) && (rewrites_state || (shortcut != Shortcut::FixedState &&
                                                     shortcut != Shortcut::ListEnds));
    });
    std::vector<Setting>& settings = script.program.settings;
    if (interface.format && interface.format->output) {
        const auto outputs = settings.end() - std::ssize(interface.format->output->formulas);
        std::transform(outputs, settings.end(), std::back_inserter(script.outputs),
                       std::mem_fn(&Setting::value));
        settings.erase(outputs, settings.end());
    }
    take_premises(interface, script);
    if (hosting != nullptr) hosting->adopt(script);
    form.reset();
    plain_box_.reset();
}

void Draft::prepare_for_play() {
    if (form) return;
    refine(script, {});
    inline_temporaries(script);
    form.emplace([&] {
        NormalForm found = normal_form(script.program);
        const auto may_recast = [&](Shortcut shortcut) { return !is_whole_sum && uses(shortcut); };
        for (Fact& fact : recast_state(script, found, may_recast, effort))
            facts.push_back(std::move(fact));
        return found;
    });
    prepared_facts_ = facts.size();
}

void Draft::share(Script& copy) const {
    std::vector<std::string> names;
    if (hosting != nullptr && hosting->has_several_starts) {
        for (const Shown& variable : job->rules().shown) {
            if (job->program().find_input(variable.name)->target->op == Op::State)
                names.push_back(variable.name);
        }
    } else if (hosting == nullptr) {
        for (const judge::Sweep& sweep : interface.format->sweeps) names.push_back(sweep.input);
        if (names.empty() && interface.format->cases != Cases::One) names = interface.inputs;
    }
    std::set<int> varying;
    for (const std::string& name : names) {
        const Setting& input = *copy.program.find_input(name);
        if (!input.value) varying.insert(input.target->slot);
    }
    if (!varying.empty() && !share_between_starts(copy, varying) && hosting != nullptr)
        throw Unproved{"the starts are of different games"};
}

Boxed Draft::boxed(Script copy) {
    share(copy);
    bound_starts(copy, effort);
    NormalForm steps =
        unrolled(copy, normal_form(copy.program), [](const MoveForm&, const Choice& choice) {
            return !choice.variable->type.is_number() || choice.source->op == Op::ListOf;
        });
    Box box = find_box(copy, steps, effort);
    return {std::move(copy), std::move(steps), std::move(box)};
}

const Attempt<Boxed>& Draft::plain_box() {
    prepare_for_play();
    if (!plain_box_) plain_box_.emplace([&] { return boxed(script); });
    return *plain_box_;
}

bool Draft::refine(Script& copy, const std::vector<ExprPtr>& premises) {
    job->budget().check();
    return analysis::refine(copy, premises, uses(Shortcut::PrefixSums), effort);
}

void Draft::note(Shortcut shortcut, std::string sentence) {
    facts.push_back(
        {std::string(kShortcutNames.at(static_cast<size_t>(shortcut))), std::move(sentence)});
}

Worth Draft::worth() const {
    if (adds_forms) return Worth::Form;
    if (goal != Goal::Outcome) return goal == Goal::Score ? Worth::Score : Worth::Grundy;
    return script.can_draw ? Worth::Outcome : Worth::Wins;
}

bool Draft::write(Script& copy, const char* name, const std::vector<ExprPtr>& also_read,
                  FunctionRef<Solution(Writer&)> body, CppStyle style) {
    for (const std::string& list :
         uses(Shortcut::Indexes) ? index_filters(copy) : std::vector<std::string>())
        note(Shortcut::Indexes,
             fmt::format("the elements of {} are looked up by an index", quote(list)));
    style.is_hosted = hosting != nullptr;
    style.is_unicode =
        hosting != nullptr
            ? hosting->is_unicode
            : !copy.outputs.empty() &&
                  std::ranges::any_of(interface.wishes.words, [](const std::string& word) {
                      return from_utf8(word).size() != word.size();
                  });
    const auto writer =
        interface.wishes.language == Language::Cpp ? cpp_writer(copy, style) : python_writer(copy);
    choose_helpers(*writer, name, effort);
    const auto solve = [&] {
        Solution solution = body(*writer);
        solution.why.insert(0, preface);
        return solution;
    };
    result = {hosting != nullptr ? hosting->write(*writer, also_read, solve)
                                 : write_program(*writer, interface, ports, also_read, solve),
              name};
    return true;
}

}  // namespace whowins::tools::emit

#include "tools/emit/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/moves/refine.hpp"

#include "base/text.hpp"
#include "rules/eval/setup.hpp"
#include "tools/emit/requirements.hpp"

namespace whowins::tools::emit {
namespace {

// All the proofs about the rules together may take this many steps, which is about a second.
constexpr i64 kEffort = 20'000'000;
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

const FixedInput* find_given(const Inputs& inputs, const Setting& input) {
    const auto found = std::ranges::find_if(inputs.fixed, [&](const FixedInput& fixed) {
        return fixed.input != nullptr && fixed.input->name == input.name;
    });
    return found != inputs.fixed.end() ? &*found : nullptr;
}

}  // namespace

Emitted emit_program(Job& job, const Inputs& inputs, const EmitWishes& wishes) {
    Draft draft(job, inputs, wishes);
    draft.finish();
    job.note("program", "the program's form: " + draft.result.form);
    return draft.result;
}

Draft::Draft(Job& game, const Inputs& given, const EmitWishes& wishes)
    : job(&game), inputs(given), effort(kEffort) {
    interface = interface_for(
        game.rules(), [&](const Setting& input) { return find_given(given, input) != nullptr; },
        game.options().grundy, wishes);
    for (const auto& [input, value] : given.fixed) {
        if (input == nullptr) turn = static_cast<int>(value.number());
        interface.assumptions.push_back(
            input == nullptr
                ? fmt::format("turn = {}", turn)
                : input->name + " = " + show(value, input->target->type, kShownCharacters));
    }
    if (game.options().misere) interface.assumptions.emplace_back("a player who cannot move wins");
    need_modest_size(game.rules());
    check_requirements();
    script = lowered(for_program(game.rules()));
}

void Draft::finish() {
    [[maybe_unused]] const bool is_written =
        choose_strategy(*job, next_strategy, [&](const Strategy& strategy) {
            return strategy.write != nullptr && strategy.write(*this);
        });
    assert(is_written);
}

// Those that read only given inputs are checked here, and the program tests the rest.
void Draft::check_requirements() {
    Program known = with_inputs(job->rules());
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
            interface.assumptions.push_back(requirement_text(*known.source, setting.span));
        return true;
    });
    for (const Setting& setting : known.settings) {
        if (!setting.target) settled_.insert(setting.span.begin);
    }
    Meter meter(job->budget());
    Setup setup(known, meter);
    setup.set(nullptr, Value(turn));
    if (const Setting* broken = setup.settle([](const ExprPtr&) { return false; }))
        setup.refuse(*broken);
}

Program Draft::with_inputs(Program rules) const {
    rules.symmetries.clear();
    const std::vector<std::string>& read = interface.inputs;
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

Script Draft::lowered(Program rules) const {
    Script made = lower(std::move(rules), turn,
                        [&](Shortcut shortcut) { return job->options().uses(shortcut); });
    take_premises(interface, made);
    return made;
}

void Draft::prepare_for_play() {
    if (form) return;
    analysis::refine(script, {}, false, effort);
    inline_temporaries(script);
    form.emplace([&] { return normal_form(script.program); });
    if (form->if_any() == nullptr) return;
    const Attempt<Box> found([&] { return find_box(script, form->get(), effort); });
    if (found.if_any() != nullptr) box = found.get();
}

bool Draft::refine(Script& copy, const std::vector<ExprPtr>& premises) {
    job->budget().check();
    return analysis::refine(copy, premises, job->options().uses(Shortcut::PrefixSums), effort);
}

Worth Draft::worth() const {
    if (job->goal() != Goal::Outcome)
        return job->goal() == Goal::Score ? Worth::Score : Worth::Grundy;
    return script.can_draw ? Worth::Outcome : Worth::Wins;
}

bool Draft::write(Script& copy, const char* name, const std::vector<ExprPtr>& also_read,
                  FunctionRef<Solution(Writer&)> body) {
    const auto writer =
        interface.wishes.language == Language::Cpp ? cpp_writer(copy, false) : python_writer(copy);
    const auto solve = [&] {
        Solution solution = body(*writer);
        solution.why.insert(0, preface);
        return solution;
    };
    result = {write_program(*writer, interface, also_read, solve), name};
    return true;
}

}  // namespace whowins::tools::emit

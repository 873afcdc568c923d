#include "tools/hosted/hosted_program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/emit/draft.hpp"
#include "tools/emit/settings.hpp"
#include "tools/hosted/host.hpp"

namespace whowins::tools::hosted {
namespace {

using namespace emit;

// Inputs within this size all get one program, which the cache then serves.
constexpr i64 kModest = i64{1} << 31;

bool has_wide_letters(const Value& value, const Type& type) {
    if (type.base != Type::Base::Str && !type.is_tuple() &&
        !(type.is_list() && !type.holds_numbers()))
        return false;
    if (const Value::Packing packed = value.packing(); packed.letters || packed.numbers)
        return false;
    if (type == kStr) return std::ranges::any_of(value.numbers(), [](i64 c) { return c > 0x7F; });
    for (i64 i = 0; i < std::ssize(value.items()); ++i) {
        if (has_wide_letters(value.items()[i], type.element(i))) return true;
    }
    return false;
}

class OwnInputs final : public Hosting {
public:
    OwnInputs(const Problem& problem, const std::vector<const Setting*>& inputs)
        : problem_(problem), inputs_(inputs) {
        keeps_all = problem.demand.whole_table;
        has_several_starts = problem.demand.starts.size() > 1;
        for (const Setting* input : inputs) {
            each_value(*input, [&](const Value& value) {
                is_unicode = is_unicode || has_wide_letters(value, input->target->type);
            });
        }
    }

    void adopt(Script& script) const override {
        each_bound(script, [&](const ExprPtr& number, i64 least, i64 greatest) {
            if (-kModest <= least && greatest <= kModest)
                script.premises.push_back(script.within(number, least < 0 ? -kModest : 0, kModest));
        });
        Next state;
        for (const Type& type : problem_.job.program().state)
            state.push_back(script.new_constant(type, "asked"));
        for (const ExprPtr& variable : state)
            script.program.settings.push_back({Setting::Kind::Input, {}, {}, variable, nullptr});
        script.asked = {{state, nullptr}};
        asked_ = std::move(state);
    }

    void assume_inputs(const Script& script, Facts& facts) const override {
        Script copy = script;
        each_bound(script, [&](const ExprPtr& number, i64 least, i64 greatest) {
            facts.assume(copy.within(number, least, greatest));
        });
    }

    std::string write(Writer& writer, const std::vector<ExprPtr>& also_read,
                      FunctionRef<Solution()> write_form) const override {
        const Script& script = writer.script();
        Settings settings(writer, also_read);
        const auto take = [&](const ExprPtr& constant, const std::string& from) {
            const std::string type = writer.type_name(constant->type);
            writer.line(fmt::format("const {0} {1} = taken<{0}>(host, {2})", type,
                                    writer.bind(constant), from));
            settings.give(*constant);
        };
        const auto take_inputs = [&](bool varying, const std::string& start) {
            for (size_t i = 0; i < inputs_.size(); ++i) {
                const ExprPtr& constant = script.program.find_input(inputs_[i]->name)->target;
                if (script.is_varying(*constant) == varying)
                    take(constant, fmt::format("host.input({}, {})", i, start));
            }
            settings.write_those_ready();
        };
        take_inputs(false, "0");
        const bool has_hull = settings.has_hull();
        if (has_hull) settings.declare_hull();
        if (has_hull && script.varying.empty()) settings.grow_hull();
        if (!script.varying.empty()) {
            const ExprPtr start = writer.script().new_local(kInt, "start");
            const ExprPtr last = writer.verbatim("(host.starts() - 1)", kInt);
            writer.each(start, range_of(make_int(0), last), [&] {
                settings.within_loop(true, [&] {
                    take_inputs(true, writer.text(start));
                    if (has_hull) settings.grow_hull();
                });
            });
        }
        settings.prepare_for_play();
        const Solution solution = write_form();
        const std::string answer = writer.names().take("answer");
        const std::string found = writer.names().take("found");
        writer.function(answer, "long long& " + found, {}, "bool", [&] {
            for (size_t slot = 0; slot < asked_.size(); ++slot)
                take(asked_[slot], fmt::format("host.asked({})", slot));
            const ExprPtr turn = writer.verbatim("host.number(host.asked(-1))", kInt);
            const std::string value = writer.text(settings.value_of(script.asked, turn, solution));
            const bool is_outcome = problem_.job.goal() == Goal::Outcome;
            writer.set(found, is_outcome && solution.worth != Worth::Outcome
                                  ? fmt::format("({}) != 0 ? 1 : -1", value)
                                  : value);
            writer.line("return true");
        });
        writer.line(
            fmt::format("host.serve(&{0}, [](void* own, long long& value) {{ return "
                        "(*static_cast<decltype({0})*>(own))(value); }})",
                        answer));
        const std::string code =
            "extern \"C\" __attribute__((visibility(\"default\"))) void whowins_entry(Host& host) "
            "{\n" +
            writer.page().text(1) + "}\n";
        return fmt::format("{}\n{}{}", kHostText,
                           preamble_for(Language::Cpp, code, writer.variant()), code);
    }

private:
    void each_value(const Setting& input, FunctionRef<void(const Value&)> visit) const {
        const size_t count = input.target->op == Op::State ? problem_.demand.starts.size() : 1;
        for (size_t start = 0; start < count; ++start) visit(value_at(problem_, input, start));
    }

    void each_bound(const Script& script, FunctionRef<void(const ExprPtr&, i64, i64)> visit) const {
        for (const Setting* input : inputs_) {
            const ExprPtr& constant = script.program.find_input(input->name)->target;
            const auto bound = [&](const ExprPtr& number, auto measure) {
                i64 least = kMaxInt;
                i64 greatest = kMinInt;
                each_value(*input, [&](const Value& value) {
                    for (const i64 one : measure(value)) {
                        least = std::min(least, one);
                        greatest = std::max(greatest, one);
                    }
                });
                if (least <= greatest) visit(number, least, greatest);
            };
            const Type& type = constant->type;
            if (type == kInt)
                bound(constant, [](const Value& one) { return std::array{one.number()}; });
            if (type.is_number() || type.is_tuple()) continue;
            bound(length_of(constant), [](const Value& one) { return std::array{one.size()}; });
            const auto first_width = [&](const Value& one) {
                return std::array{one.size() > 0 ? one.element(0, type).size() : 0};
            };
            if (type == kStr.list_of() || type.lists > 1)
                bound(length_of(element_of(constant, make_int(0))), first_width);
            if (type == kIntList || type == kBag || type == kSet)
                bound(constant, [](const Value& one) { return one.numbers(); });
        }
    }

    const Problem& problem_;
    const std::vector<const Setting*>& inputs_;
    mutable Next asked_;  // Of the script that was lowered last.
};

// The program begins where the inputs say, which may not be so in the middle of a game.
void need_fresh_starts(const Problem& problem) {
    const Program& program = problem.job.program();
    Evaluator evaluator(program, problem.constants, problem.meter);
    for (const Position& start : problem.demand.starts) {
        need(start.turn == problem.demand.starts.front().turn, "the starts have different turns");
        evaluator.look_at(start);
        for (const Setting& setting : program.settings) {
            if (setting.kind == Setting::Kind::Computed && setting.target->op == Op::State)
                need(evaluator.value(*setting.value) == start.state[setting.target->slot],
                     "play has already begun");
        }
    }
}

// The form of an initial value may tell more than the value does, as `{0..n-1}` does of a set.
bool is_left_at_default(const Problem& problem, const Setting& input) {
    if (!input.value || input.target->op != Op::State) return false;
    Evaluator evaluator(problem.job.program(), problem.constants, problem.meter);
    return std::ranges::all_of(problem.demand.starts, [&](const Position& start) {
        evaluator.look_at(start);
        try {
            return evaluator.value(*input.value) == start.state[input.target->slot];
        } catch (const PlayError&) {
            return false;
        }
    });
}

}  // namespace

const Value& value_at(const Problem& problem, const Setting& input, size_t start) {
    return input.target->op == Op::State ? problem.demand.starts[start].state[input.target->slot]
                                         : problem.constants[input.target->slot];
}

HostedProgram write_hosted(const Problem& problem) {
    need_fresh_starts(problem);
    HostedProgram program;
    Interface interface;
    for (const Setting& setting : problem.job.program().settings) {
        if (setting.kind != Setting::Kind::Input || is_left_at_default(problem, setting)) continue;
        program.inputs.push_back(&setting);
        interface.inputs.push_back(setting.name);
    }
    const OwnInputs hosting(problem, program.inputs);
    const Inputs given{{{nullptr, Value(problem.demand.starts.front().turn)}}, {}};
    Draft draft(problem.job, given, std::move(interface), &hosting);
    need(draft.script.program.state == problem.job.program().state,
         "its state would be another than the solver's");
    need(draft.finish(), "it would only search");
    program.code = std::move(draft.result.code);
    program.form = std::move(draft.result.form);
    program.facts = std::move(draft.facts);
    program.steps = draft.steps;
    return program;
}

}  // namespace whowins::tools::hosted

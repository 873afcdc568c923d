#include "tools/judge/format.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::tools::judge {
namespace {

void check_words(const std::vector<std::string>& words, bool grundy) {
    if (words.size() == 1 || words.size() > 3 || std::ranges::count(words, "") > 0) {
        throw InputError(
            "--words needs a word for a win, one for a loss, and perhaps one for a draw",
            "write, for example, --words First,Second or --words Alice,Bob,Tie");
    }
    if (grundy && !words.empty())
        throw InputError("with --grundy the program gives a number, so --words does not apply",
                         "leave one of them out");
}

bool reads_any(const Reads& reads, const Reads& others) {
    const auto meets = [](const std::set<int>& a, const std::set<int>& b) {
        return std::ranges::any_of(a, [&](int slot) { return b.contains(slot); });
    };
    return meets(reads.constants, others.constants) || meets(reads.state, others.state);
}

Reads reads_of(const Program& rules, const Expr& expr) {
    Reads reads;
    reads.add(rules, expr);
    return reads;
}

Program without_sweeps(const Program& rules, const std::vector<Sweep>& sweeps) {
    return settings_apart_from(rules, [&](const Setting& input) {
        return std::ranges::count(sweeps, input.name, &Sweep::input) > 0;
    });
}

}  // namespace

Program settings_apart_from(Program rules, FunctionRef<bool(const Setting&)> is_open) {
    Reads open;
    std::erase_if(rules.settings, [&](const Setting& setting) {
        const bool is_left_open = setting.kind == Setting::Kind::Input && is_open(setting);
        if (!is_left_open && (!setting.value || !reads_any(reads_of(rules, *setting.value), open)))
            return false;
        if (setting.target) open.add(rules, *setting.target);
        return true;
    });
    return rules;
}

const Setting* settle_by_name(Setup& setup, const Program& rules,
                              const std::vector<FixedInput>& inputs) {
    for (const auto& [given, value] : inputs) {
        const Setting* own = given != nullptr ? rules.find_input(given->name) : nullptr;
        if (own != nullptr || given == nullptr) setup.set(own, value);
    }
    return setup.settle([](const ExprPtr&) { return false; });
}

std::vector<Sweep> take_sweeps(const Program& rules, std::vector<std::string>& words,
                               bool only_open) {
    std::vector<Sweep> sweeps;
    std::erase_if(words, [&](const std::string& word) {
        const size_t sign = word.find('=');
        const std::string name(trim(std::string_view(word).substr(0, sign)));
        const Setting* input = sign != std::string::npos ? rules.find_input(name) : nullptr;
        if (input == nullptr || input->target->type != kInt ||
            word.find("..") == std::string::npos || word[sign + 1] == '@' ||
            std::ranges::count(word, ',') > std::ranges::count(word, '('))
            return false;
        Formula range = read_formula(rules, name, word.substr(sign + 1));
        const Reads reads = reads_of(range.program, *range.expr);
        if (range.expr->op != Op::Range ||
            (only_open && reads.constants.empty() && reads.state.empty()))
            return false;
        if (std::ranges::count(sweeps, name, &Sweep::input) > 0)
            throw InputError(fmt::format("{} is given more than once", quote(name)),
                             "give it once");
        sweeps.push_back({name, std::move(range)});
        return true;
    });
    return sweeps;
}

Format::Format(const Program& rules, const Inputs& given, std::vector<Sweep> ranges, bool grundy,
               const JudgeFormat& wishes)
    : cases(wishes.cases),
      sweeps(std::move(ranges)),
      words(wishes.words),
      gives_number((grundy || rules.scoring) && words.empty()) {
    check_words(words, grundy);
    const auto is_swept = [&](const Setting& one) {
        return std::ranges::count(sweeps, one.name, &Sweep::input) > 0;
    };
    for (const Setting& setting : rules.settings) {
        const auto gives_it = [&](const FixedInput& one) {
            return one.input != nullptr && one.input->name == setting.name;
        };
        if (setting.kind != Setting::Kind::Input) continue;
        const bool is_given = std::ranges::any_of(given.fixed, gives_it);
        if (is_given && is_swept(setting))
            throw InputError(fmt::format("{} is given more than once", quote(setting.name)),
                             "give it once");
        if (!setting.value && !is_given && !is_swept(setting)) free.push_back(setting.name);
    }
    unswept = without_sweeps(rules, sweeps);
    for (const Sweep& sweep : sweeps) {
        Reads reads = reads_of(sweep.range.program, *sweep.range.expr);
        for (const Setting& setting : unswept.settings) {
            if (setting.target)
                (setting.target->op == Op::State ? reads.state : reads.constants)
                    .erase(setting.target->slot);
        }
        if (!reads.constants.empty() || !reads.state.empty())
            throw InputError(
                fmt::format("the range of {} reads an input that has a range", quote(sweep.input)),
                "let it read only inputs that have one value");
    }
    if (wishes.input_template) input.emplace(rules, "--input", *wishes.input_template);
    if (!wishes.output_template) return;
    const char* number = rules.scoring ? "score" : grundy ? "grundy" : "";
    output.emplace(rules, "--output", *wishes.output_template,
                   MoreNames{{number, kInt}, {"outcome", kStr}, {"case", kInt}});
    for (const Formula& formula : output->formulas) {
        const Type& type = formula.expr->type;
        if (!type.is_number() && type != kStr)
            formula.program.source->fail(
                formula.expr->span,
                "--output prints numbers and strs, but this is " + type.with_article(),
                "print its parts, each in its own braces");
    }
}

std::vector<Field> Format::fields(const Program& rules, const Inputs& given) const {
    std::vector<Field> found = input ? fields_of(rules, *input, given, free, cases == Cases::One)
                                     : plain_fields(rules, free);
    for (const Field& field : found) {
        if (std::ranges::count(sweeps, field.input, &Sweep::input) > 0)
            throw InputError(
                fmt::format("{} has a range, but is also in --input", quote(field.input)),
                "leave one of the two out");
    }
    if (found.empty() && cases == Cases::ToEnd)
        throw InputError("with --cases-to-end, a case has to read something",
                         "leave an input without a value");
    return found;
}

std::vector<std::string> Format::outcome_words() const {
    return words.empty() ? std::vector<std::string>{"win", "loss", "draw"} : words;
}

std::string Format::answer_text(const Settled& settled, const Verdict& verdict, u64 case_number,
                                Meter& meter) const {
    const std::vector<std::string> all = outcome_words();
    const std::string& word = verdict.outcome > 0   ? all[0]
                              : verdict.outcome < 0 ? all[1]
                                                    : all.back();
    if (!output) return (gives_number ? std::to_string(verdict.number()) : word) + "\n";
    Constants constants = settled.constants;
    constants.insert(constants.end(), {Value(verdict.number()), Value::of_text(from_utf8(word)),
                                       Value(static_cast<i64>(case_number))});
    return output->fill(constants, settled.start, meter);
}

void Format::each_start(const Program& rules, std::vector<FixedInput> inputs, Meter& meter,
                        FunctionRef<void(const std::vector<FixedInput>&)> visit) const {
    if (sweeps.empty()) return visit(inputs);
    Setup setup(unswept, meter);
    if (const Setting* broken = settle_by_name(setup, unswept, inputs)) setup.refuse(*broken);
    const std::function<void(size_t)> from = [&](size_t index) {
        if (index == sweeps.size()) return visit(inputs);
        Evaluator evaluator(sweeps[index].range.program, setup.constants(), meter);
        evaluator.look_at(setup.start());
        evaluator.walk(*sweeps[index].range.expr, [&](const Value& value) {
            inputs.push_back({rules.find_input(sweeps[index].input), value});
            from(index + 1);
            inputs.pop_back();
            return true;
        });
    };
    from(0);
}

}  // namespace whowins::tools::judge

#include "whowins/rules.hpp"

#include <filesystem>

#include "api/workings.hpp"
#include "base/text.hpp"
#include "rules/catalog/catalog.hpp"
#include "rules/catalog/families.hpp"
#include "rules/input/value_reader.hpp"
#include "rules/lang/rules.hpp"
#include "solve/answers/expectations.hpp"
#include "solve/values/notation.hpp"

namespace whowins {

Rules::Rules(Workings workings)
    : workings_(std::make_shared<const Workings>(std::move(workings))) {}

Rules Rules::from_text(std::string_view text, std::string name) {
    return Rules(Workings{read_rules(std::move(name), text)});
}

Rules Rules::from_file(const std::string& path, const Limits& limits) {
    Budget budget(limits);
    return budget.guard(
        [&] { return Rules(Workings{load_rules_file(path == "-" ? "./-" : path, budget)}); });
}

Rules Rules::negated() const { return Rules(Workings{negative_of(workings_->program)}); }

Rules Rules::load(const std::string& game, const Limits& limits) {
    if (std::error_code ignored; looks_like_value(game) && !std::filesystem::exists(game, ignored))
        return from_value(GameValue::parse(game));
    Budget budget(limits);
    return budget.guard([&] { return Rules(Workings{load_game(game, budget)}); });
}

const std::string& Rules::name() const { return workings_->program.source->name(); }

const std::string& Rules::description() const { return workings_->program.description; }

std::string Rules::kind() const {
    std::string kind = is_partizan() ? "a partizan" : "an impartial";
    kind += is_scoring()                ? " scoring game"
            : workings_->program.splits ? " game that splits"
                                        : " game";
    if (workings_->program.stuck == Result::Win) kind += ", in misère play";
    if (has_grundy_values()) {
        kind += workings_->program.splits ? ", with Grundy values"
                                          : ", with Grundy values unless play can cycle";
    }
    return kind;
}

std::vector<Input> Rules::inputs() const {
    std::vector<Input> inputs;
    for (const Setting& setting : workings_->program.settings) {
        if (setting.kind == Setting::Kind::Input)
            inputs.push_back({setting.name, setting.target->type.name(), setting.value != nullptr});
    }
    return inputs;
}

bool Rules::is_partizan() const { return workings_->program.partizan; }

bool Rules::is_scoring() const { return workings_->program.scoring; }

bool Rules::splits() const { return workings_->program.splits; }
bool Rules::has_grundy_values() const { return !workings_->program.why_no_grundy(); }

std::string Rules::text() const { return to_utf8(workings_->program.source->text()); }

std::vector<KnownAnswer> Rules::known_answers() const {
    const Program& program = workings_->program;
    std::vector<KnownAnswer> known;
    for (const Expectation& line : *program.expectations)
        known.push_back(
            {program.source->place(line.span).line, line.inputs, expected_result(line)});
    return known;
}

void Rules::check_known_answers(const Limits& limits) const {
    Budget budget(limits);
    for (const Expectation& line : *workings_->program.expectations)
        budget.guard([&] { check_expectation(workings_->program, line, budget); });
}

std::optional<std::string> Rules::test_known_answer(size_t index, const Options& options,
                                                    const Limits& limits) const {
    const Program& program = workings_->program;
    Budget budget(limits);
    return budget.guard([&] {
        return test_expectation(program, program.expectations->at(index), JobOptions(options),
                                all_strategies(), budget);
    });
}

std::string built_in_rules(const std::string& name) {
    const std::optional<std::string> made = rules_of_family(name);
    return made ? *made : std::string(find_in_catalog(name).text);
}

i64 read_number(const std::string& text) {
    Budget budget;
    return ValueReader("the number", kInt, budget).read(text).number();
}

}  // namespace whowins

#include "whowins/rules.hpp"

#include "rules/catalog/catalog.hpp"
#include "rules/lang/rules.hpp"

namespace whowins {

Rules::Rules(Program program) : program_(std::make_shared<const Program>(std::move(program))) {}

Rules Rules::from_text(std::string_view text, std::string name) {
    return Rules(read_rules(std::move(name), text));
}

Rules Rules::from_file(const std::string& path, const Limits& limits) {
    Budget budget(limits);
    return budget.guard([&] { return Rules(load_rules_file(path == "-" ? "./-" : path, budget)); });
}

Rules Rules::load(const std::string& game, const Limits& limits) {
    Budget budget(limits);
    return budget.guard([&] { return Rules(load_game(game, budget)); });
}

const std::string& Rules::name() const { return program_->source->name(); }

const std::string& Rules::description() const { return program_->description; }

std::string Rules::kind() const {
    std::string kind = is_partizan() ? "a partizan" : "an impartial";
    kind += is_scoring() ? " scoring game" : program_->splits ? " game that splits" : " game";
    if (program_->stuck == Result::Win) kind += ", in misère play";
    if (has_grundy_values()) {
        kind += program_->splits ? ", with Grundy values"
                                 : ", with Grundy values unless play can cycle";
    }
    return kind;
}

std::vector<Input> Rules::inputs() const {
    std::vector<Input> inputs;
    for (const Setting& setting : program_->settings) {
        if (setting.kind == Setting::Kind::Input)
            inputs.push_back({setting.name, setting.target->type.name(), setting.value != nullptr});
    }
    return inputs;
}

bool Rules::is_partizan() const { return program_->partizan; }

bool Rules::is_scoring() const { return program_->scoring; }

bool Rules::has_grundy_values() const { return !program_->why_no_grundy(); }

}  // namespace whowins

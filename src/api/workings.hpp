// What the classes of the library are made of. Only this folder sees it.
#pragma once

#include "api/strategies.hpp"
#include "solve/answers/games.hpp"
#include "solve/values/canonical_forms.hpp"
#include "whowins/question.hpp"

namespace whowins {

using namespace tools;

struct Rules::Workings {
    Program program;
};

struct GameValue::Workings {
    std::shared_ptr<FormStore> store;
    Form form;
};

struct Question::Workings {
    Workings(std::vector<Summand> sum, Options given_options, Limits limits)
        : budget(std::move(limits)),
          summands(std::move(sum)),
          options(std::move(given_options)),
          games(summands, options, all_strategies(), budget) {}

    // The same games, made ready for another kind of question.
    Games& games_with(JobOptions other_options);

    struct Pause {
        double since;
        u64 resident_bytes;
    };

    Budget budget;
    std::vector<Summand> summands;
    JobOptions options;
    Games games;
    std::optional<Games> other_games;
    std::optional<Pause> pause;
};

struct detail::Access {
    static const Program& program(const Rules& rules) { return rules.workings_->program; }
    static const GameValue::Workings& workings(const GameValue& value) { return *value.workings_; }
    static GameValue value(const CanonicalForms& forms, Form form) {
        return GameValue(GameValue::Workings{forms.store(), form});
    }
    static Games& games(Question& question) { return question.workings_->games; }
    static Budget& budget(Question& question) { return question.workings_->budget; }
};

}  // namespace whowins

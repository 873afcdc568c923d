// What the classes of the library are made of. Only this folder sees it.
#pragma once

#include "api/strategies.hpp"
#include "solve/answers/games.hpp"
#include "whowins/question.hpp"

namespace whowins {

using namespace tools;

struct Rules::Workings {
    Program program;
};

struct Question::Workings {
    Workings(std::vector<Summand> sum, Options options, Limits limits)
        : budget(std::move(limits)),
          games(std::move(sum), JobOptions(std::move(options)), all_strategies(), budget) {}

    Budget budget;
    Games games;
};

struct detail::Access {
    static const Program& program(const Rules& rules) { return rules.workings_->program; }
    static Games& games(Question& question) { return question.workings_->games; }
    static Budget& budget(Question& question) { return question.workings_->budget; }
};

}  // namespace whowins

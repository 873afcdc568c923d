#include "play/open_game.hpp"

#include "base/text.hpp"
#include "law/answer.hpp"
#include "solve/sum_solver.hpp"

namespace whowins::play {
namespace {

bool is_turn(const std::string& word) { return trim(word.substr(0, word.find('='))) == "turn"; }

}  // namespace

void OpenGame::add(Job& job, const Inputs& inputs) {
    Start& start = starts_.emplace_back(job, inputs, meter_);
    start.settle_or_refuse();
    games_.push_back({&job, &start.setup().constants(), &start.setup().start()});
}

OpenGame::OpenGame(Job& job, const Inputs& inputs) : meter_(job.budget()) {
    add(job, inputs);
    valuer_ = make_lawful_valuer(job, inputs, *games_[0].constants,
                                 {{*games_[0].start}, true, job.budget().threads()}, meter_);
    analyst_.emplace(games_, *valuer_, meter_);
}

OpenGame::OpenGame(const std::vector<Summand>& games, Options options, Budget& budget)
    : meter_(budget), options_(std::move(options)) {
    options_.notify = {};  // The Sum has said it all.
    std::optional<std::string> turn;
    for (const Summand& game : games) {
        const auto word = std::ranges::find_if(game.inputs, is_turn);
        if (word != game.inputs.end()) turn = *word;
    }
    for (auto [rules, words] : games) {
        Options own = options_;
        own.grundy = own.grundy || (!own.misere && !rules.why_no_grundy());
        Job& job = jobs_.emplace_back(std::move(rules), own, budget);
        std::erase_if(words, is_turn);
        if (turn && job.program().partizan) words.push_back(*turn);
        add(job, read_inputs(job.program(), words, false, budget));
    }
    valuer_ = std::make_unique<SumSolver>(games_, options_, Wishes{.line = true}, meter_, facts_);
    analyst_.emplace(games_, *valuer_, meter_);
}

}  // namespace whowins::play

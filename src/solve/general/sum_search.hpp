#pragma once

#include <deque>

#include "solve/general/driver.hpp"

#include "solve/engine/sum_game.hpp"
#include "solve/general/game_maker.hpp"
#include "solve/values/form_game.hpp"

namespace whowins::solve {

// A game with its inputs set.
struct GameInPlay {
    Job* job;
    const Constants* constants;
    const Position* start;
};

// Search over a whole sum. Like Search, it begins with the interpreter, turns to native code if the
// work is long, and to retrograde analysis if play goes round.
//
// Only some games of the sum may be played by their rules. A canonical form, which `rest` gives,
// then stands for all the others.
class SumSearch final : public Solver {
public:
    // `played` are indices into `games`, at least one. `forms` holds the rest, and is null if all
    // the games are played. It keeps the references.
    SumSearch(std::span<const GameInPlay> games, const std::vector<size_t>& played,
              Convention convention, Meter& meter, const CanonicalForms* forms = nullptr,
              std::function<Form(Parts)> rest = {});

    MethodUsed method() const override;
    std::optional<i64> value(Parts parts) override;
    std::optional<i64> known(Parts parts) override;
    std::optional<size_t> find_best(Parts parts) override;
    // Beside a form it counts the moves of that, not the real ones, and is only a guide.
    std::optional<i64> distance(Parts parts) override;

    void use_retrograde_analysis() { driver_.turn_to(Technique::Retrograde); }

private:
    // A game, or several heaps of one game, whose order does not matter.
    struct Played {
        std::vector<size_t> indices;
        const Program* program;
        const Constants* constants;
        const GameMaker* maker;

        bool has_parts() const { return program->splits || indices.size() > 1; }
    };

    std::unique_ptr<SumGame> make_game(Meter& meter) const;

    // Runs `work` under the makers from this one on.
    void run_from(size_t maker, FunctionRef<void()> work);
    std::string key_for(Parts parts);

    std::deque<GameMaker> makers_;  // One for each Job.
    std::vector<Played> played_;
    const CanonicalForms* forms_;
    std::function<Form(Parts)> rest_;
    Convention convention_;
    const JobOptions& options_;
    Meter& meter_;

    bool partizan_ = false;
    std::unique_ptr<SumGame> game_;  // It makes the keys.
    Driver driver_;
};

}  // namespace whowins::solve

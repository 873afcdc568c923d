#pragma once

#include <deque>

#include "solve/answers/analyst.hpp"
#include "solve/engine/engine.hpp"
#include "solve/engine/form_game.hpp"
#include "solve/engine/sum_game.hpp"
#include "solve/plan/game_maker.hpp"

namespace whowins {

// Search over a whole sum. Like Search, it begins with the interpreter, turns to native code if the
// work is long, and to retrograde analysis if play goes round.
//
// Only some games of the sum may be played by their rules. A canonical form, the `rest`, then
// stands for all the others.
class SumSearch {
public:
    // `played` are indices into `games`, at least one. `forms` holds the rest, and is null if all
    // the games are played. It keeps the references.
    SumSearch(std::span<const GameInPlay> games, const std::vector<size_t>& played,
              const CanonicalForms* forms, Terms terms, Meter& meter);

    i64 value(const Layout& layout, Form rest);
    void find_best(const Layout& layout, Form rest);
    std::optional<i64> known(const Layout& layout, Form rest);
    i64 distance(const Layout& layout, Form rest);

    bool has_distances() const {
        return technique_ == Technique::Retrograde || technique_ == Technique::BottomUp;
    }
    void use_retrograde_analysis();
    MethodUsed method() const;

private:
    // A game, or several heaps of one game, whose order does not matter.
    struct Played {
        std::vector<size_t> indices;
        const Program* program;
        const Constants* constants;
        const GameMaker* maker;

        bool has_parts() const { return program->splits || indices.size() > 1; }
    };

    // From any thread. All that it makes agree on their keys.
    std::unique_ptr<SumGame> make_game(Meter& meter) const;
    std::unique_ptr<Engine> make_engine();
    // Runs `work` under the makers from this one on.
    void run_from(size_t maker, FunctionRef<void()> work);
    i64 ask_engine(const Layout& layout, Form rest);
    std::string key_for(const Layout& layout, Form rest);
    void forget();

    std::deque<GameMaker> makers_;  // One for each Job.
    std::vector<Played> played_;
    const CanonicalForms* forms_;
    Terms terms_;
    const JobOptions& options_;
    Meter& meter_;
    Technique technique_;
    bool partizan_ = false;
    std::unique_ptr<SumGame> game_;
    std::unique_ptr<Engine> engine_;
};

}  // namespace whowins

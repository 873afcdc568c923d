#include "solve/general/driver.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "solve/search/game_space.hpp"
#include "solve/search/search_engine.hpp"

namespace whowins::solve {
namespace {

constexpr size_t kShownOfCycle = 12;

}  // namespace

Technique first_technique(const JobOptions& options) {
    return options.wants_search()                ? Technique::Search
           : options.method == Method::Backtrack ? Technique::Backtrack
           : options.method == Method::Table     ? Technique::BottomUp
                                                 : Technique::Memo;
}

std::shared_ptr<Engine> make_engine(Technique technique, const MakeGame& make_game,
                                    Convention convention, const Tuning& tuning, Meter& meter) {
    if (technique == Technique::Search) {
        return make_search(
            [=](Meter& own) { return make_game_space(make_game(own), convention, own); },
            convention, tuning, meter);
    }
    // Only a game that limits the path of its search is likely to be deep.
    const bool is_deep = tuning.longest_path != Tuning().longest_path;
    const auto make = technique == Technique::Backtrack ? make_backtracker
                      : technique != Technique::Memo    ? make_bottom_up
                      : is_deep                         ? make_deep_memo
                                                        : make_memo_search;
    std::shared_ptr<ByteGame> game = make_game(meter);
    return {make(*game, convention, meter).release(),
            [game](const Engine* engine) { delete engine; }};
}

void Driver::run(FunctionRef<void(Engine&)> work) {
    for (;;) {
        try {
            if (!engine_) engine_ = make_(technique_);
            return work(*engine_);
        } catch (const CycleFound&) {
            forget();
            if (!endless_play_draws_) throw;
            technique_ = Technique::Retrograde;
        } catch (const TooDeep&) {
            turn_to(Technique::Memo);
        } catch (...) {
            forget();
            throw;
        }
    }
}

void refuse_cycle(const Program& program, ByteGame& game, const CycleFound& cycle) {
    PlayError error(program.scoring ? "play can go round a cycle, which a scoring game may not do"
                    : program.splits
                        ? "a part can come back in a cycle, which a game that splits may not allow"
                        : "play can go round a cycle, so the game has no Grundy values",
                    program.scoring || program.splits
                        ? "change the rules so that every move brings the end nearer"
                        : "leave --grundy out: endless play is then a draw");
    const size_t length = cycle.keys.size();
    error.add_note(fmt::format("the cycle, of {}:", counted(length, "move")));
    for (size_t i = 0; i <= length; ++i) {
        if (i < kShownOfCycle || i == length) {
            error.add_note(
                fmt::format("{} {}", i == 0 ? "  " : "->", game.show(cycle.keys[i % length])));
        } else if (i == kShownOfCycle) {
            error.add_note("   ...");
        }
    }
    throw CycleError(error);
}

}  // namespace whowins::solve

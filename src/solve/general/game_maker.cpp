#include "solve/general/game_maker.hpp"

#include "solve/native/native_game.hpp"

namespace whowins::solve {

std::unique_ptr<ByteGame> GameMaker::make(const Constants& constants, Meter& meter) const {
    const bool prefix_sums = job_.options().uses(Shortcut::PrefixSums);
    if (!module_)
        return std::make_unique<InterpretedGame>(job_.program(), constants, meter, prefix_sums);
    return std::make_unique<NativeGame>(module_, job_.program(), constants, meter, prefix_sums);
}

void GameMaker::run(Meter& meter, FunctionRef<void()> work, FunctionRef<void()> drop_games,
                    Job::Outlook outlook) {
    if (!module_) {
        module_ = job_.interpret_or_load({}, outlook, meter, work);
        if (!module_) return;
        drop_games();
    }
    work();
}

}  // namespace whowins::solve

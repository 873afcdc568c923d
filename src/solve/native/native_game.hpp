#pragma once

#include "solve/engine/interpreted_game.hpp"
#include "solve/native/host.hpp"

namespace whowins::solve {

// Rules as a ByteGame, through native code. Where that fails, the interpreter takes the position
// over and reports the error, so errors read the same either way.
class NativeGame final : public ByteGame {
public:
    // The module has to be one of the kind Expand.
    NativeGame(std::shared_ptr<const Module> module, const Program& program,
               const Constants& constants, Meter& meter, bool prefix_sums)
        : host_(std::move(module), program, constants, meter, prefix_sums),
          interpreted_(program, constants, meter, prefix_sums) {}

    Result expand(Key position, Visit visit) override;
    std::string show(Key position) override { return interpreted_.show(position); }

private:
    NativeHost host_;
    InterpretedGame interpreted_;
};

}  // namespace whowins::solve

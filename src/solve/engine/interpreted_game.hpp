#pragma once

#include <string>
#include <vector>

#include "rules/eval/interpreter.hpp"
#include "solve/engine/byte_game.hpp"

namespace whowins::solve {

// A position's bytes, as runtime/codec.hpp lays them out.
std::string encode(const Program& program, const Position& position, Meter& meter);
Position decode(const Program& program, Key key);

// Rules as a ByteGame, through the interpreter.
class InterpretedGame final : public ByteGame {
public:
    // It keeps all three references.
    InterpretedGame(const Program& program, const Constants& constants, Meter& meter,
                    bool prefix_sums)
        : interpreter_(program, constants, meter, prefix_sums) {}

    Result expand(Key position, Visit visit) override;
    std::string show(Key position) override;

private:
    Interpreter interpreter_;
    std::vector<std::string> keys_;
    std::vector<rt::Bytes> parts_;
};

}  // namespace whowins::solve

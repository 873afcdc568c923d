// Which engine serves which method, for one game and for a sum alike.
#pragma once

#include <memory>

#include "solve/engine/engine.hpp"
#include "solve/plan/options.hpp"
#include "whowins/answers.hpp"

namespace whowins {

// Search, Backtrack, BottomUp or Memo: what the options ask for until play is seen to go round.
Technique first_technique(const JobOptions& options);

// For Backtrack, BottomUp, Retrograde or Memo. It keeps the references.
std::unique_ptr<Engine> make_plain_engine(Technique technique, ByteGame& game, Terms terms,
                                          Meter& meter);

}  // namespace whowins

#pragma once

#include <limits>

#include "solve/engine/form_finder.hpp"
#include "solve/general/game_maker.hpp"

namespace whowins::solve {

// Whether the options let canonical forms answer. A forced method is a method of search.
inline bool wants_forms(const JobOptions& options) {
    return options.method == Method::Auto && options.uses(Shortcut::CanonicalForms);
}

// The canonical forms of a partizan game's positions, in native code if the work is long.
// The game has to be one that FormFinder takes.
class FormMaker {
public:
    static constexpr u64 kUnlimited = std::numeric_limits<u64>::max();

    // It keeps the references.
    FormMaker(Job& job, const Constants& constants, CanonicalForms& forms, Meter& meter)
        : job_(job), constants_(constants), forms_(forms), meter_(meter), maker_(job) {}

    // See FormFinder::find(). A cycle is a CycleError.
    std::optional<Form> form_of(const Position& position, u64 allowance = kUnlimited);
    bool is_native() const { return maker_.is_native(); }

private:
    Job& job_;
    const Constants& constants_;
    CanonicalForms& forms_;
    Meter& meter_;
    GameMaker maker_;
    std::unique_ptr<ByteGame> game_;
    std::optional<FormFinder> finder_;
};

}  // namespace whowins::solve

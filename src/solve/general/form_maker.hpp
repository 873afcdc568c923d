// The canonical forms of a partizan game's positions, by the first of these that applies:
//
//   a list whose moves each touch one element   the forms of the elements, added
//   a board                                     the forms of its regions, added
//   any game                                    a memo, in native code if the work is long
#pragma once

#include <limits>

#include "solve/general/game_maker.hpp"
#include "solve/regions/region_values.hpp"
#include "solve/values/form_finder.hpp"

namespace whowins::solve {

// Whether the options let canonical forms answer. A forced method is a method of search.
inline bool wants_forms(const JobOptions& options) {
    return options.method == Method::Auto && options.uses(Shortcut::CanonicalForms);
}

bool uses_again(const Program& program);

// The game has to be one that FormFinder takes.
class FormMaker {
public:
    static constexpr u64 kUnlimited = std::numeric_limits<u64>::max();

    // It keeps the references.
    FormMaker(Job& job, const Constants& constants, CanonicalForms& forms);

    // See FormFinder::find(). A cycle is a CycleError.
    std::optional<Form> form_of(const Position& position, u64 allowance = kUnlimited);
    bool is_native() const { return elements_ ? elements_->is_native() : maker_.is_native(); }

private:
    std::optional<Form> by_elements(const Position& position, u64 allowance);
    // The regions of the position; nothing once they have proved of no use.
    std::optional<regions::Sums> regions_of(const Position& position);
    std::optional<Form> by_regions(const regions::Sums& sums, u64 allowance);
    std::optional<Form> by_memo(const Position& position, u64 allowance);

    Job& job_;
    const Constants& constants_;
    CanonicalForms& forms_;
    Meter& meter_;

    std::unique_ptr<FormMaker> elements_;

    bool tries_regions_;
    std::shared_ptr<const regions::Regions> regions_;
    std::optional<regions::RegionValues> region_values_;

    GameMaker maker_;
    std::unique_ptr<ByteGame> game_;
    std::optional<FormFinder> finder_;
};

}  // namespace whowins::solve

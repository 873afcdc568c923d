// A canonical form as a partizan ByteGame. In a search over a sum it stands in for all the games
// whose forms are known, and usually has far fewer positions than any of them.
//
//   key   | turn | 0 | id |   or, for a simple form,   | turn | nimber + 1 | whole | fraction |
#pragma once

#include "solve/engine/byte_game.hpp"
#include "solve/values/canonical_forms.hpp"

namespace whowins::solve {

// Each thread may have one. A key means the same to all of them.
class FormGame final : public ByteGame {
public:
    // Unless it is `partizan`, its keys have no turn, and its forms have to be nimbers.
    FormGame(const CanonicalForms& forms, Meter& meter, bool partizan = true)
        : forms_(forms), meter_(meter), partizan_(partizan) {}

    std::string key_for(Form form, int turn);
    // About how many positions play from the form can reach.
    double count_positions(Form form) const;

    Result expand(Key position, Visit visit) override;
    std::string show(Key position) override;

private:
    // These are valid until the next call.
    Key write(Form form, int turn);
    Key write(CanonicalForms::Simple value, int turn);

    const CanonicalForms& forms_;
    Meter& meter_;
    bool partizan_;
    std::array<char, 32> bytes_ = {};
};

}  // namespace whowins::solve

// The canonical form of a game or of a sum, and those of its moves. An impartial game has the
// nimber of its Grundy value, by whatever strategy finds that.
#pragma once

#include "solve/answers/games.hpp"
#include "solve/values/canonical_forms.hpp"

namespace whowins::solve {

// The options for the Games that the two functions below take. Throws InputError if a game has no
// canonical form.
JobOptions options_for_values(const std::vector<Summand>& games, JobOptions options);

struct Appraisal {
    struct Option {
        std::string name;
        size_t game;
        int player;
        Form form;
        bool is_dominated = false;
        bool is_reversible = false;
    };

    std::string start;
    Form form{};
    std::vector<Option> options;
};

Appraisal appraise(std::span<const GivenGame> games, const Wishes& wishes, CanonicalForms& forms);

// Hears each row in order. A row whose inputs break a `require` line has no form.
using FormSink = std::function<void(u64 row, std::optional<Form> form)>;
TableSummary tabulate_forms(Job& job, const Inputs& inputs, CanonicalForms& forms,
                            const FormSink& sink);

}  // namespace whowins::solve

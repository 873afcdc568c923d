// Runs many emitted programs for the price of one compiler, or one Python.
#pragma once

#include <string>
#include <vector>

#include "support/ask.hpp"
#include "whowins/programs.hpp"

namespace whowins::testing {

// `rules` is the text of a game, or a name of the catalog.
Emitted emit(const std::string& rules, const Words& inputs, const EmitWishes& wishes,
             const JobOptions& options);

// No law is looked for, so the program does not depend on the provers or on the time.
JobOptions lawless(Method method = Method::Auto);

class Batch {
public:
    struct Trial {
        std::string input;
        std::string expected;  // The one line that it prints.
    };

    explicit Batch(Language language) : language_(language) {}

    Language language() const { return language_; }
    size_t size() const { return programs_.size(); }
    // `label` says what it is, if it fails.
    void add(std::string label, std::string code, std::vector<Trial> trials);
    // The first thing that is wrong; empty if nothing. C++ has its library's checks switched on.
    std::string complaint() const;

private:
    struct Entry {
        std::string label;
        std::string code;
        std::vector<Trial> trials;
    };

    std::string cpp_driver() const;

    Language language_;
    std::vector<Entry> programs_;
};

}  // namespace whowins::testing

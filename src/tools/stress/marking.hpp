// Compares what a program has printed with what the solver has found.
#pragma once

#include "tools/judge/format.hpp"
#include "tools/stress/vocabulary.hpp"

namespace whowins::tools::stress {

// One input of the program, with an answer for each of its starts.
struct Case {
    std::string inputs;  // As name=value words, cut if they are long.
    std::string text;
    std::vector<std::string> arguments;  // For a function, in the place of the text.
    std::vector<judge::Settled> starts;
    std::vector<Verdict> verdicts;
};

struct Mark {
    bool is_right = true;
    bool has_number = false;  // A score or a Grundy value was compared.
    // The rest is about the first answer that is not right.
    size_t answer = 0;
    size_t answers = 0;
    std::string printed;
    std::optional<Vocabulary::Reading> reading;
    std::optional<std::string> wanted;  // By --output.
    Verdict verdict;
};

Mark mark(std::string_view output, std::span<const Case> cases, const judge::Format& format,
          const Vocabulary& vocabulary, Meter& meter);

}  // namespace whowins::tools::stress

// One question to whowins about a random game: all that a command line would say.
#pragma once

#include <string>
#include <vector>

#include "random/random_game.hpp"
#include "solve/plan/options.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "whowins/programs.hpp"

namespace whowins::testing::tester {

enum class Command : u8 { Solve, Table, Law, Emit };

struct Trial {
    Command command = Command::Solve;
    std::vector<RandomGame> games;  // More than one are a sum, which is only solved.
    JobOptions options;
    int threads = 1;
    Wishes wishes;
    Language language = Language::Python;
    // For Emit: a bit for each input that is given to it though the program could read it.
    unsigned given = 0;
    double law_seconds = 0;

    const RandomGame& game() const { return games.front(); }
};

// The name of a `name=value` word.
std::string name_in(const std::string& word);

// The inputs with the range in the place of the last.
Words table_inputs(const RandomGame& game);
// The start, the game's other starts, and the rows of its table.
std::vector<Words> all_starts(const RandomGame& game);

// Of a Law or an Emit: the inputs on its command line. A law or a program has to hold for every
// value of the others.
Words given_inputs(const Trial& trial);

// What repeats the trial, if its rules are in these files. A comment names the settings that no
// option can make.
std::string command_line(const Trial& trial, const Words& files);

}  // namespace whowins::testing::tester

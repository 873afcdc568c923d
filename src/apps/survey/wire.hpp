// What the writer and its workers say to each other. Both are the same program, so numbers travel
// as they lie in memory.
#pragma once

#include "apps/survey/examine.hpp"

namespace whowins::apps::survey {

struct Task {
    size_t worker = 0;
    Look look = Look::Glance;
    int sharers = 1;
    std::vector<std::string> games = {};
};

struct Looked {
    std::optional<Row> row;  // Nothing if the game needs the next look.
    double seconds = 0;
};

struct Reply {
    size_t worker = 0;
    std::vector<Looked> games = {};  // The first ones of the Task.
    std::optional<int> death = {};   // Its status as waitpid() has it, if the worker ended instead.
};

// The first letter of a rank.
struct Greeting {
    std::string machine;
    size_t workers = 0;
    std::string arguments;  // What the rank was asked to do.
};

// For Plan, Task, Reply and Greeting. The bytes are never empty.
template <class Message>
std::string pack(Message message);
// Throws std::runtime_error if the bytes are not one such message.
template <class Message>
Message unpack(std::string_view bytes);

}  // namespace whowins::apps::survey

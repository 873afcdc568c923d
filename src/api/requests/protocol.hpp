// The requests and the replies of docs/http-api.md.
#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/json.hpp"
#include "base/integers.hpp"
#include "whowins/programs.hpp"
#include "whowins/requests.hpp"

namespace whowins {

inline constexpr u64 kMaxCells = 1'048'576;

enum class Task : u8 { Check, Solve, Table, Law, Emit, Play, Value, Test, Sample };
// In the order of Task.
inline constexpr auto kTaskNames = std::to_array<std::string_view>(
    {"check", "solve", "table", "law", "emit", "play", "value", "test", "sample"});

std::optional<Task> task_named(std::string_view name);

struct MoveMade {
    std::string name;
    std::optional<size_t> part;
};

// Each task reads some of it.
struct JobRequest {
    Task task = Task::Check;
    std::string rules;
    std::vector<std::string> inputs;
    bool grundy = false;
    bool misere = false;
    std::optional<double> seconds;
    std::vector<std::vector<std::string>> cases;
    std::optional<std::string> claim;
    bool distance = false;
    bool python = false;
    std::string signature;
    bool conjecture = false;
    JudgeFormat format;
    std::string sample;
    std::vector<MoveMade> moves;
    int person = 0;
    bool values = false;
    bool trail = false;
    size_t skip = 0;
};

// Throws InputError. No input of the result names a file.
JobRequest read_request(std::string_view name, std::string_view body);

// The value of the key `error` in a reply.
Json json_of_error(std::string_view kind, const Error& error);

}  // namespace whowins

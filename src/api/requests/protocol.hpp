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
#include "whowins/requests.hpp"

namespace whowins {

inline constexpr u64 kMaxCells = 1'048'576;

enum class Task : u8 { Check, Solve, Table, Law, Emit, Play, Value };
// In the order of Task.
inline constexpr std::array<std::string_view, 7> kTaskNames = {"check", "solve", "table", "law",
                                                               "emit",  "play",  "value"};

std::optional<Task> task_named(std::string_view name);

struct MoveMade {
    std::string name;
    size_t part = 0;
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
    bool python = false;
    std::vector<MoveMade> moves;
    int person = 0;
    bool values = false;
    size_t skip = 0;
};

// Throws InputError. No input of the result names a file.
JobRequest read_request(std::string_view name, std::string_view body);

}  // namespace whowins

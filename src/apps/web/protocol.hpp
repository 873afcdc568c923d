// The requests and the replies of docs/http-api.md.
#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/integers.hpp"
#include "whowins/errors.hpp"

namespace whowins::web {

using Json = nlohmann::ordered_json;

inline constexpr size_t kMaxBodyBytes = size_t{1} << 20;
inline constexpr u64 kMaxCells = 1'048'576;

enum class Task : u8 { Check, Solve, Table, Law, Emit, Play };
// In the order of Task.
inline constexpr std::array<std::string_view, 6> kTaskNames = {"check", "solve", "table",
                                                               "law",   "emit",  "play"};

std::optional<Task> task_named(std::string_view name);

struct JobLimits {
    double seconds = 0;
    u64 bytes = 0;
    int threads = 0;
};

struct MoveMade {
    std::string name;
    size_t part = 0;
};

// Each task reads some of it.
struct JobRequest {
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
JobRequest read_request(Task task, std::string_view body);

// With its line end.
std::string line_of(const Json& message);
std::string error_line(std::string_view kind, const Error& error);

}  // namespace whowins::web

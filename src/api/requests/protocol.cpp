#include "api/requests/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "rules/lang/builtins.hpp"
#include "whowins/catalog.hpp"

namespace whowins {

using namespace tools;
namespace {

constexpr const char* kSeeManual = "docs/http-api.md lists the fields of each request";
constexpr size_t kMostInputs = 1000;

// Json keeps its keys in a list, which would take quadratic time if many were sent.
using Sent = nlohmann::json;

void need(bool holds, std::string_view field, const char* what) {
    if (!holds) throw InputError(fmt::format("{} has to be {}", quote(field), what), kSeeManual);
}

std::string text_in(const Sent& value, std::string_view field) {
    need(value.is_string(), field, "a string");
    return value.get<std::string>();
}

bool flag_in(const Sent& value, std::string_view field) {
    need(value.is_boolean(), field, "true or false");
    return value.get<bool>();
}

size_t count_in(const Sent& value, std::string_view field) {
    need(value.is_number_unsigned(), field, "a whole number from 0");
    return value.get<size_t>();
}

const Sent::array_t& list_in(const Sent& value, std::string_view field) {
    need(value.is_array(), field, "a list");
    return value.get_ref<const Sent::array_t&>();
}

std::vector<std::string> inputs_in(const Sent& value, std::string_view field) {
    need(list_in(value, field).size() <= kMostInputs, field, "a list of at most 1,000 inputs");
    std::vector<std::string> words;
    for (const Sent& item : value) {
        need(item.is_string(), field, "a list of strings such as \"n=10\"");
        const std::string& word = words.emplace_back(item.get<std::string>());
        if (trim(std::string_view(word).substr(word.find('=') + 1)).starts_with('@')) {
            throw InputError(
                fmt::format("{} names a file, and the playground reads none", quote(word)),
                "give the value itself; a str that begins with '@' goes in quotes");
        }
    }
    return words;
}

MoveMade move_in(const Sent& value) {
    if (value.is_string()) return {value.get<std::string>(), {}};
    need(value.is_object() && value.contains("move"), "moves",
         R"json(a list of names, or of objects such as {"move": "take(1)", "part": 0})json");
    return {text_in(value["move"], "move"),
            value.contains("part") ? count_in(value["part"], "part") : 0};
}

JudgeFormat format_in(const Sent& value) {
    need(value.is_object(), "format", "an object");
    JudgeFormat format;
    for (const auto& [field, item] : value.items()) {
        if (field == "input") {
            format.input_template = text_in(item, field);
        } else if (field == "output") {
            format.output_template = text_in(item, field);
        } else if (field == "words") {
            for (const Sent& word : list_in(item, field))
                format.words.push_back(text_in(word, field));
        } else if (field == "cases") {
            need(item == "one" || item == "counted" || item == "to-end", field,
                 R"("one", "counted" or "to-end")");
            format.cases = item == "one"       ? Cases::One
                           : item == "counted" ? Cases::Counted
                                               : Cases::ToEnd;
        } else {
            throw InputError("a format has no field " + quote(field), kSeeManual);
        }
    }
    return format;
}

// False if the task has no such field.
bool read_field(Task task, const std::string& field, const Sent& value, JobRequest& request) {
    if (field == "rules") {
        request.rules = text_in(value, field);
    } else if (field == "seconds") {
        need(value.is_number() && value.get<double>() > 0, field, "a positive number");
        request.seconds = value.get<double>();
    } else if (task == Task::Check || task == Task::Test) {
        return false;
    } else if (field == "inputs") {
        request.inputs = inputs_in(value, field);
    } else if (field == "grundy") {
        request.grundy = flag_in(value, field);
    } else if (field == "misere") {
        request.misere = flag_in(value, field);
    } else if (task == Task::Solve && field == "distance") {
        request.distance = flag_in(value, field);
    } else if (task == Task::Table && field == "cases") {
        for (const Sent& one : list_in(value, field))
            request.cases.push_back(inputs_in(one, field));
    } else if (task == Task::Law && field == "claim") {
        request.claim = text_in(value, field);
    } else if (task == Task::Emit && field == "language") {
        need(value == "cpp" || value == "python", field, R"("cpp" or "python")");
        request.python = value == "python";
    } else if (task == Task::Emit && field == "signature") {
        request.signature = text_in(value, field);
    } else if (task == Task::Emit && field == "conjecture") {
        request.conjecture = flag_in(value, field);
    } else if ((task == Task::Emit || task == Task::Sample) && field == "format") {
        request.format = format_in(value);
    } else if (task == Task::Sample && field == "sample") {
        request.sample = text_in(value, field);
    } else if (task == Task::Play && field == "moves") {
        for (const Sent& move : list_in(value, field)) request.moves.push_back(move_in(move));
    } else if (task == Task::Play && field == "person") {
        need(count_in(value, field) <= 1, field, "0 or 1");
        request.person = value.get<int>();
    } else if (task == Task::Play && field == "values") {
        request.values = flag_in(value, field);
    } else if (task == Task::Play && field == "trail") {
        request.trail = flag_in(value, field);
    } else if (task == Task::Play && field == "skip") {
        request.skip = count_in(value, field);
    } else {
        return false;
    }
    return true;
}

}  // namespace

std::optional<Task> task_named(std::string_view name) {
    const auto index = std::ranges::find(kTaskNames, name) - kTaskNames.begin();
    if (index == std::ssize(kTaskNames)) return {};
    return static_cast<Task>(index);
}

JobRequest read_request(std::string_view name, std::string_view body) {
    const std::optional<Task> named = task_named(name);
    if (!named) throw InputError("there is no request " + quote(name), kSeeManual);
    const Task task = *named;
    // The parser keeps its own stack, and nothing below descends further than the fields go.
    const Sent object = Sent::parse(body, nullptr, false);
    if (!object.is_object() || !object.contains("rules")) {
        throw InputError("the body is not a JSON object with the field 'rules'",
                         R"(send, for example, {"rules": "...", "inputs": ["n=10"]})");
    }
    JobRequest request;
    request.task = task;
    for (const auto& [field, value] : object.items()) {
        if (!read_field(task, field, value, request)) {
            throw InputError(fmt::format("/api/{} has no field {}", name, quote(field)),
                             kSeeManual);
        }
    }
    return request;
}

bool is_task(std::string_view task) { return task_named(task).has_value(); }

std::optional<double> check_request(std::string_view task, std::string_view body) {
    return read_request(task, body).seconds;
}

std::string catalog_line() {
    Json games = Json::array();
    for (const CatalogEntry& entry : catalog()) {
        games.push_back({{"name", entry.name},
                         {"group", entry.group},
                         {"summary", entry.summary()},
                         {"rules", entry.text}});
    }
    return line_of({{"games", std::move(games)}, {"builtins", builtin_names()}});
}

Json json_of_error(std::string_view kind, const Error& error) {
    Json object = {{"kind", kind}, {"cause", error.what()}, {"hint", error.hint()}};
    if (const std::optional<Place>& place = error.place())
        object["place"] = {{"file", place->file}, {"line", place->line}, {"column", place->column}};
    object["notes"] = error.notes();
    return object;
}

std::string error_line(std::string_view kind, const Error& error) {
    return line_of({{"error", json_of_error(kind, error)}});
}

}  // namespace whowins

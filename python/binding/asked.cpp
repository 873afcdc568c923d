#include "asked.hpp"

#include <algorithm>

namespace whowins::python {
namespace {

// In the order of Method.
constexpr std::array<std::string_view, 6> kMethodNames = {"auto",  "backtrack", "memo",
                                                          "table", "reference", "law"};
constexpr int kMostThreads = 1024;

template <class Number>
Number positive(const std::string& option, py::handle value) {
    const auto number = value.cast<Number>();
    if (!(number > 0)) throw InputError("'" + option + "' has to be above 0", "or leave it out");
    return number;
}

void apply(const std::string& name, py::handle value, Options& options, Limits& limits) {
    if (name == "grundy") {
        options.grundy = value.cast<bool>();
    } else if (name == "misere") {
        options.misere = value.cast<bool>();
    } else if (name == "eager") {
        options.eager = value.cast<bool>();
    } else if (name == "method") {
        options.method =
            static_cast<Method>(choice_of(name, value.cast<std::string>(), kMethodNames));
    } else if (name == "without") {
        const auto add = [&](py::handle one) {
            options.without.insert(
                static_cast<Shortcut>(choice_of(name, one.cast<std::string>(), kShortcutNames)));
        };
        if (py::isinstance<py::str>(value)) return add(value);
        for (const py::handle one : value) add(one);
    } else if (name == "checkpoint") {
        options.checkpoint = py::module_::import("os").attr("fsencode")(value).cast<std::string>();
    } else if (name == "time") {
        limits.seconds = positive<double>(name, value);
    } else if (name == "memory") {
        limits.bytes = positive<std::int64_t>(name, value);
    } else if (name == "threads") {
        limits.threads = std::min(positive<int>(name, value), kMostThreads);
    } else {
        throw py::type_error("there is no option '" + name +
                             "'; an input goes to the game, as in game(" + name + "=...)");
    }
}

}  // namespace

size_t choice_of(std::string_view option, std::string_view name,
                 std::span<const std::string_view> choices) {
    const auto found = std::ranges::find(choices, name);
    if (found != choices.end()) return found - choices.begin();
    std::string hint = "give one of";
    for (const std::string_view choice : choices) hint.append(" '").append(choice).append("'");
    throw InputError("'" + std::string(option) + "' cannot be '" + std::string(name) + "'", hint);
}

Asked::Asked(Sum sum, const py::dict& settings) {
    Options options;
    Limits limits{.cancel = &cancel_};
    for (const auto& [key, value] : settings) {
        const auto name = key.cast<std::string>();
        try {
            if (!value.is_none()) apply(name, value, options, limits);
        } catch (const py::cast_error&) {
            throw py::type_error("the option '" + name + "' cannot be " +
                                 std::string(py::repr(value)) + "; see whowins.Options");
        }
    }
    options.notify = [this](const std::string& note) {
        const std::lock_guard lock(noting_);
        notes_.push_back(note);
    };
    interruptibly(cancel_, [&] {
        question_.emplace(components_of(std::move(sum)), std::move(options), std::move(limits));
    });
}

void Asked::log_notes() {
    std::unique_lock lock(noting_);
    const std::vector<std::string> notes = std::exchange(notes_, {});
    lock.unlock();
    for (const std::string& note : notes) {
        const py::object logger = py::module_::import("logging").attr("getLogger")("whowins");
        logger.attr("warning")("%s", text_of(note));
    }
}

}  // namespace whowins::python

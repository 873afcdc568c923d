#include "binding.hpp"
#include "interruptible.hpp"

namespace whowins::python {
namespace {

// A file may be a pipe that keeps us waiting.
template <Rules (*Read)(const std::string&, const Limits&)>
Rules read_rules(const std::string& name) {
    std::atomic<bool> cancel;
    return interruptibly(cancel, [&] { return Read(name, {.cancel = &cancel}); });
}

py::list inputs_of(const Rules& rules) {
    py::list inputs;
    for (const Input& input : rules.inputs())
        inputs.append(py::make_tuple(input.name, input.type, input.optional));
    return inputs;
}

py::list after(Sum sum, const std::string& moves) {
    const std::vector<Component> games = components_of(std::move(sum));
    std::atomic<bool> cancel;
    py::list left;
    for (const Component& game :
         interruptibly(cancel, [&] { return after_moves(games, moves, {.cancel = &cancel}); })) {
        py::list words;
        for (const std::string& word : game.inputs) words.append(py::bytes(word));
        left.append(py::make_tuple(game.rules, words));
    }
    return left;
}

py::dict summaries() {
    py::dict games;
    for (const CatalogEntry& entry : catalog()) games[py::str(entry.name)] = entry.summary();
    return games;
}

}  // namespace

std::vector<Component> components_of(Sum sum) {
    std::vector<Component> components;
    components.reserve(sum.size());
    for (auto& [rules, words] : sum) components.push_back({rules, std::move(words)});
    return components;
}

void bind_rules(py::module_& module) {
    py::class_<Rules>(module, "Rules")
        .def_static("from_text", &Rules::from_text, py::call_guard<py::gil_scoped_release>())
        .def_static("from_file", &read_rules<Rules::from_file>)
        .def_static("load", &read_rules<Rules::load>)
        .def_static("from_value", &Rules::from_value, py::call_guard<py::gil_scoped_release>())
        .def("name", [](const Rules& rules) { return text_of(rules.name()); })
        .def("text", &Rules::text)
        .def("description", &Rules::description)
        .def("kind", &Rules::kind)
        .def("inputs", &inputs_of);
    module.def("after", &after);
    module.def("catalog", &summaries);
    module.def("word_for", [](const std::string& name, std::string_view type, py::handle value) {
        return py::bytes(word_for(name, type, value));
    });
}

}  // namespace whowins::python

#include "binding.hpp"

namespace whowins::python {
namespace {

using Corners = std::vector<std::pair<std::string, std::string>>;

// Nothing if they are confused with each other.
std::optional<int> compare(const GameValue& a, const GameValue& b) {
    const std::partial_ordering order = a <=> b;
    if (order == std::partial_ordering::unordered) return {};
    return std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0;
}

std::vector<Corners> walls_of(const GameValue& value) {
    const Thermograph graph = value.thermograph();
    std::vector<Corners> walls;
    for (const std::vector<WallPoint>* wall : {&graph.left, &graph.right}) {
        Corners& corners = walls.emplace_back();
        for (const WallPoint& point : *wall)
            corners.emplace_back(point.temperature.text, point.value.text);
    }
    return walls;
}

}  // namespace

void bind_values(py::module_& module) {
    const py::call_guard<py::gil_scoped_release> released;
    py::class_<GameValue>(module, "Value")
        .def_static("parse", &GameValue::parse, released)
        .def("text", &GameValue::text, released)
        .def(
            "brief", [](const GameValue& value) { return value.brief(); }, released)
        .def(
            "add", [](const GameValue& a, const GameValue& b) { return a + b; }, released)
        .def(
            "negate", [](const GameValue& value) { return -value; }, released)
        .def("compare", &compare, released)
        .def("outcome_class", &GameValue::outcome_class, released)
        .def("stops",
             [](const GameValue& value) {
                 return std::pair(value.left_stop().text, value.right_stop().text);
             })
        .def("walls", &walls_of, released)
        .def("birthday", &GameValue::birthday, released)
        .def("atomic_weight", &GameValue::atomic_weight, released)
        .def("left_options", &GameValue::left_options, released)
        .def("right_options", &GameValue::right_options, released);
}

}  // namespace whowins::python

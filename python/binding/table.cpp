// The rows of a table go straight into arrays that NumPy owns, through the buffer protocol. So the
// module is built without NumPy, and works with every version of it.
#include "asked.hpp"

namespace whowins::python {
namespace {

template <class Cell>
Cell* cells_of(py::handle array) {
    if (array.is_none()) return nullptr;
    return static_cast<Cell*>(py::reinterpret_borrow<py::buffer>(array).request(true).ptr);
}

// Its name, whether it is a bool, and its values as a range or a list.
py::tuple described(const TableAxis& axis) {
    if (axis.step != 0) {
        const py::int_ first(axis.at(0));
        const py::int_ step(axis.step);
        const py::object range = py::module_::import("builtins").attr("range");
        return py::make_tuple(axis.name, axis.is_bool,
                              range(first, first + step * py::int_(axis.size), step));
    }
    py::list values;
    for (std::uint64_t index = 0; index < axis.size; ++index) values.append(axis.at(index));
    return py::make_tuple(axis.name, axis.is_bool, values);
}

}  // namespace

void fill_table(Asked& asked, const py::function& allocate) {
    py::object arrays;
    bool* is_known = nullptr;
    std::int8_t* outcomes = nullptr;
    std::int64_t* numbers = nullptr;
    asked.run([&](Question& question) {
        const std::vector<TableAxis> axes = question.axes();
        return question.tabulate([&](const TableRow& row) {
            if (!row.verdict) return;
            // By now the size of the table has passed the limits, and its kind is known.
            if (outcomes == nullptr) {
                const py::gil_scoped_acquire acquire;
                py::list ranges;
                for (const TableAxis& axis : axes) ranges.append(described(axis));
                arrays = allocate(ranges, row.verdict->score.has_value(),
                                  row.verdict->grundy.has_value());
                is_known = cells_of<bool>(arrays[py::int_(0)]);
                outcomes = cells_of<std::int8_t>(arrays[py::int_(1)]);
                numbers = cells_of<std::int64_t>(arrays[py::int_(2)]);
            }
            is_known[row.index] = true;
            outcomes[row.index] = static_cast<std::int8_t>(row.verdict->outcome);
            if (numbers != nullptr) numbers[row.index] = row.verdict->number();
        });
    });
}

}  // namespace whowins::python

// The parts of the extension module whowins._core. It sees the public headers alone.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "whowins/whowins.hpp"

namespace whowins::python {

namespace py = pybind11;

// Bytes that are not UTF-8, as in the name of a file, are replaced.
py::str text_of(std::string_view bytes);

// Games as Python hands them over: the rules of each, and the words of its inputs.
using Sum = std::vector<std::pair<Rules, std::vector<std::string>>>;
std::vector<Component> components_of(Sum sum);

// Turns the library's exceptions into those of whowins.errors.
void translate_errors();

// The word "name=value" for a Python object. `type` is the input's, as the rules write it.
std::string word_for(const std::string& name, std::string_view type, py::handle value);

void bind_rules(py::module_& module);
void bind_values(py::module_& module);
void bind_question(py::module_& module);

}  // namespace whowins::python

// Writes Python objects as constants of the rules language. A str is always written in quotes, so
// it is never taken for an expression or for the name of a file.
#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>

#include "binding.hpp"

namespace whowins::python {
namespace {

// The rules allow no more, and a list that holds itself must not exhaust the stack.
constexpr int kDeepestValue = 100;

class WordWriter {
public:
    WordWriter(const std::string& name, std::string_view type) : name_(name), word_(name + "=") {
        for (; type.starts_with("list["); ++lists_) type.remove_prefix(5);
        has_tuples_ = type.starts_with("tuple");
    }

    std::string finish(py::handle value) && {
        write(value, 0);
        return std::move(word_);
    }

private:
    void write(py::handle value, int depth) {
        PyObject* const object = value.ptr();
        if (depth > kDeepestValue)
            throw InputError("the value of '" + name_ + "' is nested too deeply");
        if (PyBool_Check(object)) {
            word_ += object == Py_True ? "true" : "false";
        } else if (PyLong_Check(object)) {
            write_int(value);
        } else if (PyUnicode_Check(object)) {
            write_str(py::reinterpret_borrow<py::str>(value));
        } else if (PyList_Check(object) || PyTuple_Check(object)) {
            // Where the rules want a list, a tuple is one: the rules' own tuples are short.
            write_items(value, depth, PyTuple_Check(object) && has_tuples_ && depth >= lists_);
        } else if (PyAnySet_Check(object)) {
            write_items(py::module_::import("builtins").attr("sorted")(value), depth, false);
        } else if (PyRange_Check(object)) {
            word_ += std::string(py::repr(value));
        } else if (py::hasattr(value, "tolist")) {
            if (!write_vector(value)) write(value.attr("tolist")(), depth + 1);
        } else {
            throw py::type_error("'" + name_ + "' cannot hold a " + Py_TYPE(object)->tp_name +
                                 ": give ints, bools, strs, and lists, tuples, sets, ranges or "
                                 "arrays of them");
        }
    }

    void write_number(std::int64_t number) {
        std::array<char, 20> digits;
        word_.append(digits.data(), std::to_chars(digits.data(), digits.data() + 20, number).ptr);
    }

    void write_int(py::handle value) {
        int overflow = 0;
        const std::int64_t number = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
        if (overflow != 0) {
            throw InputError("a number in '" + name_ + "' does not fit in 64 bits",
                             "the largest int is 2**63 - 1");
        }
        write_number(number);
    }

    void write_str(const std::string& text) {
        word_ += '"';
        for (const char c : text) {
            if (c == '"' || c == '\\' || c == '\n' || c == '\t') word_ += '\\';
            word_ += c == '\n' ? 'n' : c == '\t' ? 't' : c;
        }
        word_ += '"';
    }

    void write_items(py::handle items, int depth, bool is_tuple) {
        word_ += is_tuple ? '(' : '[';
        size_t count = 0;
        for (const py::handle item : items) {
            if (count++ > 0) word_ += ',';
            write(item, depth + 1);
        }
        word_ += !is_tuple ? "]" : count == 1 ? ",)" : ")";
    }

    // A plain array of 64-bit ints needs no Python object for each. False for anything else, such
    // as an array with a mask.
    bool write_vector(py::handle value) {
        if (std::string_view(Py_TYPE(value.ptr())->tp_name) != "numpy.ndarray") return false;
        const py::buffer_info array = py::reinterpret_borrow<py::buffer>(value).request();
        if (array.ndim != 1 || array.itemsize != 8 || (array.format != "l" && array.format != "q"))
            return false;
        word_ += '[';
        for (py::ssize_t i = 0; i < array.size; ++i) {
            std::int64_t number = 0;
            std::memcpy(&number, static_cast<const char*>(array.ptr) + i * array.strides[0], 8);
            if (i > 0) word_ += ',';
            write_number(number);
        }
        word_ += ']';
        return true;
    }

    const std::string& name_;
    std::string word_;
    int lists_ = 0;  // That the type opens with.
    bool has_tuples_ = false;
};

}  // namespace

std::string word_for(const std::string& name, std::string_view type, py::handle value) {
    return WordWriter(name, type).finish(value);
}

}  // namespace whowins::python

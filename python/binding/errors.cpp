#include "binding.hpp"

namespace whowins::python {
namespace {

py::object from_errors(const char* name) {
    return py::module_::import("whowins.errors").attr(name);
}

void raise_as(const char* kind, const Error& error) {
    py::object place = py::none();
    if (const std::optional<Place>& at = error.place())
        place = from_errors("Place")(text_of(at->file), at->line, at->column, text_of(at->excerpt));
    const py::object type = from_errors(kind);
    const py::object made =
        type(text_of(error.what()), text_of(error.hint()), place, text_of(error.report()));
    PyErr_SetObject(type.ptr(), made.ptr());
}

}  // namespace

py::str text_of(std::string_view bytes) {
    return py::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "replace");
}

void translate_errors() {
    // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            if (thrown) std::rethrow_exception(thrown);
        } catch (const PlayError& error) {
            raise_as("PlayError", error);
        } catch (const InputError& error) {
            raise_as("InputError", error);
        } catch (const MemoryError& error) {
            raise_as("MemoryLimitError", error);
        } catch (const LimitError& error) {
            raise_as("LimitError", error);
        } catch (const Cancelled&) {
            // Python's own handler of the signal runs now, and as a rule raises KeyboardInterrupt.
            if (PyErr_CheckSignals() == 0) raise_as("Cancelled", Error("stopped by Ctrl-C"));
        }
    });
}

}  // namespace whowins::python

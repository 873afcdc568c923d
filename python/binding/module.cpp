#include "binding.hpp"

PYBIND11_MODULE(_core, module) {
    using namespace whowins::python;
    module.attr("version") = WHOWINS_VERSION;
    translate_errors();
    bind_rules(module);
    bind_values(module);
    bind_question(module);
}

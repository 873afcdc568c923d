#include "apps/survey/module.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "os/machine.hpp"
#include "whowins/errors.hpp"

namespace whowins::apps::survey {

void* make_from_module(const std::string& file, const std::string& lack, const std::string& hint) {
    const std::string path = companion_path(file);
    if (path.empty()) {
        throw InputError(
            fmt::format("{}: {} is neither beside the program nor in lib/whowins", lack, file),
            hint);
    }
    // The plug-ins of Open MPI may look for its symbols among the global ones.
    void* const module = dlopen(path.c_str(), RTLD_LAZY | RTLD_GLOBAL);
    void* const make = module != nullptr ? dlsym(module, "whowins_make") : nullptr;
    if (make == nullptr) throw InputError(fmt::format("{}: {}", lack, dlerror()), hint);
    return reinterpret_cast<void* (*)()>(make)();
}

}  // namespace whowins::apps::survey

#include "cli/commands.hpp"

#include <fmt/core.h>

#include "base/machine.hpp"
#include "base/text.hpp"

namespace whowins::cli {

ExitStatus reporting_errors(Budget& budget, Console& console, FunctionRef<ExitStatus()> work) {
    try {
        try {
            const ExitStatus status = work();
            console.flush();
            return status;
        } catch (const std::bad_alloc&) {
            budget.out_of_memory();
        }
    } catch (const InputError& error) {
        console.tell(error.report());
        return kWrongInput;
    } catch (const LimitError& error) {
        console.tell(error.report());
        return kLimitReached;
    }
}

StatsReport::~StatsReport() {
    if (!wanted_) return;
    std::string text = fmt::format("positions: {}\ntime:      {:.3f} s\nmemory:    {}\n",
                                   show_count(budget_.positions()), budget_.seconds(),
                                   show_bytes(peak_resident_bytes()));
    for (const std::string& method : methods_) text += "method:    " + method + "\n";
    for (const std::string& fact : facts_()) text += "  - " + fact + "\n";
    console_.tell(text);
}

}  // namespace whowins::cli

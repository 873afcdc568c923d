#include "law/periodic_law.hpp"

namespace whowins {

std::optional<Finding> find_periodic_law(Job& /*job*/, const Inputs& /*inputs*/,
                                         double /*seconds*/) {
    return {};
}

}  // namespace whowins

#include "law/law.hpp"

#include "law/periodic_law.hpp"

namespace whowins {

Finding find_law(Job& job, const Inputs& inputs, double seconds) {
    return find_periodic_law(job, inputs, seconds).value_or(Finding());
}

}  // namespace whowins

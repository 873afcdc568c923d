#include "laws/digits/numeration.hpp"

namespace whowins::laws {

std::vector<i64> Numeration::weights() const {
    std::vector<i64> all = {1};
    for (i128 next = radix(); fits_int(next);) {
        const i128 before = all.back();
        all.push_back(static_cast<i64>(next));
        next = a * next + b * before;
    }
    return all;
}

std::vector<int> Numeration::digits(i64 number, size_t count) const {
    const std::vector<i64> all = weights();
    std::vector<int> found;
    for (size_t place = count; place-- > 0; number %= all[place])
        found.push_back(static_cast<int>(number / all[place]));
    return found;
}

}  // namespace whowins::laws

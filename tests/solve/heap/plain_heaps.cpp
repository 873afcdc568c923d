#include "solve/heap/plain_heaps.hpp"

#include <fmt/format.h>

#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {

HeapCode HeapCode::octal(const std::string& code) {
    HeapCode made;
    for (const char digit : code) {
        if (digit != '.') made.digits.push_back(digit - '0');
    }
    return made;
}

std::string HeapCode::rules() const {
    std::string text = "state n: int\nrequire n >= 0\n";
    if (any_amount) text += "move nim(k in 1..n): n -= k\n";
    for (size_t k = 0; k < digits.size(); ++k) {
        if ((digits[k] & 1) != 0) text += fmt::format("move all{0} if n == {0}: n = 0\n", k);
        if ((digits[k] & 2) != 0) text += fmt::format("move some{0} if n > {0}: n -= {0}\n", k);
        if ((digits[k] & 12) == 0) continue;
        text += fmt::format("move cut{0}(a in 1..n-{0}-1){1}: split a, n - {0} - a\n", k,
                            (digits[k] & 4) != 0 ? "" : fmt::format(" if 2 * a != n - {}", k));
    }
    return text;
}

std::vector<int> HeapCode::grundy_values(int heaps) const {
    std::vector<int> table(heaps);
    std::vector<int> seen_at(4 * heaps + 2, -1);
    int* const values = table.data();
    int* const seen = seen_at.data();
    for (int n = 0; n < heaps; ++n) {
        for (int rest = 0; any_amount && rest < n; ++rest) seen[values[rest]] = n;
        for (int k = 0; k <= n && k < std::ssize(digits); ++k) {
            const int rest = n - k;
            const int digit = digits[k];
            if ((digit & (rest == 0 ? 1 : 2)) != 0) seen[values[rest]] = n;
            const int last = (digit & 4) != 0 ? rest / 2 : (digit & 8) != 0 ? (rest - 1) / 2 : 0;
            for (int a = 1; a <= last; ++a) seen[values[a] ^ values[rest - a]] = n;
        }
        while (seen[values[n]] == n) ++values[n];
    }
    return table;
}

HeapCode random_octal_code() {
    HeapCode code{{one_in(4) ? 4 * pick(1, 2) : 0}};
    for (int places = pick(1, 3); places > 0; --places)
        code.digits.push_back(one_in(12) ? pick(8, 11) : pick(0, 7));
    if (code.digits.back() == 0) code.digits.back() = 6;
    return code;
}

HeapCode random_subtraction_code(int steps, int longest) {
    HeapCode code{std::vector<int>(longest + 1)};
    for (; steps > 0; --steps) code.digits[pick(1, longest)] = one_in(8) ? 2 : 3;
    return code;
}

HeapModel model_of(const std::string& rules, Goal goal) {
    const Program program = program_of(rules);
    Budget budget;
    Meter meter(budget);
    return find_heap_model(program, normal_form(program), {}, goal, meter);
}

}  // namespace whowins::testing

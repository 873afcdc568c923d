// Rules as text: an answer, a table and a law.
#include <iostream>
#include <whowins/whowins.hpp>

namespace {

constexpr const char* kRules = R"(
state n: int

move take(k in {1, 3, 4}) if k <= n:
    n -= k
)";

void ask() {
    const auto rules = whowins::Rules::from_text(kRules);

    const whowins::Answer answer = whowins::Question(rules, {"n=1000"}).solve();
    std::cout << answer.verdict.outcome_name() << " by " << answer.move.value_or("no move") << '\n';

    std::cout << "losses:";
    for (const whowins::TableRow& row : whowins::Question(rules, {"n=0..20"}).tabulate()) {
        if (row.verdict && row.verdict->outcome < 0) std::cout << ' ' << row.inputs[0];
    }

    const whowins::Finding found = whowins::Question(rules, {}, {}, {.seconds = 10}).find_law();
    std::cout << '\n' << whowins::status_name(found.status) << ": " << found.law << '\n';
}

}  // namespace

int main() {
    try {
        ask();
    } catch (const whowins::Error& error) {
        std::cerr << error.report();
        return 1;
    }
}

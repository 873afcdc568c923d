// A test of a law at starts that are too large to solve. A true law agrees with itself: it calls a
// start lost only if no move leads to one that it calls lost, and so on for wins and scores.
#pragma once

#include "laws/guess/evidence.hpp"

namespace whowins::laws {

struct LocalTest {
    i64 passed = 0;
    // A start at which the law is false, or a move or two from which it is.
    std::optional<Point> failure = {};
};

// `law` gives what the samples of the Evidence hold. The suspects are tried first.
LocalTest test_locally(Evidence& evidence, const Formula& law, Meter& meter,
                       std::vector<Point> suspects = {});

}  // namespace whowins::laws

#include "support/property.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>
#include <cstdlib>
#include <sstream>

namespace whowins::testing {
namespace {

double setting(const char* name) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stod(text) : 1;
}

}  // namespace

double test_scale() { return setting("WHOWINS_TEST_SCALE"); }

void for_all(int count, const std::function<std::string()>& property) {
    rc::detail::TestParams params;
    params.seed = static_cast<uint64_t>(setting("WHOWINS_TEST_SEED"));
    params.maxSuccess = static_cast<int>(std::ceil(count * test_scale()));
    params.disableShrinking = std::getenv("WHOWINS_TEST_NO_SHRINK") != nullptr;
    std::string complaint;
    const auto check = [&] {
        std::string found = property();
        if (found.empty()) return true;
        complaint = std::move(found);
        return false;
    };
    const rc::detail::TestResult result =
        rc::detail::checkTestable(check, rc::detail::TestMetadata(), params);
    if (result.is<rc::detail::SuccessResult>()) return;
    std::ostringstream message;
    if (complaint.empty()) rc::detail::printResultMessage(result, message);
    ADD_FAILURE() << complaint << message.str();
}

int pick(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

std::string pick_from(const std::vector<std::string>& alternatives) {
    return alternatives[pick(0, static_cast<int>(alternatives.size()) - 1)];
}

}  // namespace whowins::testing

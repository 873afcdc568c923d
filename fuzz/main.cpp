// The build names one of the targets as WHOWINS_FUZZ_TARGET. What it throws ends the run as a
// crash.
#include <cstddef>
#include <cstdint>

#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    whowins::fuzz::WHOWINS_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
    return 0;
}

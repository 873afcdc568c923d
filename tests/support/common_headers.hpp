// What the build and the linter precompile for the tests.
#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "../../cmake/common_headers.hpp"

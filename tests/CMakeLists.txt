find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS "*/*.cpp")
add_executable(whowins_tests ${sources})
set_target_properties(whowins_tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
endforeach()
target_include_directories(whowins_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(whowins_tests PRIVATE whowins_cli GTest::gmock_main rapidcheck)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "WHOWINS_ROOT=\"${PROJECT_SOURCE_DIR}\";WHOWINS_BINARY=\"$<TARGET_FILE:whowins>\"")
# The tests spend their time in the libraries, and build much sooner like this.
target_compile_options(whowins_tests PRIVATE -O0)
whowins_precompile(whowins_tests tests <filesystem> <sstream> <gmock/gmock.h> <nlohmann/json.hpp>)
add_dependencies(whowins_tests whowins)

include(GoogleTest)
gtest_discover_tests(whowins_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)

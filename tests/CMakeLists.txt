find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# A test program of the named folders, each built as one unit.
function(whowins_test_program name library)
    add_executable(${name})
    foreach(folder IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
        target_sources(${name} PRIVATE ${sources})
        string(REPLACE "/" "_" group "${folder}")
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_include_directories(${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE ${library} GTest::gmock_main rapidcheck)
    # The tests spend their time in the libraries, and build much sooner like this.
    target_compile_options(${name} PRIVATE -O0)
    target_precompile_headers(${name} PRIVATE support/common_headers.hpp)
endfunction()

set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "WHOWINS_ROOT=\"${PROJECT_SOURCE_DIR}\";WHOWINS_BINARY=\"$<TARGET_FILE:whowins>\"")

file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*.cpp")
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
whowins_test_program(whowins_tests whowins_cli ${folders})
add_dependencies(whowins_tests whowins)

include(GoogleTest)
gtest_discover_tests(whowins_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)

# Those tests that start threads, and need no more than the library: see scripts/test-sanitizers.
if(WHOWINS_SANITIZE STREQUAL "thread")
    whowins_test_program(whowins_thread_tests whowins_api api solve/search support threads)
endif()

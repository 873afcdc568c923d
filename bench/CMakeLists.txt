add_executable(baselines baselines.cpp)
target_compile_options(baselines PRIVATE -O2 -march=native)

add_executable(library_calls library_calls.cpp)
target_link_libraries(library_calls PRIVATE whowins_api)

file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
list(FILTER sources EXCLUDE REGEX "/(baselines|library_calls)\\.cpp$")
add_executable(whowins_bench ${sources})
target_link_libraries(whowins_bench PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(whowins_bench PRIVATE WHOWINS_ROOT="${PROJECT_SOURCE_DIR}"
    WHOWINS_BINARY="$<TARGET_FILE:whowins>" BASELINES_BINARY="$<TARGET_FILE:baselines>")

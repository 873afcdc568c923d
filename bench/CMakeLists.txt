add_executable(baselines baselines.cpp)
target_compile_options(baselines PRIVATE -O2 -march=native)

add_executable(whowins_bench bench.cpp boards.cpp emitted.cpp heaps.cpp laws.cpp stress.cpp
    timed_run.cpp workbench.cpp)
target_link_libraries(whowins_bench PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(whowins_bench PRIVATE WHOWINS_ROOT="${PROJECT_SOURCE_DIR}"
    WHOWINS_BINARY="$<TARGET_FILE:whowins>" BASELINES_BINARY="$<TARGET_FILE:baselines>")
set_target_properties(whowins_bench PROPERTIES UNITY_BUILD OFF)

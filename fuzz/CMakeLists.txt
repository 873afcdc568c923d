# The fuzzers compile their own copy of the few folders that they need, with their own flags.
set(flags -O1 -gline-tables-only -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
set(root "${PROJECT_SOURCE_DIR}")

function(whowins_fuzz_library name)
    add_library(${name} STATIC ${ARGN})
    target_compile_options(${name} PUBLIC ${flags} -fsanitize=fuzzer-no-link,address,undefined)
    target_include_directories(${name} PUBLIC "${root}/src" "${root}/include" "${root}/tests")
    target_include_directories(${name} SYSTEM PRIVATE "${HIGHWAY_INCLUDE_DIR}" "${UTFCPP_INCLUDE_DIR}")
    target_link_libraries(${name} PUBLIC fmt::fmt Threads::Threads ZLIB::ZLIB)
endfunction()

set(libraries)
foreach(folder solve/heap analysis/shapes analysis/moves analysis/rewrites analysis/algebra verify
        rules/input rules/eval rules/lang base os)
    file(GLOB sources CONFIGURE_DEPENDS "${root}/src/${folder}/*.cpp")
    get_filename_component(name "${folder}" NAME)
    whowins_fuzz_library(fuzzed_${name} ${sources})
    list(APPEND libraries fuzzed_${name})
endforeach()
# A file of Highway's includes itself.
set_target_properties(fuzzed_heap PROPERTIES UNITY_BUILD OFF)

whowins_fuzz_library(fuzz_targets "${root}/tests/fuzz/targets.cpp"
    "${root}/tests/support/scratch.cpp" "${root}/tests/support/paths.cpp")
target_compile_definitions(fuzz_targets PRIVATE WHOWINS_ROOT="${root}" WHOWINS_BINARY="")

foreach(target rules values data_files checkpoints certificates)
    add_executable(fuzz_${target} main.cpp)
    target_compile_definitions(fuzz_${target} PRIVATE WHOWINS_FUZZ_TARGET=${target})
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer,address,undefined)
    target_link_libraries(fuzz_${target} PRIVATE fuzz_targets
        "$<LINK_GROUP:RESCAN,${libraries}>" ${CMAKE_DL_LIBS})
endforeach()

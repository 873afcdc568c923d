# whowins.wasm, the solver of the static site. This is a project of its own, for Emscripten, which
# scripts/site builds. It has this folder in the place of os/.
cmake_minimum_required(VERSION 3.25)
project(whowins_wasm LANGUAGES CXX)

option(WHOWINS_QUICK "Build in half the time, for tests, a solver that is slower" OFF)

get_filename_component(root ../../.. ABSOLUTE)
set(PROJECT_SOURCE_DIR "${root}")
include("${root}/cmake/embed.cmake")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXECUTABLE_SUFFIX_CXX .wasm)

# MEMORY64=2 compiles for 64-bit pointers and then narrows the addresses, for browsers that have no
# 64-bit memory. So every type is as wide as in the native program.
set(target -sMEMORY64=2 -fwasm-exceptions)
add_compile_options(${target} -Wno-experimental "-fmacro-prefix-map=${root}/=")
# The libraries are used as headers alone. They are the system's, and come after Emscripten's own.
add_compile_options(-idirafter/usr/include -idirafter/usr/include/utf8cpp)
add_compile_definitions(FMT_HEADER_ONLY)
include_directories("${root}/src" "${root}/include")
include_directories(SYSTEM include)

# No request reaches the folders that run programs or write certificates.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}/src/*.cpp")
list(FILTER sources EXCLUDE REGEX "/src/(apps|os|verify|tools/stress|tools/certify)/")
list(FILTER sources EXCLUDE REGEX "/src/api/(certificates|raw_solver|user_game)\\.cpp$")
file(GLOB own CONFIGURE_DEPENDS *.cpp)
add_executable(whowins ${sources} ${own})
set_target_properties(whowins PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_precompile_headers(whowins PRIVATE include/linux_types.h "${root}/cmake/common_headers.hpp")
foreach(source IN LISTS sources own)
    get_filename_component(folder "${source}" DIRECTORY)
    file(RELATIVE_PATH folder "${root}/src" "${folder}")
    string(REPLACE "/" "_" folder "${folder}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
endforeach()
# This file includes itself, once for each kind of vector.
set_source_files_properties("${root}/src/solve/heap/mex_loops.cpp"
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB core_games CONFIGURE_DEPENDS "${root}/games/core/*.game")
file(GLOB classic_games CONFIGURE_DEPENDS "${root}/games/classic/*.game")
whowins_embed(whowins catalog_files ${core_games} ${classic_games})

if(WHOWINS_QUICK)
    target_compile_options(whowins PRIVATE -O0)
    target_link_options(whowins PRIVATE -O0)
else()
    target_compile_options(whowins PRIVATE -O2)
    target_link_options(whowins PRIVATE -O2)
endif()
target_link_options(whowins PRIVATE ${target} -Wno-experimental -Wno-version-check
    --no-entry -sSTANDALONE_WASM
    -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
    -sAUTO_NATIVE_LIBRARIES=0 -sASSERTIONS=0 -Wl,--stack-first)

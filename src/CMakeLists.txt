include(../cmake/embed.cmake)

# One library for each folder. Each uses only earlier ones.
function(whowins_stage name)
    file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${name}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(whowins_${name} STATIC ${sources})
    target_include_directories(whowins_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src"
        "${PROJECT_SOURCE_DIR}/include")
    target_link_libraries(whowins_${name} PUBLIC ${ARGN})
    if(name IN_LIST optimised_stages)
        target_compile_options(whowins_${name} PRIVATE -O1)
        whowins_precompile(whowins_${name} optimised)
    else()
        whowins_precompile(whowins_${name} stages)
    endif()
endfunction()

whowins_stage(base fmt::fmt Threads::Threads)
target_include_directories(whowins_base SYSTEM PRIVATE "${UTFCPP_INCLUDE_DIR}")
whowins_stage(lang whowins_base)
whowins_stage(eval whowins_lang)
whowins_stage(input whowins_eval)
whowins_stage(analysis whowins_eval)
whowins_stage(engine whowins_eval)
whowins_stage(codegen whowins_lang)
whowins_stage(native whowins_codegen whowins_engine ${CMAKE_DL_LIBS})
whowins_stage(kernel whowins_analysis whowins_native)
whowins_stage(search whowins_engine)
whowins_stage(board whowins_search whowins_kernel)
whowins_stage(heap whowins_kernel ZLIB::ZLIB)
# Only the headers of Highway are used.
target_include_directories(whowins_heap SYSTEM PRIVATE "${HIGHWAY_INCLUDE_DIR}")
whowins_stage(solve whowins_input whowins_board whowins_heap)
whowins_stage(proof whowins_input whowins_analysis whowins_native PkgConfig::GMP)
whowins_stage(law whowins_solve whowins_proof)
whowins_stage(catalog whowins_lang)
whowins_stage(api whowins_law whowins_catalog)

# A unity build changes what is inlined, so the hot loops keep their own units.
if(CMAKE_BUILD_TYPE MATCHES "^(Release|RelWithDebInfo|)$")
    set_target_properties(whowins_board whowins_heap whowins_kernel whowins_search
        PROPERTIES UNITY_BUILD OFF)
endif()
# This file includes itself, once for each kind of vector.
set_source_files_properties(heap/mex_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(runtime_headers base/result.hpp runtime/abi.hpp runtime/codec.hpp runtime/runtime.hpp
    runtime/lists.hpp runtime/sets.hpp runtime/subsets.hpp runtime/graphs.hpp
    runtime/expand.hpp runtime/sweep.hpp)
list(TRANSFORM runtime_headers PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
whowins_embed(whowins_codegen runtime_headers ${runtime_headers})

file(GLOB core_games CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/core/*.game")
file(GLOB classic_games CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/classic/*.game")
whowins_embed(whowins_catalog catalog_files ${core_games} ${classic_games})

# The shared library is all the stages so far.
get_directory_property(stages BUILDSYSTEM_TARGETS)
list(TRANSFORM stages REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(whowins_library SHARED ${stages})
add_library(whowins::whowins ALIAS whowins_library)
set_target_properties(whowins_library PROPERTIES OUTPUT_NAME whowins EXPORT_NAME whowins
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(whowins_library PRIVATE whowins_api)
target_compile_features(whowins_library PUBLIC cxx_std_20)
target_include_directories(whowins_library PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
if(NOT WHOWINS_PROGRAM)
    return()
endif()

whowins_stage(emit whowins_law)
whowins_stage(stress whowins_law)
whowins_stage(play whowins_law PkgConfig::Edit)
whowins_stage(plot whowins_base PNG::PNG)
whowins_stage(report whowins_play nlohmann_json::nlohmann_json)
whowins_stage(cli whowins_api whowins_report whowins_emit whowins_stress whowins_plot CLI11::CLI11)
target_compile_definitions(whowins_cli PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")

add_executable(whowins cli/main.cpp)
target_link_libraries(whowins PRIVATE whowins_cli)

# These folders need more than a line.
foreach(part certify survey web)
    include(${part}/stage.cmake)
endforeach()

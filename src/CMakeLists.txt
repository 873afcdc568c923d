include(../cmake/embed.cmake)

# whowins_layer(NAME FOLDERS... [LINKS libraries...]) makes the library whowins_NAME from the folders
# and all their subfolders. Each of those is compiled as one unit, whowins_FOLDER_objects.
function(whowins_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" LINKS)
    add_library(whowins_${name} STATIC)
    list(TRANSFORM given_UNPARSED_ARGUMENTS APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${patterns})
    list(TRANSFORM folders REPLACE "/[^/]*$" "")
    list(REMOVE_DUPLICATES folders)
    list(FILTER folders EXCLUDE REGEX "/modules$")
    foreach(folder IN LISTS folders)
        string(REPLACE "/" "_" objects "whowins_${folder}_objects")
        file(GLOB sources "${folder}/*.cpp")
        list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
        add_library(${objects} OBJECT ${sources})
        target_link_libraries(${objects} PRIVATE whowins_headers ${given_LINKS})
        target_sources(whowins_${name} PRIVATE $<TARGET_OBJECTS:${objects}>)
        if(folder IN_LIST optimised_folders)
            target_compile_options(${objects} PRIVATE -O1)
            whowins_precompile(${objects} optimised)
        else()
            whowins_precompile(${objects} plain)
        endif()
    endforeach()
    target_link_libraries(whowins_${name} PUBLIC whowins_headers ${given_LINKS})
endfunction()

# Only the headers of Highway and UTF8-CPP are used.
add_library(whowins_headers INTERFACE)
target_include_directories(whowins_headers INTERFACE . "${PROJECT_SOURCE_DIR}/include")
target_include_directories(whowins_headers SYSTEM INTERFACE "${UTFCPP_INCLUDE_DIR}")

# Each layer uses only earlier ones. The checker links none of the solver that it checks.
whowins_layer(base base os LINKS fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
whowins_layer(rules rules LINKS whowins_base)
whowins_layer(verify verify LINKS whowins_rules ZLIB::ZLIB)
whowins_layer(analysis analysis LINKS whowins_rules)
whowins_layer(solve solve LINKS whowins_analysis ZLIB::ZLIB)
whowins_layer(laws laws LINKS whowins_solve PkgConfig::GMP)
whowins_layer(tools tools LINKS whowins_laws whowins_verify)
whowins_layer(api api LINKS whowins_tools nlohmann_json::nlohmann_json)

# A unity build changes what is inlined, so the hot loops keep their own units.
if(CMAKE_BUILD_TYPE MATCHES "^(Release|RelWithDebInfo|)$")
    foreach(folder board heap search tables)
        set_target_properties(whowins_solve_${folder}_objects PROPERTIES UNITY_BUILD OFF)
    endforeach()
endif()
# This file includes itself, once for each kind of vector.
set_source_files_properties(solve/heap/mex_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(HIGHWAY_INCLUDE_DIR)
    target_include_directories(whowins_headers SYSTEM INTERFACE "${HIGHWAY_INCLUDE_DIR}")
else()
    message(STATUS "Highway is missing, so the tables of heaps get plain loops, which are slower")
    set_source_files_properties(solve/heap/mex_loops.cpp PROPERTIES COMPILE_DEFINITIONS WHOWINS_NO_HIGHWAY)
endif()

set(runtime_headers abi codec runtime lists sets subsets graphs expand sweep)
list(TRANSFORM runtime_headers REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/solve/runtime/\\0.hpp")
whowins_embed(whowins_solve_native_objects runtime_headers
    "${CMAKE_CURRENT_SOURCE_DIR}/base/result.hpp" ${runtime_headers})

file(GLOB core_games CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/core/*.game")
file(GLOB classic_games CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/classic/*.game")
whowins_embed(whowins_rules_catalog_objects catalog_files ${core_games} ${classic_games})

# The shared library is all the folders so far.
get_directory_property(objects BUILDSYSTEM_TARGETS)
list(FILTER objects INCLUDE REGEX "_objects$")
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(whowins_library SHARED ${objects})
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

whowins_layer(cli apps/cli apps/plot apps/survey
    LINKS whowins_api CLI11::CLI11 PkgConfig::Edit PNG::PNG)
target_compile_definitions(whowins_apps_cli_objects PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")
add_executable(whowins apps/cli/main.cpp)
target_link_libraries(whowins PRIVATE whowins_cli)

include(apps/survey/modules.cmake)
include(apps/web/playground.cmake)

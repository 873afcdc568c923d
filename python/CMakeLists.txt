# The package whowins, whole, in python/whowins of the build folder. The library is linked into its
# extension module, so a wheel needs no other part of whowins.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package "${CMAKE_CURRENT_BINARY_DIR}/whowins")
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
Python_add_library(whowins_python MODULE WITH_SOABI ${sources})
target_link_libraries(whowins_python PRIVATE whowins_api pybind11::headers)
target_link_options(whowins_python PRIVATE LINKER:--exclude-libs,ALL)
target_compile_definitions(whowins_python PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")
set_target_properties(whowins_python PROPERTIES OUTPUT_NAME _core
    LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH_USE_LINK_PATH ON)
# That is for setup.py. An installation of the program has no place for the module.
if(NOT WHOWINS_PROGRAM)
    install(TARGETS whowins_python DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
endif()

file(MAKE_DIRECTORY "${package}")
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/whowins" whowins/*.py)
foreach(module IN LISTS modules)
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/whowins/${module}" "${package}/${module}" SYMBOLIC)
endforeach()

if(WHOWINS_TESTS)
    add_test(NAME Python COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider python/tests
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(Python PROPERTIES ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}")
endif()

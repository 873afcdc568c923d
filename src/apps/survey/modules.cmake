# SQLite and MPI are in modules, so that only a survey loads the one, and only mpirun the other.
# Further arguments go to install().
function(whowins_survey_module name library)
    add_library(whowins-${name} MODULE "${PROJECT_SOURCE_DIR}/src/apps/survey/modules/${name}.cpp")
    set_target_properties(whowins-${name} PROPERTIES PREFIX "" INSTALL_RPATH_USE_LINK_PATH ON)
    target_include_directories(whowins-${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
    target_link_libraries(whowins-${name} PRIVATE ${library})
    add_dependencies(whowins whowins-${name})
    install(TARGETS whowins-${name} DESTINATION lib/whowins ${ARGN})
endfunction()

find_package(SQLite3 3.31 REQUIRED)
whowins_survey_module(sqlite SQLite::SQLite3)

set(WHOWINS_MPI AUTO CACHE STRING "Surveys under mpirun: AUTO, ON or OFF")
set_property(CACHE WHOWINS_MPI PROPERTY STRINGS AUTO ON OFF)
set(MPI_CXX_SKIP_MPICXX ON)
if(WHOWINS_MPI STREQUAL "AUTO")
    find_package(MPI COMPONENTS CXX)
elseif(WHOWINS_MPI)
    find_package(MPI REQUIRED COMPONENTS CXX)
endif()
if(WHOWINS_MPI AND MPI_CXX_FOUND)
    whowins_survey_module(mpi MPI::MPI_CXX COMPONENT mpi)
else()
    # One from an earlier build would be found.
    file(REMOVE "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/whowins-mpi.so")
endif()

# A project of its own. With whowins installed:
#
#   cmake -S examples -B /tmp/examples && cmake --build /tmp/examples
cmake_minimum_required(VERSION 3.22)
project(whowins_examples LANGUAGES CXX)

if(NOT TARGET whowins::whowins)
    find_package(whowins 0.1 REQUIRED)
endif()

foreach(example from_rules dots_and_boxes treblecross)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE whowins::whowins)
endforeach()

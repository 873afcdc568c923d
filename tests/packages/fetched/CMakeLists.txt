# A user's project that gets whowins from the git URL WHOWINS_URL.
cmake_minimum_required(VERSION 3.22)
project(fetched LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(whowins GIT_REPOSITORY "${WHOWINS_URL}" GIT_TAG main)
FetchContent_MakeAvailable(whowins)

add_subdirectory("${whowins_SOURCE_DIR}/examples" examples)

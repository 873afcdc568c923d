# The playground: whowins-playground, a companion of the program, with the page of web/ built in.
set(WHOWINS_PLAYGROUND AUTO CACHE STRING "Build the playground: AUTO (if it can be), ON or OFF")
set_property(CACHE WHOWINS_PLAYGROUND PROPERTY STRINGS AUTO ON OFF)

set(page_source "${PROJECT_SOURCE_DIR}/web")
set(page_build "${PROJECT_BINARY_DIR}/web")

# Installs the page's packages into the build folder, unless those of this lock file are there.
# This is part of configuring, so that a failure can still leave the playground out.
function(whowins_prepare_playground obstacle)
    find_program(WHOWINS_NODE NAMES node nodejs)
    find_program(WHOWINS_NPM npm)
    pkg_check_modules(Httplib QUIET IMPORTED_TARGET cpp-httplib)
    # Some systems describe it to pkg-config, and others to CMake.
    if(NOT Httplib_FOUND)
        find_package(httplib CONFIG QUIET)
    endif()
    if(NOT WHOWINS_NODE OR NOT WHOWINS_NPM)
        set(${obstacle} "Node.js or npm is missing (on Debian: nodejs npm)" PARENT_SCOPE)
        return()
    elseif(NOT Httplib_FOUND AND NOT httplib_FOUND)
        set(${obstacle} "cpp-httplib is missing (on Debian: libcpp-httplib-dev)" PARENT_SCOPE)
        return()
    endif()
    execute_process(COMMAND "${WHOWINS_NODE}" --version OUTPUT_VARIABLE version)
    string(REGEX MATCH "[0-9]+" major "${version}")
    if(NOT major GREATER_EQUAL 18)
        set(${obstacle} "${WHOWINS_NODE} is not Node.js 18 or later" PARENT_SCOPE)
        return()
    endif()
    configure_file("${page_source}/package.json" "${page_build}/package.json" COPYONLY)
    configure_file("${page_source}/package-lock.json" "${page_build}/package-lock.json" COPYONLY)
    file(SHA256 "${page_source}/package-lock.json" lock)
    set(stamp "${page_build}/node_modules/.installed-${lock}")
    if(EXISTS "${stamp}")
        return()
    endif()
    execute_process(
        COMMAND "${WHOWINS_NPM}" ci --omit=dev --ignore-scripts --no-audit --no-fund
                --prefer-offline --fetch-retries=1
        WORKING_DIRECTORY "${page_build}" TIMEOUT 300
        RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
    if(status EQUAL 0 AND EXISTS "${page_build}/node_modules/esbuild")
        file(TOUCH "${stamp}")
    else()
        set(${obstacle} "'npm ci' failed (${status}):\n${said}" PARENT_SCOPE)
    endif()
endfunction()

set(obstacle "")
if(WHOWINS_PLAYGROUND)
    whowins_prepare_playground(obstacle)
endif()
if(obstacle AND WHOWINS_PLAYGROUND STREQUAL "AUTO")
    message(WARNING "'whowins serve' is left out: ${obstacle}\nMend that and run cmake again, or "
        "pass -DWHOWINS_PLAYGROUND=OFF.")
elseif(obstacle)
    message(FATAL_ERROR "The playground cannot be built: ${obstacle}")
endif()
if(obstacle OR NOT WHOWINS_PLAYGROUND)
    return()
endif()

# The sources are copied, so that their imports find the packages of the build folder.
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS "${page_source}/src/*")
set(page_files index.html icon.svg playground.js playground.css licences.txt)
list(TRANSFORM page_files PREPEND "${page_build}/dist/")
add_custom_command(
    OUTPUT ${page_files}
    COMMAND "${CMAKE_COMMAND}" -E rm -rf src
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${page_source}/src" src
    COMMAND "${WHOWINS_NODE}" node_modules/esbuild/bin/esbuild "${page_source}/bundle.ts"
            --outfile=bundle.mjs --log-level=warning
    COMMAND "${WHOWINS_NODE}" bundle.mjs
    WORKING_DIRECTORY "${page_build}"
    DEPENDS ${page_sources} "${page_source}/bundle.ts" "${page_source}/package-lock.json"
    COMMENT "Bundling the playground's page"
    VERBATIM)

whowins_layer(web apps/web LINKS whowins_api
    $<TARGET_NAME_IF_EXISTS:PkgConfig::Httplib> $<TARGET_NAME_IF_EXISTS:httplib::httplib>)
add_executable(whowins-playground apps/web/main.cpp)
target_link_libraries(whowins-playground PRIVATE whowins_web)
set_target_properties(whowins-playground PROPERTIES UNITY_BUILD OFF)
whowins_embed(whowins-playground page_files ${page_files})
add_dependencies(whowins whowins-playground)

install(TARGETS whowins-playground DESTINATION lib/whowins)
install(FILES "${page_build}/dist/licences.txt" DESTINATION share/doc/whowins
    RENAME playground-licences.txt)

# whowins_precompile(TARGET GROUP) precompiles common_headers.hpp. The first target of a group does
# it for the rest, so they must have the same flags.
function(whowins_precompile target group)
    get_property(first GLOBAL PROPERTY whowins_precompiled_${group})
    if(first)
        target_precompile_headers(${target} REUSE_FROM ${first})
        return()
    endif()
    set_property(GLOBAL PROPERTY whowins_precompiled_${group} ${target})
    target_precompile_headers(${target} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/common_headers.hpp")
endfunction()

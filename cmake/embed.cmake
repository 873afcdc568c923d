# whowins_embed(TARGET FUNCTION FILES...) builds text files into TARGET, as
# `std::span<const EmbeddedFile> whowins::FUNCTION()`, which base/embedded.hpp declares.
#
# Run as a script, with FUNCTION, FILES, ROOT and OUTPUT set, it writes that function's source.
if(CMAKE_SCRIPT_MODE_FILE)
    set(entries "")
    foreach(path IN LISTS FILES)
        file(READ "${path}" text)
        if(text MATCHES "\\)embedded\"")
            message(FATAL_ERROR "${path} holds the end mark of the string that would embed it")
        endif()
        file(RELATIVE_PATH name "${ROOT}" "${path}")
        string(APPEND entries "        {\"${name}\", R\"embedded(${text})embedded\"sv},\n")
    endforeach()
    file(WRITE "${OUTPUT}" "#include \"base/embedded.hpp\"

namespace whowins {
std::span<const EmbeddedFile> ${FUNCTION}() {
    using std::literals::operator\"\"sv;
    static constexpr EmbeddedFile kFiles[] = {
${entries}    };
    return kFiles;
}
}  // namespace whowins
")
    return()
endif()

function(whowins_embed target function)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
    add_custom_command(
        OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DFILES=${ARGN}"
                "-DROOT=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${output}"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()

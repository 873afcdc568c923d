# whowins.vsix, the extension for VS Code: a zip file of editors/vscode with two manifests.
set(staged "${PROJECT_BINARY_DIR}/vsix")
configure_file(editors/vsix/extension.vsixmanifest "${staged}/extension.vsixmanifest" @ONLY)
configure_file(editors/vsix/content-types.xml "${staged}/[Content_Types].xml" COPYONLY)
file(GLOB_RECURSE extension CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/editors/vscode"
    editors/vscode/*)
foreach(file IN LISTS extension)
    configure_file("editors/vscode/${file}" "${staged}/extension/${file}" COPYONLY)
endforeach()
list(TRANSFORM extension PREPEND extension/)
list(TRANSFORM extension PREPEND "${staged}/" OUTPUT_VARIABLE copies)

add_custom_command(
    OUTPUT "${PROJECT_BINARY_DIR}/whowins.vsix"
    COMMAND "${CMAKE_COMMAND}" -E tar cf ../whowins.vsix --format=zip extension.vsixmanifest
            "[Content_Types].xml" ${extension}
    WORKING_DIRECTORY "${staged}"
    DEPENDS "${staged}/extension.vsixmanifest" ${copies}
    VERBATIM)
add_custom_target(whowins_vsix ALL DEPENDS "${PROJECT_BINARY_DIR}/whowins.vsix")

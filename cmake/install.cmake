# What `cmake --install` puts where. The catalog, the headers of native code and the playground's
# page are built into the programs, so nothing refers back to the checkout.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/whowins")
install(TARGETS whowins_library EXPORT whowins)
install(DIRECTORY include/whowins TYPE INCLUDE)
install(EXPORT whowins NAMESPACE whowins:: FILE whowins-config.cmake DESTINATION "${package_folder}")
# Programs keep compiling with every later release.
write_basic_package_version_file(whowins-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/whowins-config-version.cmake" DESTINATION "${package_folder}")
install(FILES LICENSE TYPE DOC RENAME copyright)
if(NOT WHOWINS_PROGRAM)
    return()
endif()

add_custom_command(
    OUTPUT whowins.1.gz
    COMMAND whowins help --man >whowins.1
    COMMAND gzip -9 --no-name --force whowins.1
    DEPENDS whowins)
add_custom_target(whowins_manual ALL DEPENDS whowins.1.gz)

set(data "${CMAKE_INSTALL_DATADIR}")
install(TARGETS whowins)
install(FILES "${PROJECT_BINARY_DIR}/whowins.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES completion/whowins.bash DESTINATION "${data}/bash-completion/completions" RENAME whowins)
install(FILES completion/whowins.zsh DESTINATION "${data}/zsh/vendor-completions" RENAME _whowins)
install(FILES completion/whowins.fish DESTINATION "${data}/fish/vendor_completions.d")
install(DIRECTORY editors/vscode/syntaxes DESTINATION "${data}/whowins/editors/vscode")
include("${CMAKE_CURRENT_LIST_DIR}/vsix.cmake")
install(FILES "${PROJECT_BINARY_DIR}/whowins.vsix" DESTINATION "${data}/whowins/editors")
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)

include(GNUInstallDirs)

# Keeps the RPATH, so that the installed program finds libraries outside the system's folders.
set_target_properties(retrofx PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS retrofx)
install(PROGRAMS scripts/spread TYPE BIN RENAME retrofx-spread)

# Installs the output of `retrofx ARGUMENT...` as the file PATH.
function(retrofx_install_printed path)
    cmake_path(GET path FILENAME name)
    cmake_path(GET path PARENT_PATH folder)
    set(file ${PROJECT_BINARY_DIR}/printed/${name})
    # RETROFX_DESTINATIONS keeps the building user's own destinations out of the installed files.
    add_custom_command(OUTPUT ${file} DEPENDS retrofx VERBATIM
        COMMAND ${CMAKE_COMMAND} -E env RETROFX_DESTINATIONS=${PROJECT_SOURCE_DIR}/data/destinations.json
            $<TARGET_FILE:retrofx> ${ARGN} > ${file})
    target_sources(installable PRIVATE ${file})
    install(FILES ${file} DESTINATION ${folder})
endfunction()

add_custom_target(installable ALL)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
retrofx_install_printed(${CMAKE_INSTALL_MANDIR}/man1/retrofx.1 manual)
retrofx_install_printed(${CMAKE_INSTALL_DATADIR}/bash-completion/completions/retrofx completions bash)
retrofx_install_printed(${CMAKE_INSTALL_DATADIR}/zsh/site-functions/_retrofx completions zsh)
retrofx_install_printed(${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d/retrofx.fish completions fish)

install(FILES README.md CHANGELOG.md LICENSE NOTICE TYPE DOC)
install(FILES /usr/share/common-licenses/Apache-2.0 TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC)

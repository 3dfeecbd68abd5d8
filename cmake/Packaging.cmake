# What `cmake --install` puts beside the binary, and how CPack wraps it.
include(GNUInstallDirs)

# A static binary contains the C and C++ libraries and GMP too.
set(notice_parts packaging/NOTICES.txt)
if(ALSP_STATIC)
  foreach(part NOTICES.txt LGPL-2.1 LGPL-3 GPL-3)
    list(APPEND notice_parts packaging/static/${part})
  endforeach()
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${notice_parts})
set(notices "${PROJECT_BINARY_DIR}/NOTICES.txt")
file(WRITE "${notices}" "")
foreach(part ${notice_parts})
  file(READ ${part} text)
  file(APPEND "${notices}" "${text}\n")
endforeach()

install(FILES README.md CHANGELOG.md LICENSE "${notices}" TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY editors/neovim DESTINATION "${CMAKE_INSTALL_DATADIR}/affine-lsp"
        PATTERN test EXCLUDE PATTERN ".*" EXCLUDE)
# Debian looks for the terms under this name.
install(FILES "${notices}" TYPE DOC RENAME copyright)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "affine-lsp maintainers")
set(CPACK_PACKAGE_VENDOR "affine-lsp")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "language server and checker for MLIR's affine IR")
set(CPACK_PACKAGE_DESCRIPTION "Checks, explains, transforms and lowers affine loops in .mlir files, in an editor
or on the command line. It needs no LLVM or MLIR installation.")
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
if(NOT ALSP_STATIC)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)

include(GNUInstallDirs)

install(TARGETS inkfield)
install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs configs DESTINATION "${CMAKE_INSTALL_DOCDIR}" PATTERN make-gallery EXCLUDE)
find_file(DEJAVU_LICENCE copyright PATH_SUFFIXES share/doc/fonts-dejavu-core NO_SYSTEM_ENVIRONMENT_PATH)
if(DEJAVU_LICENCE)
  install(FILES "${DEJAVU_LICENCE}" RENAME DejaVu-copyright DESTINATION "${CMAKE_INSTALL_DOCDIR}")
endif()
install(FILES fonts/OFL.txt DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES packaging/completion.bash RENAME inkfield
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")

if(NOT CMAKE_CROSSCOMPILING)
  set(manual "${PROJECT_BINARY_DIR}/inkfield.1.gz")
  add_custom_command(TARGET inkfield POST_BUILD BYPRODUCTS "${manual}" VERBATIM
    COMMAND "${PROJECT_SOURCE_DIR}/packaging/make-manual" "$<TARGET_FILE:inkfield>" "${manual}")
  install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The inkfield project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "particle simulations, drawn for pen plotters")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Renders TOML configs as SVG, PDF, PNG, G-code or HP-GL, makes series and\neditions, and drives AxiDraw and GRBL plotters.")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
include(CPack)

include(GNUInstallDirs)

install(TARGETS inkfield)
install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs configs DESTINATION "${CMAKE_INSTALL_DOCDIR}" PATTERN make-gallery EXCLUDE)
install(FILES fonts/DejaVu.txt fonts/Hershey.txt fonts/OFL.txt DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES packaging/completion.bash RENAME inkfield
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
# Debian's zsh looks in the second under /usr, and every zsh in the first under /usr/local.
foreach(folder site-functions vendor-completions)
  install(FILES packaging/completion.zsh RENAME _inkfield
    DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/${folder}")
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
  set(manual "${PROJECT_BINARY_DIR}/inkfield.1.gz")
  add_custom_command(TARGET inkfield POST_BUILD BYPRODUCTS "${manual}" VERBATIM
    COMMAND "${PROJECT_SOURCE_DIR}/packaging/make-manual" "$<TARGET_FILE:inkfield>" "${manual}")
  install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The inkfield project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "makes pen-plotter art, and plots it")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Draws fields, photographs, models and lettering as SVG, PDF, PNG, G-code or\nHP-GL, makes series and editions, and drives AxiDraw and GRBL plotters.")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
include(CPack)

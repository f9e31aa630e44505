# What `cmake --install` and CPack deliver: the headers, the tool, the manual, and data for CMake and pkg-config.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/isowalk)
set(pkgconfig_dir ${CMAKE_INSTALL_DATADIR}/pkgconfig)

install(DIRECTORY include/isowalk DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY asm backends DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/isowalk)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(TARGET isowalk_tool)
  install(TARGETS isowalk_tool)
endif()

foreach(target isowalk isowalk_paramgen)
  if(TARGET ${target})
    install(TARGETS ${target} EXPORT ${target}_targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target}_targets NAMESPACE isowalk:: DESTINATION ${config_dir})
  endif()
endforeach()
write_basic_package_version_file(isowalkConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/isowalkConfig.cmake cmake/Xbyak.cmake ${PROJECT_BINARY_DIR}/isowalkConfigVersion.cmake
        DESTINATION ${config_dir})

# Relative to the file itself, so that an unpacked archive works anywhere.
file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/isowalk.pc.in isowalk.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/isowalk.pc DESTINATION ${pkgconfig_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_SOURCE_IGNORE_FILES "/build/" "/[.]git/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()

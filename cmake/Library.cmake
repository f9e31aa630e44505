# isowalk::isowalk needs only the standard library and threads.
find_package(Threads REQUIRED)
add_library(isowalk INTERFACE)
add_library(isowalk::isowalk ALIAS isowalk)
target_include_directories(isowalk INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(isowalk INTERFACE cxx_std_20)
target_link_libraries(isowalk INTERFACE Threads::Threads)

# isowalk::paramgen adds what sets known only at run time need: JSON, and xbyak for their kernels.
if(ISOWALK_PARAMGEN OR ISOWALK_BUILD_TOOL)
  find_package(nlohmann_json 3.9 REQUIRED)
  add_library(isowalk_paramgen INTERFACE)
  add_library(isowalk::paramgen ALIAS isowalk_paramgen)
  target_link_libraries(isowalk_paramgen INTERFACE isowalk nlohmann_json::nlohmann_json)

  if(ISOWALK_XBYAK AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    find_path(ISOWALK_XBYAK_INCLUDE_DIR xbyak/xbyak.h)
    if(NOT ISOWALK_XBYAK_INCLUDE_DIR)
      message(FATAL_ERROR "xbyak is missing. Install it (Debian: libxbyak-dev), or pass -DISOWALK_XBYAK=OFF.")
    endif()
    target_include_directories(isowalk_paramgen SYSTEM INTERFACE ${ISOWALK_XBYAK_INCLUDE_DIR})
    target_compile_definitions(isowalk_paramgen INTERFACE ISOWALK_USE_XBYAK)
  endif()
endif()

# isowalk::isowalk needs only the standard library and threads.
find_package(Threads REQUIRED)
add_library(isowalk INTERFACE)
add_library(isowalk::isowalk ALIAS isowalk)
target_include_directories(isowalk INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(isowalk INTERFACE cxx_std_20)
target_link_libraries(isowalk INTERFACE Threads::Threads)

# isowalk::paramgen adds what sets known only at run time need: JSON, and xbyak for their kernels.
if(ISOWALK_PARAMGEN OR ISOWALK_RUNTIME)
  if(NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json 3.9 REQUIRED)
  endif()
  add_library(isowalk_paramgen INTERFACE)
  add_library(isowalk::paramgen ALIAS isowalk_paramgen)
  target_link_libraries(isowalk_paramgen INTERFACE isowalk nlohmann_json::nlohmann_json)
  set_target_properties(isowalk_paramgen PROPERTIES EXPORT_NAME paramgen)

  include(cmake/Xbyak.cmake)
  isowalk_use_xbyak(isowalk_paramgen)
endif()

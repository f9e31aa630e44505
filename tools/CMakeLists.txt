find_package(CLI11 REQUIRED)
find_package(Boost 1.74 REQUIRED)

# Each set and backend is instantiated once, in a file of its own, for the tool, the tests and the benchmarks.
add_library(isowalk_engines STATIC engine.cpp catalog.cpp text.cpp)
function(isowalk_add_engine PARAMS BACKEND)
  string(MAKE_C_IDENTIFIER "engine_${PARAMS}_${BACKEND}" name)
  configure_file(engine_instance.cpp.in ${name}.cpp @ONLY)
  target_sources(isowalk_engines PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endfunction()

foreach(set SidhP434 SidhP503 SidhP610 SidhP751 MsidhP992 MsidhP2017)
  isowalk_add_engine(${set} Default)
endforeach()
foreach(bits 1272 6136 16384) # The capacities of with_capacity.
  isowalk_add_engine(Runtime<${bits}> Default)
  isowalk_add_engine(Runtime<${bits}> Generic)
endforeach()
target_include_directories(isowalk_engines PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(isowalk_engines PUBLIC isowalk::paramgen Boost::headers PRIVATE isowalk_warnings)

add_executable(isowalk_tool main.cpp console.cpp exchange_command.cpp key_commands.cpp key_file.cpp output.cpp
                            params_commands.cpp)
target_compile_definitions(isowalk_tool PRIVATE ISOWALK_VERSION="${PROJECT_VERSION}")
target_link_libraries(isowalk_tool PRIVATE isowalk_engines CLI11::CLI11 isowalk_warnings)
set_target_properties(isowalk_tool PROPERTIES OUTPUT_NAME isowalk RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

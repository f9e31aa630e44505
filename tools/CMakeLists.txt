find_package(CLI11 REQUIRED)
find_package(Boost 1.74 REQUIRED)

# What the tool reads and writes, apart from any arithmetic.
add_library(isowalk_files STATIC catalog.cpp csv.cpp key_file.cpp machine.cpp output.cpp schemes.cpp text.cpp)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " flags ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}})
configure_file(build_facts.hpp.in build_facts.hpp)
target_include_directories(isowalk_files PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(isowalk_files PUBLIC isowalk::paramgen Boost::headers PRIVATE isowalk_warnings)

# Each set and backend is instantiated once, for the tool, the tests and the benchmarks.
add_library(isowalk_engines STATIC engines_other.cpp engines_msidh.cpp engines_sidh.cpp engines_runtime.cpp engine.cpp)
target_link_libraries(isowalk_engines PUBLIC isowalk_files PRIVATE isowalk_warnings)

add_executable(
  isowalk_tool main.cpp compare_command.cpp compress_commands.cpp console.cpp csidh.cpp exchange_command.cpp
               kem_commands.cpp key_commands.cpp params_commands.cpp password.cpp plan_commands.cpp plan_svg.cpp
               planning.cpp signature_commands.cpp start.cpp)
target_link_libraries(isowalk_tool PRIVATE isowalk_engines CLI11::CLI11 isowalk_warnings)
set_target_properties(isowalk_tool PROPERTIES OUTPUT_NAME isowalk RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

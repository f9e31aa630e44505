find_package(CLI11 REQUIRED)
find_package(Boost 1.74 REQUIRED)

# What the tool reads and writes, apart from any arithmetic.
add_library(isowalk_files STATIC catalog.cpp key_file.cpp output.cpp schemes.cpp text.cpp)
target_include_directories(isowalk_files PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(isowalk_files PUBLIC isowalk::paramgen Boost::headers PRIVATE isowalk_warnings)

# Each set and backend is instantiated once, for the tool, the tests and the benchmarks.
add_library(isowalk_engines STATIC engines_msidh.cpp engines_sidh.cpp engines_runtime.cpp engines_generic.cpp engine.cpp)
target_link_libraries(isowalk_engines PUBLIC isowalk_files PRIVATE isowalk_warnings)

add_executable(isowalk_tool main.cpp compress_commands.cpp console.cpp exchange_command.cpp kem_commands.cpp
                            key_commands.cpp params_commands.cpp password.cpp signature_commands.cpp start.cpp)
target_compile_definitions(isowalk_tool PRIVATE ISOWALK_VERSION="${PROJECT_VERSION}")
target_link_libraries(isowalk_tool PRIVATE isowalk_engines CLI11::CLI11 isowalk_warnings)
set_target_properties(isowalk_tool PROPERTIES OUTPUT_NAME isowalk RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(CLI11 REQUIRED)

# All but `main`, so that a test can run the command with a scheme of its own.
set(sources arguments/inputs arguments/keys arguments/secrets arguments/start command_line commands/bench
            commands/compare commands/compress commands/exchange commands/kem commands/keys commands/params
            commands/password commands/plan commands/rounds commands/signatures io/console io/csv io/password io/plan_svg)
list(TRANSFORM sources APPEND .cpp)
add_library(isowalk_command OBJECT ${sources})
target_include_directories(isowalk_command PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(isowalk_command PUBLIC isowalk::runtime isowalk_warnings
                                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(isowalk_command PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(isowalk_tool main.cpp)
target_link_libraries(isowalk_tool PRIVATE isowalk_command)
set_target_properties(isowalk_tool PROPERTIES OUTPUT_NAME isowalk RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT APPLE)
  # Binding a symbol at its first call saves the vector registers, and any secret in them, on the stack.
  target_link_options(isowalk_tool PRIVATE LINKER:-z,now)
endif()

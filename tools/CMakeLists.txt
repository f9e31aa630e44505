find_package(CLI11 REQUIRED)

set(sources arguments/inputs arguments/keys arguments/secrets arguments/start commands/compare commands/compress commands/exchange commands/kem
            commands/keys commands/params commands/password commands/plan commands/signatures io/console io/csv io/password
            io/plan_svg main)
list(TRANSFORM sources APPEND .cpp)
add_executable(isowalk_tool ${sources})
target_include_directories(isowalk_tool PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(isowalk_tool PRIVATE isowalk::runtime CLI11::CLI11 nlohmann_json::nlohmann_json isowalk_warnings)
set_target_properties(isowalk_tool PROPERTIES OUTPUT_NAME isowalk RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                              UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT APPLE)
  # Binding a symbol at its first call saves the vector registers, and any secret in them, on the stack.
  target_link_options(isowalk_tool PRIVATE LINKER:-z,now)
endif()

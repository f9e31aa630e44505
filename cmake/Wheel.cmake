# A wheel's build needs no system package. nlohmann-json comes from its build requirements. xbyak is in no Python
# package, so it is used only if it is there.
find_package(Python REQUIRED COMPONENTS Interpreter)
execute_process(
  COMMAND ${Python_EXECUTABLE} -c "import importlib.util as u; print(*u.find_spec('nlohmann_json').submodule_search_locations)"
  OUTPUT_VARIABLE json_package OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
target_include_directories(nlohmann_json::nlohmann_json INTERFACE "${json_package}/include")

find_path(ISOWALK_XBYAK_INCLUDE_DIR xbyak/xbyak.h)
if(NOT ISOWALK_XBYAK_INCLUDE_DIR)
  set(ISOWALK_XBYAK OFF)
endif()

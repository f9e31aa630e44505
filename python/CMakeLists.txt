# The Python package. It is laid out whole under this folder's build directory, where the tests import it.
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/isowalk)
set(parts casters curves elements exchanges fields ideals isogenies laboratory long_call module points products
          quaternions secrets sets sums)
list(TRANSFORM parts REPLACE ".+" "binding/\\0.cpp")
# In a domain of its own, its translation of exceptions and its settings reach no other nanobind module.
nanobind_add_module(isowalk_python NB_DOMAIN isowalk NB_SUPPRESS_WARNINGS NOMINSIZE ${parts})
set_target_properties(isowalk_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} UNITY_BUILD ON
                                                UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(isowalk_python PRIVATE isowalk::runtime isowalk_warnings)

# It only converts values, so it is built for a short compilation. An operation on elements is so short that their
# conversion shows. The library's own symbols stay private.
target_compile_options(isowalk_python PRIVATE -Og)
set_source_files_properties(binding/elements.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
if(APPLE)
  target_link_options(isowalk_python PRIVATE LINKER:-exported_symbol,_PyInit__core)
else()
  target_link_options(isowalk_python PRIVATE LINKER:--exclude-libs,ALL)
  # The linker keeps the first copy of each inline function, such as SHAKE256's, and that must be the optimised one.
  target_link_options(isowalk_python PRIVATE LINKER:--whole-archive $<TARGET_FILE:isowalk::runtime>
                      LINKER:--no-whole-archive)
endif()

foreach(file __init__.py sage.py py.typed)
  configure_file(isowalk/${file} ${package}/${file} COPYONLY)
endforeach()
nanobind_add_stub(isowalk_stub MODULE _core OUTPUT ${package}/_core.pyi PYTHON_PATH ${package}
  PATTERN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/stub_patterns.txt DEPENDS isowalk_python stub_patterns.txt)

if(SKBUILD)
  install(TARGETS isowalk_python DESTINATION isowalk)
  install(FILES ${package}/_core.pyi DESTINATION isowalk)
endif()

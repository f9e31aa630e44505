# isowalk::runtime. BUILD_SHARED_LIBS makes it a shared library.

# Sources that instantiate the same templates are compiled together, in four parts.
set(large engines/backends.cpp engines/large_engine.cpp paramgen.cpp)
set(small engines/small_engine.cpp engines/engine.cpp engines/policies.cpp protocols/csidh.cpp)
set(plumbing build.cpp files/draft.cpp files/key_files.cpp files/key_ledger.cpp files/output.cpp files/sets.cpp
             files/text.cpp lab.cpp protocols/exchange.cpp protocols/key_exchanges.cpp protocols/schemes.cpp
             protocols/secrets.cpp protocols/signatures.cpp protocols/sike.cpp protocols/suite.cpp)
set(toolkit toolkit/curve.cpp toolkit/field.cpp toolkit/isogeny.cpp toolkit/suites.cpp)
add_library(isowalk_runtime ${large} ${small} ${plumbing} ${toolkit})
add_library(isowalk::runtime ALIAS isowalk_runtime)
foreach(part large small plumbing toolkit)
  set_source_files_properties(${${part}} PROPERTIES UNITY_GROUP ${part})
endforeach()
set_target_properties(
  isowalk_runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON
                             VISIBILITY_INLINES_HIDDEN ON VERSION ${PROJECT_VERSION}
                             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# A call inside the shared library goes straight to its own code, as it always does in Mach-O.
if(NOT APPLE)
  target_compile_options(isowalk_runtime PRIVATE -fno-semantic-interposition)
  target_link_options(isowalk_runtime PRIVATE LINKER:-Bsymbolic-functions)
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " flags ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}})
configure_file(build_facts.hpp.in build_facts.hpp)
target_include_directories(isowalk_runtime PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Its users need none of what it is built with.
target_link_libraries(isowalk_runtime PUBLIC isowalk PRIVATE $<BUILD_INTERFACE:isowalk_paramgen>
                                                             $<BUILD_INTERFACE:isowalk_warnings>)

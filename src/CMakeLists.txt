# isowalk::runtime. BUILD_SHARED_LIBS makes it a shared library.

# The sources of each part are compiled together, since they instantiate the same templates. A family's headers reach
# only its own parts.
set(parts large small sidh csidh quads theta plumbing toolkit)
set(large policies/backends.cpp schemes/sidh/large_engine.cpp paramgen.cpp)
set(small schemes/sidh/small_engine.cpp)
set(sidh definition engine family kem key_agreements laboratory signer)
list(TRANSFORM sidh REPLACE ".+" "schemes/sidh/\\0.cpp")
set(csidh schemes/csidh/family.cpp schemes/csidh/laboratory.cpp)
set(quads policies/quads.cpp)
set(theta family laboratory signer)
list(TRANSFORM theta REPLACE ".+" "schemes/sqisign/\\0.cpp")
list(APPEND theta schemes/poke.cpp)
set(plumbing build.cpp exchange.cpp files/draft.cpp files/key_files.cpp files/key_ledger.cpp files/output.cpp
             files/sets.cpp files/text.cpp lab.cpp policies/names.cpp schemes/registry.cpp secrets.cpp suite.cpp)
set(toolkit toolkit/curve.cpp toolkit/element.cpp toolkit/field.cpp toolkit/isogeny.cpp toolkit/product_isogeny.cpp
            toolkit/quaternions.cpp toolkit/suites.cpp)
add_library(isowalk_runtime)
add_library(isowalk::runtime ALIAS isowalk_runtime)
foreach(part IN LISTS parts)
  target_sources(isowalk_runtime PRIVATE ${${part}})
  set_source_files_properties(${${part}} PROPERTIES UNITY_GROUP ${part})
endforeach()
set_target_properties(
  isowalk_runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON
                             VISIBILITY_INLINES_HIDDEN ON VERSION ${PROJECT_VERSION}
                             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# A scheme is asked by its type what it can do, whatever the flags of the project around this one.
target_compile_options(isowalk_runtime PRIVATE -frtti)

# A call inside the shared library goes straight to its own code, as it always does in Mach-O.
if(NOT APPLE)
  target_compile_options(isowalk_runtime PRIVATE -fno-semantic-interposition)
  target_link_options(isowalk_runtime PRIVATE LINKER:-Bsymbolic-functions)
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " flags ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}})
configure_file(build_facts.hpp.in build_facts.hpp)
target_include_directories(isowalk_runtime PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(NOT TARGET Boost::headers)
  find_package(Boost 1.74 REQUIRED)
endif()

# Its users need none of what it is built with.
target_link_libraries(isowalk_runtime PUBLIC isowalk PRIVATE $<BUILD_INTERFACE:isowalk_paramgen>
                                                             $<BUILD_INTERFACE:Boost::headers>
                                                             $<BUILD_INTERFACE:isowalk_warnings>)

find_package(Boost 1.74 REQUIRED)
find_package(Catch2 REQUIRED)
find_package(GTest REQUIRED)
find_package(OpenSSL REQUIRED)
include(Catch)
include(GoogleTest)

add_library(test_support STATIC support/openssl.cpp support/reference.cpp support/vectors.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC ISOWALK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC isowalk_engines isowalk_warnings OpenSSL::Crypto)

set(units compression curve field integer isogeny kernel secret strategy)
list(TRANSFORM units REPLACE ".+" "unit/\\0_test.cpp")
add_executable(unit_tests ${units})
target_link_libraries(unit_tests PRIVATE test_support GTest::gtest_main)
gtest_discover_tests(unit_tests NO_PRETTY_TYPES DISCOVERY_TIMEOUT 60)

set(subjects compression exchange fault key_command library parameter_file paramgen params_command pqdh_pake proof
             scheme_command signature sike validation)
list(TRANSFORM subjects REPLACE ".+" "scenarios/\\0_scenarios.cpp")
add_executable(scenarios scenarios/command.cpp ${subjects})
target_link_libraries(scenarios PRIVATE test_support Catch2::Catch2WithMain)
target_compile_definitions(scenarios PRIVATE ISOWALK_TOOL="$<TARGET_FILE:isowalk_tool>"
                                             ISOWALK_COMPILER="${CMAKE_CXX_COMPILER}")
set_source_files_properties(scenarios/sike_scenarios.cpp PROPERTIES COMPILE_DEFINITIONS
                                                                    ISOWALK_SIKE_KAT_DIR="${ISOWALK_SIKE_KAT_DIR}")
add_dependencies(scenarios isowalk_tool)
catch_discover_tests(scenarios TEST_SPEC "~[slow]~[sike-kat]")
catch_discover_tests(scenarios TEST_SPEC "[slow]" PROPERTIES LABELS slow TIMEOUT 14400)

if(ISOWALK_SIKE_KAT_DIR)
  catch_discover_tests(scenarios TEST_SPEC "[sike-kat]")
else()
  add_test(NAME "SIKE's known answers (set ISOWALK_SIKE_KAT_DIR)" COMMAND ${CMAKE_COMMAND} -E echo skipped)
  set_tests_properties("SIKE's known answers (set ISOWALK_SIKE_KAT_DIR)" PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endif()

foreach(example IN LISTS ISOWALK_EXAMPLES)
  add_test(NAME "Example: ${example}" COMMAND ${example})
endforeach()

find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/reference.cpp support/vectors.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC ISOWALK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC isowalk::runtime isowalk::paramgen isowalk_warnings)

# Under emulation, only what depends on the backend.
if(CMAKE_CROSSCOMPILING)
  add_executable(arm_tests unit/fft_test.cpp unit/field_test.cpp unit/kernel_test.cpp unit/arm_exchange_test.cpp)
  set_target_properties(arm_tests PROPERTIES UNITY_BUILD ON)
  target_link_libraries(arm_tests PRIVATE test_support GTest::gtest_main)
  gtest_discover_tests(arm_tests NO_PRETTY_TYPES DISCOVERY_TIMEOUT 60)

  add_executable(arm_constant_time constant_time/arm_trace.cpp)
  target_link_libraries(arm_constant_time PRIVATE test_support)
  add_dependencies(arm_tests arm_constant_time)
  foreach(case a64-msidh a64-sidh neon-sidh neon-tersidh neon-poke neon-fft a64-ctidh leaky-branch)
    add_test(NAME "Constant time: ${case}" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/constant_time/arm_trace.sh ${case}
                                                   $<TARGET_FILE:arm_constant_time>)
  endforeach()
  return()
endif()

find_package(Catch2 REQUIRED)
find_package(OpenSSL REQUIRED)
include(Catch)

add_library(test_openssl STATIC support/openssl.cpp)
target_link_libraries(test_openssl PUBLIC test_support OpenSSL::Crypto)

set(units compression curve field integer inversion isogeny kernel pairing quaternion scalar_ring secret secret_integer
          storage strategy text theta toolkit)
list(TRANSFORM units REPLACE ".+" "unit/\\0_test.cpp")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND units unit/arm_exchange_test.cpp unit/fft_test.cpp)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND units unit/avx2_test.cpp unit/base_quad_test.cpp unit/bundle_test.cpp unit/fft_test.cpp
       unit/ifma_base_quad_test.cpp unit/ifma_test.cpp unit/quad_test.cpp unit/surd_test.cpp)
endif()
add_executable(unit_tests ${units})
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# The scenarios and the constant-time test run the same kernels at the build's own level.
target_compile_options(unit_tests PRIVATE -O1)
target_link_libraries(unit_tests PRIVATE test_openssl GTest::gtest_main)
gtest_discover_tests(unit_tests NO_PRETTY_TYPES DISCOVERY_TIMEOUT 60)

# Apart, so that ThreadSanitizer needs no second build of the other tests.
add_executable(thread_tests unit/thread_test.cpp)
target_link_libraries(thread_tests PRIVATE test_support GTest::gtest_main)
gtest_discover_tests(thread_tests DISCOVERY_TIMEOUT 60 PROPERTIES LABELS threads)

# A test that cannot run prints this and its reason.
set(may_skip SKIP_REGULAR_EXPRESSION "test.skipped:")
function(add_skipped_test name why)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "test skipped: ${why}")
  set_tests_properties(${name} PROPERTIES ${may_skip} ${ARGN})
endfunction()

set(ISOWALK_NEWEST_CLANG clang++-22 CACHE STRING "The Clang that the slow tier tries each level of optimisation with")

add_library(scenario_support STATIC scenarios/command.cpp)
target_include_directories(scenario_support PUBLIC scenarios)
target_link_libraries(scenario_support PUBLIC test_openssl Catch2::Catch2WithMain)
target_compile_definitions(
  scenario_support PUBLIC ISOWALK_TOOL="$<TARGET_FILE:isowalk_tool>" ISOWALK_BINARY_DIR="${PROJECT_BINARY_DIR}"
                          ISOWALK_COMPILER="${CMAKE_CXX_COMPILER}" ISOWALK_SIKE_KAT_DIR="${ISOWALK_SIKE_KAT_DIR}"
                          ISOWALK_CSIDH_KAT_DIR="${ISOWALK_CSIDH_KAT_DIR}" ISOWALK_NEWEST_CLANG="${ISOWALK_NEWEST_CLANG}")
add_dependencies(scenario_support isowalk_tool)

# A program of one translation unit, optimised no more than its tests need. Its name without "_scenarios" is their label.
function(add_scenarios label optimisation)
  set(program ${label}_scenarios)
  list(TRANSFORM ARGN REPLACE ".+" "scenarios/\\0_scenarios.cpp")
  add_executable(${program} ${ARGN})
  set_target_properties(${program} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${program} PRIVATE ${optimisation})
  target_link_libraries(${program} PRIVATE scenario_support)
  catch_discover_tests(${program} TEST_SPEC "~[slow]~[sike-kat]~[csidh-kat]~[benchmarks]~[host]"
                       PROPERTIES LABELS ${label} ${may_skip})
  catch_discover_tests(${program} TEST_SPEC "[slow]" PROPERTIES LABELS slow TIMEOUT 14400 ${may_skip})
  # These run compilers and emulators, or limit memory, which a sanitized build cannot take.
  catch_discover_tests(${program} TEST_SPEC "[host]" PROPERTIES LABELS host COST 100 ${may_skip})
endfunction()

# These call the run-time library or the command, so that compiling them takes no arithmetic. Add a test here if you can.
add_scenarios(general -O0 bench experiment flag host key_command lab_command macos output package parameter_file
              params_command release runtime scheme_command structure toy_kem)
add_scenarios(header -Og fault lab library paramgen proof)
target_sources(header_scenarios PRIVATE extensions/extension_scenarios.cpp)

# A program for each family of schemes, which `scripts/test --family NAME` builds and runs alone.
set(sidh compression exchange foreign_set password pqdh_pake reuse secret_degree signature sike validation)
list(TRANSFORM sidh PREPEND sidh/)
add_scenarios(sidh -O0 ${sidh})
add_scenarios(csidh -Og csidh/csidh csidh/ctidh csidh/laboratory)
add_scenarios(sqisign -Og sqisign/command sqisign/header sqisign/signing sqisign/verdict)
add_scenarios(poke -Og poke/kem poke/vector)

add_executable(isowalk_with_toy_kem extensions/toy_kem.cpp)
target_include_directories(isowalk_with_toy_kem PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(isowalk_with_toy_kem PRIVATE -O0)
target_link_libraries(isowalk_with_toy_kem PRIVATE isowalk_command)
add_dependencies(general_scenarios isowalk_with_toy_kem)

if(ISOWALK_BUILD_BENCHMARKS)
  catch_discover_tests(general_scenarios TEST_SPEC "[benchmarks]" PROPERTIES LABELS slow)
endif()

set(SIKE_family sidh)
set(CSIDH_family csidh)
foreach(scheme SIKE CSIDH)
  string(TOLOWER "[${scheme}-kat]" tag)
  if(ISOWALK_${scheme}_KAT_DIR)
    catch_discover_tests(${${scheme}_family}_scenarios TEST_SPEC ${tag} PROPERTIES LABELS ${${scheme}_family})
  else()
    add_skipped_test("${scheme}'s known answers (set ISOWALK_${scheme}_KAT_DIR)" "they are not ours to ship")
  endif()
endforeach()

# The examples as one program, in which they share their instantiations. The slow tier compiles each alone.
set(sources "")
set(calls "")
foreach(example IN LISTS ISOWALK_EXAMPLES)
  string(APPEND sources "#define main run_${example}\n#include \"examples/${example}.cpp\"\n#undef main\n")
  string(APPEND calls "  if (name == \"${example}\") return run(run_${example}, argv);\n")
  add_test(NAME "Example: ${example}" COMMAND all_examples ${example})
endforeach()
configure_file(support/all_examples.cpp.in all_examples.cpp @ONLY)
add_executable(all_examples ${CMAKE_CURRENT_BINARY_DIR}/all_examples.cpp)
target_include_directories(all_examples PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(all_examples PRIVATE -Og)
target_link_libraries(all_examples PRIVATE isowalk::runtime isowalk_warnings)

# pytest, on the package in the build folder.
set(python_environment PYTHONPATH=${PROJECT_BINARY_DIR}/python ISOWALK_SIKE_KAT_DIR=${ISOWALK_SIKE_KAT_DIR})
function(add_pytest name marker)
  add_test(NAME "Python: ${name}" COMMAND ${Python_EXECUTABLE} -m pytest -q -m ${marker} ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties("Python: ${name}" PROPERTIES ENVIRONMENT "${python_environment}" ${may_skip})
endfunction()
if(ISOWALK_BUILD_PYTHON)
  add_custom_target(python_package ALL DEPENDS isowalk_stub)
  find_package(nanobind CONFIG REQUIRED)
  nanobind_add_module(neighbour NB_SUPPRESS_WARNINGS python/native/neighbour.cpp)
  set_target_properties(neighbour PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python)
  add_pytest("against PARI" "not slow" tests/python/test_against_pari.py)
  add_pytest("the rest" "not slow" --ignore tests/python/test_against_pari.py)
  add_pytest("slow, against PARI" slow tests/python/test_against_pari.py)
  add_pytest("slow, Sage and pip" slow --ignore tests/python/test_against_pari.py)
  set_tests_properties("Python: against PARI" "Python: the rest" PROPERTIES LABELS host COST 200)
  set_tests_properties("Python: slow, against PARI" "Python: slow, Sage and pip" PROPERTIES LABELS slow TIMEOUT 14400)
else()
  add_skipped_test("Python" "ISOWALK_BUILD_PYTHON is off; scripts/test sets it up")
endif()

add_subdirectory(constant_time)

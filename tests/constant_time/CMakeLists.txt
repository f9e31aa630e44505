if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_skipped_test("Constant time (needs x86-64)" "its cases are for the backends of x86-64")
  return()
elseif(NOT ISOWALK_XBYAK)
  add_skipped_test("Constant time (needs ISOWALK_XBYAK)" "its cases include the kernels that xbyak emits")
  return()
endif()

# The same program from each compiler, since either may turn masking into a branch.
set(definitions ISOWALK_VALGRIND ISOWALK_ASSUME_ADX ISOWALK_USE_XBYAK)
add_executable(constant_time constant_time.cpp)
target_compile_definitions(constant_time PRIVATE ${definitions})
target_link_libraries(constant_time PRIVATE isowalk::paramgen isowalk_warnings)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  find_program(ISOWALK_OTHER_COMPILER NAMES clang++-16 clang++ REQUIRED)
else()
  find_program(ISOWALK_OTHER_COMPILER g++ REQUIRED)
endif()
list(TRANSFORM definitions PREPEND -D)
set(other ${CMAKE_CURRENT_BINARY_DIR}/constant_time_other)
add_custom_command(
  OUTPUT ${other}
  COMMAND ${ISOWALK_OTHER_COMPILER} -std=c++20 -O2 -pthread ${definitions} -I${PROJECT_SOURCE_DIR}/include
          -idirafter ${ISOWALK_XBYAK_INCLUDE_DIR} -MD -MF ${other}.d ${CMAKE_CURRENT_SOURCE_DIR}/constant_time.cpp -o ${other}
  DEPENDS constant_time.cpp
  DEPFILE ${other}.d
  VERBATIM)
add_custom_target(constant_time_by_other_compiler ALL DEPENDS ${other})

set(cases adx-static adx-emitted adx-looped avx2-lanes avx2-fft avx2-secret-degrees avx2-signature
          avx512-portable-ifma avx512-portable-fft avx512-native generic-text generic-static generic-runtime
          adx-pairings avx2-pairings generic-scalars adx-theta avx2-theta avx512-portable-theta adx-sqisign
          avx2-sqisign adx-poke avx2-poke avx512-portable-poke avx2-exchange-kem avx2-plain-ctidh avx2-ctidh
          avx2-csidh avx512-portable-ctidh leaky-branch leaky-address)
foreach(case IN LISTS cases)
  add_test(NAME "Constant time: ${case}" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${case} $<TARGET_FILE:constant_time> ${other})
  set_tests_properties("Constant time: ${case}" PROPERTIES LABELS host ${may_skip})
endforeach()

# The manual's own check of a new scheme, and that it can fail.
if(TARGET own_scheme)
  target_compile_definitions(own_scheme PRIVATE ISOWALK_VALGRIND)
  add_dependencies(constant_time own_scheme)
  set(memcheck valgrind --quiet --error-exitcode=99 $<TARGET_FILE:own_scheme>)
  add_test(NAME "Constant time: the example of a new scheme" COMMAND ${memcheck})
  add_test(NAME "Constant time: that example with a leak" COMMAND ${memcheck} --leak)
  set_tests_properties("Constant time: the example of a new scheme" PROPERTIES LABELS host)
  set_tests_properties("Constant time: that example with a leak" PROPERTIES LABELS host
                       PASS_REGULAR_EXPRESSION "Conditional jump or move depends on uninitialised")
endif()

# Other levels bring other branches. A test of its own steps through the native kernels, since it may be skipped.
list(REMOVE_ITEM cases avx512-native)
foreach(compiler g++ ${ISOWALK_NEWEST_CLANG})
  foreach(level -O1 -O3 -Os "-O2 -flto")
    set(name "Constant time by ${compiler} ${level}")
    string(MAKE_C_IDENTIFIER "${compiler}${level}" program)
    separate_arguments(level)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/at_level.sh ./${program} "${cases}" ${compiler} ${level}
                                  ${definitions} -idirafter ${ISOWALK_XBYAK_INCLUDE_DIR})
    add_test(NAME "${name}: avx512-native" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh avx512-native ./${program})
    set_tests_properties(${name} PROPERTIES LABELS slow TIMEOUT 14400 COST 1000 ${may_skip})
    set_tests_properties("${name}: avx512-native" PROPERTIES LABELS slow DEPENDS ${name} ${may_skip})
  endforeach()
endforeach()

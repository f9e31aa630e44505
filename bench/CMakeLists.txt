find_package(benchmark REQUIRED)
find_library(ISOWALK_GMP_LIBRARY gmp REQUIRED)

add_library(bench_harness STATIC harness.cpp)
target_link_libraries(bench_harness PUBLIC isowalk::runtime isowalk::paramgen benchmark::benchmark isowalk_warnings)

foreach(suite field isogeny pairing exchange protocols signature theta poke ctidh)
  add_executable(bench_${suite} ${suite}_bench.cpp)
  target_link_libraries(bench_${suite} PRIVATE bench_harness)
endforeach()
target_link_libraries(bench_field PRIVATE ${ISOWALK_GMP_LIBRARY})

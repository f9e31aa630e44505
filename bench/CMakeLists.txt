find_package(benchmark REQUIRED)

foreach(suite field isogeny exchange protocols signature)
  add_executable(bench_${suite} ${suite}_bench.cpp)
  target_link_libraries(bench_${suite} PRIVATE isowalk_engines benchmark::benchmark isowalk_warnings)
endforeach()

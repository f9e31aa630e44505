find_package(benchmark REQUIRED)

foreach(suite field isogeny exchange protocols signature)
  add_executable(bench_${suite} ${suite}_bench.cpp)
  target_link_libraries(bench_${suite} PRIVATE isowalk_files benchmark::benchmark isowalk_warnings)
  if(NOT suite MATCHES "field|isogeny")
    target_link_libraries(bench_${suite} PRIVATE isowalk_engines)
  endif()
endforeach()

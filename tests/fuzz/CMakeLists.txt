# scripts/fuzz builds and runs these. In other builds they are listed only to give clang-tidy their flags.
set(decoders key signature parameters key_file)
add_custom_target(fuzzers)
foreach(decoder IN LISTS decoders)
  add_executable(fuzz_${decoder} EXCLUDE_FROM_ALL ${decoder}_fuzzer.cpp)
  target_link_libraries(fuzz_${decoder} PRIVATE isowalk_files isowalk_warnings)
  target_link_options(fuzz_${decoder} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${decoder})
endforeach()

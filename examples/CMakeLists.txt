foreach(example quickstart)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE isowalk::isowalk isowalk_warnings)
endforeach()

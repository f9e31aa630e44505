# A user's project. The tests copy it out of the checkout, with examples/quickstart.cpp, and choose a ROUTE.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(ROUTE STREQUAL "find_package")
  find_package(isowalk 0.1 REQUIRED COMPONENTS ${COMPONENTS})
elseif(ROUTE STREQUAL "add_subdirectory")
  add_subdirectory(${FROM} isowalk)
else()
  include(FetchContent)
  FetchContent_Declare(isowalk GIT_REPOSITORY ${FROM} GIT_TAG main)
  FetchContent_MakeAvailable(isowalk)
endif()

if(TARGET isowalk::paramgen)
  add_executable(program from_file.cpp)
  target_link_libraries(program PRIVATE isowalk::paramgen)
else()
  add_executable(program quickstart.cpp)
  target_link_libraries(program PRIVATE isowalk::isowalk)
  target_compile_options(program PRIVATE -O1) # Unoptimised, its exchange takes longer than compiling it.
endif()

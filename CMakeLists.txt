cmake_minimum_required(VERSION 3.22)
project(throng VERSION 0.1.0 LANGUAGES C CXX)

option(THRONG_WERROR "Treat compiler warnings as errors" OFF)
option(THRONG_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add rounds once where a multiply and an add round twice, so contraction would tie
# the simulation to the instruction set. The other two flags change no result.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${THRONG_WERROR}>:-Werror>)

add_subdirectory(src)

if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

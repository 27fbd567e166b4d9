cmake_minimum_required(VERSION 4.4)
project(throng VERSION 0.1.0 LANGUAGES C CXX)

option(THRONG_WERROR "Treat compiler warnings as errors" OFF)
option(THRONG_TESTS "Build the tests" ON)
option(THRONG_SANITIZE "Build for this machine alone, with Clang's AddressSanitizer, UBSan and libFuzzer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 16) AND
   NOT (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
  message(FATAL_ERROR "throng needs GCC 16 or Clang 22, but ${CMAKE_CXX_COMPILER} is version "
                      "${CMAKE_CXX_COMPILER_VERSION}. docs/install.md says how to get one.")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add rounds once where a multiply and an add round twice, so contraction would tie
# the simulation to the instruction set. The other two flags change no result.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${THRONG_WERROR}>:-Werror>)
if(THRONG_SANITIZE)
  add_compile_options(-O2 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  # For the code that traces rays. With every access checked, each instruction set would add minutes to its compile.
  set(THRONG_ONE_INSTRUCTION_SET -march=native -DHWY_COMPILE_ONLY_STATIC)
endif()

# A library outside the system's own folders, as conda's are, must still be found once throng is installed.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
add_subdirectory(src)
install(DIRECTORY scenes presets DESTINATION share/throng)
install(DIRECTORY docs DESTINATION share/doc/throng)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/throng)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The throng maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Offline renderer of living crowds for panoramas and LED walls")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It simulates flocks, processions and tanks, and ray-traces them to frames or video.")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
include(CPack)

if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

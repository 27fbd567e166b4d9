find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(embree REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# These differ in their CMake targets from system to system, or have none; OpenImageIO's is broken on Debian 12.
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate zlib)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)
pkg_check_modules(libav REQUIRED IMPORTED_TARGET libavcodec libavformat libavutil libswresample libswscale)
pkg_check_modules(oiio REQUIRED IMPORTED_TARGET OpenImageIO OpenColorIO)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
# Without it there is no OSC, and all else works.
pkg_check_modules(liblo IMPORTED_TARGET GLOBAL liblo)
pkg_check_modules(cpp_httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
add_library(throng_httplib INTERFACE)
if(cpp_httplib_FOUND)
  target_link_libraries(throng_httplib INTERFACE PkgConfig::cpp_httplib)
else()
  find_package(httplib CONFIG REQUIRED)
  target_link_libraries(throng_httplib INTERFACE httplib::httplib)
endif()

# Reading these takes about half of most files' compile.
add_library(throng_common_headers INTERFACE)
target_precompile_headers(throng_common_headers INTERFACE <algorithm> <deque> <filesystem> <functional> <map> <memory>
                          <optional> <ranges> <span> <fmt/core.h> <glm/geometric.hpp> <glm/mat3x3.hpp>
                          <glm/vec4.hpp>)

# A folder is a library. It shows the folders that it USES to its users, and keeps what it HIDES to itself.
function(throng_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 folder "" "" "USES;HIDES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/media/images/[^/]*$")
  add_library(throng_${name} STATIC ${sources})
  list(TRANSFORM folder_USES PREPEND throng_)
  target_link_libraries(throng_${name} PUBLIC ${folder_USES} PRIVATE ${folder_HIDES})
endfunction()

throng_folder(base HIDES Iconv::Iconv OpenMP::OpenMP_CXX PkgConfig::xxhash)
throng_folder(config USES base HIDES PkgConfig::yaml)
throng_folder(media USES config HIDES PkgConfig::deflate PkgConfig::highway PkgConfig::libav ${CMAKE_DL_LIBS})
# Only shared libraries call it, so nothing else would have it linked in.
target_link_options(throng_media INTERFACE LINKER:--undefined=compress2)
throng_folder(shape USES media HIDES PkgConfig::assimp)
throng_folder(stage USES shape)
throng_folder(sim USES stage HIDES PkgConfig::highway)
throng_folder(layout USES config)
throng_folder(render USES stage layout media HIDES embree PkgConfig::highway)
throng_folder(job USES sim render HIDES Threads::Threads nlohmann_json::nlohmann_json)
throng_folder(live USES job HIDES Threads::Threads nlohmann_json::nlohmann_json throng_httplib)

include(live/embed.cmake)
throng_embed_page(throng_live)
set_source_files_properties(live/osc/packet.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_OSC=$<BOOL:${liblo_FOUND}>)
if(liblo_FOUND)
  target_link_libraries(throng_live PRIVATE PkgConfig::liblo)
endif()

target_include_directories(throng_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_base PUBLIC fmt::fmt glm::glm throng_common_headers)
target_compile_options(throng_base PUBLIC -fopenmp-simd)
# The kernels keep vectors in structs, which the instruction sets of unknown width do not allow.
set(unsized_targets "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")
target_compile_definitions(throng_base PUBLIC "HWY_DISABLED_TARGETS=(${unsized_targets})")
# Each instruction set adds most of a minute to the shader's compile, and this one is in no render node.
set_source_files_properties(render/wide/eye.cpp PROPERTIES COMPILE_OPTIONS
                            "-UHWY_DISABLED_TARGETS;-DHWY_DISABLED_TARGETS=(${unsized_targets}|HWY_SSSE3)")
file(GLOB wide_sources render/wide/*.cpp)
set_source_files_properties(${wide_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
# With its generic tuning, GCC copies a packet's vectors in pieces, and the next load of a whole one must wait.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mtune=znver3 THRONG_CAN_TUNE)
if(THRONG_CAN_TUNE)
  set_property(SOURCE ${wide_sources} APPEND PROPERTY COMPILE_OPTIONS -mtune=znver3)
endif()
if(THRONG_SANITIZE)
  set_property(SOURCE ${wide_sources} APPEND PROPERTY COMPILE_OPTIONS ${THRONG_ONE_INSTRUCTION_SET})
  # So checked, a loop cannot be made into vectors.
  target_compile_options(throng_base PUBLIC -Wno-pass-failed)
  # The fuzzer steers by the readers' branches. Counting those of the inner loops too would slow every test.
  file(GLOB readers base/bytes.cpp base/files.cpp base/rate.cpp base/text.cpp config/*.cpp job/cue.cpp job/frames.cpp
       job/ledger/records.cpp job/scene.cpp job/seed_file.cpp job/take.cpp layout/*_kinds.cpp shape/ply.cpp
       sim/audience/*.cpp sim/world.cpp)
  set_source_files_properties(${readers} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)
endif()
target_compile_definitions(throng_render PRIVATE THRONG_EMBREE_MAJOR=${embree_VERSION_MAJOR})
set_source_files_properties(base/process.cpp PROPERTIES COMPILE_DEFINITIONS
                            "THRONG_VERSION=\"${PROJECT_VERSION}\";THRONG_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
set_property(SOURCE base/process.cpp APPEND PROPERTY COMPILE_DEFINITIONS "THRONG_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# It is loaded on first use, and finds the rest of throng in the program that loads it.
file(GLOB images_sources CONFIGURE_DEPENDS media/images/*.cpp)
add_library(throng_images MODULE ${images_sources})
set_target_properties(throng_images PROPERTIES PREFIX "" OUTPUT_NAME images LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(throng_images PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_images PRIVATE PkgConfig::oiio fmt::fmt glm::glm)
# OpenImageIO's headers would otherwise turn fmt's errors into aborts.
target_compile_definitions(throng_images PRIVATE FMT_EXCEPTIONS=1)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(throng ${cli_sources})
target_link_libraries(throng PRIVATE throng_live CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(throng PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(throng throng_images)

# A compiler that is not the system's has newer libraries of its own, which a render node may lack. They go along.
foreach(name IN ITEMS libstdc++.so.6 libgcc_s.so.1 libgomp.so.1)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE library
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${library} library)
  if(EXISTS ${library} AND NOT library MATCHES "^(/usr)?/lib")
    install(FILES ${library} DESTINATION lib/throng RENAME ${name})
  endif()
endforeach()
set_target_properties(throng PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/throng")
set_target_properties(throng_images PROPERTIES INSTALL_RPATH "$ORIGIN")
# Otherwise CMake pads the path with empty entries until the install, and the loader takes those for the working folder.
set_target_properties(throng throng_images PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS throng)
install(TARGETS throng_images DESTINATION lib/throng)

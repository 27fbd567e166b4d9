find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
find_package(embree REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# These differ in their CMake targets from system to system, or have none; OpenImageIO's is broken on Debian 12.
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)
pkg_check_modules(libav REQUIRED IMPORTED_TARGET libavcodec libavformat libavutil libswresample libswscale)
pkg_check_modules(oiio REQUIRED IMPORTED_TARGET OpenImageIO)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

# A folder is a library. It shows the folders that it USES to its users, and keeps what it HIDES to itself.
function(throng_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 folder "" "" "USES;HIDES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(throng_${name} STATIC ${sources})
  list(TRANSFORM folder_USES PREPEND throng_)
  target_link_libraries(throng_${name} PUBLIC ${folder_USES} PRIVATE ${folder_HIDES})
endfunction()

throng_folder(base HIDES OpenMP::OpenMP_CXX PkgConfig::xxhash)
throng_folder(config USES base HIDES PkgConfig::yaml)
throng_folder(media USES config HIDES PkgConfig::oiio PkgConfig::libav)
throng_folder(shape USES media HIDES PkgConfig::assimp)
throng_folder(stage USES shape)
throng_folder(sim USES stage HIDES PkgConfig::highway)
throng_folder(layout USES config)
throng_folder(render USES stage layout media HIDES embree PkgConfig::highway)
throng_folder(job USES sim render HIDES Threads::Threads nlohmann_json::nlohmann_json)

target_include_directories(throng_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_base PUBLIC fmt::fmt glm::glm)
target_compile_options(throng_base PUBLIC -fopenmp-simd)
# The kernels keep vectors in structs, which the instruction sets of unknown width do not allow.
target_compile_definitions(throng_base PUBLIC "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# OpenImageIO's headers would otherwise turn fmt's errors into aborts.
target_compile_definitions(throng_media PRIVATE FMT_EXCEPTIONS=1)
target_compile_definitions(throng_render PRIVATE THRONG_EMBREE_MAJOR=${embree_VERSION_MAJOR})
set_source_files_properties(base/process.cpp PROPERTIES COMPILE_DEFINITIONS
                            "THRONG_VERSION=\"${PROJECT_VERSION}\";THRONG_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(throng ${cli_sources})
target_link_libraries(throng PRIVATE throng_job CLI11::CLI11 nlohmann_json::nlohmann_json)

install(TARGETS throng)
install(DIRECTORY ../scenes ../presets DESTINATION share/throng)

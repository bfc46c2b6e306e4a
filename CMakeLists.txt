cmake_minimum_required(VERSION 3.22)
project(inkfield VERSION 0.2.0 LANGUAGES CXX)

option(INKFIELD_TESTS "Build the tests" OFF)
option(INKFIELD_WERROR "Treat compiler warnings as errors" OFF)
option(INKFIELD_UNITY "Compile each folder as one unit; without it, rebuilds are smaller" ON)

option(INKFIELD_SANITIZE "Check memory and undefined behaviour, and build the fuzzer; needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and would change the picture from one CPU to the next.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-mprfchw)  # or a prefetch for writing is compiled as one for reading
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # g++ 12 raises it falsely inside std::string
endif()
if(APPLE)
  add_compile_definitions(_LIBCPP_DISABLE_AVAILABILITY)  # it links the compiler's own libc++
endif()
if(INKFIELD_WERROR)
  add_compile_options(-Werror)
endif()

if(INKFIELD_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  cairo expat fontconfig fribidi harfbuzz lcms2 libcrypto libexif libheif libjpeg libpng libtiff-4
  libwebp libwebpdemux libhwy libutf8proc libxxhash pugixml sleef zlib)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)
# Debian describes cpp-httplib only to pkg-config, and the others only to CMake.
find_package(httplib QUIET)
if(NOT httplib_FOUND)
  pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::HTTPLIB)
endif()

# The configs go into the binary, for `inkfield new`.
file(GLOB configs CONFIGURE_DEPENDS configs/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${configs})
foreach(config IN LISTS configs)
  get_filename_component(name "${config}" NAME_WE)
  file(READ "${config}" text)
  string(APPEND BUILT_IN_CONFIGS "      {\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
configure_file(src/input/recipe/built_in.cpp.in built_in.cpp @ONLY)

# Puts files into the binary. The C++ function `name`, which `header` declares, lists them.
function(embed_files name header)
  set(source "${PROJECT_BINARY_DIR}/${name}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/packaging/embed.cmake")
  add_custom_command(OUTPUT "${source}" DEPENDS "${script}" ${ARGN} VERBATIM
    COMMAND "${CMAKE_COMMAND}" -D "name=${name}" -D "header=${header}" -D "files=${ARGN}"
      -D "source=${source}" -P "${script}")
  set(embedded_sources ${embedded_sources} "${source}" PARENT_SCOPE)
endfunction()

file(GLOB photos CONFIGURE_DEPENDS configs/photos/*.png)
embed_files(sample_photos image/samples.h ${photos})

file(GLOB outline_fonts CONFIGURE_DEPENDS fonts/*.ttf)
embed_files(built_in_fonts text/font.h ${outline_fonts})

file(GLOB studio_page CONFIGURE_DEPENDS
  src/fronts/studio/page/*.html src/fronts/studio/page/*.css src/fronts/studio/page/*.js)
embed_files(studio_page studio/page.h ${studio_page} "${PROJECT_SOURCE_DIR}/src/fronts/series/page/look.css")

file(GLOB stroke_fonts CONFIGURE_DEPENDS fonts/*.jhf fonts/*.svg)
embed_files(stroke_font_files text/stroke_faces.h ${stroke_fonts})

# A batch's index.html is one file, so that it works from anywhere. Its modules become one script,
# each after those that it imports.
set(page "${PROJECT_SOURCE_DIR}/src/fronts/series/page")
foreach(part look.css index.css series.js storage.js picks.js picks_file.js address.js large.js
    tray.js wall.js)
  file(READ "${page}/${part}" text)
  if(part MATCHES "css$")
    string(APPEND INDEX_CSS "${text}")
  else()
    string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
    string(APPEND INDEX_JS "${text}")
  endif()
endforeach()
file(GLOB page_parts "${page}/*")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_parts})
file(READ "${page}/index.html" INDEX_PAGE)
string(CONFIGURE "${INDEX_PAGE}" INDEX_PAGE @ONLY)
configure_file(src/fronts/series/page.cpp.in page.cpp @ONLY)

# Compiles each folder's sources as one unit, since parsing the same headers again for each small
# file takes most of a build. A Highway kernel includes itself, and has to stay a unit of its own.
function(compile_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" is_kernel REGEX "foreach_target")
    if(NOT is_kernel)
      get_filename_component(folder "${source}" DIRECTORY)
      file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${folder}")
      string(MAKE_C_IDENTIFIER "${folder}" folder)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${INKFIELD_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS src/fronts/cli/*.cpp)
file(GLOB light_sources CONFIGURE_DEPENDS src/input/*/*.cpp src/fronts/*/*.cpp src/base/text/*.cpp
  src/output/machine/*.cpp src/output/plotter/*/*.cpp
  src/fronts/render/calibration/*.cpp src/fronts/render/views/*.cpp)
list(REMOVE_ITEM light_sources ${cli_sources})
list(REMOVE_ITEM engine_sources ${cli_sources} ${light_sources})

# On Linux, fmt's library is built for libstdc++.
if(CMAKE_CXX_FLAGS MATCHES "stdlib=libc")
  set(fmt_kind -header-only)
endif()
add_library(inkfield_libraries INTERFACE)
# The groups of src/ show its layers. An include names only the folder within one.
target_include_directories(inkfield_libraries INTERFACE
  src/base src/ink src/passes src/output src/input src/fronts)
target_include_directories(inkfield_libraries SYSTEM INTERFACE
  "${NANOFLANN_INCLUDE_DIR}")
target_link_libraries(inkfield_libraries INTERFACE
  PkgConfig::LIBRARIES fmt::fmt${fmt_kind} httplib::httplib nlohmann_json::nlohmann_json TBB::tbb
  tomlplusplus::tomlplusplus)

# No job spends its time in these folders or in cli/, and optimising them less halves their build.
set(light_optimisation $<$<CONFIG:Release>:-O1>)
add_library(inkfield_light OBJECT ${light_sources})
compile_by_folder(inkfield_light)
target_sources(inkfield_light PRIVATE ${embedded_sources}
  "${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp" "${CMAKE_CURRENT_BINARY_DIR}/page.cpp")
target_compile_options(inkfield_light PRIVATE ${light_optimisation})
target_link_libraries(inkfield_light PRIVATE inkfield_libraries)

add_library(inkfield_fast OBJECT ${engine_sources})
if(INKFIELD_SANITIZE)
  # The fuzzer needs no guiding through kernels, passes and tone, and counting their branches is slow.
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS src/*_kernel.cpp src/passes/paths/*.cpp src/ink/tone/*.cpp)
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()
compile_by_folder(inkfield_fast)
target_link_libraries(inkfield_fast PRIVATE inkfield_libraries)

add_library(inkfield_cli OBJECT ${cli_sources})
compile_by_folder(inkfield_cli)
target_compile_options(inkfield_cli PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(inkfield_cli PRIVATE inkfield_libraries CLI11::CLI11)
target_compile_definitions(inkfield_cli PRIVATE INKFIELD_VERSION="${PROJECT_VERSION}")

# Of the copies of an inline function, a linker keeps the first, so the most optimised go first.
set(engine_objects $<TARGET_OBJECTS:inkfield_fast> $<TARGET_OBJECTS:inkfield_light>)
add_executable(inkfield ${engine_objects} $<TARGET_OBJECTS:inkfield_cli>)
target_link_libraries(inkfield PRIVATE inkfield_libraries CLI11::CLI11)

include(packaging/install.cmake)

if(INKFIELD_TESTS)
  add_library(inkfield_engine STATIC ${engine_objects})
  target_link_libraries(inkfield_engine PUBLIC inkfield_libraries)
  enable_testing()
  add_subdirectory(tests)
endif()

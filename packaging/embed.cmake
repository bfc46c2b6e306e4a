# Writes `source`, in which the function `name` lists `files` with their bytes.
set(entries "")
foreach(path IN LISTS files)
  get_filename_component(file_name "${path}" NAME)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${hex}")
  string(APPEND entries "      {\"${file_name}\", \"${bytes}\"sv},\n")
endforeach()
file(WRITE "${source}" "#include \"${header}\"
#include <array>
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
std::span<const inkfield::EmbeddedFile> inkfield::${name}() {
  using namespace std::string_view_literals;
  static constexpr auto files = std::to_array<EmbeddedFile>({
${entries}  });
  return files;
}
")

#include "core/set_aside.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/files.h"

namespace inkfield {

bool has_bytes(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code is_no_file;
  return file_size(path, is_no_file) == bytes.size() && read_file(path, bytes.size()) == bytes;
}

std::string version_name(std::string_view stem, int version, std::string_view mark) {
  return version == 1 ? std::string(stem) : fmt::format("{}{}{}", stem, mark, version);
}

std::filesystem::path place_to_keep(const std::filesystem::path& path, std::string_view bytes,
                                    std::string_view mark) {
  create_folder(path.parent_path());
  std::filesystem::path place = path;
  for (int version = 2; exists(place) && !has_bytes(place, bytes); ++version)
    place.replace_filename(version_name(path.stem().string(), version, mark) +
                           path.extension().string());
  return place;
}

void create_folder(const std::filesystem::path& folder) {
  std::error_code error;
  create_directories(folder, error);
  if (error) throw RunError(fmt::format("cannot create {}: {}", folder.string(), error.message()));
}

void move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code error;
  rename(from, to, error);
  if (error) {
    throw RunError(
        fmt::format("cannot move {} to {}: {}", from.string(), to.string(), error.message()));
  }
}

}  // namespace inkfield

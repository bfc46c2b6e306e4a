// One `-o` can stand for several files: one for each pen, or for each sheet. A later run may have
// fewer, and must not leave the others beside its own.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "app/source.h"

namespace inkfield {

struct FileSet {
  std::filesystem::path path;  // that the files are named after
  bool has_pens = false;
  bool has_sheets = false;
};

struct WrittenFiles {
  std::vector<std::string> paths{};
  std::vector<std::string> notes{};  // of where earlier files went
  std::vector<std::string> warnings{};
};

/// "NAME-1-navy.svg". `layer` counts from 0.
[[nodiscard]] std::string pen_file(std::filesystem::path path, std::size_t layer,
                                   std::string_view pen);
/// "NAME-01.svg", with as many digits as `count` has; for a single sheet, `path` itself.
[[nodiscard]] std::string sheet_file(std::filesystem::path path, std::size_t number,
                                     std::size_t count);

/// Call it before writing a file of the set. An SVG shows that inkfield wrote it; for another
/// format this notes the file's hash in a hidden list beside it.
void own_up_to(const FileSet& set, const std::filesystem::path& file, std::string_view bytes);

/// Whether inkfield wrote the file that is there now as one of the set's.
[[nodiscard]] bool is_written_for(const FileSet& set, const std::filesystem::path& file);

/// Moves the set's files that are not among `written.paths` to outdated/ beside them. It leaves the
/// `inputs`, and with a warning any file that only has the name of one.
void set_stale_files_aside(const FileSet& set, const Paths& inputs, WrittenFiles& written);

/// Copies the file at `path` to outdated/ beside it, unless it holds `new_bytes` already.
void keep_earlier_file(const std::filesystem::path& path, std::string_view new_bytes,
                       WrittenFiles& written);

}  // namespace inkfield

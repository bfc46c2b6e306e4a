#pragma once

// A batch's folder, and how what it holds compares with what is wanted.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/set_aside.h"
#include "series/record.h"
#include "series/series.h"

namespace inkfield {

/// Stands for a drawing's thumbnail among the extensions of its files.
constexpr std::string_view thumbnail_extension = ".jpg";

/// The extensions of all the files that a drawing can have.
[[nodiscard]] std::vector<std::string> drawing_extensions();

struct Folder {
  std::filesystem::path path;
  std::vector<std::string> extensions;  // of the files that each drawing is to have
  double dpi = 150;

  [[nodiscard]] std::filesystem::path file(const std::string& name,
                                           std::string_view extension) const;
  [[nodiscard]] std::filesystem::path records() const { return path / "records"; }
  [[nodiscard]] std::filesystem::path thumbnails() const { return path / "thumbnails"; }
  [[nodiscard]] std::filesystem::path record(const std::string& name) const;
  /// Where the drawings go that a run replaces.
  [[nodiscard]] std::filesystem::path outdated() const { return path / outdated_folder; }
  [[nodiscard]] std::filesystem::path manifest() const { return path / "manifest.csv"; }
  [[nodiscard]] std::filesystem::path index() const { return path / "index.html"; }
  [[nodiscard]] std::filesystem::path contact_sheet() const { return path / "sheet.pdf"; }
  [[nodiscard]] std::filesystem::path certificates() const { return path / "certificates.pdf"; }
  [[nodiscard]] std::vector<std::filesystem::path> lists() const {
    return {manifest(), contact_sheet(), index()};
  }
};

void make_folder(const Folder& folder);

struct Finding {
  std::optional<Summary> summary;     // if nothing is left to do
  std::vector<std::string> sound;     // the extensions of files that are as they should be
  std::vector<std::string> outdated;  // those of files that are not
  std::vector<std::string> altered;   // those of the outdated that somebody has changed
  bool has_other_recipe = false;      // than its record, which must be kept too
  bool would_change_an_edition = false;
  std::vector<std::string> warnings;
};

[[nodiscard]] Finding examine(const Folder& folder, const Series& series, const Entry& entry);

/// The names of recorded drawings that are not in the series.
struct Leftovers {
  std::vector<std::string> of_an_edition;
  /// Frames and swept values that a pattern for the series' own files would take in too.
  std::vector<std::string> superseded;
  std::vector<std::string> of_another_config;
};

[[nodiscard]] Leftovers leftovers_in(const Folder& folder, const Series& series);

}  // namespace inkfield

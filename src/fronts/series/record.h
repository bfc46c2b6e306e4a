#pragma once

// A batch keeps a record of each drawing: what its files were made from, their
// hashes, and the report. So no process shares a file with another, and any can be killed.

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "recipe/recipe.h"
#include "report/report.h"

namespace inkfield {

/// The report's figures that a manifest has, in order.
constexpr auto figure_names = std::to_array<std::string_view>(
    {"strokes", "points", "pen_down_mm", "pen_up_mm", "coverage", "peak_coats", "plot_seconds"});

/// All that the lists of a batch say of one drawing.
struct Summary {
  std::string fingerprint;
  std::array<double, figure_names.size()> figures{};
  std::vector<double> pen_coverage;
  std::optional<double> tone_error{};
  std::vector<std::string> photo_pens{};

  [[nodiscard]] double figure(std::string_view name) const;
};

[[nodiscard]] Summary summary_of(const Report& report);

struct Record {
  std::string recipe;  // TOML
  double dpi = 0;
  int number = 0;  // in an edition; 0 outside one
  int edition = 0;
  std::map<std::string, std::string> hashes;  // by the file's extension
  Summary summary;
  std::string machine{};  // the stamp of the user's own, when its G-code was written
  double within_seconds = 0;
};

/// Whether files with this extension follow the user's own machine.
[[nodiscard]] bool is_gcode(std::string_view extension);

/// Returns none if the file is missing or damaged. Throws if a newer inkfield wrote it.
[[nodiscard]] std::optional<Record> read_record(const std::filesystem::path& path);
void write_record(const std::filesystem::path& path, const Record& record);

/// Returns none if the recipe cannot be read.
[[nodiscard]] std::optional<Recipe> recipe_in(const Record& record);
/// The words that recipes are compared by.
[[nodiscard]] std::string comparable_text(Recipe recipe);
[[nodiscard]] bool is_made_from(const Record& record, const Recipe& recipe);
/// Whether `file` holds what the record says of the drawing's file with that extension.
[[nodiscard]] bool is_as_recorded(const std::filesystem::path& file, const Record& record,
                                  const std::string& extension);

}  // namespace inkfield

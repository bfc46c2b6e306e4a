#pragma once

// What a batch is to hold, before anything is drawn.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/cache.h"
#include "document/edit.h"
#include "recipe/recipe.h"
#include "series/seeds.h"

namespace inkfield {

struct SeriesRequest {
  std::filesystem::path config;
  Edits edits;
  std::vector<std::int64_t> seeds;  // the config's, if empty
  std::vector<Sweep> sweeps;
  std::vector<std::string> only;      // the names of the drawings to keep, in order; all, if empty
  std::vector<std::string> expected;  // for each drawing, its token or how its fingerprint starts
  bool is_edition = false;
  std::optional<Moment> frames{};  // their count and window
  double within_seconds = 0;
  std::filesystem::path data{};  // a CSV, with a row for each drawing; may be empty
  int copies = 1;                // of each picture, in an edition
};

/// The config with one value of each sweep, and one row of any data.
struct Variant {
  Recipe recipe;
  std::vector<std::string> values;  // as they are shown
  /// In an edition, in place of a caption that would show no number.
  std::optional<CaptionSettings> numbered_caption{};
  std::string row{};  // "_row-007-Ada", for its files' names
};

struct Entry {
  std::string name;  // of its files, without an extension
  std::int64_t seed = 0;
  std::size_t variant = 0;
  int number = 0;  // in the edition; 0 outside one
  std::string expected{};
  int frame = 0;  // 0 outside an animation
};

struct Series {
  std::string name;
  std::vector<std::string> swept_keys;
  /// "card-5_text-": how the names start for each seed that has all of its swept drawings here.
  std::set<std::string> swept_starts;
  bool has_whole_list = false;  // of rows, so that no other row belongs in its folder
  std::vector<Variant> variants;
  std::vector<Entry> entries;
  std::vector<std::filesystem::path> inputs;
  std::vector<std::string> warnings;

  [[nodiscard]] bool is_edition() const { return entries.front().number > 0; }
  [[nodiscard]] bool has_frames() const { return entries.front().frame > 0; }
  /// The number of prints, or 0 if the series is no edition.
  [[nodiscard]] int edition_size() const { return entries.back().number; }
};

/// Reads the config once for each variant, so a later save changes nothing in mid-run.
[[nodiscard]] Series plan_series(SeriesRequest request);

[[nodiscard]] Recipe recipe_for(const Series& series, const Entry& entry);

/// The same, fitted to its time and blanked. It is fitted without an edition's number, so that the
/// print is the picture that was chosen.
[[nodiscard]] Recipe recipe_to_draw(const Series& series, const Entry& entry,
                                    std::vector<std::string>& warnings, const Progress& progress,
                                    const Cache& cache);

/// The config's title, or else its file's name.
[[nodiscard]] std::string title_of(const Series& series);

/// "7/20  seed 41  angle 60  frame 3"
[[nodiscard]] std::string label_of(const Series& series, const Entry& entry);

}  // namespace inkfield

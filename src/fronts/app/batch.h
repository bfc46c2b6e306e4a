#pragma once

#include <optional>
#include <string>
#include <vector>
#include "series/batch.h"
#include "series/private_paths.h"
#include "series/series.h"

namespace inkfield {

struct BatchRequest {
  SeriesRequest series;
  std::optional<std::string> folder{};  // if unset, one under output/
  std::vector<std::string> formats{"svg", "png"};
  double dpi = FileOptions{}.dpi;
  std::optional<Shard> shard{};  // which writes no lists
  bool may_replace = false;
  /// For the page to offer: it draws this series again, less its seeds and its folder.
  std::string command{};
  std::string film{};  // of the drawings, one after another; may be empty
  std::optional<double> film_seconds{};
  CommandPlaces places{};  // of that command; without a start, it starts in the config's folder
};

/// A batch that has been checked, and has touched no file yet. Its warnings are the series'.
struct PlannedBatch {
  BatchRequest request;
  Series series;
  Folder folder;
  std::string edition_folder;  // as a word of the page's command
};

[[nodiscard]] PlannedBatch plan_batch(BatchRequest request);

/// Draws what is missing or outdated.
[[nodiscard]] BatchResult draw_batch(const PlannedBatch& batch, const Progress& progress);

/// Writes the manifest, the page and the contact sheet, unless the batch is a shard or was
/// refused. Returns their paths.
[[nodiscard]] std::vector<std::string> write_lists(const PlannedBatch& batch,
                                                   const BatchResult& result);

/// Writes the film of a batch that is whole.
void write_batch_film(const PlannedBatch& batch, const Progress& progress);

}  // namespace inkfield

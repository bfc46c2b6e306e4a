// The requests that end in pictures on the disk.

#pragma once

#include <string>
#include <vector>
#include "app/outputs.h"
#include "app/source.h"
#include "render/views/inspection.h"

namespace inkfield {

/// A picture, and the files that it went into. Its warnings are the rendering's.
struct WrittenPicture {
  Rendering rendering;
  std::optional<std::int64_t> seed;
  std::vector<std::string> files;
  std::vector<std::string> notes{};  // of where earlier files went
};

[[nodiscard]] WrittenPicture render_files(Source source, const OutputRequest& request,
                                          const Progress& progress);

/// An SVG, with the passes on that make it quicker to plot and remove no ink.
[[nodiscard]] Source load_for_optimizing(SourceRequest request, const Progress& progress);
[[nodiscard]] WrittenPicture optimize_files(Source source, const OutputRequest& request,
                                            const Progress& progress);

struct PreviewRequest {
  OutputRequest output{};
  std::string view = "ink";
  bool is_measured = false;  // for a report
};

/// Throws for what is wrong whatever the source says, so that no watcher waits for a save to hear
/// it.
void check(const PreviewRequest& request);
[[nodiscard]] WrittenPicture preview(Source source, const PreviewRequest& request,
                                     const Progress& progress);

struct WrittenInspection {
  Inspection inspection;
  std::vector<std::string> files;
  std::vector<std::string> notes{};
};

/// `config` must have a recipe.
[[nodiscard]] WrittenInspection chart_config(const Source& config, const OutputRequest& request);

}  // namespace inkfield

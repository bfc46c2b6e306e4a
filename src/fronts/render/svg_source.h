#pragma once

#include <filesystem>
#include <optional>

#include "compose/read_svg.h"
#include "recipe/svg_keys.h"
#include "render/render.h"

namespace inkfield {

struct SvgRequest {
  std::filesystem::path path;
  WorkshopKeys workshop{};
  Edits edits{};
  PathSettings passes = no_passes;  // to run, unless an edit says otherwise
  Cache cache{};
};

/// An SVG as a source: its strokes clipped to the page, and the settings for what comes after.
struct SvgSource {
  Drawing drawing{};
  SvgKeys keys{};
  SvgMetadata metadata{};
  std::string title{};
  std::optional<std::int64_t> seed{};
  std::vector<std::string> warnings{};
  std::vector<bool> was_empty{};  // for each layer, in the file
};

/// Of a recipe in the file, only the pens, the paper's colour, the machines' settings, `reverse`
/// and the height of the ink limit apply; the workshop goes over those, and the edits over all.
[[nodiscard]] SvgSource load_svg(const SvgRequest& request, const Progress& progress = no_progress);

/// Its page and machines, without the work of drawing it.
[[nodiscard]] Workshop svg_workshop(const SvgRequest& request);

[[nodiscard]] Rendering render(SvgSource source, const Progress& progress, const Cache& cache = {});

}  // namespace inkfield

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/svg_reader/read_svg.h"
#include "recipe/workshop.h"
#include "render/render.h"

namespace inkfield {

struct SvgImageKeys {
  std::optional<bool> embed;
};

void describe(auto& table, SvgImageKeys& i) {
  table.key("embed", i.embed, anything, "false takes the photos out of the SVG's recipe");
}

/// The keys that `--set` and `--config` can reach for an SVG.
struct SvgKeys {
  PageSettings page;
  std::vector<Pen> pens;
  SvgSettings svg;
  PathSettings paths;
  Machines machines;
  std::optional<SvgImageKeys> image;
};

void describe(auto& table, SvgKeys& s) {
  table.key("page", s.page, anything.prominent(), "the sheet, and the canvas on it");
  table.key("pen", s.pens, anything, "one for each of the SVG's layers or colours");
  table.key("svg", s.svg, anything.prominent(), "how the SVG is read");
  table.key("paths", s.paths, anything.prominent(), "what is done to its lines");
  describe(table, s.machines);
  table.key("image", s.image, anything, "the photos in an SVG that inkfield wrote");
}

/// An SVG as a source: its strokes clipped to the page, and the settings for what comes after.
struct SvgSource {
  Drawing drawing;
  PathSettings paths;
  Machines machines;
  SvgMetadata metadata;
  std::string title;
  std::optional<std::int64_t> seed;
  std::vector<std::string> warnings;
  std::vector<bool> was_empty{};  // for each layer, in the file
  SvgKeys keys{};                 // as they were read
};

/// `paths` are the passes to run unless an edit says otherwise. Of a recipe in the file, only
/// the pens, the paper's colour, the machines' settings, `reverse` and the height of the ink limit
/// apply; the workshop goes over those, and the edits over all.
[[nodiscard]] SvgSource load_svg(const std::filesystem::path& path, const Workshop& workshop,
                                 const Edits& edits, const PathSettings& paths,
                                 const Progress& progress = no_progress,
                                 Corrections corrections = Corrections::on);

[[nodiscard]] Rendering render(SvgSource source, const Progress& progress,
                               Corrections corrections = Corrections::on);

}  // namespace inkfield

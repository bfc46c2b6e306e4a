#include "formats/svg.h"

#include <cairo-svg.h>
#include <fmt/format.h>

#include <pugixml.hpp>
#include <span>

#include "core/error.h"
#include "core/parallel.h"
#include "core/text.h"
#include "core/units.h"
#include "drawing/lettering_finder.h"
#include "formats/painter.h"
#include "svg/metadata.h"

namespace inkfield {
namespace {

/// The path data that Cairo writes for each stroke. It has no layers, so only that is kept. The
/// strokes go as one path, since writing a style for each would take longer than its points.
std::vector<std::string> path_data(std::span<const Polyline> strokes, Point page_mm) {
  std::string text;
  const Point page_px = page_mm * px_per_mm;
  Painter painter(
      cairo_svg_surface_create_for_stream(append_to_string, &text, page_px.x, page_px.y),
      px_per_mm);
  painter.stroke_together(strokes);
  painter.finish();

  pugi::xml_document document;
  if (!document.load_buffer_inplace(text.data(), text.size())) {
    throw RunError("Cairo wrote an SVG that cannot be read");
  }
  std::vector<std::string> paths;
  std::string_view data = document.select_node("//path").node().attribute("d").value();
  while (!data.empty()) {
    const std::string_view subpath = data.substr(0, data.find('M', 1));
    paths.emplace_back(trimmed(subpath));
    data.remove_prefix(subpath.size());
  }
  return paths;
}

/// Cairo holds a copy of all that a surface was given, and cannot be interrupted while it writes
/// that out, so it gets a few strokes at a time.
std::vector<std::span<const Polyline>> batches_of(std::span<const Polyline> strokes) {
  constexpr std::size_t most_strokes = 256;
  constexpr std::size_t enough_points = 8192;
  std::vector<std::span<const Polyline>> batches;
  while (!strokes.empty()) {
    std::size_t count = 0;
    for (std::size_t points = 0;
         count < std::min(most_strokes, strokes.size()) && points < enough_points; ++count)
      points += strokes[count].size();
    batches.push_back(strokes.first(count));
    strokes = strokes.subspan(count);
  }
  return batches;
}

struct TextWriter : pugi::xml_writer {
  explicit TextWriter(const Progress& cancellation) : progress(&cancellation) {}
  void write(const void* bytes, std::size_t count) override {
    progress->check();
    text.append(static_cast<const char*>(bytes), count);
  }
  const Progress* progress;
  std::string text;
};

void set(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name).set_value(value.c_str());
}

void add_layer(pugi::xml_node svg, const Drawing& drawing, std::size_t index,
               const Progress& progress) {
  const Layer& layer = drawing.layers[index];
  pugi::xml_node group = svg.append_child("g");
  set(group, "id", fmt::format("layer{}", index + 1));
  set(group, "inkscape:groupmode", "layer");
  set(group, "inkscape:label", label_of(drawing, index));
  set(group, "fill", "none");
  set(group, "stroke", to_hex(layer.pen.color));
  set(group, "stroke-width", fmt::format("{:.6g}", layer.pen.width * px_per_mm));
  if (layer.pen.opacity < 1) set(group, "stroke-opacity", fmt::format("{}", layer.pen.opacity));
  set(group, "stroke-linecap", "round");
  set(group, "stroke-linejoin", "round");

  const auto batches = batches_of(layer.strokes);
  std::vector<std::vector<std::string>> batch_paths(batches.size());
  each_in_parallel(batches.size(), 1, progress, [&](std::size_t i) {
    batch_paths[i] = path_data(batches[i], drawing.page.size);
  });
  const LetteringFinder lettering(layer.lettering);
  for (std::size_t i = 0; i < batches.size(); ++i) {
    progress.check();
    const std::vector<std::string> paths = std::move(batch_paths[i]);
    for (std::size_t k = 0; k < paths.size(); ++k) {
      const pugi::xml_node path = group.append_child("path");
      set(path, "d", paths[k]);
      if (k < batches[i].size() && lettering.holds(batches[i][k]))
        set(path, lettering_attribute, "");
    }
  }
}

}  // namespace

std::string encode_svg(const Drawing& drawing, const FileOptions& options) {
  const Point size = drawing.page.size;
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set(declaration, "version", "1.0");
  set(declaration, "encoding", "UTF-8");
  pugi::xml_node svg = document.append_child("svg");
  set(svg, "xmlns", "http://www.w3.org/2000/svg");
  set(svg, "xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape");
  set(svg, "xmlns:inkfield", svg_namespace);
  set(svg, "width", fmt::format("{:.10g}mm", size.x));
  set(svg, "height", fmt::format("{:.10g}mm", size.y));
  set(svg, "viewBox", fmt::format("0 0 {:.10g} {:.10g}", size.x * px_per_mm, size.y * px_per_mm));

  if (!options.recipe.empty()) {
    pugi::xml_node metadata = svg.append_child("metadata");
    metadata.append_child("inkfield:fingerprint").text().set(options.fingerprint.c_str());
    metadata.append_child("inkfield:recipe").text().set(options.recipe.c_str());
  }

  const std::vector<Progress> shares = layer_shares(drawing, options.progress.stage("writing SVG"));
  for (std::size_t i = 0; i < shares.size(); ++i) add_layer(svg, drawing, i, shares[i]);

  TextWriter writer(options.progress);
  document.save(writer, "  ");
  return std::move(writer.text);
}

}  // namespace inkfield

#include "formats/svg.h"

#include <cairo-svg.h>
#include <fmt/format.h>

#include <pugixml.hpp>
#include <span>
#include <sstream>

#include "core/error.h"
#include "core/parallel.h"
#include "core/text.h"
#include "core/units.h"
#include "formats/painter.h"

namespace inkfield {
namespace {

/// The path data that Cairo writes for each stroke. It has no layers, so only that is kept.
std::vector<std::string> path_data(std::span<const Polyline> strokes, Point page_mm) {
  std::string text;
  const Point page_px = page_mm * px_per_mm;
  Painter painter(
      cairo_svg_surface_create_for_stream(append_to_string, &text, page_px.x, page_px.y),
      px_per_mm);
  for (const Polyline& stroke : strokes) painter.stroke(stroke);
  painter.finish();

  pugi::xml_document document;
  if (!document.load_buffer_inplace(text.data(), text.size())) {
    throw RunError("Cairo wrote an SVG that cannot be read");
  }
  std::vector<std::string> paths;
  for (const pugi::xpath_node& path : document.select_nodes("//path")) {
    paths.emplace_back(trimmed(path.node().attribute("d").value()));
  }
  return paths;
}

void set(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name).set_value(value.c_str());
}

void add_layer(pugi::xml_node svg, const Drawing& drawing, std::size_t index) {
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

  // Cairo holds a copy of all that a surface was given, so it gets a few strokes at a time.
  constexpr std::size_t batch = 256;
  const std::span strokes(layer.strokes);
  std::vector<std::vector<std::string>> batches((strokes.size() + batch - 1) / batch);
  each_in_parallel(batches.size(), 1, [&](std::size_t i) {
    batches[i] = path_data(strokes.subspan(i * batch, std::min(batch, strokes.size() - i * batch)),
                           drawing.page.size);
  });
  for (std::vector<std::string>& paths : batches) {
    for (const std::string& data : paths) set(group.append_child("path"), "d", data);
    paths = {};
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

  for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
    options.progress("writing SVG",
                     static_cast<double>(i) / static_cast<double>(drawing.layers.size()));
    add_layer(svg, drawing, i);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace inkfield

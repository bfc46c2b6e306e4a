#include "render/svg_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "compose/shape_ink.h"
#include "core/files.h"
#include "core/text.h"
#include "recipe/check.h"
#include "recipe/load.h"
#include "recipe/texts.h"
#include "render/carried_recipe.h"
#include "render/pen_warnings.h"
#include "svg/css_color.h"

namespace inkfield {
namespace {

void take_pens_from(const Recipe& recipe, std::vector<Pen>& pens,
                    std::vector<std::string>& warnings) {
  for (Pen& pen : pens) {
    const auto own = std::ranges::find(recipe.pens, pen.name, &Pen::name);
    if (own == recipe.pens.end()) continue;
    if (own->color != pen.color) {
      warnings.push_back(fmt::format(
          R"-(the pen "{0}" takes its colour from the recipe; for the layer's, set pen.{0}.color to "{1}")-",
          pen.name, to_hex(pen.color)));
    }
    const LayerCodes in_label = pen.codes;  // which may have been edited
    pen = *own;
    pen.codes = in_label;
  }
}

/// The files of release 0.1 do not mark which of their strokes are letters, but their recipes tell.
void mark_lettering(const Recipe& recipe, const Transform& to_page, Drawing& drawing,
                    const Progress& progress) {
  Drawing ink = blank_drawing(lay_out(recipe.page), recipe.pens);
  const PlacedShapes placed = shapes_of(recipe, progress);
  for (std::size_t i = 0; i < placed.size(); ++i)
    draw_shape(recipe.shapes[i], placed[i], ink, progress);
  const Caption caption = caption_of(recipe);
  if (!caption.strokes.empty()) append(ink.layers[caption.layer].strokes, caption.strokes);
  for (Layer& own : ink.layers) {
    const std::size_t layer = index_of(own.pen.name, pen_names(drawing.layers));
    if (layer == drawing.layers.size()) continue;
    for (Polyline& line : own.strokes) std::ranges::transform(line, line.begin(), to_page);
    append(drawing.layers[layer].lettering, own.strokes);
  }
}

/// The order in which a drawing's pens are given a workshop's. Ink would turn a line of the paper's
/// colour into its opposite, and the boldest of hatched colours is plotted last.
std::vector<std::size_t> turns_for_pens(const Drawing& drawing, const SvgSettings& settings) {
  std::vector<std::size_t> turns;
  bool has_labels = false;
  for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
    has_labels = has_labels || !drawing.layers[i].label.empty();
    if (drawing.layers.size() == 1 || drawing.layers[i].pen.color != drawing.page.paper)
      turns.push_back(i);
  }
  const auto paleness = [&](std::size_t i) {
    return -color_distance(drawing.layers[i].pen.color, drawing.page.paper);
  };
  if (settings.hatches() && !has_labels) std::ranges::stable_sort(turns, {}, paleness);
  return turns;
}

/// A named size is landscape unless told otherwise, which would cut a portrait drawing that is not
/// fitted.
void keep_portrait(Point own_size, SvgKeys& keys) {
  if (own_size.y > own_size.x && std::holds_alternative<Paper>(keys.page.size) &&
      !keys.page.orientation && !keys.layout.fit)
    keys.page.orientation = Orientation::portrait;
}

/// A frame that runs along the page's edge may be off it by a rounding error, which in our own
/// files is up to half of Cairo's 1/256 px.
void snap_to_canvas(Drawing& drawing) {
  const Box& box = drawing.page.canvas.box;
  const Box near = box.grown(0.001);
  for (Layer& layer : drawing.layers) {
    for (Polyline& stroke : layer.strokes) {
      for (Point& p : stroke) {
        if (!box.contains(p) && near.contains(p)) p = box.nearest(p);
      }
    }
  }
}

/// Returns whether that cut anything away.
bool clip_to_canvas(SvgSource& source, const std::string& name, const Progress& progress) {
  Drawing& drawing = source.drawing;
  for (const Layer& layer : drawing.layers) source.was_empty.push_back(layer.strokes.empty());
  const bool is_empty = !has_ink(drawing);
  const Canvas canvas = drawing.page.canvas;
  double cut_mm = 0;
  drawing = clip_to(std::move(drawing), canvas, progress, &cut_mm);
  if (cut_mm > 0.04) {
    source.warnings.push_back(fmt::format(
        "{}: {:.2f} mm of line lay off the canvas, and were cut away (paths.fit = true keeps all)",
        name, cut_mm));
    source.metadata.fingerprint.clear();
  }
  if (is_empty)
    source.warnings.push_back(fmt::format("the drawing is empty: {} has no visible shapes", name));
  return cut_mm > 0.04;
}

/// Takes from a file's recipe what applies to its strokes.
void take_settings_from(const Recipe& recipe, SvgSource& source) {
  SvgKeys& keys = source.keys;
  keys.page.color = recipe.page.color;
  keys.machines = recipe.machines;
  source.title = recipe.title;
  if (has_picture(recipe)) source.seed = recipe.seed;
  keys.paths.bridge_coats = recipe.paths.coats_for_bridges();
  if (keys.paths.max_coats > 0) keys.paths.max_coats = recipe.paths.max_coats;
  keys.paths.reverse = recipe.paths.reverse;
}

/// An SVG whose settings are known, and which is not drawn yet.
struct OpenSvg {
  Value document;
  std::string hash;  // of the file
  SvgFile file;
  std::optional<Recipe> stored{};
  SvgSource source{};
};

OpenSvg open_svg(const SvgRequest& request, const Progress& progress) {
  const std::string name = request.path;
  const Value document = svg_document(request.workshop, request.edits);
  const SvgSettings settings = read_svg_settings(document, name);
  std::string bytes = read_file(request.path, limits::svg_bytes);
  const std::string hash = hash_of(bytes);
  OpenSvg open{document, hash, {std::move(bytes), name, settings, progress}};

  SvgSource& source = open.source;
  SvgKeys& keys = source.keys;
  keys.page.margin = 0.0;
  keys.paths = request.passes;
  source.metadata = open.file.metadata();
  if (!source.metadata.recipe.empty()) {
    Paths none;
    open.stored = load_recipe({.path = name + " (recipe)",
                               .text = source.metadata.recipe,
                               .is_stored = true,
                               .needs_picture = false},
                              none)
                      .recipe;
    take_settings_from(*open.stored, source);
  }
  const Point size = open.file.size();
  if (open.file.has_usable_size()) keys.page.size = PageSize{size.x, size.y};
  read_svg_keys(document, name, keys, source.warnings);
  if (!keys.layout.fit && !document["page"]["size"].is_set()) open.file.check_size();
  keep_portrait(size, keys);
  if (open.stored && open.stored->page.designed_for && !keys.layout.fit &&
      document["page"]["size"].is_set() && distance(lay_out(keys.page).size, size) > 1) {
    source.warnings.push_back(fmt::format(
        "{0} keeps its size on this page; to draw the picture anew for it, take its config with "
        "`inkfield config {0}`, and render that",
        name));
  }
  if (keys.layout.fit && !document["page"]["margin"].is_set()) {
    const Point sheet = lay_out(keys.page).size;
    keys.page.margin =
        std::min(std::get<double>(PageSettings{}.margin), std::min(sheet.x, sheet.y) / 10);
  }
  return open;
}

}  // namespace

Workshop svg_workshop(const SvgRequest& request) {
  return open_svg(request, no_progress).source.keys;
}

SvgSource load_svg(const SvgRequest& request, const Progress& progress) {
  OpenSvg open = open_svg(request, progress);
  SvgSource& source = open.source;
  SvgKeys& keys = source.keys;
  const std::string name = request.path;

  const SvgTarget target{lay_out(keys.page), keys.layout.fit,
                         open.stored || open.document["page"]["color"].is_set()};
  const std::string key = key_of(open.hash, name, cache_key(keys.svg), cache_key(target.page),
                                 target.page.paper.rgb, target.fit, target.is_paper_chosen);
  SvgContent content = request.cache.get(key, progress, [&] { return open.file.draw(target); });
  source.drawing = std::move(content.drawing);
  source.warnings.insert(source.warnings.begin(), content.warnings.begin(), content.warnings.end());
  if (target.is_paper_chosen) source.drawing.page.paper = keys.page.color;
  if (open.stored && keys.paths.min_length > 0)
    mark_lettering(*open.stored, content.to_page, source.drawing, progress);

  std::vector<Layer>& layers = source.drawing.layers;
  for (const Layer& layer : layers) keys.pens.push_back(layer.pen);
  if (open.stored) take_pens_from(*open.stored, keys.pens, source.warnings);
  edit_svg_pens(request.workshop, request.edits, turns_for_pens(source.drawing, keys.svg), name,
                keys.pens, source.warnings);
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (layers[i].pen.name != keys.pens[i].name) layers[i].label.clear();
    layers[i].pen = keys.pens[i];
  }

  const SvgSettings& svg = keys.svg;
  if (keys.layout.fit || keys.layout.spacing > 0 || svg.center || svg.rotate != 0 ||
      svg.pens != SvgPens::automatic || svg.widest_line || svg.dots > 0)
    source.metadata.fingerprint.clear();  // it is another picture now
  snap_to_canvas(source.drawing);
  const bool was_cut = clip_to_canvas(source, name, progress);
  source.metadata.recipe =
      carried_recipe(std::move(open.stored), request.workshop, open.document, was_cut, source);
  return std::move(source);
}

Rendering render(SvgSource source, const Progress& progress, const Cache& cache) {
  const SvgKeys& keys = source.keys;
  Picture picture = picture_of(std::move(source.drawing), keys.layout, progress, cache);
  if (!source.metadata.fingerprint.empty()) picture.fingerprint = source.metadata.fingerprint;
  Rendering rendering = render(std::move(picture), keys.paths, profile_of(keys.machines.plotter),
                               {}, progress, cache);
  warn_about_pens(rendering.drawing, source.was_empty, rendering.warnings);
  return rendering;
}

}  // namespace inkfield

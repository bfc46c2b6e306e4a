#include "render/svg_source.h"

#include <fmt/format.h>

#include "core/files.h"
#include "core/text.h"
#include "geometry/shapes.h"
#include "recipe/load.h"
#include "recipe/reader.h"
#include "recipe/value_of.h"
#include "recipe/writer.h"
#include "render/pen_warnings.h"

namespace inkfield {
namespace {

/// The keys that `--set` can reach for an SVG.
struct SvgSettings {
  PageSettings page;
  std::vector<Pen> pens;
  PathSettings paths;
  PlotterSettings plotter;
  Machines machines;
};

void describe(auto& table, SvgSettings& s) {
  table.key("page", s.page, anything, "");
  table.key("pen", s.pens, anything, "");
  table.key("paths", s.paths, anything, "");
  table.key("plotter", s.plotter, anything, "");
  describe(table, s.machines);
}

void take_from_recipe(const Recipe& recipe, SvgSettings& settings,
                      std::vector<std::string>& warnings) {
  settings.page.color = recipe.page.color;
  settings.plotter = recipe.plotter;
  settings.machines = recipe.machines;
  for (Pen& pen : settings.pens) {
    const auto own = std::ranges::find(recipe.pens, pen.name, &Pen::name);
    if (own == recipe.pens.end()) continue;
    if (own->color != pen.color) {
      warnings.push_back(fmt::format(
          R"(the pen "{0}" takes its colour from the recipe; for the layer's, add --set 'pen.{0}.color={1}')",
          pen.name, to_hex(pen.color)));
    }
    const LayerCodes in_label = pen.codes;  // which may have been edited
    pen = *own;
    pen.codes = in_label;
  }
}

/// The recipe as TOML, with whatever `take_from_recipe` will take next time as it is now, or a
/// `--set` would not last.
std::string restated(Recipe recipe, const SvgSettings& settings) {
  recipe.page.color = settings.page.color;
  recipe.plotter = settings.plotter;
  recipe.machines = settings.machines;
  for (Pen& pen : recipe.pens) {
    const auto now = std::ranges::find(settings.pens, pen.name, &Pen::name);
    if (now != settings.pens.end()) pen = *now;
  }
  return to_toml(std::move(recipe), Comments::none);
}

void apply_edits(const Edits& edits, SvgSettings& settings, ReadContext& reading) {
  if (edits.empty()) return;
  const std::size_t pens = settings.pens.size();
  Value document{Value::Table{}};
  apply_edit(document, {"pen", pens > 0 ? value_of(settings.pens) : Value{Value::List{}}});
  for (const Edit& edit : edits) apply_edit(document, edit);
  const Field top{&document, "", anything, &reading};
  TableReader(top).read_all(settings);
  if (settings.pens.size() != pens)
    top.fail(
        KeyError("pen", fmt::format("must have one entry for each of the SVG's {} pens", pens)));
}

/// Whether a stroke is a dot, and not just any short stroke, which may be part of a line.
bool stands_for_a_point(const Polyline& stroke) {
  constexpr double file_rounding_mm = 0.002;
  return stroke.size() == 2 &&
         distance(bounds(stroke).size(), bounds(dot_at({})).size()) < file_rounding_mm;
}

void scale_to_fill(Drawing& drawing) {
  Box ink;
  for (const Layer& layer : drawing.layers) {
    for (const Polyline& stroke : layer.strokes) {
      for (const Point p : stroke) ink.include(p);
    }
  }
  const Canvas& canvas = drawing.page.canvas;
  const Point room = canvas.box.size();
  const double scale = canvas.round ? room.x / length(ink.size())
                                    : std::min(room.x / ink.size().x, room.y / ink.size().y);
  const Frame frame{ink.center(), canvas.box.center(), scale};
  for (Layer& layer : drawing.layers) {
    for (Polyline& stroke : layer.strokes) {
      if (stands_for_a_point(stroke)) {
        stroke = dot_at(frame.to_page(bounds(stroke).center()));
        continue;
      }
      for (Point& p : stroke) p = frame.to_page(p);
    }
  }
}

}  // namespace

SvgSource load_svg(const std::filesystem::path& path, const Edits& edits, const PathSettings& paths,
                   const Progress& progress, Corrections corrections) {
  const std::string name = path.string();
  SvgContent content = read_svg(read_file(path, limits::svg_bytes), name, progress);
  SvgSource source{std::move(content.drawing), {}, {}, {},
                   content.metadata,           {}, {}, content.warnings};
  Drawing& drawing = source.drawing;

  SvgSettings settings{{Sheet{drawing.page.size.x, drawing.page.size.y},
                        {},
                        0.0,
                        CanvasShape::rect,
                        drawing.page.paper},
                       {},
                       paths,
                       {},
                       {}};
  for (const Layer& layer : drawing.layers) settings.pens.push_back(layer.pen);
  std::optional<Recipe> stored;
  if (!content.metadata.recipe.empty()) {
    const Recipe& recipe =
        stored.emplace(parse_recipe(content.metadata.recipe, name + " (recipe)").recipe);
    take_from_recipe(recipe, settings, source.warnings);
    source.title = recipe.title;
    source.seed = recipe.seed;
  }
  ReadContext reading{name, {}, {}, false};
  apply_edits(edits, settings, reading);
  source.warnings.insert(source.warnings.end(), reading.warnings.begin(), reading.warnings.end());
  if (stored && !edits.empty()) source.metadata.recipe = restated(*stored, settings);
  // A named size is landscape unless told otherwise, which would cut a portrait drawing that is not
  // fitted.
  const bool is_portrait = drawing.page.size.y > drawing.page.size.x;
  if (is_portrait && std::holds_alternative<Paper>(settings.page.size) &&
      !settings.page.orientation && !settings.paths.fit && corrections == Corrections::on)
    settings.page.orientation = Orientation::portrait;
  source.paths = settings.paths;
  source.plotter = settings.plotter;
  source.machines = settings.machines;
  drawing.page = lay_out(settings.page);
  for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
    if (drawing.layers[i].pen.name != settings.pens[i].name) drawing.layers[i].label.clear();
    drawing.layers[i].pen = settings.pens[i];
  }

  if (settings.paths.fit) scale_to_fill(drawing);
  for (const Layer& layer : drawing.layers) source.was_empty.push_back(layer.strokes.empty());
  const double whole_mm = ink_length(drawing);
  const Canvas canvas = drawing.page.canvas;
  drawing = clip_to(std::move(drawing), canvas, progress);
  const double kept_mm = ink_length(drawing);
  const bool was_cut = whole_mm - kept_mm > 0.04;
  if (was_cut)
    source.warnings.push_back(fmt::format(
        "{}: {:.2f} mm of line lay off the canvas, and were cut away", name, whole_mm - kept_mm));
  if (was_cut || settings.paths.fit || settings.paths.spacing > 0) {
    source.metadata.fingerprint.clear();  // it is another picture now
  }
  if (whole_mm == 0)
    source.warnings.push_back(fmt::format("the drawing is empty: {} has no visible shapes", name));
  return source;
}

Rendering render(SvgSource source, const Progress& progress, Corrections corrections) {
  Rendering rendering = finish_picture(std::move(source.drawing), source.paths, progress);
  if (!source.metadata.fingerprint.empty()) rendering.fingerprint = source.metadata.fingerprint;
  rendering = apply_plotting_passes(std::move(rendering), source.paths, source.plotter, {},
                                    progress, corrections);
  warn_about_pens(rendering.drawing, source.was_empty, rendering.warnings);
  return rendering;
}

}  // namespace inkfield

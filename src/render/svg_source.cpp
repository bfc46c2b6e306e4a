#include "render/svg_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.h"
#include "core/text.h"
#include "formats/svg_reader/css_color.h"
#include "recipe/load.h"
#include "recipe/reader.h"
#include "recipe/scenes.h"
#include "recipe/stored.h"
#include "recipe/value_of.h"
#include "render/pen_warnings.h"
#include "render/shape_ink.h"

namespace inkfield {
namespace {

void take_pens_from(const Recipe& recipe, std::vector<Pen>& pens,
                    std::vector<std::string>& warnings) {
  for (Pen& pen : pens) {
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

/// The passes that the user has set, of those that later commands take from a file's recipe.
bool take_lasting_passes(const Value& document, const PathSettings& now, PathSettings& stored) {
  const Value& given = document["paths"];
  if (given["max_coats"].is_set()) stored.max_coats = now.max_coats;
  if (given["reverse"].is_set()) stored.reverse = now.reverse;
  return given["max_coats"].is_set() || given["reverse"].is_set();
}

/// The recipe with whatever is taken from it next time as it is now, or a `--set` would not last.
Recipe restated(Recipe recipe, const SvgKeys& keys, bool was_cut) {
  recipe.page.color = keys.page.color;
  recipe.machines = keys.machines;
  for (Pen& pen : recipe.pens) {
    const auto now = std::ranges::find(keys.pens, pen.name, &Pen::name);
    if (now != keys.pens.end()) pen = *now;
  }
  for (std::size_t i = 0; i < scene_count(recipe); ++i) {
    std::optional<ImageSettings>& image = scene_at(recipe, i).image;
    if (!image || !image->pixels) continue;
    if (keys.image && keys.image->embed) image->embed = keys.image->embed;
    if (was_cut && !image->embed) image->embed = false;
  }
  return recipe;
}

bool embeds_by_default(const Recipe& recipe) {
  for (std::size_t i = 0; i < scene_count(recipe); ++i) {
    const std::optional<ImageSettings>& image = scene_at(recipe, i).image;
    if (image && image->pixels && !image->embed) return true;
  }
  return false;
}

/// A recipe with no picture, which takes a workshop's machine along with another program's drawing.
/// Without it, a later G-code file would have the lifts of another machine.
Recipe recipe_for_plotting(const SvgKeys& keys, const Page& page, bool with_pens) {
  Recipe recipe;
  recipe.page = keys.page;
  recipe.page.color = page.paper;
  if (with_pens) recipe.pens = pens_to_store(keys.pens);
  recipe.machines = keys.machines;
  return recipe;
}

/// The recipe that the SVG's outputs carry; empty if they need none.
std::string carried_recipe(std::optional<Recipe> stored, const Workshop& workshop,
                           const Value& document, bool was_cut, SvgSource& source) {
  const SvgKeys& keys = source.keys;
  if (stored && was_cut && !keys.image && embeds_by_default(*stored)) {
    source.warnings.emplace_back(
        "the canvas cuts the picture, so its files keep only the photo's hash; image.embed = true "
        "keeps the photo in them");
  }
  const bool is_needed =
      stored || !workshop.tables.empty() || speaks_grbl(keys.machines.plotter.model);
  Recipe recipe = stored ? restated(std::move(*stored), keys, was_cut)
                         : recipe_for_plotting(keys, source.drawing.page, !workshop.pens.empty());
  const bool has_passes = take_lasting_passes(document, keys.paths, recipe.paths);
  return is_needed || has_passes ? stored_text(std::move(recipe)) : "";
}

/// The strokes of our own file do not say which of them are letters, but its recipe does.
void mark_lettering(const Recipe& recipe, const Transform& to_page, Drawing& drawing,
                    const Progress& progress) {
  for (Layer& own : lettering_of(recipe, progress).layers) {
    const std::size_t layer = index_of(own.pen.name, pen_names(drawing.layers));
    if (layer == drawing.layers.size()) continue;
    for (Polyline& line : own.strokes) std::ranges::transform(line, line.begin(), to_page);
    append(drawing.layers[layer].lettering, own.strokes);
  }
}

bool is_for_pens(const Edit& edit) { return edit.key == "pen" || reaches_into(edit, "pen"); }

/// The workshop's tables with the edits made. The pens are left out, since only the ink shows which
/// there are.
Value document_of(const Workshop& workshop, const Edits& edits) {
  Value document{Value::Table{}};
  for (const Edits* const some : {&workshop.tables, &edits}) {
    for (const Edit& edit : *some) {
      if (!is_for_pens(edit)) apply_edit(document, edit);
    }
  }
  return document;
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

void edit_pens(const Workshop& workshop, const Edits& edits, const std::vector<std::size_t>& turns,
               std::vector<Pen>& pens, ReadContext& reading) {
  if (workshop.pens.empty() && std::ranges::none_of(edits, is_for_pens)) return;
  const std::vector<Pen> before = pens;
  const std::size_t count = pens.size();
  Value document{Value::Table{}};
  apply_edit(document, {"pen", {with_workshop_pens(pens, turns, workshop, reading.warnings)}});
  for (const Edit& edit : edits) {
    if (is_for_pens(edit)) apply_edit(document, edit);
  }
  const Field top{&document, "", anything, &reading};
  read(top.member("pen", anything), pens);
  if (pens.size() != count)
    top.fail(
        KeyError("pen", fmt::format("must have one entry for each of the SVG's {} pens", count)));
  for (std::size_t i = 0; i < count; ++i) {
    pens[i].is_width_a_guess = !document["pen"][i]["width"].is_set();
    if (pens[i].is_width_a_guess) pens[i].width = before[i].width;
  }
}

/// A named size is landscape unless told otherwise, which would cut a portrait drawing that is not
/// fitted.
void keep_portrait(Point own_size, SvgKeys& keys) {
  if (own_size.y > own_size.x && std::holds_alternative<Paper>(keys.page.size) &&
      !keys.page.orientation && !keys.paths.fit)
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
void take_settings_from(const Recipe& recipe, SvgKeys& keys, SvgSource& source) {
  keys.page.color = recipe.page.color;
  keys.machines = recipe.machines;
  source.title = recipe.title;
  if (!recipe.families.empty() || !recipe.shapes.empty() || !recipe.scenes.empty())
    source.seed = recipe.seed;
  keys.paths.bridge_coats = recipe.paths.coats_for_bridges();
  if (keys.paths.max_coats > 0) keys.paths.max_coats = recipe.paths.max_coats;
}

}  // namespace

SvgSource load_svg(const std::filesystem::path& path, const Workshop& workshop, const Edits& edits,
                   const PathSettings& paths, const Progress& progress, Corrections corrections) {
  const std::string name = path.string();
  const Value document = document_of(workshop, edits);
  ReadContext reading{name, {}, {}, false};
  const Field top{&document, "", anything, &reading};
  SvgKeys keys;
  keys.page.margin = 0.0;
  keys.paths = paths;
  if (document["svg"].is_set()) read(top.member("svg", anything), keys.svg);
  const SvgFile file(read_file(path, limits::svg_bytes), name, keys.svg, progress, corrections);

  SvgSource source{{}, {}, {}, file.metadata(), {}, {}, {}};
  std::optional<Recipe> stored;
  if (!source.metadata.recipe.empty()) {
    stored = parse_stored_recipe(source.metadata.recipe, name + " (recipe)").recipe;
    take_settings_from(*stored, keys, source);
    if (corrections == Corrections::on) keys.paths.reverse = stored->paths.reverse;
  }
  if (file.has_usable_size()) keys.page.size = Sheet{file.size().x, file.size().y};
  TableReader(top).read_all(keys);
  if (!keys.paths.fit && !document["page"]["size"].is_set()) file.check_size();
  if (corrections == Corrections::on) keep_portrait(file.size(), keys);

  const bool is_paper_chosen = stored || document["page"]["color"].is_set();
  SvgContent content = file.draw({lay_out(keys.page), keys.paths.fit, is_paper_chosen});
  source.drawing = std::move(content.drawing);
  source.warnings = std::move(content.warnings);
  std::vector<Layer>& layers = source.drawing.layers;
  if (is_paper_chosen) source.drawing.page.paper = keys.page.color;
  if (stored && keys.paths.min_length > 0 && corrections == Corrections::on)
    mark_lettering(*stored, content.to_page, source.drawing, progress);
  for (const Layer& layer : layers) keys.pens.push_back(layer.pen);
  if (stored) take_pens_from(*stored, keys.pens, source.warnings);
  edit_pens(workshop, edits, turns_for_pens(source.drawing, keys.svg), keys.pens, reading);
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (layers[i].pen.name != keys.pens[i].name) layers[i].label.clear();
    layers[i].pen = keys.pens[i];
  }

  source.warnings.insert(source.warnings.end(), reading.warnings.begin(), reading.warnings.end());
  source.paths = keys.paths;
  source.machines = keys.machines;
  const SvgSettings& svg = keys.svg;
  if (keys.paths.fit || keys.paths.spacing > 0 || svg.center || svg.rotate != 0 ||
      svg.pens != SvgPens::automatic || svg.widest_line || svg.dots > 0)
    source.metadata.fingerprint.clear();  // it is another picture now
  if (corrections == Corrections::on) snap_to_canvas(source.drawing);
  const bool was_cut = clip_to_canvas(source, name, progress);
  source.keys = std::move(keys);
  source.metadata.recipe = carried_recipe(std::move(stored), workshop, document, was_cut, source);
  return source;
}

Rendering render(SvgSource source, const Progress& progress, Corrections corrections) {
  Rendering rendering = finish_picture(std::move(source.drawing), source.paths, progress);
  if (!source.metadata.fingerprint.empty()) rendering.fingerprint = source.metadata.fingerprint;
  rendering = apply_plotting_passes(std::move(rendering), source.paths, source.machines.plotter, {},
                                    progress, corrections);
  warn_about_pens(rendering.drawing, source.was_empty, rendering.warnings);
  return rendering;
}

}  // namespace inkfield

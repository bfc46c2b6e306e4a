#include "migrations/journal_1.h"

#include <algorithm>

#include "compose/placing.h"
#include "core/files.h"
#include "core/limits.h"
#include "document/reader.h"
#include "document/value_of.h"
#include "migrations/journal_1/first_passes.h"
#include "migrations/journal_1/first_reader.h"
#include "paths/join.h"
#include "paths/order.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

/// Lays the edits to one table of the top level over its settings.
template <class Settings>
void apply_edits_to(const std::string& key, Settings& settings, const Edits& edits,
                    Value start = {}) {
  Value document{Value::Table{{{key, std::move(start)}}}};
  for (const Edit& edit : edits) {
    if (edit.key == key || reaches_into(edit, key)) apply_edit(document, edit);
  }
  ReadContext reading;
  if (document[key].is_set()) read({&document[key], key, anything, &reading}, settings);
}

void give_pens(const PlottedSvg& svg, std::vector<Layer>& layers) {
  std::vector<Pen> pens;
  for (const Layer& layer : layers) {
    const auto stored = std::ranges::find(svg.stored_pens, layer.pen.name, &Pen::name);
    Pen& pen = pens.emplace_back(stored != svg.stored_pens.end() ? *stored : layer.pen);
    pen.codes = layer.pen.codes;
  }
  apply_edits_to("pen", pens, svg.edits, value_of(pens));
  for (std::size_t i = 0; i < std::min(pens.size(), layers.size()); ++i) layers[i].pen = pens[i];
}

PlottedPicture first_picture_of(const PlottedSvg& svg, const Progress& progress) {
  const SvgDocument document(read_file(svg.path, limits::svg_bytes), svg.path,
                             {.expands_entities = false}, progress);
  const SvgPage own_page = first_reader::page_of(document.root);
  PageSettings page{.orientation{}, .margin = 0.0};
  if (Box{{1, 1}, {limits::page_mm, limits::page_mm}}.contains(own_page.size))
    page.size = PageSize{own_page.size.x, own_page.size.y};
  apply_edits_to("page", page, svg.edits);
  PathsTable paths{{}, no_passes};
  apply_edits_to("paths", paths, svg.edits);

  Drawing drawing = first_reader::read(document, own_page, lay_out(page), progress);
  if (paths.scene.fit) scale_to_fill(drawing);
  give_pens(svg, drawing.layers);
  drawing = clip_to(std::move(drawing), lay_out(page).canvas, progress);
  if (paths.scene.spacing > 0)
    drawing = space_evenly(std::move(drawing), paths.scene.spacing, progress);
  return {std::move(drawing), paths.passes, {}};
}

}  // namespace

Plottable strokes_of_journal_1(std::variant<PlottedPicture, PlottedSvg> source, double lift_cost_mm,
                               const Progress& progress) {
  const Progress own = progress.stage("remaking").silent();
  const auto* const svg = std::get_if<PlottedSvg>(&source);
  auto [drawing, paths, caption] =
      svg != nullptr ? first_picture_of(*svg, own) : std::get<PlottedPicture>(std::move(source));

  for (Layer& layer : drawing.layers) {
    if (paths.join > 0)
      layer.strokes = joined_strokes(
          std::move(layer.strokes), layer.barriers, paths.join, paths.reverse,
          [](const auto&... /*any two ends*/) { return true; }, own);
  }
  if (paths.simplify > 0) drawing = simplify_strokes(std::move(drawing), paths.simplify, own);
  const double whole_mm = ink_length(drawing);
  if (paths.skip_inked) drawing = skip_inked_by_stamps(std::move(drawing), lift_cost_mm, own);
  const double unskipped_mm = ink_length(drawing);
  if (paths.max_coats > 0) drawing = limit_coats_by_grid(std::move(drawing), paths.max_coats, own);
  const Savings savings{whole_mm - unskipped_mm, unskipped_mm - ink_length(drawing)};
  drawing = drop_short_strokes(std::move(drawing), paths.min_length, paths.keep_dots);
  if (!caption.strokes.empty()) append(drawing.layers[caption.layer].strokes, caption.strokes);
  for (Layer& layer : drawing.layers) {
    OrderEffort effort = effort_for(paths.order, layer.strokes.size());
    effort.patience = endless_patience;
    if (paths.order != Order::none && layer.strokes.size() > 1)
      order_layer(layer.strokes, effort, paths, own);
  }
  return {std::move(drawing), savings};
}

}  // namespace inkfield

#include "paths/passes.h"

#include <fmt/format.h>

#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "geometry/shapes.h"
#include "paths/grid_limit/grid_limit.h"

namespace inkfield {

namespace {

/// A dot on the seam of each closed stroke.
Drawing seams_of(const Drawing& drawing) {
  Drawing seams{drawing.page, {}};
  for (const Layer& layer : drawing.layers) {
    seams.layers.push_back({layer.pen, {}});
    for (const Polyline& stroke : layer.strokes) {
      if (is_loop(stroke)) seams.layers.back().strokes.push_back(dot_at(stroke.front()));
    }
  }
  return seams;
}

}  // namespace

void check_ink_length(const Drawing& drawing) {
  const double mm = ink_length(drawing);
  if (mm <= limits::ink_mm) return;
  throw InputError(
      fmt::format("the drawing has {:.0f} km of ink, and the limit is {:g} km; draw less", mm / 1e6,
                  limits::ink_mm / 1e6));
}

Plottable prepare_for_plotting(Drawing drawing, const PathSettings& settings, double lift_cost_mm,
                               Caption caption, const Progress& progress, Corrections corrections) {
  const auto ink_removed_by = [&](std::string_view stage, auto pass, auto... arguments) {
    const double before = ink_length(drawing);
    drawing = pass(std::move(drawing), arguments..., progress.stage(stage));
    return before - ink_length(drawing);
  };
  Savings savings;
  std::vector<std::vector<Polyline>> lettering;
  for (Layer& layer : drawing.layers) lettering.push_back(std::exchange(layer.lettering, {}));
  if (settings.join > 0)
    drawing = join_strokes(std::move(drawing), settings.join, settings.reverse,
                           progress.stage("joining"), corrections);
  if (settings.simplify > 0)
    drawing =
        simplify_strokes(std::move(drawing), settings.simplify, progress.stage("simplifying"));
  if (settings.skip_inked)
    savings.skip_inked = ink_removed_by("skipping ink", [&](Drawing whole, const Progress& own) {
      return skip_inked(std::move(whole), lift_cost_mm, own, corrections, settings.bridge);
    });
  if (settings.max_coats > 0)
    savings.max_coats = ink_removed_by(
        "limiting ink", corrections == Corrections::on ? limit_coats : limit_coats_by_grid,
        settings.max_coats);
  if (settings.min_length > 0) {
    for (std::size_t i = 0; i < lettering.size(); ++i)
      drawing.layers[i].lettering = std::move(lettering[i]);
    drawing = drop_short_strokes(std::move(drawing), settings.min_length, settings.keep_dots,
                                 settings.simplify);
  }
  const bool has_art = has_ink(drawing);
  for (const Polyline& stroke : caption.strokes)
    drawing.layers[caption.layer].strokes.push_back(stroke);
  if (settings.order != Order::none)
    drawing = order_strokes(std::move(drawing), settings.order, settings.reverse,
                            progress.stage("ordering"), Seams::free, corrections);
  if (settings.max_coats > 0 && corrections == Corrections::on) {
    // The caption is new ink, and the order may move the seam of a closed stroke, which gets two
    // coats.
    Drawing added = seams_of(drawing);
    for (Polyline& stroke : caption.strokes)
      added.layers[caption.layer].strokes.push_back(std::move(stroke));
    const bool adds_coats = settings.order != Order::none || !caption.strokes.empty();
    if (adds_coats && !keeps_limit_under(added, drawing, settings.max_coats, progress.silent()))
      savings.max_coats += ink_removed_by("limiting ink", limit_coats, settings.max_coats);
  }
  return {std::move(drawing), savings, has_art};
}

}  // namespace inkfield

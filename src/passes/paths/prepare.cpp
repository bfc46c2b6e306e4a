#include "paths/prepare.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "drawing/lettering_finder.h"
#include "geometry/rings.h"
#include "geometry/shapes.h"
#include "paths/ink/pen_cover.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

struct Preparation : Plottable {
  PathSettings settings;
  PassTiming timing;
  Caption caption;
  bool had_ink = false;
};

void run_join(Preparation& work, const Progress& progress) {
  work.drawing =
      join_strokes(std::move(work.drawing), work.settings.join, work.settings.reverse, progress);
}

void run_simplify(Preparation& work, const Progress& progress) {
  work.drawing = simplify_strokes(std::move(work.drawing), work.settings.simplify, progress);
}

void warn_of_fine_pens(Preparation& work, std::string_view key) {
  for (const Layer& layer : work.drawing.layers) {
    if (!PenCover::can_sample(layer))
      work.warnings.push_back(
          fmt::format("paths.{} leaves the pen \"{}\" alone, as it is under about 1/8,000 of its "
                      "drawing's size",
                      key, layer.pen.name));
  }
}

void run_skip(Preparation& work, const Progress& progress) {
  warn_of_fine_pens(work, "skip_inked");
  // A bridge costs about a quarter of a lift, so shorter stretches are then worth leaving out.
  work.drawing = skip_inked(std::move(work.drawing),
                            work.timing.lift_cost_mm / (work.settings.bridge ? 4 : 1), progress);
}

void run_limit(Preparation& work, const Progress& progress) {
  work.drawing = limit_coats(std::move(work.drawing), work.settings.max_coats, progress);
}

void run_drop(Preparation& work, const Progress& /*progress*/) {
  const PathSettings& own = work.settings;
  work.drawing =
      drop_short_strokes(std::move(work.drawing), own.min_length, own.keep_dots, own.simplify);
}

/// From here on, a layer's lettering is those of its very strokes, for an SVG to mark.
void run_caption(Preparation& work, const Progress& /*progress*/) {
  if (work.had_ink && !has_ink(work.drawing))
    work.warnings.emplace_back(
        "the drawing is empty: paths.min_length or paths.max_coats left nothing");
  for (Layer& layer : work.drawing.layers) {
    const LetteringFinder finder(std::exchange(layer.lettering, {}), work.settings.simplify);
    std::ranges::copy_if(layer.strokes, std::back_inserter(layer.lettering),
                         [&](const Polyline& stroke) { return finder.holds(stroke); });
  }
  if (work.caption.strokes.empty()) return;
  Layer& layer = work.drawing.layers[work.caption.layer];
  append(layer.strokes, work.caption.strokes);
  append(layer.lettering, work.caption.strokes);
}

void run_order(Preparation& work, const Progress& progress) {
  work.drawing = order_strokes(std::move(work.drawing), work.settings, progress);
}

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

/// The caption is new ink, and the order may move the seam of a closed stroke, which gets two
/// coats.
void run_limit_again(Preparation& work, const Progress& progress) {
  if (work.settings.order == Order::none && work.caption.strokes.empty()) return;
  Drawing added = seams_of(work.drawing);
  if (!work.caption.strokes.empty())
    append(added.layers[work.caption.layer].strokes, work.caption.strokes);
  if (!keeps_limit_under(added, work.drawing, work.settings.max_coats, progress))
    run_limit(work, progress);
}

void run_bridge(Preparation& work, const Progress& progress) {
  warn_of_fine_pens(work, "bridge");
  std::vector<std::size_t> strokes;
  strokes.reserve(work.drawing.layers.size());
  for (const Layer& layer : work.drawing.layers) strokes.push_back(layer.strokes.size());
  work.drawing = bridge_strokes(std::move(work.drawing), work.timing.pens, work.settings, progress);
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    const Layer& layer = work.drawing.layers[i];
    if (layer.pen.opacity < 1 && layer.strokes.size() < strokes[i])
      work.warnings.push_back(fmt::format(
          "the pen \"{}\" is translucent, so its ink builds up where paths.bridge draws over it "
          "again, which a preview does not show",
          layer.pen.name));
  }
}

struct Pass {
  std::string_view stage;  // of the progress; empty for a pass that is usually brief
  bool (*is_on)(const PathSettings&);
  void (*run)(Preparation&, const Progress&);
  double Savings::* saving = nullptr;
};

constexpr auto passes = std::to_array<Pass>({
    {"joining", [](const PathSettings& s) { return s.join > 0; }, run_join},
    {"simplifying", [](const PathSettings& s) { return s.simplify > 0; }, run_simplify},
    {"skipping ink", [](const PathSettings& s) { return s.skip_inked; }, run_skip,
     &Savings::skip_inked},
    {"limiting ink", [](const PathSettings& s) { return s.max_coats > 0; }, run_limit,
     &Savings::max_coats},
    {"", [](const PathSettings& s) { return s.min_length > 0; }, run_drop, &Savings::min_length},
    {"", [](const PathSettings& /*any*/) { return true; }, run_caption},
    {"ordering", [](const PathSettings& s) { return s.order != Order::none; }, run_order},
    {"", [](const PathSettings& s) { return s.max_coats > 0; }, run_limit_again,
     &Savings::max_coats},
    {"bridging", [](const PathSettings& s) { return s.bridge; }, run_bridge},
});

}  // namespace

Plottable prepare(Drawing picture, const PathSettings& settings, const PassTiming& timing,
                  const Caption& caption, const Progress& progress) {
  const bool had_ink = has_ink(picture);
  Preparation work{{std::move(picture)}, settings, timing, caption, had_ink};
  for (const Pass& pass : passes) {
    if (!pass.is_on(settings)) continue;
    const double before = pass.saving != nullptr ? ink_length(work.drawing) : 0;
    pass.run(work, pass.stage.empty() ? progress.silent() : progress.stage(pass.stage));
    if (pass.saving != nullptr) work.savings.*pass.saving += before - ink_length(work.drawing);
  }
  return {std::move(work.drawing), work.savings, std::move(work.warnings)};
}

}  // namespace inkfield

#include "compose/ink.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

#include "core/error.h"
#include "core/limits.h"
#include "core/parallel.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

bool has_area(const Rings& rings) {
  return std::ranges::any_of(rings, [](const Polyline& ring) {
    return std::ranges::adjacent_find(ring, [&](Point a, Point b) {
             return std::abs(cross(a - ring[0], b - ring[0])) > 1e-9;
           }) != ring.end();
  });
}

/// The spacing of a fill's hatching; unset if it gets none.
std::optional<double> hatch_spacing(const Inking& inking, const SvgShape& shape) {
  const SvgHatch& hatch = inking.settings->hatch;
  if (!inking.settings->hatches() || !shape.is_fill() || inking.is_blank(shape) ||
      shape.paint.kind == Paint::Kind::unknown)
    return std::nullopt;
  if (!hatch.tone) return hatch.spacing;
  constexpr double faintest = 0.02;
  const double paper = lightness(inking.paper);
  const double contrast =
      inking.contrast_of(blended(shape.paint, inking.paper)) / std::max(paper, 1 - paper);
  return hatch.spacing / std::max(contrast, faintest);
}

/// Hatching for one step of a gradient, `spacing` apart on average. Every step takes its lines from
/// the same ones over the whole fill, so that they run on and thin out, and no border shows.
std::vector<Polyline> hatch_step(const Inking& inking, const SvgShape& step, double spacing,
                                 double angle) {
  SvgShape whole = step;
  whole.clip = step.clip->outer;
  const double closest = inking.settings->hatch.spacing;
  const std::vector<Segment> spans =
      spans_of(area_of(whole, inking.reach, *inking.progress), closest, angle);
  std::vector<Polyline> lines;
  for (const Segment span : spans) {
    const double number =
        std::round(cross(direction(angle), span.from - spans.front().from) / closest);
    // Multiples of the golden ratio spread evenly, however many are taken.
    const double rank = (number + 0.5) * std::numbers::phi;
    if (rank - std::floor(rank) < closest / spacing) lines.push_back({span.from, span.to});
  }
  return masked(std::move(lines), {step.clip->area}, 0, *inking.progress);
}

void hatch_fills(Inking& inking) {
  struct HatchJob {
    std::size_t shape;
    double spacing;
    Rings* area;
  };
  std::vector<HatchJob> jobs;
  for (std::size_t i = 0; i < inking.inks.size(); ++i) {
    if (const auto spacing = hatch_spacing(inking, inking.picture.shapes[i]))
      jobs.push_back({i, *spacing, &inking.areas[i]});
  }
  const Progress& progress = *inking.progress;
  each_in_parallel(jobs.size(), 16, progress.silent(), [&](std::size_t i) {
    *jobs[i].area = area_of(inking.picture.shapes[jobs[i].shape], inking.reach, progress);
  });
  const SvgHatch& hatch = inking.settings->hatch;
  double ends = 0;
  for (const double angle : hatch.angles()) {
    for (const HatchJob& job : jobs) ends += count_hatch_ends(*job.area, job.spacing, angle);
  }
  if (ends > 2 * limits::svg_hatch_lines) {
    throw InputError(
        fmt::format("its hatching would pass the limit of {} lines; widen svg.hatch.spacing",
                    limits::svg_hatch_lines));
  }
  each_in_parallel(jobs.size(), 16, progress.silent(), [&](std::size_t i) {
    if (jobs[i].area->empty()) return;
    ShapeInk& ink = inking.inks[jobs[i].shape];
    const SvgShape& shape = inking.picture.shapes[jobs[i].shape];
    if (!shape.is_step || !hatch.tone) {
      ink.hatch = hatching_in(hatch, *jobs[i].area, jobs[i].spacing,
                              inking.draws_outline_of(shape) || shape.has_solid_edge, progress);
      return;
    }
    for (const double angle : hatch.angles())
      std::ranges::move(hatch_step(inking, shape, jobs[i].spacing, angle),
                        std::back_inserter(ink.hatch));
  });
}

void outline_fill(Inking& inking, std::size_t index) {
  const SvgShape& fill = inking.picture.shapes[index];
  ShapeInk& ink = inking.inks[index];
  const SvgSettings& settings = *inking.settings;
  if (fill.kind == SvgShape::Kind::unstyled_fill && !settings.hatches()) {
    ink.lines = clipped(fill.lines, fill.clip.get(), *inking.progress);
  } else if (fill.kind == SvgShape::Kind::fill && !settings.hide && !settings.hatches() &&
             !may_cut(fill.clip.get(), bounds(fill.lines))) {
    ink.lines = fill.lines;
    for (Polyline& line : ink.lines) {
      if (line.size() > 2 && distance(line.front(), line.back()) > 1e-6)
        line.push_back(line.front());
    }
  } else {
    ink.lines = closed(inking.area(index));
    ink.follows_area = true;
  }
}

void note_losses(Inking& inking, std::size_t index) {
  const SvgShape& shape = inking.picture.shapes[index];
  SvgLosses& losses = inking.picture.losses;
  const bool has_ink = !inking.inks[index].empty();
  const bool is_unfilled =
      shape.kind == SvgShape::Kind::stroked_fill ? has_area(shape.lines) : has_ink;
  note(losses,
       is_unfilled && shape.is_fill() && shape.kind != SvgShape::Kind::lettering &&
           inking.settings->fills == SvgFills::outline,
       R"(filled shapes drawn as outlines (svg.fills = "hatch" fills them in))");
  note(losses, has_ink && shape.paint.kind == Paint::Kind::gradient, gradient_loss);
  note(losses, has_ink && shape.paint.kind == Paint::Kind::unknown,
       "patterns and unknown colours drawn as black outlines");
}

}  // namespace

const Rings& Inking::area(std::size_t shape) {
  try {
    if (!areas.contains(shape)) areas[shape] = area_of(picture.shapes[shape], reach, *progress);
  } catch (const InputError& error) {
    if (!settings->hide || settings->hatches()) throw;
    throw error.with_remark("; svg.hide = false draws a fill's path as it stands");
  }
  return areas[shape];
}

Box Inking::within_reach(const Box& box) const {
  return box.meets(reach) ? Box{reach.nearest(box.low), reach.nearest(box.high)} : Box{};
}

double Inking::contrast_of(Color color) const {
  return std::abs(lightness(color) - lightness(paper));
}

bool Inking::is_faint(const Paint& paint) const {
  constexpr double off_white = 0.1;
  return paint.kind != Paint::Kind::unknown && color_distance(paint.color, paper) < off_white;
}

bool Inking::is_blank(const SvgShape& shape) const {
  constexpr double least_seen = 0.012;  // three of a channel's 255 steps
  return shape.is_fill() && shape.paint.kind != Paint::Kind::unknown &&
         color_distance(blended(shape.paint, paper), paper) < least_seen;
}

bool Inking::draws_outline_of(const SvgShape& fill) const {
  // The pen would run along the paper's very edge.
  if (is_blank(fill) || fill.fills_page) return false;
  if (settings->hatches() && fill.paint.kind == Paint::Kind::unknown) return true;
  switch (fill.kind) {
    case SvgShape::Kind::stroked_fill: return false;
    case SvgShape::Kind::lettering: return true;
    case SvgShape::Kind::wide_stroke: return settings->fills != SvgFills::hatch;
    default: return settings->fills == SvgFills::outline || settings->fills == SvgFills::both;
  }
}

void lay_ink(Inking& inking) {
  std::vector<SvgShape>& shapes = inking.picture.shapes;
  inking.inks.resize(shapes.size());
  hatch_fills(inking);
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    inking.progress->check();
    SvgShape& shape = shapes[i];
    if (shape.lines.empty() || inking.is_blank(shape)) continue;
    // A speck that no hatch line meets is outlined, so that stipples stay.
    const bool is_missed = inking.areas.contains(i) && inking.inks[i].hatch.empty() &&
                           shape.kind != SvgShape::Kind::stroked_fill &&
                           !inking.settings->hatch.tone;
    if (!shape.is_fill()) {
      // A line of no length has no sides, by which a clip or a cover could judge it.
      for (Polyline& line : shape.lines) {
        if (length(line) < 0.002) line = dot_at(line.front());
      }
      inking.inks[i].lines = clipped(std::move(shape.lines), shape.clip.get(), *inking.progress);
    } else if (inking.draws_outline_of(shape) || is_missed) {
      outline_fill(inking, i);
    }
    note_losses(inking, i);
  }
}

}  // namespace inkfield

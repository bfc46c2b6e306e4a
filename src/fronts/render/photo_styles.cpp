#include "render/photo_styles.h"

#include <algorithm>

#include "geometry/shapes.h"
#include "geometry/smooth.h"
#include "image/cutout.h"
#include "image/level_lines.h"
#include "image/target.h"
#include "tone/centre_lines.h"
#include "tone/outlines.h"
#include "tone/shade.h"

namespace inkfield {
namespace {

std::vector<Polyline> wave_starts(const ImageSettings& image, const ToneJob& job,
                                  const SceneContext& context) {
  const Box& box = job.frame.box;
  const Polyline corners = corners_of(box);
  if (image.around) {
    Rings rings = shape_named(*image.around, context.shapes).area->rings();
    for (Polyline& ring : rings) ring.push_back(ring.front());
    if (!rings.empty()) return rings;
  }
  if (const auto* const places = std::get_if<Polyline>(&image.origin);
      places != nullptr && image.pixels) {
    const Box whole = placed_box(*image.pixels, image.fit, context.page.canvas);
    std::vector<Polyline> starts;
    for (const Point p : *places)
      starts.push_back({whole.low + Point{p.x * whole.size().x, p.y * whole.size().y}});
    return starts;
  }
  switch (std::get<WaveOrigin>(image.origin)) {
    case WaveOrigin::top: return {{corners[0], corners[1]}};
    case WaveOrigin::right: return {{corners[1], corners[2]}};
    case WaveOrigin::bottom: return {{corners[2], corners[3]}};
    case WaveOrigin::left: return {{corners[3], corners[0]}};
    case WaveOrigin::rim:
      if (job.frame.round) return {arc(job.frame.inner_disc(), 0, 360, 0.01)};
      return {{corners[0], corners[1], corners[2], corners[3], corners[0]}};
    case WaveOrigin::point: break;
  }
  // A bullseye on a face is a blemish, so the point keeps well away from the middle.
  const auto [turn, far] = (job.random / "origin").pair(0);
  const Point way = direction(360 * turn) * (0.36 + 0.1 * far);
  return {{box.center() + Point{way.x * box.size().x, way.y * box.size().y}}};
}

/// They are the strokes of a broader pen that draws an even grey, or a paler one where the photo is
/// too pale for so many.
std::vector<Track> spaced_tracks(const std::vector<Polyline>& trails, double pitch_mm,
                                 const ToneJob& job) {
  constexpr float even_grey = 0.33F;
  const Progress progress = job.progress->silent();
  Grid greys = blurred(*job.target, pitch_mm / 2, progress);
  for (float& share : greys.values)
    share = even_grey * std::min(share * static_cast<float>(pitch_mm / job.nib_mm), 1.0F);
  std::vector<Track> tracks;
  for (Polyline& line :
       shade_with_trails(greys, even_grey * pitch_mm, trails, false, job.random, progress).strokes)
    tracks.push_back({std::move(line)});
  return tracks;
}

std::vector<Polyline> squiggle_for(const ImageSettings& image, const ToneJob& job, PenTurn turn,
                                   const std::vector<Polyline>& trails,
                                   const SceneContext& context) {
  const double pitch_mm = std::max(image.pitch.value_or(7 * job.nib_mm), job.nib_mm);
  const double shift = turn.share + (Stream(context.seed) / "squiggle").uniform(0);
  switch (image.path) {
    case SquigglePath::rows:
      return squiggle(job, row_tracks(job.frame.box, pitch_mm, image.angle + turn.degrees, shift),
                      pitch_mm, true);
    case SquigglePath::trails:
      return squiggle(job, spaced_tracks(trails, pitch_mm, job), pitch_mm, false);
    case SquigglePath::spiral: break;
  }
  return squiggle(job, spiral_tracks(job.frame, pitch_mm, shift), pitch_mm,
                  !job.frame.round || image.cutout);
}

/// Lines are the few cells that lie far to one side of their surroundings.
bool has_light_lines(const Grid& darkness) {
  const Grid round = blurred(darkness, length(darkness.box.size()) / 60);
  double skew = 0;
  for (std::size_t i = 0; i < round.values.size(); ++i) {
    const double excess = darkness.values[i] - round.values[i];
    skew += excess * excess * excess;
  }
  return skew < 0;
}

/// The edge of the cutout, where no vignette fades it.
std::vector<Polyline> cutout_edges(const Grid& kept, const Grid& welcome,
                                   const Progress& progress) {
  std::vector<Polyline> edges;
  for (Polyline& line :
       level_lines(blurred(kept, kept.cell_size().x, progress), 0.5F, infinity, progress)) {
    edges.emplace_back();
    for (const Point p : smoothed(std::move(line), 8)) {
      if (welcome.at(p) > 0.5F) {
        edges.back().push_back(p);
      } else if (!edges.back().empty()) {
        edges.emplace_back();
      }
    }
  }
  std::erase_if(edges, [](const Polyline& edge) { return edge.size() < 20; });
  return edges;
}

}  // namespace

std::vector<Polyline> styled_strokes(const ImageSettings& image, const ToneJob& job, PenTurn turn,
                                     const std::vector<Polyline>& trails,
                                     const SceneContext& context) {
  switch (image.style) {
    case PhotoStyle::waves: return waves(job, wave_starts(image, job, context));
    case PhotoStyle::squiggle: return squiggle_for(image, job, turn, trails, context);
    case PhotoStyle::scribble: return scribble(job);
    default: return tour(job);
  }
}

std::vector<Polyline> feature_lines(const Photo& photo, const ImageSettings& image,
                                    double readiness, double nib_mm, const SceneContext& context,
                                    const Progress& progress) {
  const Canvas& canvas = context.page.canvas;
  Grid darkness = darkness_of(photo, placed_box(photo, image.fit, canvas), context.palette, 1);
  if (image.style == PhotoStyle::lines) {
    if (has_light_lines(darkness)) {
      for (float& value : darkness.values) value = 1 - value;
    }
    for (float& value : darkness.values)
      value = static_cast<float>(portable::pow(value, image.gamma));
    fade_out(darkness, photo, image, canvas, progress);
    return centre_lines(darkness, progress);
  }
  Grid welcome = vignette_over(photo, image, canvas, progress);
  std::vector<Polyline> lines;
  if (image.cutout) {
    const Grid kept = kept_shares(image, darkness.box, darkness.columns, darkness.rows);
    lines = cutout_edges(kept, welcome, progress);
    const Grid inner = blurred(kept, 3 * nib_mm, progress);
    fill_cells(welcome, progress, [&](std::size_t x, std::size_t y) {
      return inner.row(y)[x] > 0.9F ? welcome.row(y)[x] : 0;
    });
  }
  append(lines, outlines_of(darkness, welcome, nib_mm, readiness, progress));
  return lines;
}

}  // namespace inkfield

#include "render/photo.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <iterator>
#include "core/text.h"
#include "geometry/shapes.h"
#include "image/levels.h"
#include "image/subject.h"
#include "image/target.h"
#include "recipe/photo_pens.h"
#include "render/photo_styles.h"
#include "tone/outlines.h"
#include "tone/shade.h"

namespace inkfield {
namespace {

Photo photo_in(const ImageSettings& image, const Palette& palette) {
  if (image.pixels) return leveled(*image.pixels, image, palette);
  throw InputError({.key = "image.file"},
                   "this recipe does not carry its photo, but only the hash of it", Remedy::set_key,
                   "image.file=FILE");
}

/// How many pens stand out more from the paper.
std::size_t rank_of(std::size_t pen, const Palette& palette) {
  const auto contrast = [&](std::size_t i) {
    return std::pair(-std::abs(lightness(palette.pens[i].color) - lightness(palette.paper)), i);
  };
  std::size_t rank = 0;
  for (std::size_t other = 0; other < palette.pens.size(); ++other)
    rank += contrast(other) < contrast(pen) ? 1 : 0;
  return rank;
}

/// How far a pen's lines are turned from the trails. The pen that stands out most keeps their way,
/// and the others turn to either side by turns.
double turn_degrees(std::size_t pen, const Palette& palette, double turn) {
  const std::size_t rank = rank_of(pen, palette);
  const std::size_t steps = (rank + 1) / 2;
  return std::min(turn, 180 / static_cast<double>(palette.pens.size())) *
         static_cast<double>(steps) * (rank % 2 == 0 ? -1 : 1);
}

/// Cuts strokes to the photo, the canvas and the obstacles, and drops the crumbs that this leaves.
std::vector<Polyline> confined(std::vector<Polyline> strokes, const Box& photo, const InkArea& area,
                               double crumb_mm, const Progress& progress) {
  const InkArea frame{{photo, false}, {}};
  std::vector<std::vector<Polyline>> parts(strokes.size());
  each_in_parallel(strokes.size(), 64, progress.silent(), [&](std::size_t i) {
    std::vector<Polyline> framed;
    draw_clipped(framed, strokes[i], frame);
    for (const Polyline& part : framed) draw_clipped(parts[i], part, area);
    const double shortest = is_dot(strokes[i]) ? 0.99 * length(strokes[i]) : crumb_mm;
    std::erase_if(parts[i], [&](const Polyline& part) { return length(part) < shortest; });
  });
  strokes.clear();
  for (std::vector<Polyline>& own : parts) std::ranges::move(own, std::back_inserter(strokes));
  return strokes;
}

std::string why_pale(const Shading& shading, const Grid& target, const Pen& pen,
                     const std::vector<Polyline>& trails) {
  double offered_mm = 0;
  for (const Polyline& trail : trails) offered_mm += length(trail);
  const Point size = target.box.size();
  const double wanted_mm = 2 * mean_of(target) * size.x * size.y / pen.width;
  const std::string fault = fmt::format("the pen \"{}\" leaves {:.0f}% of the photo too pale",
                                        pen.name, 100 * shading.pale_share);
  if (offered_mm < wanted_mm) {
    return fmt::format(
        "{}: it has {:.1f} m of trails to choose from, and needs about {:.1f} m; raise a family's "
        "count, or simulation.steps",
        fault, offered_mm / 1000, wanted_mm / 1000);
  }
  return fmt::format(
      "{}: too few trails come near {:.0f}, {:.0f} mm on the page; spread them with spawn.shape = "
      "\"image\", or raise image.follow above 0 to trace lines there",
      fault, shading.palest.x, shading.palest.y);
}

/// Draws a photo's pens one after another.
class PhotoDrawer {
 public:
  /// Moves the trails out of the drawing's layers. Dots stay, unless their pen stipples.
  PhotoDrawer(const Scene& scene, const SceneContext& context, const ImageSettings& image,
              Drawing& drawing, const CleanAreas& clean, std::vector<std::string>& warnings)
      : scene_(&scene),
        context_(&context),
        image_(&image),
        photo_(photo_in(image, context.palette)),
        drawing_(&drawing),
        warnings_(&warnings),
        area_{drawing.page.canvas, clean.holes},
        masks_(clean.masks),
        palette_(context.palette),
        trails_(drawing.layers.size()) {
    for (std::size_t i = 0; i < trails_.size(); ++i) {
      Layer& layer = drawing.layers[i];
      const bool keeps_dots = !stipples(layer.pen, scene);
      for (Polyline& stroke : std::exchange(layer.strokes, {})) {
        if (!is_dot(stroke)) {
          trails_[i].push_back(std::move(stroke));
        } else if (keeps_dots && stroke.size() == 2 &&
                   std::abs(length(stroke) - length(dot_at({}))) < 1e-9) {
          layer.strokes.push_back(std::move(stroke));
        }
      }
    }
  }

  std::vector<ToneTarget> draw(const Progress& progress) {
    std::vector<Grid> shares = tone_targets(photo_, *image_, palette_, area_, progress);
    for (Grid& own : shares) {
      for (const Mask& mask : masks_) clear_masked(own, mask, progress);
    }
    const std::vector<std::vector<Polyline>> features = features_by_pen(shares, progress.silent());
    const std::vector<std::string> layer_names = pen_names(drawing_->layers);
    std::vector<ToneTarget> targets;
    for (std::size_t pen = 0; pen < shares.size(); ++pen) {
      targets.push_back({index_of(palette_.pens[pen].name, layer_names), std::move(shares[pen])});
      draw_pen(targets.back(), pen, features[pen], progress.step(pen, shares.size()));
    }
    if (image_->style == PhotoStyle::lines) targets.clear();  // it aims at no tone
    return targets;
  }

 private:
  /// Outlines go to the pen that stands out most, and each line of a drawing to the pen that it
  /// asks the most of.
  [[nodiscard]] std::vector<std::vector<Polyline>> features_by_pen(const std::vector<Grid>& shares,
                                                                   const Progress& progress) const {
    std::vector<std::vector<Polyline>> features(shares.size());
    const bool is_drawing = image_->style == PhotoStyle::lines;
    const double readiness = outlines_in(*scene_);
    if (!is_drawing && readiness == 0) return features;
    std::size_t boldest = 0;
    while (rank_of(boldest, palette_) > 0) ++boldest;
    for (Polyline& line : feature_lines(photo_, *image_, readiness, palette_.pens[boldest].width,
                                        *context_, progress)) {
      std::vector<double> asked(shares.size());
      asked[boldest] = 1e-9;
      for (std::size_t pen = 0; pen < shares.size() && is_drawing; ++pen) {
        for (const Point p : line) asked[pen] += shares[pen].at(p);
      }
      features[static_cast<std::size_t>(std::ranges::max_element(asked) - asked.begin())].push_back(
          std::move(line));
    }
    return features;
  }

  std::vector<Polyline> shade(const Grid& shares, std::size_t layer, std::size_t pen,
                              const Progress& progress) {
    const Pen& own = palette_.pens[pen];
    const Stream random = Stream(context_->seed) / "image" / std::to_string(layer);
    const std::vector<Polyline>& trails = trails_for(layer);
    const double turn = turn_degrees(pen, palette_, image_->turn);
    if (image_->style == PhotoStyle::lines) return {};
    if (image_->style != PhotoStyle::trails) {
      const Canvas frame{shares.box,
                         area_.canvas.round && shares.box.grown(1).encloses(area_.canvas.box)};
      const double share = static_cast<double>(pen) / static_cast<double>(palette_.pens.size());
      return styled_strokes(*image_, {&shares, own.width, frame, random, &progress}, {turn, share},
                            trails, *context_);
    }
    const bool keeps_to_trails = turn == 0 && image_->follow == 0;
    Shading shading;
    if (stipples(own, *scene_)) {
      shading = stipple(shares, own.width, random, progress);
    } else if (keeps_to_trails) {
      shading =
          shade_with_trails(shares, own.width, trails, image_->close_flecks, random, progress);
    } else {
      shading = shade_along(shares, own.width, turned(flow_for(trails, shares.box, progress), turn),
                            image_->close_flecks, random, progress);
    }
    constexpr double noticeable = 0.02;
    if (shading.pale_share > noticeable && (trails.empty() || keeps_to_trails))
      warnings_->push_back(why_pale(shading, shares, own, trails));
    return std::move(shading.strokes);
  }

  void draw_pen(ToneTarget& target, std::size_t pen, const std::vector<Polyline>& features,
                const Progress& progress) {
    Layer& layer = drawing_->layers[target.layer];
    const double nib_mm = layer.pen.width;
    const bool is_dotted = stipples(layer.pen, *scene_);
    // The other styles have not planned for the edge, and would leave it ragged.
    const double crumb_mm = (image_->style == PhotoStyle::trails ? 7 : 1) * nib_mm;
    std::vector<Polyline> strokes =
        shade(features.empty() ? target.shares
                               : target_left_by(features, target.shares, nib_mm, progress),
              target.layer, pen, progress);
    append(strokes, features);
    for (const Mask& mask : masks_) {
      strokes = masked(std::move(strokes), mask, is_dotted ? 0.99 * length(dot_at({})) : crumb_mm,
                       progress);
      layer.barriers.add(mask.area);
    }
    std::ranges::move(confined(std::move(strokes), target.shares.box, area_, crumb_mm, progress),
                      std::back_inserter(layer.strokes));
    if (is_dotted) target.dots = layer.strokes.size();
  }

  /// A pen's own trails, or else those of the pen that has the most.
  [[nodiscard]] const std::vector<Polyline>& trails_for(std::size_t layer) const {
    return trails_[layer].empty()
               ? *std::ranges::max_element(trails_, {}, &std::vector<Polyline>::size)
               : trails_[layer];
  }

  const FlowField& flow_for(const std::vector<Polyline>& trails, const Box& box,
                            const Progress& progress) {
    if (std::exchange(trails_of_flow_, &trails) == &trails) return flow_;
    flow_ = flow_of(trails, box, progress);
    if (image_->follow > 0) {
      flow_ = along_contours(
          flow_, darkness_of(photo_, placed_box(photo_, image_->fit, area_.canvas), palette_, 1),
          image_->follow, progress);
    }
    return flow_;
  }

  const Scene* scene_;
  const SceneContext* context_;
  const ImageSettings* image_;
  Photo photo_;
  Drawing* drawing_;
  std::vector<std::string>* warnings_;
  InkArea area_;
  std::vector<Mask> masks_;
  Palette palette_;
  std::vector<std::vector<Polyline>> trails_;  // for each layer
  FlowField flow_;
  const std::vector<Polyline>* trails_of_flow_ = nullptr;
};

}  // namespace

std::shared_ptr<const WorldPhoto> world_photo_of(const Scene& scene, const SceneContext& context) {
  if (!scene.image) return nullptr;
  const Photo photo = photo_in(*scene.image, context.palette);
  const Canvas canvas = world_canvas(context.designed, scene.simulation.scale);
  Grid darkness = darkness_of(photo, placed_box(photo, scene.image->fit, canvas), context.palette,
                              scene.image->gamma);
  ImageSettings in_units = *scene.image;
  in_units.vignette /= scene.simulation.scale * context.zoom;
  fade_out(darkness, photo, in_units, canvas, no_progress);
  Grid subject = subject_of(darkness, visible_box(photo, scene.image->fit, canvas));
  return std::make_shared<WorldPhoto>(WorldPhoto{std::move(darkness), std::move(subject)});
}

std::size_t bytes_of(const std::vector<ToneTarget>& targets) {
  std::size_t bytes = 0;
  for (const ToneTarget& target : targets) bytes += target.shares.values.size() * sizeof(float);
  return bytes;
}

void clear_masked(Grid& shares, const Mask& mask, const Progress& progress) {
  fill_cells(shares, progress, [&](std::size_t x, std::size_t y) {
    return mask.allows(shares.middle_of(x, y)) ? shares.row(y)[x] : 0.0F;
  });
}

std::vector<ToneTarget> draw_photo(const Scene& scene, const SceneContext& context,
                                   Drawing& drawing, const CleanAreas& clean,
                                   std::vector<std::string>& warnings, const Progress& progress) {
  if (!scene.image) return {};
  return PhotoDrawer(scene, context, *scene.image, drawing, clean, warnings)
      .draw(progress.stage("toning"));
}

}  // namespace inkfield

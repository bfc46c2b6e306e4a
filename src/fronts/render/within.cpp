#include "render/within.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/maths.h"
#include "core/units.h"
#include "plotter/estimate.h"
#include "recipe/own_machine.h"
#include "recipe/photo_pens.h"
#include "render/render.h"

namespace inkfield {
namespace {

/// To three decimals, so that the recipe stays readable.
double tidy(double value) { return std::round(value * 1000) / 1000; }

/// The middle tones pale faster than the darks, and the outlines go last: those hold a face
/// together.
void lighten_photo(ImageSettings& image, double outlines, double share) {
  image.darkest = tidy(std::max(image.darkest * portable::pow(share, 0.72), 0.05));
  image.gamma = tidy(std::min(image.gamma * portable::pow(share, -0.22), 10.0));
  image.outlines = tidy(outlines * std::min(portable::pow(share / 0.12, 0.3), 1.0));
}

void thin_depth(Depth& depth, double share) {
  if (depth.light) {
    depth.light->darkest = tidy(depth.light->darkest * share);
    depth.light->lightest = tidy(depth.light->lightest * share);
  }
  if (!depth.terrain) return;
  Terrain& terrain = *depth.terrain;
  const int usual = terrain.lines == TerrainLines::contours ? 50 : 120;
  terrain.count = std::max(static_cast<int>(std::round(terrain.count.value_or(usual) * share)), 1);
  if (terrain.interval) *terrain.interval /= share;
}

void thin_scene(Scene& scene, double nib_mm, double share) {
  thin_depth(scene.depth, share);
  if (scene.paths.spacing > 0)
    scene.paths.spacing = tidy(std::min(scene.paths.spacing / share, 100.0));
  for (Family& family : scene.families) {
    if (draws_bands(family)) {
      const double usual = nib_mm * (family.band.fill == BandFill::across ? 4 : 1.5);
      family.band.spacing = tidy(std::min(family.band.spacing.value_or(usual) / share, 100.0));
    } else if (scene.paths.spacing > 0 || family.mark == Mark::none) {
      continue;
    }
    family.count = std::max(static_cast<int>(std::round(family.count * share)), 1);
  }
}

/// With about this share of its ink.
Recipe with_share_of_ink(Recipe recipe, double share) {
  for (Scene& scene : recipe.scenes) {
    if (scene.image && scene.image->tone) {
      lighten_photo(*scene.image, outlines_in(scene), share);
      // A spiral that never lifts can get paler only by taking fewer turns.
      if (std::optional<double>& pitch = scene.image->pitch;
          recipe.page.shape == CanvasShape::circle)
        pitch =
            tidy(std::min(pitch.value_or(7 * recipe.pens.front().width) / std::sqrt(share), 50.0));
    } else {
      thin_scene(scene, recipe.pens.front().width, share);
    }
  }
  for (Shape& shape : recipe.shapes) {
    if (shape.hatch) shape.hatch->spacing = tidy(std::min(shape.hatch->spacing / share, 1000.0));
  }
  return recipe;
}

struct TimedShare {
  double share = 1;
  double seconds = 0;
};

/// Time goes about as a power of the share. The guess keeps clear of both, so that they close in.
double next_share(TimedShare quick, TimedShare slow, double seconds) {
  if (quick.seconds == 0)
    return slow.share * std::min(seconds / slow.seconds, slow.share < 1 ? 0.6 : 0.95);
  const double part =
      portable::log(seconds / quick.seconds) / portable::log(slow.seconds / quick.seconds);
  return quick.share * portable::pow(slow.share / quick.share, std::clamp(part, 0.15, 0.85));
}

}  // namespace

Recipe fitted_in_time(Recipe recipe, std::vector<std::string>& warnings, const Progress& progress,
                      const Cache& cache) {
  constexpr double least_share = 0.002;
  const double limit = std::exchange(recipe.within_seconds, 0);
  if (limit == 0) return recipe;
  const MachineProfile machine = machine_in_use(recipe.machines);
  const auto seconds_for = [&](const Recipe& own) {
    const std::vector<double> each =
        plot_seconds(render(own, progress, cache).drawing, machine, progress.silent());
    return std::accumulate(each.begin(), each.end(), 0.0);
  };
  TimedShare slow{1, seconds_for(recipe)};
  if (slow.seconds <= limit) {
    if (slow.seconds < 0.85 * limit)
      warnings.push_back(
          fmt::format("the whole picture takes only {}, so it is drawn as it is; a larger page or "
                      "a finer pen would use the time",
                      duration_text(slow.seconds)));
    return recipe;
  }
  TimedShare quick{0, 0};
  for (int trial = 0; trial < 14 && quick.seconds < 0.92 * limit && slow.share > least_share;
       ++trial) {
    const double share = std::max(next_share(quick, slow, 0.96 * limit), least_share);
    const double seconds = seconds_for(with_share_of_ink(recipe, share));
    TimedShare& side = seconds <= limit ? quick : slow;
    side = {share, std::max(seconds, 1e-3)};
  }
  if (quick.seconds < 1) {
    throw InputError(
        fmt::format("no version of this picture plots in {}: with fewer lines it is empty, or "
                    "still takes {}; allow more time, or use a smaller page",
                    duration_text(limit), duration_text(slow.seconds)));
  }
  if (quick.seconds < 0.85 * limit)
    warnings.push_back(fmt::format("it takes {}, since the next fuller picture would take {}",
                                   duration_text(quick.seconds), duration_text(slow.seconds)));
  return with_share_of_ink(std::move(recipe), quick.share);
}

}  // namespace inkfield

#include <cmath>
#include <deque>
#include "core/error.h"
#include "core/parallel.h"
#include "core/units.h"
#include "image/levels.h"
#include "image/target.h"
#include "recipe/photo_defaults.h"
#include "recipe/scenes.h"
#include "render/views/views.h"

namespace inkfield {

Image target_view(const Recipe& recipe, const Rendering& rendering, double dpi,
                  const Progress& progress) {
  const Page& page = rendering.drawing.page;
  std::vector<std::pair<Pen, const Grid*>> inks;
  inks.reserve(rendering.targets.size());
  for (const ToneTarget& target : rendering.targets)
    inks.emplace_back(rendering.drawing.layers[target.layer].pen, &target.shares);
  // With no tone, all that is asked is the darkness that `by = "image"` reads.
  std::deque<Grid> darknesses;
  const PlacedShapes shapes = shapes_of(recipe, progress);
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) {
    const Scene& scene = recipe.scenes[i];
    if (!scene.image || !scene.image->pixels ||
        (scene.image->tone && scene.image->style != PhotoStyle::lines))
      continue;
    const SceneContext context = context_of(recipe, i, shapes);
    const Photo photo = leveled(*scene.image->pixels, *scene.image, context.palette);
    darknesses.push_back(darkness_of(photo,
                                     placed_box(photo, scene.image->fit, context.page.canvas),
                                     context.palette, scene.image->gamma));
    fade_out(darknesses.back(), photo, *scene.image, context.page.canvas, progress);
    inks.emplace_back(photo_pen(page.paper), &darknesses.back());
  }
  if (inks.empty())
    throw InputError(
        "the target view needs a photo or an engraving; this config has no [image] or [[solid]]");

  const Point size = size_in_pixels(page, dpi);
  Image image{static_cast<std::size_t>(size.x), static_cast<std::size_t>(size.y), {}};
  image.pixels.resize(image.width * image.height);
  each_in_parallel(image.height, 8, progress.stage("painting"), [&](std::size_t y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      const Point p =
          Point{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5} * (mm_per_inch / dpi);
      Rgb color = rgb_of(page.paper);
      for (const auto& [pen, shares] : inks) {
        if (shares->box.contains(p) && page.canvas.contains(p))
          color = inked(color, pen, shares->at(p));
      }
      std::uint32_t pixel = 0;
      for (const double channel : color)
        pixel = pixel << 8U | static_cast<std::uint32_t>(std::lround(255 * channel));
      image.pixels[y * image.width + x] = pixel;
    }
  });
  return image;
}

}  // namespace inkfield

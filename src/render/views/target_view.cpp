#include <cmath>
#include "core/error.h"
#include "core/parallel.h"
#include "core/units.h"
#include "image/target.h"
#include "recipe/photo_defaults.h"
#include "recipe/photo_pens.h"
#include "render/views/views.h"

namespace inkfield {

Image target_view(const Recipe& recipe, const Rendering& rendering, double dpi,
                  const Progress& progress) {
  if (!recipe.image || !recipe.image->pixels)
    throw InputError("the target view needs a photo; this config has no [image]");
  const Page& page = rendering.drawing.page;
  std::vector<std::pair<Pen, const Grid*>> inks;
  inks.reserve(rendering.targets.size());
  for (const ToneTarget& target : rendering.targets)
    inks.emplace_back(rendering.drawing.layers[target.layer].pen, &target.shares);
  // With no tone, all that is asked is the darkness that `by = "image"` reads.
  const Photo& photo = *recipe.image->pixels;
  const Grid darkness = darkness_of(photo, placed_box(photo, recipe.image->fit, page.canvas),
                                    palette_of(recipe), recipe.image->gamma);
  if (inks.empty()) inks.emplace_back(photo_pen(page.paper), &darkness);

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
      std::uint32_t& pixel = image.pixels[y * image.width + x];
      for (const double channel : color)
        pixel = pixel << 8U | static_cast<std::uint32_t>(std::lround(255 * channel));
    }
  });
  return image;
}

}  // namespace inkfield

#include "image/target.h"

#include <algorithm>
#include <cmath>
#include "core/maths.h"
#include "image/cutout.h"

namespace inkfield {
namespace {

Grid separated(const Photo& photo, const Box& box, const Separation& separation, std::size_t pen,
               const Progress& progress) {
  Grid shares(box, photo.width, photo.height);
  const std::size_t next = photo.channels / 3;
  fill_cells(shares, progress, [&](std::size_t x, std::size_t y) {
    const std::uint8_t* const pixel = &(*photo.samples)[(y * photo.width + x) * photo.channels];
    return separation.share(pen, {pixel[0], pixel[next], pixel[2 * next]});
  });
  return shares;
}

/// Scales the shares, sharpens them, and clears them where no ink may fall.
Grid finished_target(const Grid& shares, float scale, double detail, const InkArea& area,
                     const Progress& progress) {
  constexpr double feature_mm = 3;
  constexpr float fullest = 0.9F;  // more would only pile ink up
  const Grid surroundings = blurred(shares, feature_mm, progress);
  const bool is_masked = area.canvas.round || !area.holes.empty();
  return grid_like(shares, progress, [&](std::size_t x, std::size_t y) {
    if (is_masked && (!area.canvas.contains(shares.middle_of(x, y)) ||
                      area.holes.contains(shares.middle_of(x, y))))
      return 0.0F;
    const float share = shares.row(y)[x];
    return std::clamp(
        scale * (share + static_cast<float>(detail) * (share - surroundings.row(y)[x])), 0.0F,
        fullest);
  });
}

}  // namespace

Box placed_box(Point shape, ImageFit fit, const Canvas& canvas) {
  const Point room = canvas.box.size();
  const auto [fitting, covering] = std::minmax({room.x / shape.x, room.y / shape.y});
  const Point half = shape * ((fit == ImageFit::cover ? covering : fitting) / 2);
  return {canvas.box.center() - half, canvas.box.center() + half};
}

Box placed_box(const Photo& photo, ImageFit fit, const Canvas& canvas) {
  return placed_box(Point{static_cast<double>(photo.width), static_cast<double>(photo.height)}, fit,
                    canvas);
}

Box visible_box(const Photo& photo, ImageFit fit, const Canvas& canvas) {
  const Box whole = placed_box(photo, fit, canvas);
  return {canvas.box.nearest(whole.low), canvas.box.nearest(whole.high)};
}

Grid darkness_of(const Photo& photo, const Box& box, const Palette& palette, double gamma) {
  std::array<float, 256> by_grey{};
  for (std::size_t grey = 0; grey < by_grey.size(); ++grey) {
    const double level = static_cast<double>(grey) / 255;
    by_grey[grey] = static_cast<float>(portable::pow(palette.darkens ? 1 - level : level, gamma));
  }
  Grid darkness(box, photo.width, photo.height);
  const Photo grey = in_grey(photo);
  std::ranges::transform(*grey.samples, darkness.values.begin(),
                         [&](std::uint8_t sample) { return by_grey[sample]; });
  return darkness;
}

void fade_out(Grid& shares, const Photo& photo, const ImageSettings& image, const Canvas& canvas,
              const Progress& progress) {
  if (!image.cutout && image.vignette == 0) return;
  const Grid kept =
      kept_shares(image, placed_box(photo, image.fit, canvas), photo.width, photo.height);
  const Box visible = visible_box(photo, image.fit, canvas);
  const auto inward = [&](double mm) {
    return image.vignette > 0 ? std::clamp(mm / image.vignette, 0.0, 1.0) : 1;
  };
  fill_cells(shares, progress, [&](std::size_t x, std::size_t y) {
    const Point p = shares.middle_of(x, y);
    const Point within = visible.size() / 2 - Point{std::abs(p.x - visible.center().x),
                                                    std::abs(p.y - visible.center().y)};
    // The corners of a rectangle are rounded.
    double depth = std::max(1 - length({1 - inward(within.x), 1 - inward(within.y)}), 0.0);
    if (const Disc disc = canvas.inner_disc(); canvas.round)
      depth = std::min(depth, inward(disc.radius - distance(p, disc.center)));
    return shares.row(y)[x] * kept.at(p) * static_cast<float>(depth * depth * (3 - 2 * depth));
  });
}

Grid vignette_over(const Photo& photo, ImageSettings image, const Canvas& canvas,
                   const Progress& progress) {
  image.cutout.reset();
  Grid shares = kept_shares(image, placed_box(photo, image.fit, canvas), photo.width, photo.height);
  fade_out(shares, photo, image, canvas, progress);
  return shares;
}

std::vector<Grid> tone_targets(const Photo& photo, const ImageSettings& image,
                               const Palette& palette, const InkArea& area,
                               const Progress& progress) {
  const Box whole = placed_box(photo, image.fit, area.canvas);
  const Box visible = visible_box(photo, image.fit, area.canvas);
  std::optional<Separation> separation;
  if (palette.pens.size() > 1) separation.emplace(palette, image, progress);
  std::vector<Grid> targets;
  for (std::size_t pen = 0; pen < palette.pens.size(); ++pen) {
    const Grid by_pixel = separation ? separated(photo, whole, *separation, pen, progress)
                                     : darkness_of(photo, whole, palette, image.gamma);
    const Point cells = visible.size() / (pixel_pen_widths * palette.pens[pen].width);
    const Grid shares = resampled(by_pixel, visible, static_cast<std::size_t>(std::ceil(cells.x)),
                                  static_cast<std::size_t>(std::ceil(cells.y)), progress);
    targets.push_back(finished_target(shares, separation ? 1 : static_cast<float>(image.darkest),
                                      image.detail, area, progress));
    fade_out(targets.back(), photo, image, area.canvas, progress);
  }
  return targets;
}

}  // namespace inkfield

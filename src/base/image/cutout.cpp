#include "image/cutout.h"

#include <algorithm>
#include <cmath>

#include "image/reduce.h"

namespace inkfield {

Grid channel_of(const Photo& photo, std::size_t channel, const Box& box) {
  Grid grid(box, photo.width, photo.height);
  for (std::size_t i = 0; i < grid.values.size(); ++i)
    grid.values[i] = static_cast<float>((*photo.samples)[i * photo.channels + channel]) / 255;
  return grid;
}

Photo photo_of(const Grid& shares) {
  auto samples = std::make_shared<std::vector<std::uint8_t>>(shares.values.size());
  std::ranges::transform(shares.values, samples->begin(), [](float share) {
    return static_cast<std::uint8_t>(std::round(255 * std::clamp(share, 0.0F, 1.0F)));
  });
  return {shares.columns, shares.rows, 1, samples};
}

Grid kept_shares(const ImageSettings& image, const Box& box, std::size_t columns,
                 std::size_t rows) {
  if (image.cutout) return resampled(channel_of(*image.cutout, 0, box), box, columns, rows);
  Grid all(box, columns, rows);
  std::ranges::fill(all.values, 1.0F);
  return all;
}

Photo cutout_from_mask(const DecodedImage& mask, const Crop& crop, std::size_t width,
                       std::size_t height, const Progress& progress) {
  const PixelWindow window = window_of(crop, mask.upright_width(), mask.upright_height());
  const Photo on_black = reduced(mask, window, width, height, 0, progress);
  bool is_opaque = true;
  for (std::size_t i = 3; i < mask.samples.size(); i += 4)
    is_opaque = is_opaque && mask.samples[i] > 127;
  if (is_opaque || mask.is_cmyk) {
    // A painted or compressed mask's black and white are seldom pure.
    Grid kept = channel_of(in_grey(on_black), 0, {{}, {1, 1}});
    for (float& share : kept.values) share = (share - 0.1F) / 0.8F;
    return photo_of(kept);
  }
  // The more transparent a pixel is, the more it differs on the two grounds.
  const Grid dark = channel_of(on_black, 0, {{}, {1, 1}});
  const Grid light = channel_of(reduced(mask, window, width, height, 255, progress), 0, dark.box);
  return photo_of(grid_like(dark, progress, [&](std::size_t x, std::size_t y) {
    return 1 - (light.row(y)[x] - dark.row(y)[x]);
  }));
}

Photo blanked(const Photo& photo, const std::function<bool(std::size_t)>& is_hidden) {
  const std::size_t count = photo.width * photo.height;
  std::vector<std::uint8_t> is_open(count);
  each_in_parallel(count, 4096, [&](std::size_t i) { is_open[i] = is_hidden(i) ? 1 : 0; });
  auto samples = std::make_shared<std::vector<std::uint8_t>>(*photo.samples);
  std::vector<std::size_t> queue;
  for (std::size_t i = 0; i < count; ++i) {
    if (is_open[i] == 0) queue.push_back(i);
  }
  if (queue.empty()) std::ranges::fill(*samples, 128);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::size_t i = queue[next];
    const std::size_t x = i % photo.width;
    for (const std::size_t other :
         {x > 0 ? i - 1 : i, x + 1 < photo.width ? i + 1 : i, i - photo.width, i + photo.width}) {
      if (other >= count || std::exchange(is_open[other], 0) == 0) continue;
      std::copy_n(&(*samples)[i * photo.channels], photo.channels,
                  &(*samples)[other * photo.channels]);
      queue.push_back(other);
    }
  }
  return {photo.width, photo.height, photo.channels, samples};
}

}  // namespace inkfield

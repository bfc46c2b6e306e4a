#include "image/reduce.h"

#include <lcms2.h>
#include <algorithm>
#include <array>
#include <memory>
#include "core/parallel.h"

namespace inkfield {
namespace {

using Pixel = std::array<std::uint8_t, 4>;

/// Finds an image's pixels by where they are once it is upright.
struct UprightView {
  explicit UprightView(const DecodedImage& image)
      : corner(image.samples.data()), row_step(4 * static_cast<std::ptrdiff_t>(image.width)) {
    const int turn = image.orientation;
    if (turn == 2 || turn == 3 || turn == 7 || turn == 8) {
      corner += row_step - 4;
      column_step = -4;
    }
    if (turn == 3 || turn == 4 || turn == 6 || turn == 7) {
      corner += row_step * static_cast<std::ptrdiff_t>(image.height - 1);
      row_step = -row_step;
    }
    if (image.lies_on_its_side()) std::swap(column_step, row_step);
  }

  [[nodiscard]] const std::uint8_t* at(std::size_t x, std::size_t y) const {
    return corner + static_cast<std::ptrdiff_t>(x) * column_step +
           static_cast<std::ptrdiff_t>(y) * row_step;
  }

  const std::uint8_t* corner;
  std::ptrdiff_t column_step = 4;
  std::ptrdiff_t row_step;
};

struct Overlap {
  std::size_t pixel;
  std::uint64_t weight;
};

/// For each of `count` new pixels, the old ones that it covers. Whole weights make the sums exact.
std::vector<std::vector<Overlap>> overlaps_along(Range old, std::size_t count) {
  std::vector<std::vector<Overlap>> all(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Range own{i * old.size(), (i + 1) * old.size()};
    for (std::size_t pixel = own.begin / count; pixel * count < own.end; ++pixel)
      all[i].push_back(
          {old.begin + pixel, intersection(own, {pixel * count, (pixel + 1) * count}).size()});
  }
  return all;
}

/// Colours count by their alpha, since an editor may leave anything in those that cannot be seen.
Pixel mean_pixel(const UprightView& view, const std::vector<Overlap>& columns,
                 const std::vector<Overlap>& rows, bool has_alpha) {
  std::array<std::uint64_t, 4> sums{};
  std::uint64_t area = 0;
  for (const Overlap& row : rows) {
    for (const Overlap& column : columns) {
      const std::uint8_t* const pixel = view.at(column.pixel, row.pixel);
      const std::uint64_t weight = row.weight * column.weight;
      const std::uint64_t seen = has_alpha ? weight * pixel[3] : weight;
      for (std::size_t c = 0; c < 3; ++c) sums[c] += seen * pixel[c];
      sums[3] += weight * pixel[3];
      area += weight;
    }
  }
  const auto mean = [](std::uint64_t sum, std::uint64_t weight) {
    const double exact = static_cast<double>(sum) / std::max(static_cast<double>(weight), 1.0);
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative
    return static_cast<std::uint8_t>(exact + 0.5);
  };
  const std::uint64_t seen = has_alpha ? sums[3] : area;
  return {mean(sums[0], seen), mean(sums[1], seen), mean(sums[2], seen), mean(sums[3], area)};
}

using ColorTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

/// Null without a profile, or with one that does not fit the pixels, which viewers ignore too.
ColorTransform transform_to_srgb(const DecodedImage& image) {
  using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
  if (image.profile.empty()) return {nullptr, cmsDeleteTransform};
  const Profile own(cmsOpenProfileFromMem(image.profile.data(),
                                          static_cast<cmsUInt32Number>(image.profile.size())),
                    cmsCloseProfile);
  if (!own) return {nullptr, cmsDeleteTransform};
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  cmsUInt32Number format = image.is_cmyk ? TYPE_CMYK_8_REV : TYPE_RGBA_8;
  if (cmsGetColorSpace(own.get()) == cmsSigGrayData) format = TYPE_GRAY_8 | EXTRA_SH(3);
  return {
      cmsCreateTransform(own.get(), format, srgb.get(), TYPE_RGB_8, INTENT_RELATIVE_COLORIMETRIC,
                         cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOCACHE),
      cmsDeleteTransform};
}

std::uint8_t blend(int over, int under, int alpha) {
  return static_cast<std::uint8_t>((over * alpha + under * (255 - alpha) + 127) / 255);
}

void convert_row(const std::vector<Pixel>& row, bool is_cmyk, const ColorTransform& transform,
                 std::uint8_t backdrop, std::uint8_t* rgb) {
  if (transform)
    cmsDoTransform(transform.get(), row.data(), rgb, static_cast<cmsUInt32Number>(row.size()));
  if (transform && is_cmyk) return;
  for (const Pixel& pixel : row) {
    // With no profile, black ink darkens the others as an alpha over black would.
    for (std::size_t c = 0; c < 3; ++c, ++rgb)
      *rgb = blend(transform ? *rgb : pixel[c], is_cmyk ? 0 : backdrop, pixel[3]);
  }
}

}  // namespace

Photo reduced(const DecodedImage& image, const PixelWindow& window, std::size_t width,
              std::size_t height, std::uint8_t backdrop, const Progress& progress) {
  const UprightView view(image);
  const auto columns = overlaps_along(window.columns, width);
  const auto rows = overlaps_along(window.rows, height);
  const ColorTransform transform = transform_to_srgb(image);
  auto samples = std::make_shared<std::vector<std::uint8_t>>(3 * width * height);
  each_in_parallel(height, 4, progress, [&](std::size_t y) {
    std::vector<Pixel> row(width);
    for (std::size_t x = 0; x < width; ++x)
      row[x] = mean_pixel(view, columns[x], rows[y], !image.is_cmyk);
    convert_row(row, image.is_cmyk, transform, backdrop, &(*samples)[3 * width * y]);
  });
  return {width, height, 3, samples};
}

}  // namespace inkfield

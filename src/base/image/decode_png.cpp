#include <png.h>
#include <algorithm>
#include <cstring>
#include <limits>
#include "core/error.h"
#include "image/decode.h"

namespace inkfield {
namespace {

struct PngReader {
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp /*png*/, png_const_charp message) { refuse_as_damaged("PNG", message); },
      [](png_structp /*png*/, png_const_charp /*warning*/) {});
  png_infop info = png_create_info_struct(png);

  PngReader() = default;
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }
};

void take_png_bytes(png_structp png, png_bytep into, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (rest.size() < count) png_error(png, "it ends early");
  std::memcpy(into, rest.data(), count);
  rest.remove_prefix(count);
}

std::vector<std::uint8_t> png_profile(const PngReader& reader) {
  png_charp name = nullptr;
  int compression = 0;
  png_bytep profile = nullptr;
  png_uint_32 size = 0;
  png_get_iCCP(reader.png, reader.info, &name, &compression, &profile, &size);
  return {profile, profile + size};
}

int png_orientation(const PngReader& reader) {
  png_bytep exif = nullptr;
  png_uint_32 size = 0;
  png_get_eXIf_1(reader.png, reader.info, &size, &exif);
  return orientation_in_exif_chunk({exif, exif + size});
}

/// Gives an image with no samples yet. The reader goes on taking from `bytes`.
DecodedImage read_png_header(const PngReader& reader, std::string_view& bytes) {
  png_structp png = reader.png;
  if (reader.info == nullptr) throw std::bad_alloc();
  png_set_read_fn(png, &bytes, take_png_bytes);
  png_set_user_limits(png, PNG_UINT_31_MAX,
                      PNG_UINT_31_MAX);  // our own limit has a clearer message
  png_read_info(png, reader.info);
  DecodedImage image{png_get_image_width(png, reader.info), png_get_image_height(png, reader.info)};
  check_pixel_count(image.width, image.height);
  return image;
}

/// As red, green, blue and alpha.
void read_png_rows(const PngReader& reader, DecodedImage& image, const Progress& progress) {
  png_structp png = reader.png;
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
  const auto passes = static_cast<std::size_t>(png_set_interlace_handling(png));
  png_read_update_info(png, reader.info);
  const std::size_t row_bytes = png_get_rowbytes(png, reader.info);
  image.samples.resize(row_bytes * image.height);
  for (std::size_t row = 0; row < passes * image.height; ++row) {
    progress.report(row, passes * image.height);
    png_read_row(png, &image.samples[row_bytes * (row % image.height)], nullptr);
  }
  png_read_end(png, reader.info);
}

}  // namespace

DecodedImage decode_png(std::string_view bytes, const Progress& progress) {
  const PngReader reader;
  png_structp png = reader.png;
  DecodedImage image = read_png_header(reader, bytes);

  image.profile = png_profile(reader);
  if (image.profile.empty())
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);  // obeys a gamma
  png_set_expand(png);
  png_set_scale_16(png);
  read_png_rows(reader, image, progress);
  image.orientation = png_orientation(reader);
  return image;
}

std::optional<GreyLevels> decode_grey_png(std::string_view bytes, const Progress& progress) {
  const PngReader reader;
  DecodedImage image = read_png_header(reader, bytes);
  png_set_expand(reader.png);
  read_png_rows(reader, image, progress);
  const std::size_t size = png_get_bit_depth(reader.png, reader.info) / 8U;
  GreyLevels grey{image.width, image.height};
  for (std::size_t i = 0; i < image.samples.size(); i += 4 * size) {
    const auto channel = [&](std::size_t place) {
      const std::uint8_t* const sample = &image.samples[i + place * size];
      return size == 2 ? sample[0] * 256 + sample[1] : int{sample[0]};
    };
    if (channel(3) != 0 && (channel(0) != channel(1) || channel(0) != channel(2)))
      return std::nullopt;
    grey.levels.push_back(channel(3) == 0 ? std::numeric_limits<float>::quiet_NaN()
                                          : static_cast<float>(channel(0)));
  }
  return grey;
}

}  // namespace inkfield

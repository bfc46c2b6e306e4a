#include "formats/png.h"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/limits.h"
#include "core/units.h"
#include "formats/png_strips.h"
#include "formats/raster.h"

namespace inkfield {
namespace {

struct PngWriter {
  png_structp png = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp /*png*/, png_const_charp message) {
        throw RunError(std::string("libpng failed: ") + message);
      },
      [](png_structp /*png*/, png_const_charp /*warning*/) {});
  png_infop info = png_create_info_struct(png);

  PngWriter() = default;
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  ~PngWriter() { png_destroy_write_struct(&png, &info); }
};

}  // namespace

void check_png_size(const Page& page, const FileOptions& options) {
  const Point size = size_in_pixels(page, options.dpi);
  const double excess = std::max(std::max(size.x, size.y) / limits::png_side,
                                 std::sqrt(size.x * size.y / limits::png_pixels));
  if (excess <= 1) return;
  throw InputError(
      fmt::format("a PNG of {} by {} pixels is over the limit of {} a side and {} million in all",
                  size.x, size.y, limits::png_side, limits::png_pixels / 1e6),
      Remedy::lower_dpi, fmt::format("{}", std::floor(options.dpi / excess - 0.1)));
}

std::string encode_png(const Drawing& drawing, const FileOptions& options) {
  check_png_size(drawing.page, options);
  return encode_image(rasterise(drawing, options.dpi, options.progress.stage("painting PNG")),
                      options);
}

std::string encode_image(const Image& image, const FileOptions& options) {
  const Progress progress = options.progress.stage("writing PNG");

  std::string bytes;
  const PngWriter writer;
  png_structp png = writer.png;
  if (writer.info == nullptr) throw std::bad_alloc();
  const auto append = [](png_structp from, png_bytep data, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(reinterpret_cast<char*>(data), count);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp /*png*/) {});
  png_set_IHDR(png, writer.info, static_cast<png_uint_32>(image.width),
               static_cast<png_uint_32>(image.height), 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  const auto per_metre = static_cast<png_uint_32>(std::lround(options.dpi / mm_per_inch * 1000));
  png_set_pHYs(png, writer.info, per_metre, per_metre, PNG_RESOLUTION_METER);
  png_write_info(png, writer.info);
  const auto add_chunk = [&](const char* name, const std::string& data) {
    png_write_chunk(png, reinterpret_cast<png_const_bytep>(name),
                    reinterpret_cast<png_const_bytep>(data.data()), data.size());
  };
  for (const std::string& strip : compressed_strips(image, progress)) {
    progress.check();
    add_chunk("IDAT", strip);
  }
  add_chunk("IEND", "");
  return bytes;
}

}  // namespace inkfield

#include "formats/thumbnail.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
// This needs <cstdio> before it.
#include <jpeglib.h>

#include "core/error.h"
#include "core/units.h"
#include "formats/raster.h"

namespace inkfield {

std::string encode_thumbnail(const Drawing& drawing, const Progress& progress) {
  constexpr double long_side_pixels = 560;
  constexpr int quality = 82;
  const Point page = drawing.page.size;
  Image image =
      rasterise(drawing, long_side_pixels * mm_per_inch / std::max(page.x, page.y), progress);

  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  errors.error_exit = [](j_common_ptr /*writer*/) { throw RunError("libjpeg failed"); };
  jpeg_create_compress(&jpeg);
  const std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> owner(
      &jpeg, jpeg_destroy_compress);
  unsigned char* buffer = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &buffer, &size);
  jpeg.image_width = static_cast<JDIMENSION>(image.width);
  jpeg.image_height = static_cast<JDIMENSION>(image.height);
  jpeg.input_components = 4;
  jpeg.in_color_space = JCS_EXT_BGRX;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor =
      1;  // keeps thin lines' colours
  jpeg_start_compress(&jpeg, TRUE);
  while (jpeg.next_scanline < jpeg.image_height) {
    JSAMPROW row = image.row(jpeg.next_scanline);
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  std::string bytes(buffer, buffer + size);
  std::free(buffer);
  return bytes;
}

}  // namespace inkfield

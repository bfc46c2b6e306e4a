#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

// These need <cstdio> before them, and the second needs the first.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "core/error.h"

#include "image/decode.h"

namespace inkfield {
namespace {

[[noreturn]] void throw_jpeg_fault(j_common_ptr reader) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  reader->err->format_message(reader, message.data());
  if (reader->err->msg_code == JERR_BAD_PRECISION || reader->err->msg_code == JERR_SOF_UNSUPPORTED)
    throw InputError("is a 12-bit or lossless JPEG; export it as an ordinary JPEG or a PNG");
  refuse_as_damaged("JPEG", message.data());
}

/// libjpeg only warns where it has lost pixels, and would paint them grey.
void throw_if_pixels_are_lost(j_common_ptr reader, int /*level*/) {
  for (const int code : {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC}) {
    if (reader->err->msg_code == code) throw_jpeg_fault(reader);
  }
}

struct JpegReader {
  explicit JpegReader(const Progress& progress) {
    state.err = jpeg_std_error(&errors);
    errors.error_exit = throw_jpeg_fault;
    errors.emit_message = throw_if_pixels_are_lost;
    jpeg_create_decompress(&state);
    state.client_data = const_cast<Progress*>(&progress);
    monitor.progress_monitor = [](j_common_ptr reader) {
      static_cast<const Progress*>(reader->client_data)->check();
    };
    state.progress = &monitor;
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&state); }

  jpeg_error_mgr errors{};
  jpeg_progress_mgr monitor{};
  jpeg_decompress_struct state{};
};

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int profile_marker = JPEG_APP0 + 2;

void read_jpeg_metadata(jpeg_decompress_struct& jpeg, DecodedImage& image) {
  for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
    const int orientation =
        marker->marker == exif_marker ? exif_orientation({marker->data, marker->data_length}) : 0;
    if (orientation > 0) image.orientation = orientation;
  }
  JOCTET* profile = nullptr;
  unsigned size = 0;
  if (jpeg_read_icc_profile(&jpeg, &profile, &size) == FALSE) return;
  image.profile.assign(profile, profile + size);
  std::free(profile);
}

}  // namespace

DecodedImage decode_jpeg(std::string_view bytes, double enough_side, const Progress& progress) {
  JpegReader reader(progress);
  jpeg_decompress_struct& jpeg = reader.state;
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  for (const int marker : {exif_marker, profile_marker}) jpeg_save_markers(&jpeg, marker, 0xffff);
  jpeg_read_header(&jpeg, TRUE);
  check_pixel_count(jpeg.image_width, jpeg.image_height);

  DecodedImage image;
  read_jpeg_metadata(jpeg, image);
  image.is_cmyk = jpeg.out_color_space == JCS_CMYK;
  if (!image.is_cmyk) jpeg.out_color_space = JCS_EXT_RGBA;
  const double shorter_side = std::min(jpeg.image_width, jpeg.image_height);
  while (jpeg.scale_denom < 8 && shorter_side >= 2 * jpeg.scale_denom * enough_side)
    jpeg.scale_denom *= 2;
  jpeg_start_decompress(&jpeg);

  image.width = jpeg.output_width;
  image.height = jpeg.output_height;
  image.samples.resize(4 * image.width * image.height);
  while (jpeg.output_scanline < jpeg.output_height) {
    progress.report(jpeg.output_scanline, image.height);
    JSAMPROW row = &image.samples[4 * image.width * jpeg.output_scanline];
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  // Only Adobe's files, which are nearly all, count inks down from 255.
  if (image.is_cmyk && jpeg.saw_Adobe_marker == FALSE) {
    for (std::uint8_t& ink : image.samples) ink = static_cast<std::uint8_t>(255 - ink);
  }
  return image;
}

}  // namespace inkfield

#include <webp/decode.h>
#include <webp/demux.h>

#include <algorithm>
#include <memory>

#include "image/decode.h"

namespace inkfield {
namespace {

std::vector<std::uint8_t> webp_chunk(const WebPDemuxer* file, const char* name) {
  WebPChunkIterator found{};
  if (WebPDemuxGetChunk(file, name, 1, &found) == 0) return {};
  return {found.chunk.bytes, found.chunk.bytes + found.chunk.size};
}

}  // namespace

/// Of an animation, it gives the first frame.
DecodedImage decode_webp(std::string_view bytes) {
  const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data),
                                                                      WebPDemuxDelete);
  WebPIterator frame{};
  if (!file || WebPDemuxGetFrame(file.get(), 1, &frame) == 0)
    refuse_as_damaged("WebP", "it holds no whole picture");
  DecodedImage image{static_cast<std::size_t>(frame.width), static_cast<std::size_t>(frame.height)};
  check_pixel_count(image.width, image.height);
  image.samples.resize(4 * image.width * image.height);
  if (WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, image.samples.data(),
                         image.samples.size(), 4 * frame.width) == nullptr)
    refuse_as_damaged("WebP", "its pixels cannot be read");
  image.profile = webp_chunk(file.get(), "ICCP");
  image.orientation = orientation_in_exif_chunk(webp_chunk(file.get(), "EXIF"));
  return image;
}

}  // namespace inkfield

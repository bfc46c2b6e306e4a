#include "formats/thumbnail.h"

#include <turbojpeg.h>

#include <memory>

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
  const auto width = static_cast<int>(image.width);
  const auto height = static_cast<int>(image.height);

  const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(), tjDestroy);
  unsigned long size = tjBufSize(width, height, TJSAMP_444);
  std::string bytes(size, '\0');
  auto* buffer = reinterpret_cast<unsigned char*>(bytes.data());
  if (tjCompress2(encoder.get(), image.row(0), width, 0, height, TJPF_BGRX, &buffer, &size,
                  TJSAMP_444, quality, TJFLAG_NOREALLOC) != 0)
    throw RunError(std::string("libjpeg failed: ") + tjGetErrorStr2(encoder.get()));
  bytes.resize(size);
  return bytes;
}

}  // namespace inkfield

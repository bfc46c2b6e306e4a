#include <tiffio.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/error.h"
#include "image/decode.h"

namespace inkfield {
namespace {

/// Such a file is a TIFF too, but its first picture is only a preview.
bool is_raw_file(TIFF* file, std::string_view bytes) {
  std::uint32_t kind = 0;
  TIFFGetField(file, TIFFTAG_SUBFILETYPE, &kind);
  std::uint8_t* dng_version = nullptr;
  return (kind & FILETYPE_REDUCEDIMAGE) != 0 || bytes.substr(8).starts_with("CR\2") ||
         TIFFGetField(file, TIFFTAG_DNGVERSION, &dng_version) != 0;
}

}  // namespace

void silence_tiff() {
  [[maybe_unused]] static const bool is_silenced = [] {
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
    return true;
  }();
}

namespace {

/// libtiff reads from memory only through such calls.
struct TiffBytes {
  std::string_view bytes;
  toff_t place = 0;

  static TiffBytes& of(thandle_t handle) { return *static_cast<TiffBytes*>(handle); }

  [[nodiscard]] TIFF* open() {
    const auto read = [](thandle_t handle, void* to, tmsize_t wanted) {
      auto& [all, at] = of(handle);
      const std::size_t count =
          at < all.size() ? all.copy(static_cast<char*>(to), static_cast<std::size_t>(wanted), at)
                          : 0;
      at += count;
      return static_cast<tmsize_t>(count);
    };
    const auto seek = [](thandle_t handle, toff_t offset, int whence) {
      auto& [all, at] = of(handle);
      return at = offset + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? at : all.size());
    };
    return TIFFClientOpen(
        "", "rm", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; }, seek,
        [](thandle_t) { return 0; },
        [](thandle_t handle) { return toff_t{of(handle).bytes.size()}; }, nullptr, nullptr);
  }
};

}  // namespace

DecodedImage decode_tiff(std::string_view bytes) {
  silence_tiff();
  TiffBytes source{bytes};
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> file(source.open(), TIFFClose);
  if (!file) refuse_as_damaged("TIFF", "it lists no picture");
  if (is_raw_file(file.get(), bytes))
    throw InputError("is a camera's raw file, which inkfield cannot read; export it as JPEG");
  if (std::array<char, 1024> fault{}; TIFFRGBAImageOK(file.get(), fault.data()) == 0)
    throw InputError(
        "is a TIFF of a kind that inkfield cannot read; export it with 8 or 16 bits, or as JPEG");
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint16_t orientation = ORIENTATION_TOPLEFT;
  TIFFGetField(file.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(file.get(), TIFFTAG_IMAGELENGTH, &height);
  TIFFGetField(file.get(), TIFFTAG_ORIENTATION, &orientation);
  check_pixel_count(width, height);

  DecodedImage image{width, height};
  image.orientation = orientation;
  // Asked for the file's own orientation, the library turns nothing.
  RawList<std::uint32_t> pixels(image.width * image.height);
  if (TIFFReadRGBAImageOriented(file.get(), width, height, pixels.data(), orientation, 1) == 0)
    refuse_as_damaged("TIFF", "its pixels cannot be read");
  image.samples.resize(4 * pixels.size());
  for (std::uint8_t* sample = image.samples.data(); const std::uint32_t pixel : pixels) {
    const std::uint32_t alpha = TIFFGetA(pixel);  // which the colours come multiplied by
    for (const std::uint32_t level : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)})
      *sample++ = static_cast<std::uint8_t>(
          alpha == 255 ? level : std::min(255 * level / std::max(alpha, 1U), 255U));
    *sample++ = static_cast<std::uint8_t>(alpha);
  }
  std::uint32_t size = 0;
  std::uint8_t* profile = nullptr;
  if (TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &size, &profile) != 0)
    image.profile.assign(profile, profile + size);
  return image;
}

}  // namespace inkfield

#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include "core/progress.h"
#include "core/raw_list.h"

namespace inkfield {

/// A photo as its file holds it.
struct DecodedImage {
  std::size_t width = 0;
  std::size_t height = 0;
  RawList<std::uint8_t> samples{};      // four to a pixel: red, green, blue and alpha
  bool is_cmyk = false;                 // then the four are inks, and 255 is none
  std::vector<std::uint8_t> profile{};  // ICC; sRGB if there is none
  int orientation = 1;                  // as EXIF counts them

  [[nodiscard]] bool lies_on_its_side() const { return orientation > 4; }
  [[nodiscard]] std::size_t upright_width() const { return lies_on_its_side() ? height : width; }
  [[nodiscard]] std::size_t upright_height() const { return lies_on_its_side() ? width : height; }
};

/// Whether a file's name says that it is a photo, of a kind that we read or not.
[[nodiscard]] bool names_a_photo(const std::filesystem::path& path);

/// Decodes a photo, whatever its name. A kind that we do not read is an InputError that says what
/// the file is. A JPEG may come out smaller, with no side under `enough_side` pixels.
[[nodiscard]] DecodedImage decode_image(std::string_view bytes, double enough_side,
                                        const Progress& progress = no_progress);

/// A grey picture's own numbers, with no gamma applied. A transparent pixel is NaN.
struct GreyLevels {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<float> levels{};
};
/// Unset if the picture is in colour.
[[nodiscard]] std::optional<GreyLevels> decode_grey_png(std::string_view bytes,
                                                        const Progress& progress);

/// Keeps libtiff from printing.
void silence_tiff();

// The parts of `decode_image`.
[[nodiscard]] DecodedImage decode_jpeg(std::string_view bytes, double enough_side,
                                       const Progress& progress);
[[nodiscard]] DecodedImage decode_png(std::string_view bytes, const Progress& progress);
[[nodiscard]] DecodedImage decode_heif(std::string_view bytes, std::string_view format);
[[nodiscard]] DecodedImage decode_webp(std::string_view bytes);
[[nodiscard]] DecodedImage decode_tiff(std::string_view bytes);
void check_pixel_count(std::size_t width, std::size_t height);
[[noreturn]] void refuse_as_damaged(std::string_view format, std::string_view fault);

/// The orientation that a block of EXIF data gives, or 0 if it gives none. It starts with "Exif".
[[nodiscard]] int exif_orientation(std::span<const std::uint8_t> block);
/// The same for a chunk of a PNG or a WebP, which need not start so. It is 1 if there is none.
[[nodiscard]] int orientation_in_exif_chunk(std::vector<std::uint8_t> chunk);

}  // namespace inkfield

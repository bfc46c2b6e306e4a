#include "image/decode.h"

#include <fmt/format.h>
#include <libexif/exif-data.h>
#include <array>
#include <memory>
#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"

namespace inkfield {
namespace {

/// A format that we do not read, and the bytes that give it away.
struct OtherFormat {
  std::string_view name;
  std::size_t offset;
  std::string_view mark;
};

constexpr auto other_formats = std::to_array<OtherFormat>({{"a camera's raw file", 4, "ftypcrx"},
                                                           {"a camera's raw file", 0, "II"},
                                                           {"a camera's raw file", 0, "FUJIFILM"},
                                                           {"a video", 4, "ftypqt"},
                                                           {"a GIF image", 0, "GIF8"},
                                                           {"a BMP image", 0, "BM"},
                                                           {"a Photoshop file", 0, "8BPS"},
                                                           {"a JPEG XL image", 4, "JXL "},
                                                           {"a JPEG XL image", 0, "\xff\x0a"},
                                                           {"a PDF", 0, "%PDF"}});

}  // namespace

bool names_a_photo(const std::filesystem::path& path) {
  static const std::vector<std::string> extensions{
      ".jpg", ".jpeg", ".jpe",  ".jfif", ".png", ".heic", ".heif", ".hif", ".webp", ".avif", ".gif",
      ".bmp", ".tif",  ".tiff", ".psd",  ".jxl", ".dng",  ".cr2",  ".cr3", ".nef",  ".arw"};
  return is_among(extension_of(path), extensions);
}

DecodedImage decode_image(std::string_view bytes, double enough_side, const Progress& progress) {
  if (bytes.starts_with("\xff\xd8")) return decode_jpeg(bytes, enough_side, progress);
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes, progress);
  const auto has = [&](std::size_t offset, std::string_view mark) {
    return bytes.substr(std::min(offset, bytes.size())).starts_with(mark);
  };
  if (has(4, "ftypavi")) return decode_heif(bytes, "photo in AVIF");
  if (has(4, "ftyphe") || has(4, "ftypmif") || has(4, "ftypmsf")) return decode_heif(bytes, "HEIC");
  if (has(8, "WEBP")) return decode_webp(bytes);
  if (has(0, "II*") || has(0, "II+") || has(0, {"MM\0", 3})) return decode_tiff(bytes);
  if (bytes.empty()) throw InputError("is empty; copy the photo again");
  std::string_view kind = "no photo";
  for (const auto& [name, offset, mark] : other_formats) {
    if (has(offset, mark)) kind = name;
  }
  throw InputError(
      fmt::format("is {} that inkfield {}; open it in a photo viewer, and export it as JPEG or PNG",
                  kind, kind == "no photo" ? "knows" : "cannot read"));
}

void check_pixel_count(std::size_t width, std::size_t height) {
  if (width * height <= limits::photo_pixels) return;
  throw InputError(
      fmt::format("has {} by {} pixels, and the limit is {} million; export a smaller copy", width,
                  height, limits::photo_pixels / 1'000'000));
}

void refuse_as_damaged(std::string_view format, std::string_view fault) {
  throw InputError(fmt::format("is a {} that is cut off or damaged ({}); copy or export it again",
                               format, fault));
}

int exif_orientation(std::span<const std::uint8_t> block) {
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(block.data(), static_cast<unsigned>(block.size())), exif_data_unref);
  const ExifEntry* const entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2) return 0;
  const ExifByteOrder order = exif_data_get_byte_order(data.get());
  const ExifLong value = entry->size >= 4 && entry->format == EXIF_FORMAT_LONG
                             ? exif_get_long(entry->data, order)
                             : exif_get_short(entry->data, order);
  return value <= 8 ? static_cast<int>(value) : 0;
}

int orientation_in_exif_chunk(std::vector<std::uint8_t> chunk) {
  if (chunk.empty() || chunk[0] != 'E') chunk.insert(chunk.begin(), {'E', 'x', 'i', 'f', 0, 0});
  return std::max(exif_orientation(chunk), 1);
}

}  // namespace inkfield

#include <tiffio.h>

#include <cstring>
#include <memory>

#include "core/error.h"
#include "depth/files/map_file.h"
#include "depth/files/words.h"
#include "image/decode.h"

namespace inkfield {
namespace {

// GeoTIFF's tags, and GDAL's.
constexpr std::uint32_t pixel_scale_tag = 33550;
constexpr std::uint32_t tie_point_tag = 33922;
constexpr std::uint32_t matrix_tag = 34264;
constexpr std::uint32_t geo_keys_tag = 34735;
constexpr std::uint32_t no_data_tag = 42113;

using TiffFile = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

TiffFile open_tiff(const std::filesystem::path& path) {
  silence_tiff();
  return {TIFFOpen(path.c_str(), "rm"), TIFFClose};
}

template <class Number>
Number plain_tag(TIFF* file, std::uint32_t tag) {
  Number value = 0;
  TIFFGetFieldDefaulted(file, tag, &value);
  return value;
}

/// The values of a tag that the library has no name for.
template <class Number>
std::span<const Number> listed_tag(TIFF* file, std::uint32_t tag, TIFFDataType type) {
  const TIFFField* const field = TIFFFindField(file, tag, type);
  std::uint32_t count = 0;
  const Number* values = nullptr;
  if (field == nullptr || TIFFFieldReadCount(field) != TIFF_VARIABLE2 ||
      TIFFGetField(file, tag, &count, &values) == 0)
    return {};
  return {values, count};
}

double no_data_of(TIFF* file) {
  const std::span<const char> letters = listed_tag<char>(file, no_data_tag, TIFF_ASCII);
  std::string_view text(letters.begin(), letters.end());
  // Newer versions of the library know this tag.
  const TIFFField* const field = TIFFFindField(file, no_data_tag, TIFF_ASCII);
  const char* known = nullptr;
  if (field != nullptr && TIFFFieldPassCount(field) == 0 &&
      TIFFGetField(file, no_data_tag, &known) != 0)
    text = known;
  return decimal_in(take_word(text)).value_or(infinity);
}

MapPlace place_in(TIFF* file) {
  const auto keys = listed_tag<std::uint16_t>(file, geo_keys_tag, TIFF_SHORT);
  const auto key = [&](std::uint16_t wanted) {
    for (std::size_t i = 4; i + 3 < keys.size(); i += 4) {
      if (keys[i] == wanted && keys[i + 1] == 0) return int{keys[i + 3]};
    }
    return 0;
  };
  const auto scale = listed_tag<double>(file, pixel_scale_tag, TIFF_DOUBLE);
  const auto tie = listed_tag<double>(file, tie_point_tag, TIFF_DOUBLE);
  const auto matrix = listed_tag<double>(file, matrix_tag, TIFF_DOUBLE);
  MapPlace place;
  if (matrix.size() >= 8) {
    place = {0, {matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
  } else if (scale.size() >= 2 && tie.size() >= 6) {
    place = {
        0, {tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1]}, {scale[0], 0}, {0, -scale[1]}};
  } else {
    return place;
  }
  const bool are_points =
      key(1025) == 2;  // or else its coordinates are those of the cells' corners
  if (!are_points) place.first += (place.across + place.down) / 2;
  const bool is_geographic = key(1024) == 2 || (key(1024) == 0 && key(3072) == 0 && key(2048) != 0);
  place.projection = is_geographic    ? epsg_degrees
                     : key(3072) != 0 ? key(3072)
                     : key(1024) == 1 ? user_projection
                                      : no_projection;
  return place;
}

template <class Number>
double sample_at(const std::uint8_t* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

auto sample_reader(int format, int bits) -> double (*)(const std::uint8_t*) {
  const bool is_signed = format == SAMPLEFORMAT_INT;
  if (format == SAMPLEFORMAT_IEEEFP && (bits == 32 || bits == 64))
    return bits == 32 ? sample_at<float> : sample_at<double>;
  if (is_signed || format == SAMPLEFORMAT_UINT) {
    if (bits == 8) return is_signed ? sample_at<std::int8_t> : sample_at<std::uint8_t>;
    if (bits == 16) return is_signed ? sample_at<std::int16_t> : sample_at<std::uint16_t>;
    if (bits == 32) return is_signed ? sample_at<std::int32_t> : sample_at<std::uint32_t>;
  }
  throw InputError(
      "is a TIFF whose kind of number inkfield cannot read; export it with 16 or 32 bits");
}

/// Many files mark their holes with the lowest number there is, and do not say so.
float height_or_hole(float value, float no_data) {
  const bool is_hole = value == no_data || value == -32768 || std::abs(value) > 1e30F;
  return is_hole ? std::numeric_limits<float>::quiet_NaN() : value;
}

void read_samples(TIFF* file, HeightMap& map, const Progress& progress) {
  const auto bits = plain_tag<std::uint16_t>(file, TIFFTAG_BITSPERSAMPLE);
  const auto read = sample_reader(plain_tag<std::uint16_t>(file, TIFFTAG_SAMPLEFORMAT), bits);
  const bool is_mixed = plain_tag<std::uint16_t>(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  const std::size_t stride =
      std::size_t{bits} / 8 *
      (is_mixed ? plain_tag<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL) : 1U);
  const bool is_tiled = TIFFIsTiled(file) != 0;
  const std::size_t width =
      is_tiled ? plain_tag<std::uint32_t>(file, TIFFTAG_TILEWIDTH) : map.columns;
  const std::size_t height = is_tiled ? plain_tag<std::uint32_t>(file, TIFFTAG_TILELENGTH) : 1;
  if (width * height == 0 || width * height > std::max<std::size_t>(map.heights.size(), 1U << 24U))
    refuse_as_damaged("TIFF", "its tiles have no sound size");
  const auto no_data = static_cast<float>(no_data_of(file));
  std::vector<std::uint8_t> block(
      std::max(width * height * stride,
               static_cast<std::size_t>(is_tiled ? TIFFTileSize(file) : TIFFScanlineSize(file))));
  for (std::size_t top = 0; top < map.rows; top += height) {
    for (std::size_t left = 0; left < map.columns; left += width) {
      progress.report(top, map.rows);
      const auto x0 = static_cast<std::uint32_t>(left);
      const auto y0 = static_cast<std::uint32_t>(top);
      if ((is_tiled ? TIFFReadTile(file, block.data(), x0, y0, 0, 0)
                    : TIFFReadScanline(file, block.data(), y0, 0)) < 0)
        refuse_as_damaged("TIFF", "its heights cannot be read");
      for (std::size_t i = 0; i < width * std::min(height, map.rows - top); ++i) {
        if (left + i % width >= map.columns) continue;
        map.heights[(top + i / width) * map.columns + left + i % width] =
            height_or_hole(static_cast<float>(read(&block[i * stride])), no_data);
      }
    }
  }
}

}  // namespace

bool tiff_holds_heights(const std::filesystem::path& path) {
  const TiffFile file = open_tiff(path);
  return file && plain_tag<std::uint16_t>(file.get(), TIFFTAG_SAMPLESPERPIXEL) <= 2 &&
         (plain_tag<std::uint16_t>(file.get(), TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_UINT ||
          place_in(file.get()).first != Point{});
}

MapFile read_tiff_map(const std::filesystem::path& path, const Progress& progress) {
  const TiffFile file = open_tiff(path);
  if (!file) refuse_as_damaged("TIFF", "it lists no picture");
  if (plain_tag<std::uint16_t>(file.get(), TIFFTAG_SAMPLESPERPIXEL) > 2 ||
      plain_tag<std::uint16_t>(file.get(), TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE)
    refuse_as_colored();
  if (TIFFIsCODECConfigured(plain_tag<std::uint16_t>(file.get(), TIFFTAG_COMPRESSION)) == 0)
    throw InputError(
        "is a TIFF whose compression inkfield cannot read; export it with LZW or Deflate");
  MapFile read{blank_map(plain_tag<std::uint32_t>(file.get(), TIFFTAG_IMAGEWIDTH),
                         plain_tag<std::uint32_t>(file.get(), TIFFTAG_IMAGELENGTH)),
               place_in(file.get())};
  read_samples(file.get(), read.map, progress);
  return read;
}

}  // namespace inkfield

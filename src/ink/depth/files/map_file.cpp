#include "depth/files/map_file.h"

#include <fmt/format.h>

#include <map>
#include <regex>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "depth/files/kinds.h"
#include "depth/files/words.h"
#include "image/decode.h"

namespace inkfield {
namespace {

constexpr float missing = std::numeric_limits<float>::quiet_NaN();

MapFile read_png_map(const std::filesystem::path& path, const Progress& progress) {
  const std::optional<GreyLevels> grey =
      decode_grey_png(read_file(path, limits::map_bytes), progress);
  if (!grey) refuse_as_colored();
  return {{grey->width, grey->height, 1, grey->levels}};
}

/// A square of 16-bit heights, whose name gives its south-west corner.
MapFile read_hgt(const std::filesystem::path& path) {
  const std::uintmax_t size = file_size(path);
  const double side = std::sqrt(static_cast<double>(size) / 2);
  if (side != std::floor(side)) refuse_as_damaged("height map", "its heights make no square");
  MapFile file{blank_map(side, side)};
  const std::string bytes = read_file(path, limits::map_bytes);
  for (std::size_t i = 0; i < std::min(file.map.heights.size(), bytes.size() / 2); ++i) {
    const int height =
        static_cast<signed char>(bytes[2 * i]) * 256 + static_cast<unsigned char>(bytes[2 * i + 1]);
    file.map.heights[i] = height == -32768 ? missing : static_cast<float>(height);
  }
  const std::string name = lower_case(path.filename().string());
  std::smatch corner;
  if (!std::regex_search(name, corner, std::regex(R"(([ns])(\d\d)_?([ew])(\d\d\d))")))
    throw InputError(
        "does not say where it lies, and so how wide it is; give it back its name, such as "
        "N46E007.hgt");
  const double south = std::stod(corner[2]) * (corner[1] == "n" ? 1 : -1);
  const double west = std::stod(corner[4]) * (corner[3] == "e" ? 1 : -1);
  file.place = {epsg_degrees, {west, south + 1}, {1 / (side - 1), 0}, {0, -1 / (side - 1)}};
  return file;
}

/// It does not name its projection, but degrees are told by their size.
MapPlace place_in_asc(std::map<std::string, double> header) {
  const Point cell = header.contains("dx")
                         ? Point{header["dx"], header["dy"]}
                         : Point{1, 1} * (header.contains("cellsize") ? header["cellsize"] : 1);
  const Point corner = header.contains("xllcenter")
                           ? Point{header["xllcenter"], header["yllcenter"]} - cell / 2
                           : Point{header["xllcorner"], header["yllcorner"]};
  const Point far = corner + Point{cell.x * header["ncols"], cell.y * header["nrows"]};
  const bool is_placed = length(corner) > length(cell);
  const bool is_in_degrees =
      is_placed && cell.x < 0.1 && Box{{-181, -91}, {361, 91}}.encloses({corner, far});
  return {is_in_degrees ? epsg_degrees
          : is_placed   ? some_utm_zone
                        : no_projection,
          {corner.x + cell.x / 2, far.y - cell.y / 2},
          {cell.x, 0},
          {0, -cell.y}};
}

/// Esri's grid in text.
MapFile read_asc(const std::filesystem::path& path, const Progress& progress) {
  std::map<std::string, double> header;
  const auto take_header = [&](std::string_view& rest) {
    for (std::string_view ahead = rest;; rest = ahead) {
      const std::string key = lower_case(take_word(ahead));
      if (key.empty() || decimal_in(key)) return;
      header[key] = decimal_in(take_word(ahead)).value_or(missing);
    }
  };
  const std::string head = head_of(path, 1024);
  std::string_view rest = std::string_view(head).substr(head.starts_with("\xef\xbb\xbf") ? 3 : 0);
  take_header(rest);
  if (!header.contains("ncols") || !header.contains("nrows"))
    throw InputError(
        "is no height map in Esri's ASCII grid: it does not start with ncols and nrows");
  MapFile file{blank_map(header["ncols"], header["nrows"])};
  const std::string text = read_text(path, limits::map_bytes);
  take_header(rest = text);
  const double no_data = header.contains("nodata_value") ? header["nodata_value"] : -9999;
  std::vector<float>& heights = file.map.heights;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    progress.report(i, heights.size());
    const std::string_view word = take_word(rest);
    const std::optional<double> height = decimal_in(word);
    if (word.empty())
      refuse_as_damaged("height map",
                        fmt::format("it has {} of its {} heights", i, heights.size()));
    if (!height)
      refuse_as_damaged("height map",
                        fmt::format("line {} has a word that is no number", line_of(word, text)));
    heights[i] = *height == no_data ? missing : static_cast<float>(*height);
  }
  if (!take_word(rest).empty())
    refuse_as_damaged("height map", "it has more heights than its ncols and nrows say");

  file.place = place_in_asc(header);
  return file;
}

/// Puts north at the top and west at the left, or the map would be mirrored.
void turn_upright(MapFile& file) {
  auto& [map, place] = file;
  if (cross(place.across, place.down) <= 0) return;
  const auto row = [&heights = map.heights, columns = map.columns](std::size_t y) {
    return std::span(heights).subspan(y * columns, columns);
  };
  for (std::size_t y = 0; y < map.rows / 2; ++y)
    std::ranges::swap_ranges(row(y), row(map.rows - 1 - y));
  place.first += place.down * static_cast<double>(map.rows - 1);
  place.down = place.down * -1;
}

}  // namespace

HeightMap blank_map(double columns, double rows) {
  if (!(columns >= 2 && rows >= 2)) throw InputError("has fewer than 2 by 2 heights");
  if (columns * rows > limits::map_heights)
    throw InputError(fmt::format(
        "has {:.0f} by {:.0f} heights, and the limit is {} million; download a smaller area",
        columns, rows, limits::map_heights / 1'000'000));
  HeightMap map{static_cast<std::size_t>(columns), static_cast<std::size_t>(rows)};
  map.heights.resize(map.columns * map.rows);
  return map;
}

void refuse_as_colored() {
  throw InputError(
      "is in colour, and a height map must be grey; download the heights themselves, as GeoTIFF or "
      "16-bit PNG");
}

MapFile read_map(const std::filesystem::path& path, const Progress& progress) {
  refuse_other_formats(path);
  const std::string head = head_of(path, 4);
  const std::string extension = extension_of(path);
  MapFile file;
  if (head.empty()) throw InputError("is empty; download it again");
  if (extension == ".hgt") {
    file = read_hgt(path);
  } else if (head == "\x89PNG") {
    file = read_png_map(path, progress);
  } else if (head.starts_with("II") || head.starts_with("MM")) {
    file = read_tiff_map(path, progress);
  } else if (extension == ".asc" || extension == ".txt") {
    file = read_asc(path, progress);
  } else {
    throw InputError(
        "is no height map that inkfield knows; it reads GeoTIFF, grey PNG, .asc and .hgt");
  }
  HeightMap& map = file.map;
  if (std::min(map.columns, map.rows) < 2) throw InputError("has fewer than 2 by 2 heights");
  turn_upright(file);
  map.aspect = aspect_of(file.place,
                         {static_cast<double>(map.columns - 1), static_cast<double>(map.rows - 1)});
  if (!(map.aspect > 1e-4 && map.aspect < 1e4))
    refuse_as_damaged("height map", "its cells have no size");
  return file;
}

}  // namespace inkfield

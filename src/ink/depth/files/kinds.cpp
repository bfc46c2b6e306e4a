#include "depth/files/kinds.h"

#include <fmt/format.h>

#include <array>
#include <fstream>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "depth/files/map_file.h"

namespace inkfield {
namespace {

struct DepthFormat {
  std::string_view extensions;
  DepthFile kind;
  std::string_view unread_as;  // empty, if we read it
};

constexpr auto depth_formats = std::to_array<DepthFormat>({
    {".stl .obj", DepthFile::model, ""},
    {".asc .hgt", DepthFile::map, ""},
    {".gpx", DepthFile::route, ""},
    {".ply .3mf .glb .gltf .fbx .dae .usdz .off .3ds .amf .blend .skp", DepthFile::model,
     "a model"},
    {".step .stp .iges .igs .f3d .scad", DepthFile::model, "a CAD model"},
    {".dem .dt0 .dt1 .dt2 .bil .img .nc .grd .xyz .exr .r16", DepthFile::map, "a height map"},
    {".las .laz", DepthFile::map, "a point cloud"},
    {".fit .tcx .kml .kmz .geojson", DepthFile::route, "a route"},
    {".zip .gz .7z .rar", DepthFile::map, "an archive"},
});

DepthFormat format_of(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  for (const DepthFormat& format : depth_formats) {
    if (std::ranges::count(split(format.extensions, " "), extension) > 0) return format;
  }
  return {"", DepthFile::none, ""};
}

}  // namespace

DepthFile depth_file_kind(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return (extension == ".tif" || extension == ".tiff") && tiff_holds_heights(path)
             ? DepthFile::map
             : format_of(path).kind;
}

void refuse_other_formats(const std::filesystem::path& path) {
  const auto [extensions, kind, unread_as] = format_of(path);
  if (unread_as.empty()) return;
  if (unread_as == "an archive")
    throw InputError("is an archive; unpack it, and name the file in it");
  constexpr std::array wanted{"", "STL or OBJ", "GeoTIFF", "GPX"};
  throw InputError(fmt::format("is {} in {}, which inkfield cannot read; export it as {}",
                               unread_as, extension_of(path),
                               wanted.at(static_cast<std::size_t>(kind))));
}

std::string head_of(const std::filesystem::path& path, std::size_t bytes) {
  std::string head(bytes, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(head.data(), static_cast<std::streamsize>(bytes));
  head.resize(static_cast<std::size_t>(file.gcount()));
  return head;
}

}  // namespace inkfield

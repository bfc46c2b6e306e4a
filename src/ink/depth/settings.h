// A scene with depth. Lengths are in mm from the canvas's centre, and angles in degrees.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/keys.h"
#include "core/limits.h"
#include "image/photo.h"
#include "random/distribution.h"
#include "random/stream.h"

namespace inkfield {

constexpr Allowed any_extent = above(0).with(&Allowed::high, limits::shape_mm).length();
constexpr Allowed any_place =
    between(-limits::shape_mm, limits::shape_mm).length().useful(-140, 140);

struct Camera {
  Distribution elevation = 35.0;
  Distribution azimuth;
  Distribution perspective;
  Distribution zoom = 1.0;
  std::optional<RandomPoint3> center;
};

void describe(auto& table, Camera& c) {
  table.key("elevation", c.elevation, between(-90, 90).useful(0, 90).prominent(),
            "90 looks straight down, and leaves x and y where they are");
  table.key("azimuth", c.azimuth, between(-1e6, 1e6).useful(-180, 180).prominent(),
            "how far it has walked round to the right");
  table.key("perspective", c.perspective, between(0, 120).useful(0, 70).prominent(),
            "degrees of view across the canvas; 0 is parallel");
  table.key("zoom", c.zoom, between(0.01, 100).useful(0.3, 3).prominent(),
            "enlarges all that it sees");
  table.key("center", c.center, any_place,
            "the point that it looks at; if unset, the origin, or the middle of a terrain");
}

struct Light {
  Distribution elevation = 45.0;
  Distribution azimuth = -40.0;
  bool shadows = true;
  double ambient = 0.4;
  double darkest = 0.72;
  double lightest = 0.07;
};

void describe(auto& table, Light& l) {
  table.key("elevation", l.elevation, between(-90, 90).useful(0, 90).prominent(),
            "90 shines straight down");
  table.key("azimuth", l.azimuth, between(-1e6, 1e6).useful(-180, 180).prominent(),
            "counted from the camera's; 0 is behind the viewer, and -90 to the left");
  table.key("shadows", l.shadows, anything.prominent(), "whether solids cast them");
  table.key("ambient", l.ambient, between(0, 1),
            "the share of the light that comes from all round");
  table.key("darkest", l.darkest, between(0, 0.9).prominent(),
            "the most of the paper that is inked");
  table.key("lightest", l.lightest, between(0, 0.9).useful(0, 0.3).prominent(),
            "the least of the paper that is inked");
}

enum class TerrainLines : std::uint8_t { ridges, contours, trails, engraved, none };
constexpr auto names(TerrainLines /*tag*/) {
  return std::array{"ridges", "contours", "trails", "engraved", "none"};
}

struct PlanSize {
  double width = 0;
  double depth = 0;
};
inline auto parts(PlanSize& s) { return std::tie(s.width, s.depth); }
constexpr std::string_view array_form(const PlanSize& /*tag*/) { return "[width, depth]"; }

enum class CropWord : std::uint8_t { whole, route };
constexpr auto names(CropWord /*tag*/) { return std::array{"whole", "route"}; }

struct Terrain {
  std::optional<std::string> file;
  std::variant<CropWord, Crop> crop;
  std::optional<Formula> height;
  double relief = 30;
  std::optional<PlanSize> size;
  std::optional<double> smooth;
  TerrainLines lines = TerrainLines::ridges;
  std::optional<int> count;
  std::optional<double> interval;
  bool outlines = false;
  std::optional<std::string> pen;
  std::optional<std::string> route;
  std::optional<std::string> route_pen;
  double clearance = 0.5;
  std::optional<std::string> heights;  // as depth/height_map.h writes them
  std::optional<std::string> track;    // likewise

  [[nodiscard]] bool has_map() const { return file || heights; }
  [[nodiscard]] bool has_route() const { return route || track; }
};

/// That of a table which gives neither a file nor a formula.
constexpr auto default_height =
    "90 * noise(x / 90, y / 90) + 22 * noise(x / 31, y / 31, 5) + 6 * noise(x / 11, y / 11, 9) - "
    "59";

void describe(auto& table, Terrain& t) {
  table.key("file", t.file, anything.prominent(), "a height map: GeoTIFF, grey PNG, .asc or .hgt");
  table.key("heights", t.heights, anything, "written by inkfield, in place of the file");
  table.key(
      "crop", t.crop, between(0, 1).only(t.file.has_value(), "to a file"),
      "the part to draw: the ground round the route, or shares of the map's width and height");
  table.key("height", t.height, anything.only(!t.has_map(), "without a file").prominent(),
            "a formula of x and y, in mm; if unset, hills of noise");
  table.key("relief", t.relief,
            between(0, 2000).length().only(t.has_map(), "to a file").useful(0, 80).prominent(),
            "from the map's lowest point to its highest");
  table.key("size", t.size, between(1, limits::page_mm).length().useful(50, 600),
            "of the ground; a map fits within it; if unset, as large as the canvas shows");
  table.key("lines", t.lines, anything.prominent(),
            "how it is drawn; the default is trails with a force, and contours from above");
  table.key("count", t.count,
            between(1, limits::contour_levels)
                .only(t.lines == TerrainLines::ridges || t.lines == TerrainLines::contours,
                      "to ridges and contours")
                .useful(20, 250)
                .prominent(),
            "of ridges, or the most levels of contours; if unset, ridges on flat ground lie 4.5 "
            "pen widths apart, and there are up to 50 levels");
  table.key(
      "interval", t.interval,
      above(0).only(t.lines == TerrainLines::contours, "to contours").useful(0.5, 100).prominent(),
      "in the heights' own unit; if unset, a round one that keeps to `count`");
  table.key(
      "smooth", t.smooth, between(0, 50).length().useful(0, 4),
      "blurs the heights; if unset, 0.9 for a map, less for its contours, and 0 for a formula");
  table.key("outlines", t.outlines, anything,
            "draw the skyline of each hill, and the block that it stands on");
  table.key("pen", t.pen, name_of(Refers::pen), "if unset, the first that has no other work");
  table.key("route", t.route, anything.prominent(), "a GPX file, which is drawn on the ground");
  table.key("track", t.track, anything, "written by inkfield, in place of the route");
  table.key("route_pen", t.route_pen, name_of(Refers::pen).only(t.has_route(), "to a route"),
            "if unset, one that the ground does not use");
  table.key("clearance", t.clearance,
            between(0, 20).length().only(t.has_route(), "to a route").useful(0, 3),
            "clean paper on each side of the route");
}
void check(const Terrain& terrain);

struct TorusRadii {
  Distribution ring;
  Distribution tube;
};
inline auto parts(TorusRadii& r) { return std::tie(r.ring, r.tube); }
constexpr std::string_view array_form(const TorusRadii& /*tag*/) { return "[ring, tube]"; }

enum class UpAxis : std::uint8_t { z, y };
constexpr auto names(UpAxis /*tag*/) { return std::array{"z", "y"}; }

enum class SolidLines : std::uint8_t { flow, slices, none };
constexpr auto names(SolidLines /*tag*/) { return std::array{"flow", "slices", "none"}; }

struct Solid {
  std::optional<std::string> name;
  std::optional<Distribution> sphere;
  std::optional<RandomPoint3> box;
  std::optional<TorusRadii> torus;
  std::optional<Formula> distance;
  std::optional<std::string> mesh;
  std::optional<std::string> triangles;  // as depth/model.h writes them
  UpAxis up = UpAxis::z;
  std::optional<Distribution> size;
  RandomPoint3 center;
  std::optional<Distribution> base;
  RandomPoint3 rotate;
  std::optional<std::string> pen;
  SolidLines lines = SolidLines::slices;
  std::optional<RandomPoint3> axis;
  double tone = 1;
  bool outlines = true;
  double crease = 40;

  [[nodiscard]] bool is_model() const { return mesh || triangles; }
};

void describe(auto& table, Solid& s) {
  table.key("name", s.name, anything, "what an edit of `solid.NAME.key` calls it");
  table.key("sphere", s.sphere, any_extent.useful(2, 100).prominent(), "a ball's radius");
  table.key("box", s.box, any_extent.useful(2, 200), "a box's width, depth and height");
  table.key("torus", s.torus, any_extent.useful(2, 100), "the radii of a ring that lies flat");
  table.key("distance", s.distance, anything,
            "a formula of x, y and z that is below 0 inside the solid");
  table.key("mesh", s.mesh, anything, "a model in STL or OBJ");
  table.key("triangles", s.triangles, anything, "written by inkfield, in place of the mesh");
  table.key("up", s.up, anything.only(s.is_model(), "to a mesh").prominent(),
            "the model's own axis that points up; y is the default for an OBJ");
  table.key("size", s.size,
            any_extent.only(s.is_model() || s.distance, "to a mesh or a distance")
                .useful(20, 300)
                .prominent(),
            "a mesh's longest side, or the side of a cube that cuts a formula off; if unset, it "
            "suits the canvas");
  table.key("center", s.center, any_place.prominent(), "where its middle is");
  table.key("base", s.base, any_place,
            "the height that its lowest point rests at, whatever the z of its center");
  table.key("rotate", s.rotate, between(-1e6, 1e6).useful(-180, 180),
            "degrees about x, then y, then z");
  table.key("pen", s.pen, name_of(Refers::pen).prominent(),
            "if unset, the pen of the same name, or else the first that has no other work");
  table.key("lines", s.lines, anything.prominent(),
            "what it is engraved in; with magnets or a field, flow is the default");
  table.key("axis", s.axis,
            between(-1e6, 1e6).only(s.lines == SolidLines::slices, "to slices").useful(-1, 1),
            "that the slices lie across; if unset, the seed tilts it from z");
  table.key("tone", s.tone,
            between(0, 10).only(s.lines != SolidLines::none, "with lines").useful(0, 2).prominent(),
            "multiplies its ink");
  table.key("outlines", s.outlines, anything, "draw its silhouettes and creases");
  table.key("crease", s.crease, between(1, 180).useful(10, 90),
            "a bend of more degrees is an edge, and a lesser one is smoothed over");
}
void check(const Solid& solid);

struct Depth {
  std::optional<Camera> camera;
  std::optional<Light> light;
  std::optional<Terrain> terrain;
  std::vector<Solid> solids;

  [[nodiscard]] bool has_surfaces() const { return terrain || !solids.empty(); }
  [[nodiscard]] bool is_engraved() const {
    return (terrain && terrain->lines == TerrainLines::engraved) ||
           std::ranges::any_of(solids, [](const Solid& s) { return s.lines != SolidLines::none; });
  }
};

void describe(auto& table, Depth& d) {
  table.key("terrain", d.terrain, anything.prominent(), "ground, from a height map or a formula");
  table.key("solid", d.solids, anything.prominent(),
            "a ball, a box, a ring, a formula or a model, to be engraved");
  table.key("camera", d.camera, anything.prominent(), "from where the scene is seen");
  table.key("light", d.light, anything.prominent(), "that gives an engraving its tone");
}

/// With what the seed chooses of its numbers written in.
[[nodiscard]] Depth pinned(Depth depth, const Stream& seed);

}  // namespace inkfield

#pragma once

#include <string>
#include <vector>

#include <memory>
#include "geometry/clip.h"
#include "image/grid.h"
#include "random/stream.h"
#include "shape/place.h"
#include "sim/settings.h"

namespace inkfield {

/// A photo where it lies in the world.
struct WorldPhoto {
  Grid darkness;  // from 0 for bare paper to 1 for the most ink
  Grid subject;   // over the part that is on the canvas; 1 where the subject most likely is

  [[nodiscard]] double darkness_at(Point p) const {
    return darkness.box.contains(p) ? darkness.at(p) : 0;
  }
};

/// Where the world lies on the page.
struct PageTransform {
  Point world_center;
  Point page_center;  // mm
  double mm_per_unit = 1;

  [[nodiscard]] Point to_page(Point p) const {
    return page_center + (p - world_center) * mm_per_unit;
  }
  [[nodiscard]] Disc to_page(Disc disc) const {
    return {to_page(disc.center), disc.radius * mm_per_unit};
  }
  [[nodiscard]] Point to_world(Point p) const {
    return world_center + (p - page_center) / mm_per_unit;
  }
};

/// What every part of a simulation may know about the whole.
struct World {
  SimulationSettings settings;
  Canvas canvas;  // world units, centred on the origin
  Stream random;
  std::vector<std::string> families;  // names, in config order
  std::vector<std::string> pens;
  std::shared_ptr<const WorldPhoto> photo{};  // null without an [image]
  PlacedShapes shapes{};
  PageTransform transform{};  // before any `fit`; the shapes are seen through it
  Progress progress{};        // for cancelling the making of a force
  double zoom = 1;  // from the page that the config was designed for; `transform` includes it
};

/// The page's canvas in world units.
inline Canvas world_canvas(const Canvas& on_page, double mm_per_unit) {
  const Point half = on_page.box.size() / (2 * mm_per_unit);
  return {{half * -1, half}, on_page.round};
}

}  // namespace inkfield

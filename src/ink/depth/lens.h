#pragma once

#include <vector>

#include "depth/settings.h"
#include "geometry/clip.h"
#include "geometry/point3.h"

namespace inkfield {

/// Takes space to the page. A seen point's z is its nearness: about the mm by which it is nearer
/// than the target, measured so that a flat face stays flat.
struct Lens {
  Point3 right;
  Point3 down;
  Point3 toward;  // the viewer
  Point3 target{};
  Point center{};  // where that is on the page
  double scale = 1;
  double convergence = 0;  // one over the eye's distance, in mm on the page

  [[nodiscard]] Point3 seen(Point3 p) const {
    const Point3 offset = (p - target) * scale;
    const Point3 own{dot(offset, right), dot(offset, down), dot(offset, toward)};
    return at_height(center, 0) + own * (1 / (1 - own.z * convergence));
  }
  [[nodiscard]] Point3 place_of(Point3 seen) const {
    const Point3 own = (seen - at_height(center, 0)) * (1 / ((1 + seen.z * convergence) * scale));
    return target + right * own.x + down * own.y + toward * own.z;
  }
  /// From a place toward the eye. It is no unit vector.
  [[nodiscard]] Point3 way_to_eye(Point3 p) const {
    return toward - (p - target) * (scale * convergence);
  }
};

/// A parallel lens about the origin.
[[nodiscard]] Lens lens_from(double elevation, double azimuth);

/// The largest scale at which some points, turned about the z axis, stay on a canvas. `lift` is set
/// to the height for the camera to look at.
[[nodiscard]] double fitting_scale(const std::vector<Point3>& points, const Camera& camera,
                                   const Canvas& canvas, double& lift);

/// The lens of a camera that holds no distributions. The eye stays clear of all `points`, however
/// it walks round them.
[[nodiscard]] Lens lens_of(const Camera& camera, Point3 target, double scale, const Canvas& canvas,
                           const std::vector<Point3>& points);

}  // namespace inkfield

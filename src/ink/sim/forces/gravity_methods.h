#pragma once

// The ways of choosing which bodies pull on which.

#include <tbb/tbb_allocator.h>

#include <cstdint>
#include <span>
#include <vector>

#include "core/parallel.h"
#include "geometry/point.h"

namespace inkfield {

/// Bodies any closer do not pull on each other, since their distance cubed would underflow.
constexpr double least_squared_distance = 1e-200;

/// A vector for lists that each step makes anew. TBB keeps their memory, where malloc would hand
/// large ones back to the system, to be faulted in again.
template <class T>
using StepList = std::vector<T, tbb::tbb_allocator<T>>;

struct Body {
  Point position;
  double mass = 0;
  std::uint32_t id = 0;
};

/// Many bodies as seen from afar: their mass at its centre, and how it spreads round that.
struct Clump {
  Point position;
  double mass = 0;
  double xx = 0;  // second moments, for each unit of mass
  double xy = 0;
  double yy = 0;
};

/// Each body's pull and number of sources, in the order that the method left the bodies in.
struct Pulls {
  explicit Pulls(std::size_t bodies) : pull(bodies), sources(bodies) {}

  StepList<Point> pull;  // the acceleration at G = 1
  StepList<std::size_t> sources;
};

struct Sources {
  std::span<const Body> near;
  std::span<const Clump> far;
};

/// Adds what `sources`, in their order, do to the `targets` among `bodies`.
void add_pulls(std::span<const Body> bodies, Range targets, const Sources& sources,
               double softening, Pulls& pulls, const Progress& progress);

[[nodiscard]] Pulls pull_directly(std::span<const Body> bodies, double softening,
                                  const Progress& progress);

/// The direct sum for 128 bodies or more. It visits each pair once, and so takes half the time.
[[nodiscard]] Pulls pull_by_pairs(std::span<const Body> bodies, double softening,
                                  const Progress& progress);

/// Sums the pulls from the 3 by 3 cells round each body. Sorts `bodies`, which must not be empty.
[[nodiscard]] Pulls pull_by_grid(std::span<Body> bodies, double softening,
                                 const Progress& progress);

/// Sums the pulls by Barnes-Hut, with quadrupoles. Sorts `bodies`, which must not be empty.
[[nodiscard]] Pulls pull_by_tree(std::span<Body> bodies, double softening, double theta,
                                 const Progress& progress);

}  // namespace inkfield

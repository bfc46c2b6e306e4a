#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "geometry/mask.h"

namespace inkfield {

/// Opaque areas that pile up, from the front of a picture to its back, and hide the lines behind
/// them. Where many lie on one spot they are merged, so that no line is cut by more than a few.
class Covers {
 public:
  /// Gives an area as `filled` does. It is called only once a line comes near that area.
  using AreaOf = std::function<Rings(std::size_t index)>;

  /// `boxes` are those of the areas that may be added. A box that is empty is never added.
  Covers(std::span<const Box> boxes, AreaOf area_of, const Progress& progress);

  void add(std::size_t index, const Box& box);

  /// The parts of `lines` that no area hides.
  [[nodiscard]] std::vector<Polyline> uncovered(std::vector<Polyline> lines, OnOutline on_outline);

 private:
  struct Cover {
    Box box;
    std::optional<std::size_t> unread;  // its index, until its area is asked for
    SharedPolygon area;                 // null if it is empty
    int rank = 0;                       // how many rounds of merging made it
    bool is_merged = false;             // into another
    bool is_mesh = false;               // merging made it far more intricate, so it stays as it is
  };

  void each_cell(const Box& box, const auto& visit);
  std::size_t insert(Cover cover);
  [[nodiscard]] std::vector<std::size_t> meeting(const Box& box);
  [[nodiscard]] Rings take_rings(Cover& cover) const;
  [[nodiscard]] std::size_t merge(std::span<const std::size_t> members);
  [[nodiscard]] std::vector<std::size_t> merged_by_rank(std::vector<std::size_t> met);

  AreaOf area_of_;
  const Progress* progress_;
  Box extent_;
  double side_ = 1;  // of a cell
  std::size_t columns_ = 0;
  std::vector<std::vector<std::size_t>> cells_;  // the covers whose boxes meet each
  std::vector<Cover> covers_;
};

}  // namespace inkfield

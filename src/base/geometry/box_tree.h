#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>
#include "geometry/point.h"

namespace inkfield {

/// Finds, among many fixed boxes, those that meet a given one.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(std::span<const Box> boxes);

  /// Calls `visit(index)` for each box that meets `wanted`, and perhaps for a few more. The indices
  /// rise, so sums and cuts come out bit for bit as from a walk over all the boxes.
  void each_near(const Box& wanted, const auto& visit) const {
    if (nodes_.empty()) {
      for (std::size_t i = 0; i < count_; ++i) visit(i);
      return;
    }
    for (const std::size_t i : meeting(wanted)) visit(i);
  }

 private:
  struct Node {
    Box box;
    std::uint32_t size = 1;   // itself and its descendants, which follow it
    std::uint32_t index = 0;  // of a leaf's box
  };

  void grow(std::span<Node> leaves);
  [[nodiscard]] std::vector<std::size_t> meeting(const Box& wanted) const;

  std::size_t count_ = 0;
  std::vector<Node> nodes_;  // none, if there are so few boxes that trying each is quicker
};

/// Grows `box` by far more than the rounding error in arithmetic on numbers of its size.
[[nodiscard]] inline Box with_rounding_margin(const Box& box) {
  return box.grown(1e-7 * std::max({-box.low.x, -box.low.y, box.high.x, box.high.y}));
}

}  // namespace inkfield

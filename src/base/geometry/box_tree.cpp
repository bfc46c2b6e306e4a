#include "geometry/box_tree.h"

#include <algorithm>

namespace inkfield {

BoxTree::BoxTree(std::span<const Box> boxes) : count_(boxes.size()) {
  constexpr std::size_t most_without_tree = 16;
  if (boxes.size() <= most_without_tree) return;
  std::vector<Node> leaves;
  leaves.reserve(boxes.size());
  for (const Box& box : boxes)
    leaves.push_back({box, 1, static_cast<std::uint32_t>(leaves.size())});
  nodes_.reserve(2 * leaves.size());
  grow(leaves);
}

void BoxTree::grow(std::span<Node> leaves) {
  if (leaves.size() == 1) {
    nodes_.push_back(leaves.front());
    return;
  }
  Box all;
  Box centers;
  for (const Node& leaf : leaves) {
    all.include(leaf.box.low);
    all.include(leaf.box.high);
    centers.include(leaf.box.center());
  }
  nodes_.push_back({all, static_cast<std::uint32_t>(2 * leaves.size() - 1)});

  double Point::* const axis = centers.size().x > centers.size().y ? &Point::x : &Point::y;
  const auto half = std::ssize(leaves) / 2;
  std::ranges::nth_element(leaves, leaves.begin() + half, {},
                           [&](const Node& leaf) { return leaf.box.center().*axis; });
  grow({leaves.begin(), leaves.begin() + half});
  grow({leaves.begin() + half, leaves.end()});
}

std::vector<std::size_t> BoxTree::meeting(const Box& wanted) const {
  std::vector<std::size_t> found;
  for (std::size_t at = 0; at < nodes_.size();) {
    const Node& node = nodes_[at];
    const bool meets = node.box.meets(wanted);
    if (meets && node.size == 1) found.push_back(node.index);
    at += meets ? 1 : node.size;
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace inkfield

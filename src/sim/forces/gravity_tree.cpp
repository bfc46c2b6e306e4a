#include <algorithm>
#include <array>

#include "sim/forces/gravity_methods.h"

namespace inkfield {
namespace {

constexpr std::size_t most_in_leaf = 4;
/// Bodies that share one walk of the tree. Fixed, so that no sum depends on a vector's width.
constexpr std::size_t most_in_group = 32;

struct Node {
  Range members;  // of the sorted bodies
  Box box;        // tight round them
  Clump whole;
  std::size_t after = 0;  // the next node that is not a descendant; the first child comes next
};

/// A quadtree, stored depth first. Each node is cut in the middle of its own bodies' box, so a
/// stray far away costs one level and not many.
class Tree {
 public:
  explicit Tree(std::vector<Body>& bodies) : bodies_(bodies), spare_(bodies.size()) {
    grow({0, bodies.size()}, false);
  }

  [[nodiscard]] const std::vector<std::size_t>& groups() const { return groups_; }
  [[nodiscard]] const Node& node(std::size_t index) const { return nodes_[index]; }

  /// The bodies and summed nodes that pull on a group. A node is summed only if it is small
  /// enough as seen from the nearest point of the group's box.
  void gather(const Node& group, double theta, std::vector<Body>& near,
              std::vector<Clump>& far) const {
    near.clear();
    far.clear();
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const double size = std::max(node.box.size().x, node.box.size().y);
      const Point gap = node.whole.position - group.box.nearest(node.whole.position);
      const bool overlaps =
          node.members.begin < group.members.end && group.members.begin < node.members.end;
      if (!overlaps && size * size < theta * theta * dot(gap, gap)) {
        far.push_back(node.whole);
        i = node.after;
        continue;
      }
      if (node.after == ++i) {
        const auto members = bodies_.subspan(node.members.begin, node.members.size());
        near.insert(near.end(), members.begin(), members.end());
      }
    }
  }

 private:
  [[nodiscard]] Node summed(Range members) const {
    Node node{members, {}, {}, 0};
    Point moment;
    for (const Body& body : bodies_.subspan(members.begin, members.size())) {
      node.box.include(body.position);
      node.whole.mass += body.mass;
      moment += body.position * body.mass;
    }
    node.whole.position = node.whole.mass > 0 ? moment / node.whole.mass : node.box.center();
    for (const Body& body : bodies_.subspan(members.begin, members.size())) {
      const Point offset = body.position - node.whole.position;
      const double share = body.mass > 0 ? body.mass / node.whole.mass : 0;
      node.whole.xx += share * offset.x * offset.x;
      node.whole.xy += share * offset.x * offset.y;
      node.whole.yy += share * offset.y * offset.y;
    }
    return node;
  }

  /// Sorts the members into four quarters, each in its own order, and returns where those start.
  std::array<std::size_t, 5> quarter(Range members, Point middle) {
    const auto side = [&](const Body& b) {
      return (b.position.x > middle.x ? 1U : 0U) + (b.position.y > middle.y ? 2U : 0U);
    };
    const auto all = bodies_.subspan(members.begin, members.size());
    std::array<std::size_t, 5> starts{members.begin};
    for (const Body& body : all) ++starts[side(body) + 1];
    for (std::size_t q = 1; q < starts.size(); ++q) starts[q] += starts[q - 1];
    auto next = starts;
    for (const Body& body : all) spare_[next[side(body)]++] = body;
    std::copy_n(&spare_[members.begin], members.size(), all.begin());
    return starts;
  }

  void grow(Range members, bool in_group) {
    const std::size_t index = nodes_.size();
    nodes_.push_back(summed(members));
    const Box box = nodes_[index].box;
    const Point middle = box.center();
    const bool splits =
        members.size() > most_in_leaf && (box.high.x > middle.x || box.high.y > middle.y);
    const bool starts_group = !in_group && (members.size() <= most_in_group || !splits);
    if (starts_group) groups_.push_back(index);
    if (splits) {
      const auto starts = quarter(members, middle);
      for (std::size_t q = 0; q < 4; ++q) {
        if (starts[q + 1] > starts[q]) grow({starts[q], starts[q + 1]}, in_group || starts_group);
      }
    }
    nodes_[index].after = nodes_.size();
  }

  std::span<Body> bodies_;
  std::vector<Body> spare_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> groups_;
};

}  // namespace

Pulls pull_by_tree(std::vector<Body>& bodies, double softening, double theta) {
  const Tree tree(bodies);
  Pulls pulls(bodies.size());
  in_parallel({0, tree.groups().size()}, 16, [&](Range piece) {
    std::vector<Body> near;
    std::vector<Clump> far;
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      const Node& group = tree.node(tree.groups()[i]);
      tree.gather(group, theta, near, far);
      add_pulls(bodies, group.members, {near, far}, softening, pulls);
    }
  });
  return pulls;
}

}  // namespace inkfield

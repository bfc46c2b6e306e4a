#include <algorithm>
#include <array>

#include "sim/forces/gravity_methods.h"

namespace inkfield {
namespace {

constexpr std::size_t most_in_leaf = 8;
/// The most bodies that share one walk of the tree. It is fixed, so that no sum depends on a
/// vector's width.
constexpr std::size_t most_in_group = 64;

/// Only branches with at least this many bodies are built in parallel, each in a list of its own.
constexpr std::size_t bodies_for_a_thread = 4096;

struct Node {
  Clump whole;
  double size_squared = 0;  // of the longer side of the box round its bodies
  std::uint32_t begin = 0;  // of the sorted bodies
  std::uint32_t end = 0;
  std::uint32_t nodes = 1;  // itself and its descendants, which follow it
};

struct Group {
  Range members;
  Box box;
};

/// A subtree's nodes and groups, in depth-first order.
struct Branch {
  StepList<Node> nodes;
  std::vector<Group> groups;
};

/// Sums `parts` into one clump. Parts are bodies, or clumps whose own moments then add to those of
/// their positions.
template <class Part>
Clump clump_of(std::span<const Part> parts, const Box& box) {
  Clump whole;
  Point moment;
  for (const Part& part : parts) {
    whole.mass += part.mass;
    moment += part.position * part.mass;
  }
  whole.position = whole.mass > 0 ? moment / whole.mass : box.center();
  for (const Part& part : parts) {
    const Point offset = part.position - whole.position;
    const double share = part.mass > 0 ? part.mass / whole.mass : 0;
    Clump own;
    if constexpr (std::same_as<Part, Clump>) own = part;
    whole.xx += share * (own.xx + offset.x * offset.x);
    whole.xy += share * (own.xy + offset.x * offset.y);
    whole.yy += share * (own.yy + offset.y * offset.y);
  }
  return whole;
}

/// A quadtree. Each node is cut in the middle of its own bodies' box, so a stray far away costs one
/// level and not many.
class Tree {
 public:
  Tree(std::span<Body> bodies, const Progress& progress)
      : progress_(&progress), bodies_(bodies), spare_(bodies.size()) {
    Group all{{0, bodies.size()}, {}};
    for (const Body& body : bodies) all.box.include(body.position);
    root_.nodes.reserve(bodies.size());
    grow(all, false, false, root_);
  }

  [[nodiscard]] const std::vector<Group>& groups() const { return root_.groups; }

  /// The bodies and summed nodes that pull on a group. A node is summed only if it is small
  /// enough as seen from the nearest point of the group's box.
  void gather(const Group& group, double theta, std::vector<Body>& near,
              std::vector<Clump>& far) const {
    near.clear();
    far.clear();
    const Box box = group.box;
    const Node* const end = root_.nodes.data() + root_.nodes.size();
    for (const Node* node = root_.nodes.data(); node < end;) {
      const Point at = node->whole.position;
      const Point gap{at.x - std::min(std::max(at.x, box.low.x), box.high.x),
                      at.y - std::min(std::max(at.y, box.low.y), box.high.y)};
      if (node->size_squared < theta * theta * dot(gap, gap) &&
          (node->begin >= group.members.end || node->end <= group.members.begin)) {
        far.push_back(node->whole);
        node += node->nodes;
        continue;
      }
      for (std::size_t i = node->begin; node->nodes == 1 && i < node->end; ++i)
        near.push_back(bodies_[i]);
      ++node;
    }
  }

 private:
  /// Copies the bodies into four quarters, each in its own order.
  static std::array<Group, 4> quarter(const Group& whole, std::span<const Body> from,
                                      std::span<Body> to) {
    const Point middle = whole.box.center();
    const auto side = [&](const Body& b) {
      return (b.position.x > middle.x ? 1U : 0U) + (b.position.y > middle.y ? 2U : 0U);
    };
    const auto all = from.subspan(whole.members.begin, whole.members.size());
    std::array<std::size_t, 4> counts{};
    for (const Body& body : all) ++counts[side(body)];
    std::array<Group, 4> quarters;
    for (std::size_t q = 0, start = whole.members.begin; q < 4; start += counts[q++])
      quarters[q].members = {start, start};
    for (const Body& body : all) {
      Group& own = quarters[side(body)];
      to[own.members.end++] = body;
      own.box.include(body.position);
    }
    return quarters;
  }

  /// Adds the subtree for `own` to `branch`, and returns its clump. Each level moves its bodies
  /// between `bodies_` and `spare_`, and a leaf leaves them in `bodies_`.
  Clump grow(const Group& own, bool is_in_spare, bool in_group, Branch& branch) {
    progress_->check();
    const auto [members, box] = own;
    const std::size_t index = branch.nodes.size();
    const double size = std::max(box.size().x, box.size().y);
    branch.nodes.push_back({{},
                            size * size,
                            static_cast<std::uint32_t>(members.begin),
                            static_cast<std::uint32_t>(members.end)});
    const bool splits = members.size() > most_in_leaf &&
                        (box.high.x > box.center().x || box.high.y > box.center().y);
    const bool starts_group = !in_group && (members.size() <= most_in_group || !splits);
    if (starts_group) branch.groups.push_back(own);
    if (!splits) {
      if (is_in_spare) std::copy_n(&spare_[members.begin], members.size(), &bodies_[members.begin]);
      return branch.nodes[index].whole =
                 clump_of<Body>(bodies_.subspan(members.begin, members.size()), box);
    }
    const auto quarters =
        is_in_spare ? quarter(own, spare_, bodies_) : quarter(own, bodies_, spare_);
    const auto parts = grow_quarters(quarters, !is_in_spare, in_group || starts_group, branch);
    branch.nodes[index].nodes = static_cast<std::uint32_t>(branch.nodes.size() - index);
    return branch.nodes[index].whole = clump_of<Clump>(parts, box);
  }

  std::array<Clump, 4> grow_quarters(const std::array<Group, 4>& quarters, bool is_in_spare,
                                     bool in_group, Branch& branch) {
    std::array<Clump, 4> parts;
    const auto grow_one = [&](std::size_t q, Branch& into) {
      if (quarters[q].members.size() > 0) parts[q] = grow(quarters[q], is_in_spare, in_group, into);
    };
    const std::size_t count = quarters[3].members.end - quarters[0].members.begin;
    if (count < std::max(bodies_for_a_thread, bodies_.size() / 8)) {
      for (std::size_t q = 0; q < 4; ++q) grow_one(q, branch);
      return parts;
    }
    std::array<Branch, 4> subtrees;
    each_in_parallel(4, 1, [&](std::size_t q) {
      subtrees[q].nodes.reserve(quarters[q].members.size());
      grow_one(q, subtrees[q]);
    });
    for (const Branch& subtree : subtrees) {
      branch.nodes.insert(branch.nodes.end(), subtree.nodes.begin(), subtree.nodes.end());
      branch.groups.insert(branch.groups.end(), subtree.groups.begin(), subtree.groups.end());
    }
    return parts;
  }

  const Progress* progress_;
  std::span<Body> bodies_;
  StepList<Body> spare_;
  Branch root_;
};

}  // namespace

Pulls pull_by_tree(std::span<Body> bodies, double softening, double theta,
                   const Progress& progress) {
  const Tree tree(bodies, progress);
  Pulls pulls(bodies.size());
  in_parallel({0, tree.groups().size()}, 16, [&](Range piece) {
    std::vector<Body> near;
    std::vector<Clump> far;
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      const Group& group = tree.groups()[i];
      tree.gather(group, theta, near, far);
      // A pile of bodies on one point cannot be split, but they all feel the same.
      const auto [first, end] = group.members;
      const std::size_t summed = group.box.low == group.box.high ? first + 1 : end;
      add_pulls(bodies, {first, summed}, {near, far}, softening, pulls, progress);
      for (std::size_t same = summed; same < end; ++same) {
        pulls.pull[same] = pulls.pull[first];
        pulls.sources[same] = pulls.sources[first];
      }
    }
  });
  return pulls;
}

}  // namespace inkfield

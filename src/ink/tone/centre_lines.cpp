#include "tone/centre_lines.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "geometry/shapes.h"
#include "geometry/smooth.h"
#include "tone/skeleton.h"

namespace inkfield {
namespace {

/// The paper's own darkness: a wide mean that leaves out more and more of the ink.
Grid paper_under(const Grid& darkness, const Progress& progress) {
  const double side = std::sqrt(darkness.box.size().x * darkness.box.size().y);
  const Grid cells = zero_grid(darkness.box, side / 200);
  Grid paper = resampled(darkness, cells.box, cells.columns, cells.rows, progress);
  for (int round = 0; round < 8; ++round) {
    const Grid mean = blurred(paper, side / 40, progress);
    fill_cells(paper, progress, [&](std::size_t x, std::size_t y) {
      return std::min(paper.row(y)[x], mean.row(y)[x] + 0.02F);
    });
  }
  return resampled(blurred(paper, side / 100, progress), darkness.box, darkness.columns,
                   darkness.rows, progress);
}

/// How much darker than its paper each cell is.
Grid ink_in(const Grid& darkness, const Progress& progress) {
  const Grid paper = paper_under(darkness, progress);
  const Grid ink = grid_like(darkness, progress, [&](std::size_t x, std::size_t y) {
    return (darkness.row(y)[x] - paper.row(y)[x]) / (1.05F - paper.row(y)[x]);
  });
  return blurred(ink, 0.5 * darkness.cell_size().x, progress);
}

/// It is above 0 on lines, on cells half as large. Two bold lines that nearly touch stay apart.
Grid lines_in(const Grid& ink, float faintest, const Progress& progress) {
  const Grid round = blurred(ink, 2.5 * ink.cell_size().x, progress);
  const Grid excess = grid_like(ink, progress, [&](std::size_t x, std::size_t y) {
    return ink.row(y)[x] - faintest - 0.62F * std::max(round.row(y)[x], 0.0F);
  });
  return resampled(excess, excess.box, 2 * excess.columns, 2 * excess.rows, progress);
}

/// An end of a bone is twice the bone's number, and 1 more for its last point.
class BoneJoiner {
 public:
  BoneJoiner(Skeleton skeleton, double cell_mm)
      : bones_(std::move(skeleton.bones)), radii_(std::move(skeleton.radii)), cell_mm_(cell_mm) {
    drop_spurs();
    merge_crossings();
  }

  [[nodiscard]] std::vector<Polyline> strokes(const Progress& progress) {
    partners_.assign(2 * bones_.size(), no_end);
    for (const std::vector<std::size_t>& ends : ends_by_joint()) pair_straightest(ends);
    std::vector<Polyline> all;
    std::vector<bool> is_drawn(bones_.size());
    for (const bool takes_rings : {false, true}) {
      for (std::size_t start = 0; start < partners_.size(); ++start) {
        if (is_drawn[start / 2] || (partners_[start] != no_end) != takes_rings) continue;
        progress.check();
        Polyline line;
        for (std::size_t end = start; end != no_end && !is_drawn[end / 2];
             end = partners_[end ^ 1U]) {
          is_drawn[end / 2] = true;
          append_bone(end, line);
        }
        if (takes_rings) line.push_back(line.front());
        if (length(line) < 2 * cell_mm_ && radii_[joint_at(start)] < 2 * cell_mm_)
          continue;  // dust
        all.push_back(length(line) < 2 * cell_mm_ ? dot_at(line[0])
                                                  : smoothed(std::move(line), 10));
      }
    }
    return all;
  }

 private:
  static constexpr std::size_t no_end = SIZE_MAX;

  [[nodiscard]] std::size_t joint_at(std::size_t end) const {
    return bones_[end / 2].joints.at(end % 2);
  }

  [[nodiscard]] std::vector<std::vector<std::size_t>> ends_by_joint() const {
    std::vector<std::vector<std::size_t>> ends(radii_.size());
    for (std::size_t end = 0; end < 2 * bones_.size(); ++end) ends[joint_at(end)].push_back(end);
    return ends;
  }

  /// Thinning leaves a twig in each bump and corner of a line's edge.
  void drop_spurs() {
    const auto ends = ends_by_joint();
    std::erase_if(bones_, [&](const Bone& bone) {
      const auto [tip, root] = std::ranges::minmax(
          bone.joints, {}, [&](std::size_t joint) { return ends[joint].size(); });
      return ends[tip].size() == 1 && ends[root].size() > 2 &&
             length(bone.line) < 1.6 * radii_[root] + 2 * cell_mm_;
    });
  }

  /// It also splits a crossing into two junctions, with a short bone between them.
  void merge_crossings() {
    const auto ends = ends_by_joint();
    std::vector<std::size_t> merged(radii_.size());
    std::iota(merged.begin(), merged.end(), 0);
    const auto root_of = [&](std::size_t joint) {
      while (merged[joint] != joint) joint = merged[joint];
      return joint;
    };
    std::erase_if(bones_, [&](const Bone& bone) {
      const auto [a, b] = bone.joints;
      if (std::min(ends[a].size(), ends[b].size()) < 3 ||
          length(bone.line) > 1.3 * (radii_[a] + radii_[b]))
        return false;
      if (merged[a] != a && merged[b] != b) return false;
      merged[std::max(root_of(a), root_of(b))] = std::min(root_of(a), root_of(b));
      return true;
    });
    for (Bone& bone : bones_) bone.joints = {root_of(bone.joints[0]), root_of(bone.joints[1])};
  }

  /// The point so many cells from an end, or the bone's middle.
  [[nodiscard]] Point inward(std::size_t end, double cells) const {
    const Polyline& line = bones_[end / 2].line;
    const std::size_t steps = std::min(static_cast<std::size_t>(cells), line.size() / 2);
    return line[end % 2 == 0 ? steps : line.size() - 1 - steps];
  }

  void pair_straightest(const std::vector<std::size_t>& ends) {
    const auto heading_of = [&](std::size_t end) {
      return unit(inward(end, 8 + 3 * radii_[joint_at(end)] / cell_mm_) - inward(end, 0));
    };
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        pairs.emplace_back(dot(heading_of(ends[i]), heading_of(ends[j])), ends[i], ends[j]);
    }
    std::ranges::sort(pairs);
    for (const auto& [cosine, a, b] : pairs) {
      if (partners_[a] != no_end || partners_[b] != no_end) continue;
      partners_[a] = b;
      partners_[b] = a;
    }
    is_junction_.resize(radii_.size());
    if (ends.size() > 2) is_junction_[joint_at(ends[0])] = true;
  }

  /// A line that runs through a junction leaves out the kink that thinning gave it there.
  void append_bone(std::size_t end, Polyline& line) const {
    Polyline own = bones_[end / 2].line;
    if (end % 2 == 1) std::ranges::reverse(own);
    const auto kink_at = [&](std::size_t at) {
      if (partners_[at] == no_end || !is_junction_[joint_at(at)]) return std::ptrdiff_t{0};
      return std::min(static_cast<std::ptrdiff_t>(1.5 * radii_[joint_at(at)] / cell_mm_),
                      (std::ssize(own) - 1) / 2);
    };
    line.insert(line.end(), own.begin() + kink_at(end), own.end() - kink_at(end ^ 1U));
  }

  std::vector<Bone> bones_;
  std::vector<double> radii_;
  double cell_mm_;
  std::vector<std::size_t> partners_;  // the end that each goes on into
  std::vector<bool> is_junction_;
};

}  // namespace

std::vector<Polyline> centre_lines(const Grid& darkness, const Progress& progress) {
  const Grid ink = ink_in(darkness, progress);
  // A line may fade in places, but one that is faint all along is ruling, or shows through.
  const float usual = std::max(0.15F * std::ranges::max(ink.values), 0.07F);
  const Grid lines = lines_in(ink, 0.4F * usual, progress);
  Skeleton skeleton = skeleton_of(lines, progress);
  std::erase_if(skeleton.bones, [&](const Bone& bone) {
    const auto bold = std::ranges::count_if(bone.line, [&](Point p) { return ink.at(p) > usual; });
    return 3 * bold < std::ssize(bone.line);
  });
  return BoneJoiner(std::move(skeleton), lines.cell_size().x).strokes(progress);
}

}  // namespace inkfield

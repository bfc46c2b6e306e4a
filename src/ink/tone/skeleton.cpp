#include "tone/skeleton.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

namespace inkfield {
namespace {

/// Its cells have a blank border.
class Peeler {
 public:
  explicit Peeler(const Grid& ink)
      : ink_(&ink),
        stride_(ink.columns + 2),
        is_set_(stride_ * (ink.rows + 2)),
        depths_(is_set_.size()) {
    for (std::size_t y = 0; y < ink.rows; ++y) {
      for (std::size_t x = 0; x < ink.columns; ++x)
        is_set_[(y + 1) * stride_ + x + 1] = ink.row(y)[x] > 0 ? 1 : 0;
    }
  }

  /// Peels a layer from each side in turn, but no cell that holds its neighbours together.
  void peel(const Progress& progress) {
    std::vector<std::size_t> rim;
    for (std::size_t i = 0; i < is_set_.size(); ++i) {
      if (is_set_[i] != 0 && ring_of(i) != 255) rim.push_back(i);
    }
    for (float depth = 1; !rim.empty(); ++depth) {  // NOLINT(*-flp30-c): whole numbers
      progress.check();
      std::vector<std::size_t> touched;
      for (const unsigned side : {0U, 4U, 2U, 6U}) peel_side(rim, side, depth, touched);
      std::ranges::sort(touched);
      touched.erase(std::ranges::unique(touched).begin(), touched.end());
      rim = std::move(touched);
    }
  }

  [[nodiscard]] Skeleton follow(const Progress& progress) && {
    for (std::size_t i = 0; i < is_set_.size(); ++i) {
      if (is_set_[i] != 0 && std::popcount(links_of(i)) != 2) add_joint(i);
    }
    for (const auto& [cell, joint] : joints_) follow_from(cell);
    // What is left are rings.
    for (std::size_t i = 0; i < is_set_.size(); ++i) {
      if (is_set_[i] != 1 || joints_.contains(i)) continue;
      progress.check();
      add_joint(i);
      follow_from(i);
    }
    return std::move(skeleton_);
  }

 private:
  [[nodiscard]] std::size_t neighbour(std::size_t i, unsigned way) const {
    return std::array{i + 1, i + 1 + stride_, i + stride_, i + stride_ - 1,
                      i - 1, i - 1 - stride_, i - stride_, i - stride_ + 1}[way];
  }

  /// A bit for each of the eight neighbours, clockwise from the right.
  [[nodiscard]] std::uint8_t ring_of(std::size_t i) const {
    unsigned bits = 0;
    for (unsigned way = 0; way < 8; ++way)
      bits |= (is_set_[neighbour(i, way)] != 0 ? 1U : 0U) << way;
    return static_cast<std::uint8_t>(bits);
  }

  /// The same, less the diagonals that a way round the corner makes needless.
  [[nodiscard]] unsigned links_of(std::size_t i) const {
    const std::uint8_t ring = ring_of(i);
    const auto sides = static_cast<std::uint8_t>(ring & 0x55U);
    return ring & ~static_cast<unsigned>(std::rotl(sides, 1) | std::rotr(sides, 1));
  }

  /// By Yokoi's count of the parts that it joins. A tip stays.
  [[nodiscard]] bool may_go(std::size_t i) const {
    const std::uint8_t ring = ring_of(i);
    const unsigned parts = ~ring & (std::rotr(ring, 1) | std::rotr(ring, 2)) & 0x55U;
    return std::popcount(parts) == 1 && std::popcount(ring) > 1;
  }

  void peel_side(const std::vector<std::size_t>& rim, unsigned side, float depth,
                 std::vector<std::size_t>& touched) {
    std::vector<std::size_t> outer;
    for (const std::size_t i : rim) {
      if (is_set_[i] != 0 && is_set_[neighbour(i, side)] == 0 && may_go(i)) outer.push_back(i);
    }
    for (const std::size_t i : outer) {
      if (!may_go(i)) continue;
      is_set_[i] = 0;
      for (unsigned way = 0; way < 8; ++way) {
        if (is_set_[neighbour(i, way)] == 0) continue;
        touched.push_back(neighbour(i, way));
        depths_[touched.back()] = depth;
      }
    }
  }

  [[nodiscard]] Point place_of(std::size_t i) const {
    return ink_->middle_of(i % stride_ - 1, i / stride_ - 1);
  }

  void add_joint(std::size_t i) {
    joints_[i] = skeleton_.radii.size();
    skeleton_.radii.push_back((depths_[i] + 0.5) * ink_->cell_size().x);
    if (links_of(i) == 0)
      skeleton_.bones.push_back({{place_of(i), place_of(i)}, {joints_[i], joints_[i]}});
  }

  void follow_from(std::size_t start) {
    constexpr std::uint8_t followed = 2;
    for (unsigned way = 0; way < 8; ++way) {
      std::size_t cell = neighbour(start, way);
      if ((links_of(start) >> way & 1U) == 0 || is_set_[cell] == followed ||
          (joints_.contains(cell) && cell < start))
        continue;
      Bone bone{{place_of(start)}};
      for (unsigned came = way; !joints_.contains(cell); cell = neighbour(cell, came)) {
        is_set_[cell] = followed;
        bone.line.push_back(place_of(cell));
        came = static_cast<unsigned>(std::countr_zero(links_of(cell) & ~(1U << (came + 4) % 8)));
      }
      bone.line.push_back(place_of(cell));
      bone.joints = {joints_[start], joints_[cell]};
      skeleton_.bones.push_back(std::move(bone));
    }
  }

  const Grid* ink_;
  std::size_t stride_;
  std::vector<std::uint8_t> is_set_;
  std::vector<float> depths_;                  // how many layers were peeled beside each cell
  std::map<std::size_t, std::size_t> joints_;  // by cell
  Skeleton skeleton_;
};

}  // namespace

Skeleton skeleton_of(const Grid& ink, const Progress& progress) {
  Peeler peeler(ink);
  peeler.peel(progress);
  return std::move(peeler).follow(progress);
}

}  // namespace inkfield

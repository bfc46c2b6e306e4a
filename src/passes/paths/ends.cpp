#include "paths/ends.h"

#include <algorithm>
#include <array>
#include <nanoflann.hpp>
#include <tuple>

#include "core/parallel.h"

namespace inkfield {
namespace {

/// Some ends, as nanoflann reads them.
struct EndCloud {
  std::vector<End> ends;
  std::vector<std::array<double, 2>> places;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return places.size(); }
  [[nodiscard]] double kdtree_get_pt(std::size_t i, std::size_t axis) const {
    return places[i][axis];
  }
  bool kdtree_get_bbox(auto& /*box*/) const { return false; }
};

/// A tree is built through this, which is the only way to interrupt it. Searches read the plain
/// cloud.
struct CancellableCloud : EndCloud {
  const Progress* progress;

  [[nodiscard]] double kdtree_get_pt(std::size_t i, std::size_t axis) const {
    if (i % 1024 == 0) progress->check();
    return EndCloud::kdtree_get_pt(i, axis);
  }
};

using EndTree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, EndCloud>,
                                                    CancellableCloud, 2, End>;

/// An end's place, moved by under a nanometre, differently for each end. Without ties the answers
/// do not depend on how the tree was built, and a thousand ends on one spot do not all name the
/// same neighbours.
std::array<double, 2> nudged(const Ends& ends, End end) {
  std::uint64_t bits = (end + std::uint64_t{1}) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 32U)) * 0xd6e8feb86659fd93U;
  constexpr double mm_for_each_count = 1e-6 / 0x1p32;
  return {ends.places[end].x + static_cast<double>(bits >> 32U) * mm_for_each_count,
          ends.places[end].y + static_cast<double>(bits & 0xffffffffU) * mm_for_each_count};
}

/// The places in `among`, sorted in bands across the page, so that ends near each other are near in
/// memory.
std::vector<End> in_bands(const Ends& ends, std::span<const End> among, const Progress& progress) {
  constexpr double band_mm = 4;
  constexpr double steps_in_mm = 100;
  std::vector<std::uint64_t> keys(among.size());
  for (std::size_t i = 0; i < among.size(); ++i) {
    const Point p = ends.places[among[i]];
    const auto band = static_cast<std::uint64_t>(std::abs(p.y) / band_mm);
    keys[i] = band << 52U | static_cast<std::uint64_t>(std::abs(p.x) * steps_in_mm) << 32U | i;
  }
  std::ranges::sort(keys, progress.less());
  return {keys.begin(), keys.end()};  // the low halves
}

/// Fills in the entries of the `seekers` from the `sought`. Both are places in `among`.
void find_nearest(const Ends& ends, std::span<const End> among, std::span<const End> seekers,
                  std::span<const End> sought, double furthest, std::vector<NearEnd>& nearest,
                  const Progress& progress) {
  if (sought.empty()) return;
  const std::size_t count = nearest.size() / among.size();
  CancellableCloud cloud{{}, &progress};
  for (const End i : sought) {
    cloud.ends.push_back(among[i]);
    cloud.places.push_back(nudged(ends, among[i]));
  }
  const EndTree tree(2, cloud);
  in_parallel({0, seekers.size()}, 1024, progress, [&](Range piece) {
    std::vector<End> found(count + 2);  // its own two ends may be among them
    std::vector<double> squares(found.size());
    for (const std::size_t i : seekers.subspan(piece.begin, piece.size())) {
      const End end = among[i];
      nanoflann::KNNResultSet<double, End> results(found.size());
      results.init(found.data(), squares.data());
      squares.back() = furthest * furthest;  // which the search takes for its worst find so far
      tree.findNeighbors(results, nudged(ends, end).data(), {});
      const std::size_t hits = results.size();
      for (std::size_t hit = 0, kept = 0; hit < hits && kept < count; ++hit) {
        const End other = cloud.ends[found[hit]];
        if (!ends.may_link(end, other)) continue;
        nearest[i * count + kept++] = {
            other, static_cast<float>(distance(ends.places[end], ends.places[other]))};
      }
    }
  });
}

}  // namespace

Ends::Ends(const std::vector<Polyline>& strokes, bool strokes_may_reverse)
    : may_reverse(strokes_may_reverse) {
  places.reserve(2 * strokes.size());
  for (const Polyline& stroke : strokes)
    places.insert(places.end(), {stroke.front(), stroke.back()});
}

std::vector<NearEnd> nearest_ends(const Ends& ends, std::span<const End> among, std::size_t count,
                                  double furthest, const Progress& progress) {
  std::vector<NearEnd> nearest(among.size() * count);
  const std::vector<End> all = in_bands(ends, among, progress);
  if (ends.may_reverse) {
    find_nearest(ends, among, all, all, furthest, nearest, progress);
    return nearest;
  }
  std::vector<End> heads;
  std::vector<End> tails;
  for (const End i : all) (is_tail(among[i]) ? tails : heads).push_back(i);
  find_nearest(ends, among, heads, tails, furthest, nearest, progress.step(0, 2));
  find_nearest(ends, among, tails, heads, furthest, nearest, progress.step(1, 2));
  return nearest;
}

void follow_chain(const Links& links, End first, std::vector<End>& entries) {
  for (End entry = first; entry != no_end; entry = links[other_end(entry)])
    entries.push_back(entry);
}

void link_greedily(const Ends& ends, Links& links, double longest,
                   const std::function<bool(End, End)>& allows, const Progress& progress) {
  constexpr std::size_t choices = 3;
  constexpr double margin_mm = 1e-4;  // for the nudges, and for distances kept as floats
  std::vector<End> free;
  std::vector<End> far_end(ends.count());  // of the chain, for each free end
  for (End end = 0; end < ends.count(); ++end) {
    if (links[end] != no_end) continue;
    progress.check();
    free.push_back(end);
    far_end[end] = other_end(end);
    while (links[far_end[end]] != no_end) far_end[end] = other_end(links[far_end[end]]);
  }
  // Each round links a good share of the ends, and the next looks afresh among those left.
  double share_left = 1;
  for (bool linked = true; linked; share_left /= 2) {
    const std::vector<NearEnd> nearest =
        nearest_ends(ends, free, choices, longest + margin_mm,
                     progress.part(1 - share_left, 1 - share_left / 2));
    std::vector<std::tuple<float, End, End>> pairs;
    for (std::size_t i = 0; i < nearest.size(); ++i) {
      if (nearest[i].end != no_end && nearest[i].distance <= static_cast<float>(longest)) {
        pairs.emplace_back(nearest[i].distance, free[i / choices], nearest[i].end);
      }
    }
    std::ranges::sort(pairs, progress.less());
    linked = false;
    for (const auto& [gap, a, b] : pairs) {
      progress.check();
      if (links[a] != no_end || links[b] != no_end || far_end[a] == b || !allows(a, b)) continue;
      links[a] = b;
      links[b] = a;
      const End beyond_a = far_end[a];
      const End beyond_b = far_end[b];
      far_end[beyond_a] = beyond_b;
      far_end[beyond_b] = beyond_a;
      linked = true;
    }
    std::erase_if(free, [&](End end) { return links[end] != no_end; });
  }
}

}  // namespace inkfield

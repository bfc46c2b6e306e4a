#include "ribbon/lay.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/parallel.h"
#include "ribbon/taken_room.h"

namespace inkfield {
namespace {

/// A shorter stretch would read as a shard.
double shortest_ribbon_mm(double width_mm) { return 2.5 * width_mm + 3; }

TakenRoom outlines_of(const std::vector<Mask>& masks, const Box& page, const Progress& progress) {
  TakenRoom room(page);
  for (const Mask& mask : masks) {
    for (const Segment& edge : edges_of(mask.area->rings())) {
      progress.check();
      if (const auto near = clip(edge, {page})) room.add({*near, 0});
    }
  }
  return room;
}

class Packer {
 public:
  Packer(std::span<const BandOffer> offers, const InkArea& area, const Progress& progress)
      : offers_(offers), area_(&area), taken_(area.canvas.box) {
    for (const BandOffer& offer : offers) {
      const Box page = area.canvas.box.grown(offer.pack.value_or(0) + 1);
      outlines_.push_back(
          outlines_of(offer.pack ? offer.masks : std::vector<Mask>{}, page, progress));
    }
  }

  void lay(std::size_t family, const Spine& spine, std::vector<Band>& laid) {
    family_ = family;
    const Band band = band_along(spine);
    if (band.size() > 1) return lay_ribbon(band, laid);
    const Slab disc = with_gap({{band[0].place, band[0].place}, band[0].left});
    if (!has_room(disc)) return;
    taken_.add(disc);
    laid.push_back(band);
  }

 private:
  [[nodiscard]] Slab with_gap(Slab slab) const {
    slab.gap = offers_[family_].pack.value_or(0);
    return slab;
  }

  [[nodiscard]] bool is_on_canvas(const Slab& slab) const {
    const Canvas inner{area_->canvas.box.grown(-slab.radius), area_->canvas.round};
    return std::ranges::all_of(slab.corners, [&](Point corner) { return inner.contains(corner); });
  }

  [[nodiscard]] bool has_room(const Slab& slab) {
    if (!is_on_canvas(slab) || taken_.is_crowded_by(slab) || outlines_[family_].is_crowded_by(slab))
      return false;
    const Point half = slab.axis * slab.half.x;
    return std::ranges::all_of(offers_[family_].masks,
                               [&](const Mask& mask) { return mask.allows(slab.middle); }) &&
           (area_->holes.empty() || !meets_hole({slab.middle - half, slab.middle + half},
                                                slab.half.y + slab.radius + slab.gap));
  }

  [[nodiscard]] bool meets_hole(Segment line, double clearance) const {
    // A line of no length has no stretch.
    if (line.from == line.to) line.to.x += 1e-6;
    return !area_->holes.stretches_inside(line, clearance).empty();
  }

  /// From a section to the next. A ribbon ends at a bend that is too tight for it.
  [[nodiscard]] bool has_room(const Band& band, std::size_t i) {
    if (!has_room(with_gap({band[i], band[i + 1]}))) return false;
    const CrossSection bent = unfolded_at(band, i);
    return bent.left == band[i].left && bent.right == band[i].right;
  }

  /// Returns the section that it gets to, before it would come round to itself.
  std::size_t take(const Band& band, Range stretch) {
    constexpr double far_turn = 2.6;  // radians, about
    const std::size_t first_slab = taken_.count();
    std::vector<double> turned{0};
    std::size_t far = 0;  // how many of its slabs lie so much turning back
    for (std::size_t i = stretch.begin; i < stretch.end; ++i) {
      const Slab slab = with_gap({band[i], band[i + 1]});
      while (turned.back() - turned[far] > far_turn) ++far;
      if (far > 0 && taken_.is_crowded_by(slab, first_slab + far)) return i;
      taken_.add(slab);
      turned.push_back(turned.back() + distance(band[i].normal, band[i + 1].normal));
    }
    return stretch.end;
  }

  /// Most of a late ribbon has no room, so it is probed only often enough to miss no stretch that
  /// is long enough.
  void lay_ribbon(const Band& band, std::vector<Band>& laid) {
    const double shortest = shortest_ribbon_mm(widest_of(band));
    const std::size_t last = band.size() - 1;
    for (std::size_t probe = 0, earliest = 0; probe < last;) {
      if (!has_room(band, probe)) {
        earliest = probe + 1;
        const double next = band[probe].along + shortest;
        for (++probe; probe < last && band[probe + 1].along < next;) ++probe;
        continue;
      }
      Range free{probe, probe + 1};
      while (free.begin > earliest && has_room(band, free.begin - 1)) --free.begin;
      while (free.end < last && has_room(band, free.end)) ++free.end;
      if (band[free.end].along - band[free.begin].along >= shortest) {
        free.end = take(band, free);
        const auto kept = std::span(band).subspan(free.begin, free.size() + 1);
        laid.emplace_back(kept.begin(), kept.end());
      }
      earliest = probe = free.end + 1;
    }
  }

  std::span<const BandOffer> offers_;
  const InkArea* area_;
  TakenRoom taken_;
  std::vector<TakenRoom> outlines_;  // of each family's masks
  std::size_t family_ = 0;
};

}  // namespace

std::vector<std::vector<Band>> lay_bands(std::span<const BandOffer> offers, const InkArea& area,
                                         const Progress& progress) {
  std::vector<std::vector<Band>> bands(offers.size());
  // Families of one width take turns.
  std::vector<std::tuple<double, double, std::size_t, std::size_t>> queue;
  for (std::size_t family = 0; family < offers.size(); ++family) {
    const std::vector<Spine>& spines = offers[family].spines;
    if (!offers[family].pack) {
      bands[family].resize(spines.size());
      each_in_parallel(spines.size(), 16, progress.silent(),
                       [&](std::size_t i) { bands[family][i] = unfolded(band_along(spines[i])); });
      continue;
    }
    for (std::size_t i = 0; i < spines.size(); ++i)
      queue.emplace_back(-std::ranges::max(spines[i], {}, &SpinePoint::width).width,
                         static_cast<double>(i) / static_cast<double>(spines.size()), family, i);
  }
  if (queue.empty()) return bands;
  std::ranges::sort(queue, progress.less());
  Packer packer(offers, area, progress);
  for (std::size_t done = 0; const auto& [width, turn, family, i] : queue) {
    progress.report(done++, queue.size());
    packer.lay(family, offers[family].spines[i], bands[family]);
  }
  return bands;
}

}  // namespace inkfield

#include "geometry/mask.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/parallel.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

/// A cut end stops this far short of the outline, so that it is clearly on its own side.
constexpr double mask_clearance_mm = 1e-6;

/// To tell whether a line runs along the outline, the mask is tried this far to each side of it.
constexpr double probe_mm = 0.001;

/// Gathers the allowed parts of one stroke.
class StrokeCutter {
 public:
  explicit StrokeCutter(const Mask& mask) : mask_(&mask) {}

  void add(Segment segment) {
    find_crossings(segment);
    crossings_.push_back(1);
    double from = 0;
    for (const double to : crossings_) {
      if (to > from) add_piece(segment, std::exchange(from, to), to);
    }
    if (is_drawing_) parts.back().push_back(segment.to);
  }

  std::vector<Polyline> parts;
  bool has_cut = false;

 private:
  void find_crossings(Segment segment) {
    if (mask_->on_outline == OnOutline::either) {
      mask_->area->find_crossings(segment, crossings_);
      return;
    }
    probe_ = quarter_turn(unit(segment.to - segment.from)) * probe_mm;
    mask_->area->find_crossings({segment.from + probe_, segment.to + probe_}, crossings_);
    mask_->area->find_crossings({segment.from - probe_, segment.to - probe_}, more_crossings_);
    crossings_.insert(crossings_.end(), more_crossings_.begin(), more_crossings_.end());
    std::ranges::sort(crossings_);
  }

  [[nodiscard]] bool allows(Point p) const {
    switch (mask_->on_outline) {
      case OnOutline::kept: return mask_->allows(p + probe_) || mask_->allows(p - probe_);
      case OnOutline::dropped: return mask_->allows(p + probe_) && mask_->allows(p - probe_);
      case OnOutline::as_inner_side: return mask_->allows(p + probe_);
      case OnOutline::either: break;
    }
    return mask_->allows(p);
  }

  /// At a corner of the outline, the probes pass through it for a moment.
  [[nodiscard]] bool is_too_short_to_judge(Segment piece) const {
    if (mask_->on_outline == OnOutline::either) return false;
    const double shortest = crossings_.size() > 1 ? 5 * probe_mm : mask_clearance_mm;
    return distance(piece.from, piece.to) < shortest;
  }

  void add_piece(Segment segment, double from, double to) {
    const auto at = [&](double share) { return mix(segment.from, segment.to, share); };
    if (is_too_short_to_judge({at(from), at(to)})) return;
    const bool is_allowed = allows(at((from + to) / 2));
    has_cut = has_cut || !is_allowed;
    if (is_allowed == is_drawing_) return;
    is_drawing_ = is_allowed;
    const double clearance = mask_clearance_mm / distance(segment.from, segment.to);
    if (is_allowed) {
      parts.push_back({has_cut ? at(std::min(from + clearance, to)) : segment.from});
    } else if (from > clearance) {
      parts.back().push_back(at(from - clearance));
    }
  }

  const Mask* mask_;
  std::vector<double> crossings_;
  std::vector<double> more_crossings_;
  Point probe_;  // from the segment toward the inside of a clockwise ring
  bool is_drawing_ = false;
};

std::vector<Polyline> allowed_parts(const Polyline& stroke, const Mask& mask, double shortest_mm,
                                    const Progress& progress) {
  StrokeCutter cutter(mask);
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    progress.check();
    cutter.add({stroke[i - 1], stroke[i]});
  }
  std::vector<Polyline> parts = std::move(cutter.parts);
  if (!cutter.has_cut) return parts;
  // A ring's seam is no end of a line.
  if (parts.size() > 1 && parts.back().back() == parts.front().front()) {
    parts.back().insert(parts.back().end(), parts.front().begin() + 1, parts.front().end());
    parts.erase(parts.begin());
  }
  for (Polyline& part : parts) part.erase(std::unique(part.begin(), part.end()), part.end());
  std::erase_if(parts,
                [&](const Polyline& part) { return is_speck(part) || length(part) < shortest_mm; });
  return parts;
}

template <class T>
void add_once(std::vector<T>& list, const T& item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

}  // namespace

std::vector<Polyline> masked(std::vector<Polyline> strokes, const Mask& mask, double shortest_mm,
                             const Progress& progress) {
  std::vector<std::vector<Polyline>> parts(strokes.size());
  each_in_parallel(strokes.size(), 64, progress.silent(), [&](std::size_t i) {
    parts[i] = allowed_parts(std::exchange(strokes[i], {}), mask, shortest_mm, progress);
  });
  strokes.clear();
  for (std::vector<Polyline>& own : parts) std::ranges::move(own, std::back_inserter(strokes));
  return strokes;
}

void Barriers::add(const std::shared_ptr<const Region>& holes) {
  if (!holes->empty()) add_once(holes_, holes);
}

void Barriers::add(const SharedPolygon& outline) { add_once(outlines_, outline); }

void Barriers::add(const Barriers& more) {
  for (const auto& holes : more.holes_) add(holes);
  for (const SharedPolygon& outline : more.outlines_) add(outline);
}

bool Barriers::block(Segment segment) const {
  std::vector<double> crossings;
  return std::ranges::any_of(holes_,
                             [&](const auto& holes) { return holes->is_entered_by(segment); }) ||
         std::ranges::any_of(outlines_, [&](const SharedPolygon& outline) {
           outline->find_crossings(segment, crossings);
           return !crossings.empty();
         });
}

}  // namespace inkfield

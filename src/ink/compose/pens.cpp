// Sorts the shapes' ink into pens, and counts the shapes that do not look like theirs.

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "compose/ink.h"
#include "compose/near_colors.h"
#include "compose/pen_assigner.h"
#include "core/limits.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

/// Hatching at an even spacing can show a tint only by its pen.
bool gives_tints_pens(const SvgSettings& settings) {
  return settings.hatches() && !settings.hatch.tone;
}

Color color_on_paper(const Inking& inking, const Pen& pen) {
  return blended({pen.color, pen.opacity}, inking.paper);
}

Pen look_of(const Inking& inking, const SvgShape& shape) {
  if (shape.width > 0) return pen_like(shape.paint.color, shape.width, shape.paint.alpha);
  Pen look;
  look.color = shape.paint.color;
  if (!gives_tints_pens(*inking.settings) || shape.paint.alpha >= opaque_alpha) return look;
  // A translucent ink can only darken the paper.
  if (lightness(look.color) < lightness(inking.paper))
    return pen_like(look.color, look.width, shape.paint.alpha);
  look.color = blended(shape.paint, inking.paper);
  return look;
}

/// Outside the layers, the looks that have this in common share a pen.
Color pen_color_of(const Inking& inking, const Pen& look) {
  const bool is_tint = gives_tints_pens(*inking.settings) && look.opacity < opaque_alpha;
  return is_tint ? color_on_paper(inking, look) : look.color;
}

double mm_of(const ShapeInk& ink) { return length(ink.lines) + length(ink.hatch); }

/// Of the colours outside the layers, the one that stands out most from the paper.
Color boldest_color(const Inking& inking) {
  std::optional<Color> boldest;
  for (std::size_t i = 0; i < inking.inks.size(); ++i) {
    const SvgShape& shape = inking.picture.shapes[i];
    if (!shape.layer && !inking.inks[i].empty() &&
        (!boldest || inking.contrast_of(shape.paint.color) > inking.contrast_of(*boldest)))
      boldest = shape.paint.color;
  }
  return boldest.value_or(Color{});
}

/// With one pen, the gap in the hatching is all there is to a line of the paper's colour.
bool is_only_a_gap(const Inking& inking, Color line, Color pen) {
  return inking.settings->hatches() && line == inking.paper && line != pen;
}

/// A layer's pen would make a bold line of one that has the paper's colour, so that goes by its
/// colour instead. A layer with a pen's number is meant as it stands.
void take_faint_ink_from_layers(Inking& inking) {
  SvgPicture& picture = inking.picture;
  std::set<std::size_t> bold_layers;
  for (std::size_t i = 0; i < picture.shapes.size(); ++i) {
    const SvgShape& shape = picture.shapes[i];
    if (shape.layer && !shape.is_faint && !inking.inks[i].empty()) bold_layers.insert(*shape.layer);
  }
  std::erase_if(bold_layers, [&](std::size_t layer) {
    return has_pen_number(parse_label(picture.layers[layer].label));
  });
  for (SvgShape& shape : picture.shapes) {
    if (shape.is_faint && shape.layer && bold_layers.contains(*shape.layer)) shape.layer.reset();
  }
}

void drop_layers(SvgPicture& picture) {
  picture.losses["layers sorted by colour, since they are too many to get a pen each"] =
      picture.layers.size();
  picture.layers.clear();
  for (SvgShape& shape : picture.shapes) shape.layer.reset();
}

/// For each colour outside the layers, that of its pen.
std::map<std::uint32_t, Color> pen_colors(Inking& inking) {
  const SvgSettings& settings = *inking.settings;
  std::map<std::uint32_t, double> ink_mm;
  for (std::size_t i = 0; i < inking.inks.size(); ++i) {
    const SvgShape& shape = inking.picture.shapes[i];
    if (!shape.layer && !inking.inks[i].empty())
      ink_mm[pen_color_of(inking, look_of(inking, shape)).rgb] += mm_of(inking.inks[i]);
  }
  // People do own sets of 16 pens. A file with more colours was not made for pens.
  constexpr int a_set = 16;
  constexpr int a_few = 8;
  const int room = std::max(1, limits::pens - static_cast<int>(inking.picture.layers.size()));
  const int most = settings.max_pens.value_or(settings.pens == SvgPens::colors ? room : a_set);
  std::map<std::uint32_t, Color> colors;
  for (const auto& [rgb, mm] : ink_mm) colors[rgb] = {rgb};
  if (std::ssize(colors) <= std::min(most, room)) return colors;

  // No line may vanish into the pen of the paper's colour, nor come out of it.
  int count = std::min(settings.max_pens.value_or(a_few), room);
  if (count > 1 && ink_mm.erase(inking.paper.rgb) > 0) --count;
  for (const auto& [rgb, near] : nearest_of_few(ink_mm, static_cast<std::size_t>(count))) {
    colors[rgb] = near;
    note(inking.picture.losses, near.rgb != rgb,
         "colours drawn with the pen of a near one (svg.max_pens allows more pens)");
  }
  return colors;
}

/// How much a pen draws in each look.
class LookTally {
 public:
  /// `is_pens_color` is false for a shape that only borrows the pen.
  void add(const SvgShape& shape, const Pen& look, const ShapeInk& ink, bool is_pens_color,
           PenSizes sizes) {
    const double mm = mm_of(ink);
    if (is_pens_color) count(inks_[{!shape.is_faint, look.color.rgb, look.opacity}], mm);
    if (shape.width > sizes.finest_mm && look.width <= sizes.widest_mm)
      count(widths_[look.width], mm);
    draws_fills_ = draws_fills_ || shape.is_fill() || shape.is_text;
    hatches = hatches || !ink.hatch.empty();
  }

  /// Gives a pen the look that it draws most, of those that show on the paper.
  void dress(Pen& pen, const SvgSettings& settings) const {
    if (inks_.empty()) return;
    const auto& ink = *std::ranges::max_element(inks_, {}, [](const auto& own) {
      return std::pair(std::get<bool>(own.first), own.second);
    });
    pen.color = {std::get<std::uint32_t>(ink.first)};
    pen.opacity = std::get<double>(ink.first);
    const auto width =
        std::ranges::max_element(widths_, {}, [](const auto& own) { return own.second; });
    pen.width = width == widths_.end() ? Pen{}.width : width->first;
    pen.is_width_a_guess = true;
    // A broad pen would clog letters and outlines, and hatch more heavily than the pens beside it.
    if (draws_fills_) pen.width = std::min(pen.width, Pen{}.width);
    if (hatches) pen.width = settings.hatch.pen_mm();
  }

  bool hatches = false;

 private:
  /// The mm that are drawn, and a rank by which the earlier of two equals wins.
  using Amount = std::pair<double, int>;

  void count(Amount& amount, double mm) {
    if (amount.second == 0) amount.second = --last_rank_;
    amount.first += mm;
  }

  std::map<std::tuple<bool, std::uint32_t, double>, Amount> inks_;  // shows, colour and opacity
  std::map<double, Amount> widths_;
  bool draws_fills_ = false;
  int last_rank_ = 0;
};

void move_ink(ShapeInk& ink, bool is_text, double dot_mm, Layer& layer) {
  for (std::vector<Polyline>* const lines : {&ink.hatch, &ink.lines}) {
    for (Polyline& line : *lines) {
      if (length(line) < 0.002) {
        line = dot_at(line.front());
      } else if (dot_mm > 0 && stands_for_a_point(line, dot_mm)) {
        line = dot_at(bounds(line).center());
      }
      if (is_text) layer.lettering.push_back(line);
      layer.strokes.push_back(std::move(line));
    }
  }
}

void note_mismatch(Inking& inking, const SvgShape& shape, const Pen& pen, PenSizes sizes) {
  SvgLosses& losses = inking.picture.losses;
  const SvgSettings& settings = *inking.settings;
  const Pen look = look_of(inking, shape);
  const bool is_same_ink = pen_color_of(inking, look) == pen_color_of(inking, pen);
  const bool shares_a_layer = shape.layer || settings.pens == SvgPens::layers;
  note(
      losses, look.color != pen.color && !is_same_ink && shares_a_layer,
      R"(shapes drawn in their layer's main colour (svg.pens = "colors" gives each colour a pen))");
  note(losses, shape.width > sizes.finest_mm && std::abs(look.width - pen.width) > 0.25 * pen.width,
       "strokes drawn at their pen's width and not their own (with hatching, svg.widest_line makes "
       "areas of them)");
  note(losses,
       (gives_tints_pens(settings) ? !is_same_ink : shape.width > 0) &&
           std::abs(look.opacity - pen.opacity) > 0.25,
       "shapes drawn at their pen's opacity (pen.NAME.opacity) and not their own");
}

/// Hands each shape's ink to a pen, in paint order.
class PenSorter {
 public:
  PenSorter(Inking& inking, PenSizes sizes) : inking_(&inking), sizes_(sizes) {
    if (inking.settings->has_pens_by_color()) {
      colors_ = pen_colors(inking);
    } else {
      only_color_ = boldest_color(inking);
    }
  }

  std::vector<Layer> sort() && {
    const SvgPicture& picture = inking_->picture;
    for (std::size_t i = 0; i < picture.shapes.size(); ++i) {
      inking_->progress->check();
      open_layers_before(i);
      if (!inking_->inks[i].empty()) add(i);
    }
    open_layers_before(picture.shapes.size());
    bool has_hatching = false;
    for (const auto& [layer, tally] : tallies_) {
      tally.dress(layers_[layer].pen, *inking_->settings);
      has_hatching = has_hatching || tally.hatches;
    }
    for (const auto& [shape, layer] : drawn_)
      note_mismatch(*inking_, picture.shapes[shape], layers_[layer].pen, sizes_);
    // Bold ink goes on last, so that no hatching dulls the lines on it or soils a pale pen.
    if (has_hatching && picture.layers.empty()) {
      std::ranges::stable_sort(layers_, {}, [&](const Layer& own) {
        return inking_->contrast_of(color_on_paper(*inking_, own.pen));
      });
    }
    return std::move(layers_);
  }

 private:
  void open_layers_before(std::size_t shape) {
    const std::vector<SvgLayer>& own = inking_->picture.layers;
    while (opened_.size() < own.size() && own[opened_.size()].first <= shape)
      opened_.push_back(pens_.open_layer(own[opened_.size()].label, own[opened_.size()].look));
  }

  void add(std::size_t index) {
    const SvgShape& shape = inking_->picture.shapes[index];
    Pen look = look_of(*inking_, shape);
    bool is_pens_color = true;
    std::size_t layer = 0;
    if (shape.layer) {
      layer = opened_[*shape.layer];
    } else if (only_color_) {
      if (is_only_a_gap(*inking_, look.color, *only_color_)) return;
      look.color = *only_color_;
      layer = pens_.layer_of_color(look.color);
    } else {
      const Color own = pen_color_of(*inking_, look);
      is_pens_color = colors_.at(own.rgb) == own;
      layer = pens_.layer_of_color(colors_.at(own.rgb));
    }
    ShapeInk& ink = inking_->inks[index];
    tallies_[layer].add(shape, look, ink, is_pens_color, sizes_);
    drawn_.emplace_back(index, layer);
    move_ink(ink, shape.is_text || shape.is_marked_as_lettering, sizes_.dot_mm, layers_[layer]);
  }

  Inking* inking_;
  PenSizes sizes_;
  std::map<std::uint32_t, Color> colors_;
  std::optional<Color> only_color_;  // of all that is outside the layers, if that has one pen
  std::vector<Layer> layers_;
  PenAssigner pens_{layers_};
  std::vector<std::size_t> opened_;  // for each of the picture's layers
  std::map<std::size_t, LookTally> tallies_;
  std::vector<std::pair<std::size_t, std::size_t>> drawn_;  // each shape with ink, and its layer
};

}  // namespace

std::vector<Layer> sort_into_pens(Inking& inking, PenSizes sizes) {
  if (inking.settings->pens == SvgPens::automatic && inking.picture.layers.size() > limits::pens)
    drop_layers(inking.picture);
  if (inking.settings->has_pens_by_color()) take_faint_ink_from_layers(inking);
  return PenSorter(inking, sizes).sort();
}

}  // namespace inkfield

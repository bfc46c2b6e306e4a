#include "drawing/drawing.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <bit>
#include <cstdint>
#include <utility>

#include <set>
#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "geometry/shapes.h"

namespace inkfield {

namespace {

/// The words of a label that tell pens apart: colours, shades, kinds of pen and sizes.
std::set<std::string> pen_words_in(const std::string& text) {
  static const std::vector<std::string> telling{
      "light", "pale",      "dark",      "deep",     "copper", "bronze", "sepia",  "ochre",
      "umber", "fine",      "broad",     "thin",     "thick",  "pencil", "marker", "brush",
      "gel",   "fineliner", "ballpoint", "fountain", "micron", "posca",  "sharpie"};
  std::set<std::string> words;
  const std::string plain = lower_case(text);
  for (const std::string_view word : split(plain, " ,;:-_/+()[]")) {
    const bool is_size =
        word.find_first_of("0123456789") == 0 && (word.starts_with('0') || !number_in<int>(word));
    if (is_size || parse_color(word) || is_among(word, telling)) words.emplace(word);
  }
  return words;
}

}  // namespace

Drawing clip_to(Drawing drawing, Canvas canvas, const Progress& progress, double* cut_mm) {
  const InkArea area{canvas, {}};
  for (Layer& layer : drawing.layers) {
    for (Polyline& stroke : std::exchange(layer.strokes, {})) {
      progress.check();
      if (std::ranges::all_of(stroke, [&](Point p) { return canvas.contains(p); })) {
        layer.strokes.push_back(std::move(stroke));
        continue;
      }
      std::vector<Polyline> parts;
      draw_clipped(parts, stroke, area);
      std::erase_if(parts, is_speck);
      if (cut_mm != nullptr) *cut_mm += length(stroke) - length(parts);
      std::ranges::move(parts, std::back_inserter(layer.strokes));
    }
  }
  return drawing;
}

std::vector<std::string> pen_names(const std::vector<Layer>& layers) {
  std::vector<std::string> names;
  names.reserve(layers.size());
  for (const Layer& layer : layers) names.push_back(layer.pen.name);
  return names;
}

Drawing blank_like(const Drawing& drawing) {
  Drawing blank{drawing.page, {}};
  for (const Layer& layer : drawing.layers) blank.layers.push_back({layer.pen, {}, layer.label});
  return blank;
}

Drawing blank_drawing(const Page& page, const std::vector<Pen>& pens) {
  Drawing drawing{page, {}};
  for (const Pen& pen : pens) drawing.layers.push_back({pen, {}});
  return drawing;
}

void set_looks(Drawing& drawing, const Drawing& model) {
  drawing.page = model.page;
  for (std::size_t i = 0; i < model.layers.size(); ++i) {
    drawing.layers[i].pen = model.layers[i].pen;
    drawing.layers[i].label = model.layers[i].label;
  }
}

std::size_t bytes_of(const Drawing& drawing) {
  constexpr std::size_t heap_overhead = 16;
  std::size_t bytes = 0;
  for (const Layer& layer : drawing.layers) {
    for (const std::vector<Polyline>* const lines : {&layer.strokes, &layer.lettering}) {
      for (const Polyline& line : *lines)
        bytes += sizeof(Polyline) + heap_overhead + line.capacity() * sizeof(Point);
    }
  }
  return bytes;
}

double ink_length(const Drawing& drawing) {
  double sum = 0;
  for (const Layer& layer : drawing.layers) {
    for (const Polyline& stroke : layer.strokes) sum += length(stroke);
  }
  return sum;
}

bool has_ink(const Drawing& drawing) {
  return std::ranges::any_of(drawing.layers,
                             [](const Layer& layer) { return !layer.strokes.empty(); });
}

std::vector<Progress> layer_shares(const Drawing& drawing, const Progress& progress) {
  double all = 0;
  for (const Layer& layer : drawing.layers) all += static_cast<double>(layer.strokes.size());
  std::vector<Progress> shares;
  double done = 0;
  for (const Layer& layer : drawing.layers) {
    const double own = static_cast<double>(layer.strokes.size()) / std::max(all, 1.0);
    shares.push_back(progress.part(done, done + own));
    done += own;
  }
  return shares;
}

std::string label_of(const Drawing& drawing, std::size_t layer) {
  const Layer& own = drawing.layers[layer];
  LayerLabel label =
      parse_label(own.label.empty() ? fmt::format("{} {}", layer + 1, own.pen.name) : own.label);
  if (!own.label.empty() && label.codes == own.pen.codes) return own.label;
  label.codes = own.pen.codes;
  return to_text(label);
}

bool is_same_pen(const Layer& a, const Layer& b) {
  const LayerLabel first = parse_label(a.label);
  const LayerLabel second = parse_label(b.label);
  if (!first.number || first.number != second.number) return false;
  if (a.pen.color != b.pen.color || a.pen.width != b.pen.width || a.pen.opacity != b.pen.opacity)
    return false;
  if (!has_pen_number(first) || !has_pen_number(second)) return first.text == second.text;
  const std::set<std::string> named_first = pen_words_in(first.text);
  const std::set<std::string> named_second = pen_words_in(second.text);
  return named_first.empty() || named_second.empty() || named_first == named_second;
}

std::string fingerprint(const Drawing& drawing, const Progress& progress) {
  static_assert(std::endian::native == std::endian::little && sizeof(Point) == 16);
  std::uint64_t hash = 0;
  for (const Layer& layer : drawing.layers) {
    if (layer.strokes.empty()) continue;  // a spare pen is no part of the picture
    for (const Polyline& stroke : layer.strokes) {
      progress.check();
      hash = XXH64(stroke.data(), stroke.size() * sizeof(Point), hash);
    }
    hash = XXH64(nullptr, 0, hash);  // marks the change of pen
  }
  return fmt::format("{:016x}", hash);
}

void check_ink_length(const Drawing& drawing) {
  const double mm = ink_length(drawing);
  if (mm <= limits::ink_mm) return;
  throw InputError(
      fmt::format("the drawing has {:.0f} km of ink, and the limit is {:g} km; draw less", mm / 1e6,
                  limits::ink_mm / 1e6));
}

}  // namespace inkfield

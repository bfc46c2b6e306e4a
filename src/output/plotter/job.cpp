#include "plotter/job.h"

#include <fmt/format.h>

#include <algorithm>

#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "geometry/ruler.h"
#include "machine/refills.h"

namespace inkfield {
namespace {

constexpr double sliver_mm = 0.001;

void add_unless_sliver(Spans& spans, Span span) {
  if (span.to - span.from > sliver_mm) spans.push_back(span);
}

/// Numbers the pens as the official software does: by the labels' numbers. If none has one, by
/// position.
std::vector<std::optional<int>> pen_numbers(const Drawing& drawing) {
  std::vector<std::optional<int>> numbers;
  numbers.reserve(drawing.layers.size());
  for (const Layer& layer : drawing.layers) numbers.push_back(parse_label(layer.label).number);
  if (std::ranges::none_of(numbers, [](auto number) { return number.has_value(); })) {
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<int>(i + 1);
  }
  return numbers;
}

std::vector<Polyline> strokes_within(const Layer& layer, double start_mm, Span span,
                                     const Page& page) {
  std::vector<Polyline> strokes;
  for (const Polyline& stroke : layer.strokes) {
    const double mm = length(stroke);
    const double from = std::max(span.from - start_mm, 0.0);
    const double to = std::min(span.to - start_mm, mm);
    start_mm += mm;
    if (to - from > mm - 1e-6) {
      strokes.push_back(stroke);
    } else if (to - from > sliver_mm) {
      // The sheet, since a caption lies off the canvas.
      strokes.push_back(Ruler(stroke).slice(from, to, page.whole()));
    }
  }
  return strokes;
}

void add_with_refills(std::vector<PenRun>& runs, PenRun run, const Page& page, double& used_mm) {
  auto fillings = split_at_refills(run.ink, page, used_mm);
  run.ink.strokes.clear();
  for (std::vector<Polyline>& strokes : fillings) {
    if (!strokes.empty() || fillings.size() == 1) {
      PenRun& part = runs.emplace_back(run);
      const bool is_last = &strokes == &fillings.back();
      part.ink.strokes = std::move(strokes);
      if (!is_last) {
        part.span.to = part.span.from;
        for (const Polyline& stroke : part.ink.strokes) part.span.to += length(stroke);
      }
      run.span.from = part.span.to;
      run.ink.pen.codes.delay = 0;
    }
    run.stop = PenStop::refill;
  }
}

}  // namespace

double length(const Spans& spans) {
  double sum = 0;
  for (const Span span : spans) sum += span.to - span.from;
  return sum;
}

Spans overlap(const Spans& spans, const Spans& others) {
  Spans shared;
  for (const Span span : spans) {
    for (const Span other : others)
      add_unless_sliver(shared, {std::max(span.from, other.from), std::min(span.to, other.to)});
  }
  return shared;
}

Spans without(Spans spans, const Spans& others) {
  for (const Span other : others) {
    if (other.to <= other.from) continue;
    for (const Span span : std::exchange(spans, {})) {
      add_unless_sliver(spans, {span.from, std::min(span.to, other.from)});
      add_unless_sliver(spans, {std::max(span.from, other.to), span.to});
    }
  }
  return spans;
}

Spans merged(const Spans& spans) {
  Spans whole;
  for (const Span span : spans) {
    if (whole.empty() || std::abs(span.from - whole.back().to) > sliver_mm) whole.push_back(span);
    whole.back().to = span.to;
  }
  return whole;
}

Spans stretch_of(const Spans& spans, Span stretch) {
  Spans parts;
  double before_mm = 0;
  for (const Span span : spans) {
    const double shift = span.from - before_mm;
    add_unless_sliver(
        parts, {std::max(span.from, stretch.from + shift), std::min(span.to, stretch.to + shift)});
    before_mm += span.to - span.from;
  }
  return parts;
}

Spans spans_of(const Drawing& drawing) {
  Spans spans;
  double mm = 0;
  for (const Layer& layer : drawing.layers) {
    const double from = mm;
    for (const Polyline& stroke : layer.strokes) mm += length(stroke);
    spans.push_back({from, mm});
  }
  return spans;
}

Spans spans_of_pen(const Drawing& drawing, const std::string& pen) {
  const Spans all = spans_of(drawing);
  const auto names = pen_names(drawing.layers);
  if (is_among(pen, names)) return {all[index_of(pen, names)]};

  const int number = number_in<int>(pen).value_or(-1);
  const auto numbers = pen_numbers(drawing);
  Spans chosen;
  std::vector<std::string> known;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (numbers[i] == number || drawing.layers[i].label == pen) chosen.push_back(all[i]);
    known.push_back(numbers[i] ? fmt::format("{} ({})", names[i], numbers[i].value_or(0))
                               : names[i]);
  }
  if (chosen.empty()) {
    throw InputError(
        fmt::format("there is no pen \"{}\"; the pens are: {}", pen, joined(known, ", ")));
  }
  return chosen;
}

std::string shared_name(const Layer& layer) {
  const std::string& name = layer.pen.name;
  const std::string words = name_in_label(layer.label);
  const bool is_twin =
      name.starts_with(words + " ") && number_in<int>(name.substr(words.size())).has_value();
  return is_twin ? words : name;
}

Spans spans_of_namesakes(const Drawing& drawing, const std::string& name) {
  const Spans all = spans_of(drawing);
  Spans chosen;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (shared_name(drawing.layers[i]) == name) chosen.push_back(all[i]);
  }
  return chosen.empty() ? spans_of_pen(drawing, name) : chosen;
}

std::vector<PenRun> pen_runs(const Drawing& drawing, const Spans& spans) {
  const Spans layers = spans_of(drawing);
  std::vector<PenRun> runs;
  std::optional<std::size_t> held;
  double used_mm = 0;
  for (const Span wanted : spans) {
    for (std::size_t i = 0; i < layers.size(); ++i) {
      const Spans shared = overlap({wanted}, {layers[i]});
      if (shared.empty()) continue;
      const Layer& layer = drawing.layers[i];
      PenRun run{{layer.pen, strokes_within(layer, layers[i].from, shared.front(), drawing.page),
                  label_of(drawing, i)},
                 shared.front(),
                 layers[i].from};
      const bool keeps_pen =
          held && (held == i || !needs_stop_between(drawing.layers[*held], layer));
      run.stop = keeps_pen ? PenStop::none : PenStop::fit;
      if (!keeps_pen) used_mm = 0;
      add_with_refills(runs, std::move(run), drawing.page, used_mm);
      held = i;
    }
  }
  return runs;
}

Drawing drawing_of(const std::vector<PenRun>& runs, const Page& page) {
  Drawing drawing{page, {}};
  for (const PenRun& run : runs) drawing.layers.push_back(run.ink);
  return drawing;
}

}  // namespace inkfield

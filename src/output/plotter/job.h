#pragma once

// Which ink a plot is to draw. A place in a drawing is the length of line before it, in mm, counted
// through the pens in order.

#include <string>
#include <vector>

#include <cstdint>
#include "drawing/drawing.h"

namespace inkfield {

struct Span {
  double from = 0;
  double to = 0;

  bool operator==(const Span&) const = default;
};

using Spans = std::vector<Span>;

[[nodiscard]] double length(const Spans& spans);
/// These two keep the order of `spans`, and drop slivers too short to draw.
[[nodiscard]] Spans overlap(const Spans& spans, const Spans& others);
[[nodiscard]] Spans without(Spans spans, const Spans& others);
/// The spans, with each that starts where the one before it ends made part of that.
[[nodiscard]] Spans merged(const Spans& spans);
/// The stretch between two distances, counted along `spans` alone.
[[nodiscard]] Spans stretch_of(const Spans& spans, Span stretch);

/// The span of each layer.
[[nodiscard]] Spans spans_of(const Drawing& drawing);

/// The spans of the layers with this name, or else with this number. Throws if there are none.
[[nodiscard]] Spans spans_of_pen(const Drawing& drawing, const std::string& pen);

/// A layer's pen's name, without the number that tells it from an earlier layer with the same
/// words.
[[nodiscard]] std::string shared_name(const Layer& layer);
/// The same as `spans_of_pen`, but with every layer that shares the name.
[[nodiscard]] Spans spans_of_namesakes(const Drawing& drawing, const std::string& name);

/// What the person at the machine is asked to do before a run.
enum class PenStop : std::uint8_t { none, fit, refill };

/// An unbroken stretch of one pen's work.
struct PenRun {
  Layer ink;  // labelled
  Span span;
  double pen_start_mm = 0;
  PenStop stop = PenStop::fit;
};

[[nodiscard]] std::vector<PenRun> pen_runs(const Drawing& drawing, const Spans& spans);

/// A drawing with a layer for each run.
[[nodiscard]] Drawing drawing_of(const std::vector<PenRun>& runs, const Page& page);

}  // namespace inkfield

#include "report/report.h"

#include <fmt/format.h>

#include <cmath>
#include "core/text.h"
#include "core/units.h"
#include "drawing/ink_mask.h"
#include "paths/ink/coats.h"
#include "plotter/estimate.h"

namespace inkfield {
namespace {

void add(Figures& figures, const Layer& layer) {
  const Polyline* previous = nullptr;
  for (const Polyline& stroke : layer.strokes) {
    figures.strokes += 1;
    figures.points += stroke.size();
    figures.pen_down_mm += length(stroke);
    if (previous != nullptr) figures.pen_up_mm += distance(previous->back(), stroke.front());
    previous = &stroke;
  }
}

/// The root mean square of the inked share less the target, once both are blurred as at arm's
/// length.
double tone_error(const InkMask& ink, const Grid& target, const Progress& progress) {
  constexpr double blur_mm = 1.5;
  const Grid cells = zero_grid(target.box, blur_mm / 3);
  const Grid wanted = resampled(target, cells.box, cells.columns, cells.rows, progress);
  const Point half = cells.cell_size() / 2;
  const Grid excess = grid_like(cells, progress, [&](std::size_t x, std::size_t y) {
    const Point middle = cells.middle_of(x, y);
    return static_cast<float>(ink.coverage_of({middle - half, middle + half})) - wanted.row(y)[x];
  });
  const Grid seen = blurred(excess, blur_mm, progress);
  double sum = 0;
  for (const float value : seen.values) sum += value * value;
  return std::sqrt(sum / static_cast<double>(seen.values.size()));
}

/// The figures that no machine has a say in.
struct InkFigures {
  Figures all;
  std::vector<Figures> pens;
};

std::size_t bytes_of(const InkFigures& figures) { return figures.pens.size() * sizeof(Figures); }

InkFigures ink_figures(const Picture& picture, const Progress& progress) {
  const Drawing& drawing = picture.drawing;
  InkFigures figures;
  figures.all.peak_coats = peak_coats(drawing, progress.part(0, 0.4));
  const std::vector<Progress> shares = layer_shares(drawing, progress.part(0.4, 1));
  InkMask all_ink(drawing.page.canvas);
  double squared_errors = 0;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const Layer& layer = drawing.layers[i];
    InkMask ink(drawing.page.canvas);
    ink.draw(layer, shares[i].step(0, 2));
    all_ink.merge(ink);
    Figures& own = figures.pens.emplace_back();
    own.coverage = ink.coverage();
    own.peak_coats = drawing.layers.size() == 1
                         ? figures.all.peak_coats
                         : peak_coats({drawing.page, {layer}}, shares[i].step(1, 2));
    for (const ToneTarget& target : picture.targets) {
      if (target.layer != i) continue;
      const double error = tone_error(ink, target.shares, shares[i]);
      own.tone_error = std::max(own.tone_error.value_or(0), error);
      squared_errors += error * error;
    }
    add(own, layer);
    add(figures.all, layer);
  }
  figures.all.coverage = all_ink.coverage();
  if (!picture.targets.empty())
    figures.all.tone_error =
        std::sqrt(squared_errors / static_cast<double>(picture.targets.size()));
  return figures;
}

}  // namespace

Figures rounded(Figures figures) {
  const auto round = [](double& figure, double scale) {
    figure = std::round(figure * scale) / scale;
  };
  round(figures.pen_down_mm, 1e3);
  round(figures.pen_up_mm, 1e3);
  round(figures.coverage, 1e6);
  round(figures.peak_coats, 1e2);
  round(figures.plot_seconds, 1e3);
  if (figures.tone_error) round(*figures.tone_error, 1e4);
  return figures;
}

Report measure(const Rendering& rendering, std::optional<std::int64_t> seed,
               const Progress& progress, const Cache& cache) {
  const Progress measuring = progress.stage("measuring");
  const Drawing& drawing = rendering.drawing;
  const InkFigures ink = cache.get(rendering.key, progress,
                                   [&] { return ink_figures(rendering, measuring.part(0, 0.8)); });
  const std::vector<double> seconds =
      plot_seconds(drawing, rendering.machine, measuring.part(0.8, 1));
  Report report{seed, rendering.fingerprint, rendering.savings, ink.all, {}};
  for (std::size_t i = 0; i < seconds.size(); ++i) {
    report.pens.emplace_back(drawing.layers[i].pen, ink.pens[i]).second.plot_seconds = seconds[i];
    report.all.plot_seconds += seconds[i];
  }
  return report;
}

std::vector<std::string> photo_pens_in(const Report& report) {
  std::vector<std::string> names;
  for (const auto& [pen, figures] : report.pens) {
    if (figures.tone_error) names.push_back(pen.name);
  }
  return names;
}

std::string to_table(const Report& report) {
  std::string table = report.seed ? fmt::format("seed {}, ", *report.seed) : "";
  table += fmt::format("fingerprint {}\n{:>9}{:>10}{:>12}{:>10}{:>10}{:>12}{:>13}  pen\n",
                       report.fingerprint, "strokes", "points", "pen down m", "pen up m",
                       "coverage", "peak coats", "plot time");
  const auto add_row = [&](const Figures& f, std::string_view name) {
    table += fmt::format("{:>9}{:>10}{:>12.2f}{:>10.2f}{:>9.1f}%{:>12.1f}{:>13}  {}\n", f.strokes,
                         f.points, f.pen_down_mm / 1000, f.pen_up_mm / 1000, 100 * f.coverage,
                         f.peak_coats, duration_text(f.plot_seconds), name);
  };
  for (const auto& [pen, figures] : report.pens) add_row(figures, pen.name);
  if (report.pens.size() != 1) add_row(report.all, "(all)");
  if (report.all.tone_error) table += fmt::format("tone error {:.3f}\n", *report.all.tone_error);
  if (report.all.tone_error && report.pens.size() > 1)
    table += "the photo's pens: " + joined(photo_pens_in(report), ", ") + "\n";
  return table + describe_savings(report.savings, report.all.pen_down_mm);
}

std::string describe_savings(const Savings& savings, double ink_left_mm) {
  const double whole_mm = ink_left_mm + savings.skip_inked + savings.max_coats;
  std::string lines;
  for (const auto& [pass, mm] :
       {std::pair{"skip_inked", savings.skip_inked}, {"max_coats", savings.max_coats}}) {
    if (mm > 0.01)
      lines += fmt::format("paths.{} left out {:.0f} mm of line, {:.2g}% of the ink\n", pass,
                           std::ceil(mm), std::min(100 * mm / whole_mm, 99.0));
  }
  return lines;
}

}  // namespace inkfield

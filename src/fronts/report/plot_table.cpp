#include "report/plot_table.h"

#include <fmt/format.h>

#include "core/text.h"
#include "core/units.h"
#include "report/report.h"

namespace inkfield {

std::string to_table(const Plot& plot) {
  const Page& page = plot.ink.drawing.page;
  std::string table = fmt::format(
      "a page of {:g} by {:g} mm on the {} model, {} {} corner {}at "
      "home\n{:>9}{:>9}{:>13}{:>9}{:>9}  pen\n",
      page.size.x, page.size.y,
      names(Model{}).at(static_cast<std::size_t>(plot.machine.settings.model)),
      plot.ink.is_turned ? "turned so that its" : "with its",
      corner_at_home(page, plot.machine.bed), plot.ink.is_turned ? "is " : "", "strokes", "line m",
      "time", "from m", "to m");
  std::size_t strokes = 0;
  double mm = 0;
  double seconds = 0;
  for (std::size_t i = 0; i < plot.runs.size(); ++i) {
    const auto& [ink, span, pen_start_mm, needs_prompt] = plot.runs[i];
    table += fmt::format("{:>9}{:>9.2f}{:>13}{:>9.2f}{:>9.2f}  {}{}\n", ink.strokes.size(),
                         (span.to - span.from) / 1000, duration_text(plot.run_seconds[i]),
                         span.from / 1000, span.to / 1000, one_line(ink.label),
                         needs_prompt ? "" : "  (the same pen, with no stop)");
    strokes += ink.strokes.size();
    mm += span.to - span.from;
    seconds += plot.run_seconds[i];
  }
  if (plot.runs.size() != 1) {
    table += fmt::format("{:>9}{:>9.2f}{:>13}{:>18}  (all)\n", strokes, mm / 1000,
                         duration_text(seconds), "");
  }
  return table + describe_savings(plot.ink.savings, ink_length(plot.ink.drawing));
}

}  // namespace inkfield

#include "report/plot_table.h"

#include <fmt/format.h>

#include "core/text.h"
#include "core/units.h"
#include "report/report.h"

namespace inkfield {

std::vector<PlotRow> rows_of(const Plot& plot) {
  std::vector<PlotRow> rows;
  for (std::size_t i = 0; i < plot.runs.size(); ++i) {
    const PenRun& run = plot.runs[i];
    if (rows.empty() || run.stop != PenStop::refill ||
        run.pen_start_mm != rows.back().first->pen_start_mm)
      rows.push_back({&run, run.span});
    PlotRow& row = rows.back();
    row.span.to = run.span.to;
    row.mm += run.span.to - run.span.from;
    row.strokes += run.ink.strokes.size();
    row.seconds += plot.run_seconds[i];
    if (run.stop == PenStop::refill) ++row.refills;
  }
  return rows;
}

std::string to_table(const Plot& plot) {
  const Page& page = plot.ink.drawing.page;
  std::string table = fmt::format(
      "a page of {:g} by {:g} mm on the {} model, {} {} corner {}at "
      "home, the machine's {} corner\n{:>9}{:>9}{:>13}{:>9}{:>9}  pen\n",
      page.size.x, page.size.y, name_of(plot.machine.settings.model),
      plot.ink.is_turned ? "turned so that its" : "with its",
      corner_at_home(page, plot.machine.bed), plot.ink.is_turned ? "is " : "",
      home_corner(plot.machine.bed), "strokes", "line m", "time", "from m", "to m");
  const std::vector<PlotRow> rows = rows_of(plot);
  PlotRow all;
  for (const PlotRow& row : rows) {
    table += fmt::format("{:>9}{:>9.2f}{:>13}{:>9.2f}{:>9.2f}  {}{}{}\n", row.strokes,
                         row.mm / 1000, duration_text(row.seconds), row.span.from / 1000,
                         row.span.to / 1000, one_line(row.first->ink.label),
                         row.first->stop == PenStop::none ? "  (the same pen, with no stop)" : "",
                         row.refills > 0 ? "  (" + counted(row.refills, "refill") + ")" : "");
    all.strokes += row.strokes;
    all.mm += row.mm;
    all.seconds += row.seconds;
  }
  if (rows.size() != 1) {
    table += fmt::format("{:>9}{:>9.2f}{:>13}{:>18}  (all)\n", all.strokes, all.mm / 1000,
                         duration_text(all.seconds), "");
  }
  return table + describe_savings(plot.ink.savings, ink_length(plot.ink.drawing));
}

}  // namespace inkfield

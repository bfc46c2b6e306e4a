#include "app/layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/sheets.h"
#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

Source load_card(const LayoutRequest& request, std::size_t index, const Progress& progress) {
  SourceRequest source{request.sources[index], request.edits};
  std::erase_if(source.edits, is_for_the_sheet);
  source.svg_passes.order = Order::fast;
  source.within_seconds = request.within_seconds;
  try {
    return load_source(source, progress.silent());
  } catch (const InputError& error) {
    if (error.where.argument.empty()) throw;
    throw error.with_remark(
        fmt::format(" (for {}{})", source.path.string(),
                    names_an_svg(source) ? "; an SVG's strokes are drawn already" : ""));
  }
}

void take_passes(const Source& source, PathSettings& sheet) {
  const PathSettings& own = source.paths();
  sheet.order = std::max(sheet.order, own.order);  // best goes over fast, and none over both
  sheet.reverse = sheet.reverse && own.reverse;
  // Each card has had its own limit, and a plot of the sheet must take no more from any.
  sheet.max_coats =
      std::min(sheet.max_coats, own.max_coats) == 0 ? 0 : std::max(sheet.max_coats, own.max_coats);
}

/// Reads every source, so that no fault in one shows only after some sheets are written. It keeps
/// none, since a long animation would not fit in memory.
SheetPlan plan_sheets(const LayoutRequest& request, std::vector<std::string>& warnings,
                      const Progress& progress) {
  SheetPlan plan;
  Color paper;
  for (std::size_t i = 0; i < request.sources.size(); ++i) {
    progress.report(i, request.sources.size());
    const Source source = load_card(request, i, progress);
    const Page& page = source.blank.page;
    if (i == 0) {
      plan.title = source.file.title;
      plan.workshop.machines = source.file.machines;
      paper = page.paper;
    } else if (source.machine.settings.model != plan.workshop.machines.plotter.model) {
      warnings.push_back(fmt::format("{} is for another plotter.model; the sheets have that of {}",
                                     request.sources[i].string(), request.sources[0].string()));
    }
    take_passes(source, plan.workshop.paths);
    plan.cell = {std::max(plan.cell.x, page.size.x), std::max(plan.cell.y, page.size.y)};
    std::ranges::copy(source.files, std::back_inserter(plan.inputs));
    std::ranges::copy(source.warnings, std::back_inserter(warnings));
  }
  plan.workshop.page = sheet_settings(request.edits, paper, 0);
  return plan;
}

LaidSheet fill_sheet(const LayoutRequest& request, const Page& page, const CellGrid& grid,
                     std::size_t first, const Progress& progress) {
  LaidSheet sheet{{page, {}}};
  const std::size_t count = std::min(grid.cells(), request.sources.size() - first);
  std::size_t points = 0;
  for (std::size_t i = 0; i < count; ++i) {
    progress.report(i, count);
    const std::string name = request.sources[first + i].string();
    Source source = load_card(request, first + i, progress);
    // The whole sheet is ordered, but bridges are drawn before that.
    if (!source.svg.keys.paths.bridge) source.svg.keys.paths.order = Order::none;
    Rendering rendering = draw(source, progress.silent());
    for (const std::string& warning : rendering.warnings)
      sheet.warnings.push_back(fmt::format("{}: {}", name, warning));
    if (!source.recipe && rendering.savings.max_coats > 0)
      sheet.warnings.push_back(
          fmt::format("{}: {}", name,
                      trimmed(describe_savings(rendering.savings, ink_length(rendering.drawing)))));
    for (const Layer& layer : rendering.drawing.layers) points += vertex_count(layer.strokes);
    if (points > limits::points) {
      throw InputError(fmt::format("a sheet has over the limit of {} million points",
                                   limits::points / 1'000'000),
                       Remedy::smaller_grid);
    }
    lay_on(sheet, grid, std::move(rendering.drawing), name);
  }
  if (request.has_marks) add_crop_marks(sheet);
  return sheet;
}

}  // namespace

WrittenLayout write_layout(const LayoutRequest& request, const Progress& progress) {
  WrittenLayout written;
  std::vector<std::string> warnings;
  const SheetPlan plan = plan_sheets(request, warnings, progress.stage("reading"));
  const Page page = lay_out(plan.workshop.page);
  const CellGrid grid = plan_grid(page, plan.cell, request.gap, request.grid);
  written.grid = grid.shape;
  written.sheets = (request.sources.size() + grid.cells() - 1) / grid.cells();
  const std::vector<Outputs> outputs = sheet_outputs(request.output, written.sheets, plan);

  WrittenFiles files;
  for (std::size_t i = 0; i < written.sheets; ++i) {
    LaidSheet sheet = fill_sheet(request, page, grid, i * grid.cells(), progress.stage("drawing"));
    const Rendering rendering =
        write_sheet(std::move(sheet.drawing), plan, outputs[i], progress, files);
    std::ranges::copy(sheet.warnings, std::back_inserter(warnings));
    if (request.wants_reports) written.reports.push_back(measure(rendering, {}, progress));
  }
  for (const FileSet& set : outputs.front().sets) set_stale_files_aside(set, plan.inputs, files);
  written.files = std::move(files.paths);
  written.notes = std::move(files.notes);
  std::ranges::copy(files.warnings, std::back_inserter(warnings));
  for (const std::string& warning : warnings) {
    if (!is_among(warning, written.warnings)) written.warnings.push_back(warning);
  }
  return written;
}

}  // namespace inkfield

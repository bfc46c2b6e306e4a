#include "app/tile.h"

#include <fmt/format.h>

#include "app/sheets.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "formats/pdf.h"

namespace inkfield {

namespace {

/// Unless the user has said which way up they lie.
void turn_for_fewer_sheets(PageSettings& page, const Drawing& drawing, double overlap) {
  if (page.orientation || !std::holds_alternative<Paper>(page.size)) return;
  PageSettings upright = page;
  upright.orientation = Orientation::portrait;
  if (plan_tiles(drawing, lay_out(upright), overlap).count() <
      plan_tiles(drawing, lay_out(page), overlap).count())
    page = upright;
}

}  // namespace

WrittenTiles write_tiles(TileRequest request, const Progress& progress) {
  constexpr double usual_margin_mm = 10;
  const Edits edits = request.source.edits;
  std::erase_if(request.source.edits, is_for_the_sheet);
  Source source = load_source(request.source, progress);
  PageSettings page = sheet_settings(edits, source.blank.page.paper, usual_margin_mm);
  for (const std::string& path : request.output.paths) (void)format_of(path);
  const Rendering whole = draw(source, progress);
  turn_for_fewer_sheets(page, whole.drawing, request.overlap);
  const Page sheet = lay_out(page);
  const bool has_margin =
      Box{{}, sheet.size}.grown(1e-9 - least_tile_margin).encloses(sheet.canvas.box);
  if (!has_margin && request.has_marks)
    throw InputError({.key = "page.margin"},
                     fmt::format("marks lie in the sheets' margins, which must be at least {} mm",
                                 least_tile_margin));
  std::vector<std::string> warnings = source.warnings;
  if (!has_margin)
    warnings.push_back(
        fmt::format("the sheets have no labels, which need a margin of {} mm", least_tile_margin));
  const PathSettings passes{.max_coats = source.paths().max_coats,
                            .reverse = source.paths().reverse};
  SheetPlan plan{{page, {}, passes, source.file.machines}, source.file.title, {}, source.files};
  if (source.recipe) plan.workshop.paths.order = source.paths().order;
  std::ranges::copy(whole.warnings, std::back_inserter(warnings));
  WrittenTiles written{plan_tiles(whole.drawing, sheet, request.overlap), {}};
  const TileGrid& grid = written.grid;
  WrittenFiles& files = written.files;
  const std::vector<Outputs> outputs = sheet_outputs(request.output, grid.count(), plan);
  const std::string map =
      std::filesystem::path(request.output.paths.front()).replace_extension().string() + "-map.pdf";
  check_writable(map);
  check_not_an_input(map, plan.inputs);

  const Progress tiling = progress.stage("tiling");
  std::vector<Drawing> tiles = cut_into_tiles(whole.drawing, grid, tiling.silent());
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    tiling.report(i, tiles.size());
    if (has_margin) label_tile(tiles[i], grid, i, plan.title, request.has_marks);
    (void)write_sheet(std::move(tiles[i]), plan, outputs[i], tiling.silent(), files);
  }
  for (const FileSet& set : outputs.front().sets) set_stale_files_aside(set, plan.inputs, files);
  const std::string bytes =
      encode_pdf(map_of_tiles(whole.drawing, grid, plan.title), {plan.title, {}, {}});
  keep_earlier_file(map, bytes, files);  // since nobody named it
  write_file(map, bytes);
  files.paths.push_back(map);
  files.warnings.insert(files.warnings.begin(), warnings.begin(), warnings.end());
  return written;
}

}  // namespace inkfield

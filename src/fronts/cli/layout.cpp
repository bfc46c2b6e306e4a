#include "app/layout.h"

#include <fmt/format.h>

#include "app/tile.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "core/error.h"
#include "core/text.h"
#include "core/units.h"
#include "report/json.h"

namespace inkfield {
namespace {

GridShape parse_grid(const std::string& text) {
  const std::string lower = lower_case(text);
  std::string_view rest = lower;
  const int columns = number_in<int>(take_until(rest, "x")).value_or(0);
  const int rows = number_in<int>(trimmed(rest)).value_or(0);
  if (columns >= 1 && rows >= 1) return {columns, rows};
  throw InputError(
      fmt::format("--grid must be columns by rows, such as 4x2, not \"{}\"", one_line(text)));
}

double mm_in(std::string_view flag, const std::string& text) {
  const double mm = number_in<double>(text).value_or(parse_length(text).value_or(-1));
  if (mm >= 0 && mm <= limits::page_mm) return mm;
  throw InputError(
      fmt::format("{} must be a length from 0 to {} mm, such as 5 or 0.25in, not \"{}\"", flag,
                  limits::page_mm, one_line(text)));
}

}  // namespace

void run(const LayoutCommand& command) {
  LayoutRequest request{{command.sources.begin(), command.sources.end()},
                        parse_edits(command.sets, "--set")};
  if (command.grid) request.grid = parse_grid(*command.grid);
  request.gap = mm_in("--gap", command.gap);
  request.has_marks = command.marks;
  if (command.within) request.within_seconds = seconds_in("--within", *command.within);
  request.wants_reports = command.printing.json;
  request.output = command.output;
  const WrittenLayout written =
      with_progress(command.printing.quiet,
                    [&](const Progress& progress) { return write_layout(request, progress); });
  print_warnings(written.warnings);
  print_notes(written.notes);
  if (!command.printing.quiet) {
    print_note(fmt::format("{} on {}, {} by {}", counted(command.sources.size(), "drawing"),
                           counted(written.sheets, "sheet"), written.grid.columns,
                           written.grid.rows));
  }
  print_outcome(command.printing, written.files, [&] {
    return layout_json(written.grid.columns, written.grid.rows, written.reports, written.files);
  });
}

void run(const TileCommand& command) {
  const TileRequest request{request_of(command.source), mm_in("--overlap", command.overlap),
                            command.marks, command.output};
  const WrittenTiles written = with_progress(command.printing.quiet, [&](const Progress& progress) {
    return write_tiles(request, progress);
  });
  const TileGrid& grid = written.grid;
  print_warnings(written.files.warnings);
  print_notes(written.files.notes);
  if (!command.printing.quiet)
    print_note(
        fmt::format("{}, {} by {}", counted(grid.count(), "sheet"), grid.columns, grid.rows));
  print_outcome(command.printing, written.files.paths,
                [&] { return tiles_json(grid, written.files.paths); });
}

}  // namespace inkfield

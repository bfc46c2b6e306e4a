#include "app/sheets.h"

#include "core/error.h"
#include "core/files.h"

namespace inkfield {

bool is_for_the_sheet(const Edit& edit) { return edit.key == "page" || reaches_into(edit, "page"); }

PageSettings sheet_settings(const Edits& edits, Color paper, double margin_mm) {
  PageSettings page{.orientation{}, .margin = margin_mm, .color = paper};
  edit_page(edits, page);
  if (page.shape != CanvasShape::rect)
    throw InputError({.key = "page.shape"}, "page.shape cannot be a circle for a sheet of pages");
  return page;
}

std::vector<Outputs> sheet_outputs(const OutputRequest& request, std::size_t sheets,
                                   const SheetPlan& plan) {
  std::vector<FileSet> sets;
  sets.reserve(request.paths.size());
  for (const std::string& path : request.paths) {
    if (!request.may_replace_source)
      check_not_an_input(path, plan.inputs);  // or an earlier sheet would be taken for a card
    sets.push_back({path, request.split_pens, true});
  }
  std::vector<Outputs> outputs;
  for (std::size_t number = 1; number <= sheets; ++number) {
    OutputRequest own = request;
    for (std::string& path : own.paths) path = sheet_file(path, number, sheets);
    outputs.push_back(check_outputs(own, "", {lay_out(plan.workshop.page), {}}, plan.inputs));
    outputs.back().sets = sets;
  }
  return outputs;
}

Rendering write_sheet(Drawing sheet, const SheetPlan& plan, const Outputs& outputs,
                      const Progress& progress, WrittenFiles& files) {
  Workshop workshop = plan.workshop;
  for (const Layer& layer : sheet.layers) workshop.pens.push_back(layer.pen);
  workshop.pens = pens_to_store(std::move(workshop.pens));
  // A seam that moved would add a coat.
  PathSettings ordering = no_passes;
  ordering.order = workshop.paths.order;
  ordering.reverse = workshop.paths.reverse;
  ordering.keeps_seams = true;
  Rendering rendering = render(picture_of(std::move(sheet), {}, progress), ordering,
                               profile_of(workshop.machines.plotter), {}, progress);
  FileOptions file = file_options(workshop, plan.title);
  file.fingerprint = rendering.fingerprint;
  add_outputs(outputs, rendering.drawing, file, progress, files);
  warn_about_files(outputs.request.paths, rendering.drawing, file, files.warnings);
  return rendering;
}

}  // namespace inkfield

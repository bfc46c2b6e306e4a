#include "studio/plot_plan.h"

#include <utility>

#include "app/quicker_plot.h"
#include "core/text.h"
#include "report/plot_table.h"
#include "studio/packet.h"

namespace inkfield {

PageJson spans_json(const Spans& spans) {
  PageJson list = PageJson::array();
  for (const Span span : spans) list.push_back({span.from, span.to});
  return list;
}

PageJson dry_run_of(PlotRequest request, const Progress& progress) {
  request.is_dry_run = true;
  const PlannedPlot planned = plan_plot(std::move(request), progress);
  const Plot& plot = planned.plot;
  PageJson runs = PageJson::array();
  for (const PlotRow& row : rows_of(plot)) {
    runs.push_back({{"pen", row.first->ink.pen.name},
                    {"color", to_hex(row.first->ink.pen.color)},
                    {"strokes", row.strokes},
                    {"mm", row.mm},
                    {"seconds", row.seconds},
                    {"refills", row.refills}});
  }
  std::vector<std::string> pens;
  for (const Layer& layer : plot.ink.drawing.layers) {
    const std::string name = shared_name(layer);
    if (!layer.strokes.empty() && !is_among(name, pens)) pens.push_back(name);
  }
  return {{"runs", runs},
          {"pens", pens},
          {"size", page_json(plot.ink.drawing.page.size)},
          {"corner", corner_at_home(plot.ink.drawing.page, plot.machine.bed)},
          {"home", home_corner(plot.machine.bed)},
          {"model", title_of(plot.machine.settings.model)},
          {"isOwnMachine", plot.machine.is_users_own},
          {"savedPort", plot.machine.port},
          {"isGrbl", !can_be_found(plot.machine)},
          {"warnings", planned.warnings}};
}

PageJson quicker_plot_of(const SourceRequest& source, const Progress& progress) {
  const auto quicker =
      quicker_plot(plan_plot({.source = source, .is_dry_run = true}, progress), progress);
  if (!quicker) return {{"keys", PageJson::array()}};
  std::vector<std::string> names;
  for (const std::string& key : quicker->keys) names.push_back("paths." + key);
  return {{"keys", quicker->keys},
          {"text", describe_saving(*quicker, "Turning on " + joined(names, " and ")) + "."}};
}

std::string unfinished_sheet_of(const SourceRequest& source, const Progress& progress) {
  const Plot plot =
      plan_plot({.source = source, .resume = true, .is_dry_run = true}, progress).plot;
  return packet_of(plot.ink.drawing, {{"left", spans_json(plot.left)}});
}

}  // namespace inkfield

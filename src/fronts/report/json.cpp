#include "report/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace inkfield {
namespace {

using Json = nlohmann::ordered_json;

void add(Json& json, const Figures& exact) {
  const Figures figures = rounded(exact);
  json["strokes"] = figures.strokes;
  json["points"] = figures.points;
  json["pen_down_mm"] = figures.pen_down_mm;
  json["pen_up_mm"] = figures.pen_up_mm;
  json["coverage"] = figures.coverage;
  json["peak_coats"] = figures.peak_coats;
  json["plot_seconds"] = figures.plot_seconds;
  json["tone_error"] = figures.tone_error ? Json(*figures.tone_error) : Json();
}

Json json_of(const FinalState& state) {
  Json json;
  if (!state.name.empty()) json["name"] = state.name;
  json["steps_computed"] = state.steps;
  if (state.totals.energy) json["total_energy"] = *state.totals.energy;
  if (state.totals.interactions) json["interactions_computed"] = *state.totals.interactions;
  const Particles& p = state.particles;
  Json& particles = json["particles"] = Json::array();
  for (std::size_t i = 0; i < p.count(); ++i) {
    particles.push_back({{"x", p.position[i].x},
                         {"y", p.position[i].y},
                         {"vx", p.velocity[i].x},
                         {"vy", p.velocity[i].y},
                         {"mass", p.mass[i]}});
    if (!p.alive(i)) particles.back()["alive"] = false;
  }
  return json;
}

/// A file's name need not be UTF-8.
std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json json_of(const Report& report) {
  Json json{{"seed", report.seed ? Json(*report.seed) : Json()},
            {"fingerprint", report.fingerprint}};
  add(json, report.all);
  json["max_coats_removed_mm"] = std::round(std::abs(report.savings.max_coats) * 1e3) / 1e3;
  json["skip_inked_removed_mm"] = std::round(std::abs(report.savings.skip_inked) * 1e3) / 1e3;
  json["photo_pens"] = photo_pens_in(report);
  json["pens"] = Json::array();
  for (const auto& [pen, figures] : report.pens) {
    Json entry{{"name", pen.name}, {"color", to_hex(pen.color)}};
    add(entry, figures);
    json["pens"].push_back(entry);
  }
  return json;
}

}  // namespace

std::string to_json(const Report& report, const std::vector<std::string>& files) {
  Json json = json_of(report);
  json["files"] = files;
  return line_of(json);
}

std::string to_json(const Inspection& inspection, const std::vector<std::string>& files) {
  Json json{{"curves", Json::array()}, {"distributions", Json::array()}, {"files", files}};
  for (const Graph& graph : inspection.graphs) json["curves"].push_back(graph.title);
  for (const Histogram& histogram : inspection.histograms) {
    Json entry{{"key", histogram.key}};
    for (std::size_t i = 0; i < histogram.names.size(); ++i)
      entry["shares"][histogram.names[i]] = histogram.shares[i];
    if (histogram.names.empty())
      entry.update({{"mean", histogram.mean}, {"deviation", histogram.deviation}});
    json["distributions"].push_back(entry);
  }
  return line_of(json);
}

std::string to_json(const std::vector<FoundBoard>& boards) {
  Json json{{"boards", Json::array()}};
  for (const FoundBoard& board : boards)
    json["boards"].push_back({{"port", board.port}, {"nickname", board.nickname}});
  return line_of(json);
}

std::string to_json(const MachineStatus& status) {
  const auto& place = status.place;
  if (!status.state.empty()) {
    return line_of({{"port", status.port},
                    {"firmware", status.firmware},
                    {"state", status.state},
                    {"x_mm", place ? Json(place->x) : Json()},
                    {"y_mm", place ? Json(place->y) : Json()},
                    {"limits", status.limits}});
  }
  return line_of({{"port", status.port},
                  {"firmware", status.firmware},
                  {"supply_volts", std::round(status.supply_volts * 10) / 10},
                  {"motor_power", status.has_motor_power},
                  {"motors_on", status.are_motors_on},
                  {"pen_up", status.is_pen_up},
                  {"x_mm", place ? Json(place->x) : Json()},
                  {"y_mm", place ? Json(place->y) : Json()}});
}

std::string batch_json(std::size_t drawn, std::size_t kept,
                       const std::vector<std::string>& failures,
                       const std::vector<std::string>& files) {
  return line_of(
      {{"drawn", drawn}, {"up_to_date", kept}, {"failures", failures}, {"files", files}});
}

std::string layout_json(int columns, int rows, const std::vector<Report>& sheets,
                        const std::vector<std::string>& files) {
  Json json{{"columns", columns}, {"rows", rows}, {"sheets", Json::array()}, {"files", files}};
  for (const Report& sheet : sheets) json["sheets"].push_back(json_of(sheet));
  return line_of(json);
}

std::string tiles_json(const TileGrid& grid, const std::vector<std::string>& files) {
  Json json{
      {"columns", grid.columns}, {"rows", grid.rows}, {"tiles", Json::array()}, {"files", files}};
  for (std::size_t i = 0; i < grid.count(); ++i) {
    const Point corner = grid.window(i).low - grid.sheet.canvas.box.low;
    json["tiles"].push_back({{"name", grid.name_of(i)}, {"x", corner.x}, {"y", corner.y}});
  }
  return line_of(json);
}

std::string to_json(const FinalState& state) {
  Json json = json_of(state);
  for (const FinalState& scene : state.scenes) json["scenes"].push_back(json_of(scene));
  return line_of(json);
}

}  // namespace inkfield

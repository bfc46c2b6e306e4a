#include "plotter/grbl/replies.h"

#include <array>
#include <cmath>

#include "core/text.h"

namespace inkfield {
namespace {

using ReplyKind = GrblReply::Kind;

std::optional<double> measure_in(std::string_view text) {
  const auto number = number_in<double>(text);
  return number && std::abs(*number) < 1e9 ? number : std::nullopt;
}

GrblReply status_reply(std::string_view fields) {
  GrblStatus status{std::string(take_until(fields, "|"))};
  if (status.state.find(",MPos") != std::string::npos ||
      status.state.find(",WPos") != std::string::npos)
    return {ReplyKind::too_old};
  for (std::string_view field : split(fields, "|")) {
    const std::string_view name = take_until(field, ":");
    if (name == "MPos") status.machine_position = position_in(field);
    if (name == "WPos") status.work_position = position_in(field);
    if (name == "WCO") status.work_offset = position_in(field);
  }
  if (status.state.empty() || (!status.machine_position && !status.work_position)) return {};
  return {.kind = ReplyKind::status, .status = std::move(status)};
}

GrblReply setting_reply(std::string_view text) {
  const auto number = number_in<int>(take_until(text, "="));
  const auto value = measure_in(take_until(text, " ("));
  return number && value ? GrblReply{ReplyKind::setting, *number, *value} : GrblReply{};
}

}  // namespace

std::optional<MachinePosition> position_in(std::string_view text) {
  std::array<double, 3> axes{};
  for (double& axis : axes) {
    const auto number = measure_in(take_until(text, ","));
    if (!number) return std::nullopt;
    axis = *number;
    if (text.empty()) break;
  }
  return MachinePosition{{axes[0], axes[1]}, axes[2]};
}

GrblReply parse_grbl_reply(std::string_view line) {
  line = trimmed(line);
  if (line == "ok") return {ReplyKind::ok};
  if (line.starts_with("error:"))
    return {ReplyKind::error, number_in<int>(line.substr(6)).value_or(0)};
  if (line.starts_with("ALARM:"))
    return {ReplyKind::alarm, number_in<int>(line.substr(6)).value_or(0)};
  if (line.starts_with('$')) return setting_reply(line.substr(1));
  if (line.starts_with('<') && line.ends_with('>'))
    return status_reply(line.substr(1, line.size() - 2));
  if (line.starts_with('[') && line.ends_with(']')) {
    std::string_view text = line.substr(1, line.size() - 2);
    const std::string_view name = take_until(text, ":");
    return {.kind = ReplyKind::message, .name = std::string(name), .text = one_line(text)};
  }
  // A board that starts up may put some noise on the line before its banner.
  const std::size_t start = std::min(line.find("Grbl "), line.find("GrblHAL "));
  if (start == std::string_view::npos) return {};
  line.remove_prefix(start);
  if (line.starts_with("Grbl 0.") || line.starts_with("Grbl 1.0")) return {ReplyKind::too_old};
  return {.kind = ReplyKind::banner, .text = one_line(take_until(line, "["))};
}

}  // namespace inkfield

#include "plotter/grbl/replies.h"

#include <array>
#include <cmath>
#include <map>

#include "core/text.h"

namespace inkfield {
namespace {

using ReplyKind = GrblReply::Kind;

std::optional<double> measure_in(std::string_view text) {
  const auto number = number_in<double>(text);
  return number && std::abs(*number) < 1e9 ? number : std::nullopt;
}

/// GRBL 0.9 parts its fields with commas, as it does their axes.
std::string with_bars(std::string_view fields) {
  std::string text(fields);
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i - 1] == ',' && text[i] >= 'A') text[i - 1] = '|';
  }
  return text;
}

GrblReply status_reply(std::string_view text) {
  const bool is_old = text.find('|') == std::string_view::npos;
  const std::string barred = is_old ? with_bars(text) : std::string(text);
  std::string_view fields = barred;
  GrblStatus status{std::string(take_until(fields, "|")), is_old};
  for (std::string_view field : split(fields, "|")) {
    const std::string_view name = take_until(field, ":");
    if (name == "MPos") status.machine_position = position_in(field);
    if (name == "WPos") status.work_position = position_in(field);
    if (name == "WCO") status.work_offset = position_in(field);
  }
  if (status.state.empty() || (!status.machine_position && !status.work_position)) return {};
  return {.kind = ReplyKind::status, .status = std::move(status)};
}

/// GRBL 0.9 gives words where later versions give these numbers.
int fault_number(std::string_view text) {
  static const std::map<std::string_view, int> numbers{{"Expected command letter", 1},
                                                       {"Bad number format", 2},
                                                       {"Invalid statement", 3},
                                                       {"Not idle", 8},
                                                       {"Alarm lock", 9},
                                                       {"Line overflow", 11},
                                                       {"Unsupported command", 20},
                                                       {"Undefined feed rate", 22},
                                                       {"Hard limit", 1},
                                                       {"Hard/soft limit", 1},
                                                       {"Soft limit", 2},
                                                       {"Abort during cycle", 3},
                                                       {"Homing fail", 9}};
  text = trimmed(text.substr(text.rfind(':') + 1));
  return numbers.contains(text) ? numbers.at(text) : number_in<int>(text).value_or(0);
}

GrblReply message_reply(std::string_view name, std::string_view text) {
  return {.kind = ReplyKind::message, .name = std::string(name), .text = one_line(text)};
}

/// GRBL 0.9 gives its modes and its version no names.
GrblReply bracketed_reply(std::string_view text) {
  if (text.starts_with("0.9")) return message_reply("VER", text);
  if (text.starts_with('G') && text.find(':') == std::string_view::npos)
    return message_reply("GC", text);
  const std::string_view name = take_until(text, ":");
  return message_reply(name, text);
}

GrblReply setting_reply(std::string_view text) {
  const std::string_view name = take_until(text, "=");
  if (name.starts_with('/')) return message_reply(name, text);
  const auto number = number_in<int>(name);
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
  if (line.starts_with("error:")) return {ReplyKind::error, fault_number(line)};
  if (line.starts_with("ALARM:")) return {ReplyKind::alarm, fault_number(line)};
  if (line.starts_with('$')) return setting_reply(line.substr(1));
  if (line.starts_with('<') && line.ends_with('>'))
    return status_reply(line.substr(1, line.size() - 2));
  if (line.starts_with('[') && line.ends_with(']'))
    return bracketed_reply(line.substr(1, line.size() - 2));
  // A board that starts up may put some noise on the line before its banner.
  const std::size_t start = std::min(line.find("Grbl "), line.find("GrblHAL "));
  if (start == std::string_view::npos) return {};
  line.remove_prefix(start);
  if (line.starts_with("Grbl 0.") && !line.starts_with("Grbl 0.9")) return {ReplyKind::too_old};
  return {.kind = ReplyKind::banner, .text = one_line(take_until(line, "["))};
}

}  // namespace inkfield

#include "plotter/grbl/board.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.h"
#include "machine/gcode_line.h"
#include "plotter/grbl/messages.h"
#include "plotter/grbl/timer.h"

namespace inkfield {
namespace {

constexpr std::size_t receive_buffer_bytes = 127;
constexpr double status_interval_seconds = 0.2;
constexpr double startup_seconds = 2.5;
constexpr double silence_seconds = 4;
constexpr double greeting_seconds = 0.5;
constexpr double still_seconds = 1.5;
constexpr double homing_seconds = 300;
constexpr auto end_of_error = "";  // until an empty line, grblHAL takes no more G-code

std::chrono::steady_clock::time_point time_now() { return std::chrono::steady_clock::now(); }

double seconds_since(std::chrono::steady_clock::time_point then) {
  return std::chrono::duration<double>(time_now() - then).count();
}

}  // namespace

GrblBoard::GrblBoard(const std::string& port)
    : path_(port), port_(port, {.is_fast = true, .keeps_dtr = true}), opened_(time_now()) {
  port_.discard_input();
  ask_status();
  if (!await_greeting(startup_seconds)) {
    ask_status();
    if (!await_greeting(1)) return;
  }
  if (!banner_.empty()) refresh_status();
}

std::string_view GrblBoard::state() const {
  return std::string_view(status_.state).substr(0, status_.state.find(':'));
}

MachinePosition GrblBoard::in_mm(MachinePosition reported) const {
  const double unit_mm = setting(13) == 1 ? 25.4 : 1;
  return {reported.place * unit_mm, reported.z * unit_mm};
}

MachinePosition GrblBoard::machine_position() const {
  return in_mm(status_.machine_position.value_or(status_.work_position.value_or(MachinePosition{}) +
                                                 work_offset_));
}

MachinePosition GrblBoard::work_position() const { return machine_position() - work_offset(); }

GrblDialect GrblBoard::dialect() const {
  if (status_.is_old) return GrblDialect::grbl_0_9;
  if (message("VER").find("FluidNC") != std::string::npos) return GrblDialect::fluidnc;
  return banner_.starts_with("GrblHAL") || message("FIRMWARE") == "grblHAL" ? GrblDialect::grblhal
                                                                            : GrblDialect::grbl_1_1;
}

std::optional<double> GrblBoard::setting(int number) const {
  return settings_.contains(number) ? std::optional(settings_.at(number)) : std::nullopt;
}

std::string GrblBoard::message(const std::string& name) const {
  return messages_.contains(name) ? messages_.at(name) : "";
}

bool GrblBoard::has_mode(std::string_view word) const {
  const std::string modes = message("GC");
  return std::ranges::count(split(modes, " "), word) > 0;
}

double GrblBoard::tool_length() const { return in_mm({{}, tool_length_}).z; }

std::string GrblBoard::firmware() const {
  const std::string version = message("VER");
  if (!banner_.empty() && dialect() != GrblDialect::fluidnc) return banner_;
  return std::string(trimmed((dialect() == GrblDialect::grblhal ? "GrblHAL " : "GRBL ") +
                             version.substr(0, version.find(':'))));
}

/// Where a board does not say, it is taken to hold the most that it could.
void GrblBoard::read_planner() {
  const std::string options = message("OPT");
  std::string_view rest = options;
  take_until(rest, ",");
  double blocks = number_in<int>(take_until(rest, ",")).value_or(18);
  double segments = dialect() == GrblDialect::grblhal ? 10 : 5;
  if (dialect() == GrblDialect::fluidnc) {
    blocks = ask_fluidnc("/planner_blocks").value_or(120);
    segments = ask_fluidnc("/stepping/segments").value_or(20);
  }
  planner_blocks_ = static_cast<int>(std::clamp(blocks, 1.0, 1000.0));
  stepper_blocks_ = static_cast<int>(std::clamp(segments, 1.0, 100.0));
}

bool GrblBoard::has_room_for(std::string_view line) const {
  std::size_t bytes = line.size() + 1;
  for (const std::string& sent : unanswered_) bytes += sent.size() + 1;
  return bytes <= receive_buffer_bytes || unanswered_.empty();
}

void GrblBoard::send(const std::string& line) {
  if (unanswered_.empty()) idle_since_ = time_now();
  port_.write(line + "\n", silence_seconds);
  unanswered_.push_back(line);
}

void GrblBoard::ask_status() {
  port_.write("?", silence_seconds);
  asked_ = time_now();
  if (!std::exchange(is_status_due_, true)) silent_since_ = asked_;
}

GrblReply GrblBoard::next_reply() {
  const auto line = port_.read_line(0.02);
  if (!line) return {};
  silent_since_ = time_now();
  GrblReply reply = parse_grbl_reply(*line);
  switch (reply.kind) {
    case GrblReply::Kind::too_old:
      throw RunError("the board has a GRBL from before 0.9, which cannot be driven; update it");
    case GrblReply::Kind::banner: banner_ = reply.text; break;
    case GrblReply::Kind::status:
      status_ = reply.status;
      work_offset_ = status_.work_offset.value_or(work_offset_);
      is_status_due_ = false;
      break;
    case GrblReply::Kind::setting: settings_[reply.number] = reply.value; break;
    case GrblReply::Kind::message: messages_[reply.name] = reply.text; break;
    default: break;
  }
  return reply;
}

bool GrblBoard::await_greeting(double seconds) {
  // A board that is still printing as it starts gets longer.
  constexpr double longest_seconds = 15;
  const Time start = silent_since_ = time_now();
  while (seconds_since(silent_since_) < seconds && seconds_since(start) < longest_seconds) {
    const GrblReply::Kind kind = next_reply().kind;
    if (kind == GrblReply::Kind::banner || kind == GrblReply::Kind::status) return true;
  }
  return false;
}

/// An `ok` may take any time, so only the status shows that the board lives.
void GrblBoard::check_pulse() {
  if (is_status_due_ && seconds_since(silent_since_) > silence_seconds)
    throw RunError("the board has stopped answering; check its cable and its power");
  if (seconds_since(asked_) >= status_interval_seconds) ask_status();
}

void GrblBoard::listen() {
  const GrblReply reply = next_reply();
  const bool is_answer = reply.kind == GrblReply::Kind::ok || reply.kind == GrblReply::Kind::error;
  // On its own USB port, grblHAL greets each program with the banner, and is not reset.
  const bool is_greeting = dialect() == GrblDialect::grblhal && may_be_greeted_;
  if (reply.kind == GrblReply::Kind::banner && !is_greeting)
    throw RunError(std::string(reset_message), Remedy::free_carriage);
  if (reply.kind == GrblReply::Kind::alarm)
    throw RunError(alarm_message(reply.number), Remedy::free_carriage);
  if (is_answer && !unanswered_.empty()) {
    if (reply.kind == GrblReply::Kind::error) throw refusal_of(reply.number, unanswered_.front());
    unanswered_.pop_front();
  }
  if (is_answer || (state() != "Idle" && state() != "Alarm")) idle_since_ = time_now();
  if (reply.kind == GrblReply::Kind::status && !unanswered_.empty()) {
    if (state() == "Sleep") throw RunError(std::string(sleep_message), Remedy::free_carriage);
    const double dwell_seconds = parse_gcode_line(unanswered_.front()).value_of('P').value_or(0);
    if (seconds_since(idle_since_) > silence_seconds + dwell_seconds)
      throw GrblLineFault("a line to the board, or its answer, went missing; check the cable");
  }
  check_pulse();
}

void GrblBoard::command(const std::string& line) {
  send(line);
  while (!unanswered_.empty()) listen();
}

bool GrblBoard::accepts(const std::string& line) {
  try {
    command(line);
    return true;
  } catch (const GrblLineFault& fault) {
    if (!fault.is_refusal) throw;
  }
  unanswered_.clear();
  command(end_of_error);
  return false;
}

std::optional<double> GrblBoard::ask_fluidnc(const std::string& name) {
  if (!accepts("$" + name)) return std::nullopt;
  const std::string value = message(name);
  if (value == "true" || value == "false") return value == "true" ? 1 : 0;
  const auto number = number_in<double>(value);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

void GrblBoard::refresh_status() {
  ask_status();
  while (is_status_due_) listen();
}

void GrblBoard::clear_input() {
  // A bare line feed would run half a move. With this character the line is refused whole, and the
  // refusal comes after any answers that the earlier program was owed.
  port_.write("@\n", silence_seconds);
  for (idle_since_ = time_now(); next_reply().kind != GrblReply::Kind::error; check_pulse()) {
    if (state() == "Run") idle_since_ = time_now();
    if (seconds_since(idle_since_) > silence_seconds)
      throw RunError("the board takes no lines; switch it off and on again");
  }
  command(end_of_error);
}

void GrblBoard::read_settings() {
  command("$I");
  command("$$");
  read_planner();
  while (dialect() == GrblDialect::grblhal && seconds_since(opened_) < greeting_seconds) listen();
  may_be_greeted_ = false;
  if (dialect() == GrblDialect::fluidnc) {
    for (const auto& [number, name] :
         {std::pair{1, "/stepping/idle_ms"}, {11, "/junction_deviation_mm"}}) {
      // Only 255 means for ever, and a longer time does not.
      if (const auto value = ask_fluidnc(name)) settings_[number] = *value > 255 ? 254 : *value;
    }
  }
  read_modes();
}

/// The status gives the work offset only now and then, so it is added up from its parts.
void GrblBoard::read_modes() {
  command("$G");
  command("$#");
  const MachinePosition passing = position_in(message("G92")).value_or(MachinePosition{});
  // grblHAL and FluidNC give a length for each axis.
  tool_length_ = number_in<double>(message("TLO"))
                     .value_or(position_in(message("TLO")).value_or(MachinePosition{}).z);
  // A reset wipes FluidNC's G92 and tool length, but it goes on printing the length.
  if (dialect() == GrblDialect::fluidnc && passing.place == Point{} && passing.z == 0)
    tool_length_ = 0;
  for (const char* const system : {"G54", "G55", "G56", "G57", "G58", "G59"}) {
    if (has_mode(system)) stored_offset_ = position_in(message(system)).value_or(MachinePosition{});
  }
  work_offset_ = stored_offset_ + passing + MachinePosition{{}, tool_length_};
  refresh_status();
}

void GrblBoard::hold() {
  port_.write("!", silence_seconds);
  unanswered_.clear();
  const Time start = time_now();
  Time moved = start;
  for (MachinePosition last = machine_position();;) {
    listen();
    if (std::exchange(last, machine_position()) != machine_position()) moved = time_now();
    if (is_status_due_ || asked_ < start) continue;
    if (status_.state == "Hold:0" || state() == "Alarm") return;
    // Idle shows between two moves, GRBL 0.9 does not say when a hold is complete, and a board can
    // stick in Hold:1.
    if (asked_ - moved > std::chrono::duration<double>(still_seconds)) return;
  }
}

void GrblBoard::reset() {
  port_.write("\x18", silence_seconds);
  unanswered_.clear();
  // FluidNC's banner can be reworded, so a board that gives none may still be sound.
  for (const Time start = time_now(); seconds_since(start) < startup_seconds;) {
    if (next_reply().kind == GrblReply::Kind::banner) break;
  }
  ask_status();
  if (!await_greeting(startup_seconds)) throw RunError(silence_message(path_));
}

bool GrblBoard::sleep() {
  port_.write("$SLP\n", silence_seconds);
  for (const Time start = time_now(); state() != "Sleep"; check_pulse()) {
    if (next_reply().kind == GrblReply::Kind::error) {
      command(end_of_error);
      return false;
    }
    if (seconds_since(start) > silence_seconds)
      throw RunError("the board does not free its motors; switch it off");
  }
  return true;
}

/// Stock GRBL gives no status meanwhile.
bool GrblBoard::home(const std::function<bool()>& wants_stop) {
  port_.write("$H\n", silence_seconds);
  for (const Time start = time_now(); !wants_stop() && seconds_since(start) < homing_seconds;) {
    const GrblReply reply = next_reply();
    if (reply.kind == GrblReply::Kind::ok) return true;
    if (reply.kind == GrblReply::Kind::banner)
      throw RunError(std::string(reset_message), Remedy::free_carriage);
    if (reply.kind == GrblReply::Kind::alarm) throw RunError(homing_message("alarm", reply.number));
    if (reply.kind == GrblReply::Kind::error) throw RunError(homing_message("error", reply.number));
  }
  reset();
  if (!wants_stop()) throw RunError(silence_message(path_));
  return false;
}

}  // namespace inkfield

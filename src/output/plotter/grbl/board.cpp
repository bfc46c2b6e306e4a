#include "plotter/grbl/board.h"

#include <fmt/format.h>

#include <algorithm>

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

std::chrono::steady_clock::time_point time_now() { return std::chrono::steady_clock::now(); }

double seconds_since(std::chrono::steady_clock::time_point then) {
  return std::chrono::duration<double>(time_now() - then).count();
}

}  // namespace

GrblBoard::GrblBoard(const std::string& port)
    : path_(port), port_(port, {.is_fast = true, .keeps_dtr = true}) {
  port_.discard_input();
  ask_status();
  if (!await_greeting(startup_seconds)) {
    ask_status();
    if (!await_greeting(1)) return;
  }
  if (is_fresh_) refresh_status();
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
  if (!banner_.empty()) return banner_;
  return std::string(trimmed("GRBL " + version.substr(0, version.find(':'))));
}

int GrblBoard::planner_blocks() const {
  const std::string options = message("OPT");
  std::string_view rest = options;
  take_until(rest, ",");
  return std::clamp(number_in<int>(take_until(rest, ",")).value_or(stock_planner_blocks), 1, 1000);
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
      throw RunError("the board has a GRBL from before 1.1, which cannot be driven; update it");
    case GrblReply::Kind::banner:
      banner_ = reply.text;
      is_fresh_ = true;
      break;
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
  if (reply.kind == GrblReply::Kind::banner)
    throw RunError(std::string(reset_message), Remedy::free_carriage);
  if (reply.kind == GrblReply::Kind::alarm)
    throw RunError(alarm_message(reply.number), Remedy::free_carriage);
  if (is_answer && !unanswered_.empty()) {
    if (reply.kind == GrblReply::Kind::error) throw refusal_of(reply.number, unanswered_.front());
    unanswered_.pop_front();
  }
  if (is_answer || state() != "Idle") idle_since_ = time_now();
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

void GrblBoard::refresh_status() {
  ask_status();
  while (is_status_due_) listen();
}

void GrblBoard::clear_input() {
  if (is_fresh_) return;
  // A bare line feed would run half a move. With this character the line is refused whole, and the
  // refusal comes after any answers that the earlier program was owed.
  port_.write("@\n", silence_seconds);
  for (idle_since_ = time_now(); next_reply().kind != GrblReply::Kind::error; check_pulse()) {
    if (state() == "Run") idle_since_ = time_now();
    if (seconds_since(idle_since_) > silence_seconds)
      throw RunError("the board takes no lines; switch it off and on again");
  }
  command("");  // after an error, grblHAL takes no G-code until an empty line
}

void GrblBoard::read_settings() {
  command("$I");
  command("$$");
  read_modes();
}

/// The status gives the work offset only now and then, so it is added up from its parts.
void GrblBoard::read_modes() {
  command("$G");
  command("$#");
  work_offset_ = position_in(message("G92")).value_or(MachinePosition{});
  // grblHAL gives a length for each axis.
  tool_length_ = number_in<double>(message("TLO"))
                     .value_or(position_in(message("TLO")).value_or(MachinePosition{}).z);
  work_offset_.z += tool_length_;
  for (const char* const system : {"G54", "G55", "G56", "G57", "G58", "G59"}) {
    if (has_mode(system))
      work_offset_ = work_offset_ + position_in(message(system)).value_or(MachinePosition{});
  }
  refresh_status();
}

void GrblBoard::hold() {
  port_.write("!", silence_seconds);
  unanswered_.clear();
  const Time start = time_now();
  do {
    listen();
    // What was Idle when it was asked may have been between two moves, so that takes a second look.
  } while (is_status_due_ || asked_ < start ||
           !(status_.state == "Hold:0" || state() == "Alarm" ||
             (state() == "Idle" && seconds_since(start) > 1)));
}

void GrblBoard::reset() {
  port_.write("\x18", silence_seconds);
  unanswered_.clear();
  // FluidNC's banner can be reworded, so a board that gives none may still be sound.
  for (const Time start = time_now(); seconds_since(start) < startup_seconds;) {
    if (next_reply().kind == GrblReply::Kind::banner) break;
  }
  is_fresh_ = true;
  ask_status();
  if (!await_greeting(startup_seconds)) throw RunError(silence_message(path_));
}

void GrblBoard::sleep() {
  port_.write("$SLP\n", silence_seconds);
  for (const Time start = time_now(); state() != "Sleep"; listen()) {
    if (seconds_since(start) > silence_seconds)
      throw RunError("the board does not free its motors; switch it off");
  }
}

}  // namespace inkfield

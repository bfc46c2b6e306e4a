#include "board/firmware.h"

#include <fmt/format.h>

#include <cmath>
#include <sstream>
#include <utility>

namespace inkfield::virtual_ebb {
namespace {

constexpr const char* ok = "OK\r\n";
constexpr const char* invalid = "!6 Err: Invalid parameter value\r\n";
constexpr std::int64_t whole_step = std::int64_t{1} << 31U;

int bit(bool is_set) { return is_set ? 1 : 0; }

}  // namespace

Ebb::Ebb(const std::string& version)
    : mechanism(version[0] >= '3'),
      version_text_(version),
      version_((version[0] - '0') * 100 + (version[2] - '0') * 10 + (version[4] - '0')) {}

void Ebb::reboot() {
  mechanism.drop_moves();
  mechanism.enable(0);
  mechanism.is_pen_down = false;
  mechanism.is_reported_up = true;
  Ebb fresh(version_text_);
  fresh.mechanism = std::move(mechanism);
  fresh.longest_unasked_ms = longest_unasked_ms;
  *this = std::move(fresh);
}

const std::map<std::string, Ebb::Command>& Ebb::commands() {
  static const std::map<std::string, Command> all{
      {"V", {0, 0, 0, &Ebb::v}},     {"EM", {0, 2, 2, &Ebb::em}},   {"SM", {0, 3, 4, &Ebb::sm}},
      {"LM", {270, 6, 7, &Ebb::lm}}, {"SP", {0, 1, 3, &Ebb::sp}},   {"SC", {0, 2, 2, &Ebb::sc}},
      {"SR", {260, 1, 2, &Ebb::sr}}, {"CU", {0, 2, 2, &Ebb::cu}},   {"QU", {300, 1, 1, &Ebb::qu}},
      {"QG", {262, 0, 0, &Ebb::qg}}, {"QM", {244, 0, 0, &Ebb::qm}}, {"QB", {0, 0, 0, &Ebb::qb}},
      {"QS", {243, 0, 0, &Ebb::qs}}, {"QC", {223, 0, 0, &Ebb::qc}}, {"QE", {280, 0, 0, &Ebb::qe}},
      {"QP", {0, 0, 0, &Ebb::qp}},   {"ES", {227, 0, 0, &Ebb::es}}, {"TP", {0, 0, 1, &Ebb::tp}},
      {"S2", {0, 2, 4, &Ebb::s2}},   {"SL", {0, 1, 2, &Ebb::sl}}};
  return all;
}

void Ebb::tick() {
  mechanism.tick();
  if (!is_switch_armed_ || limit_latch || !mechanism.is_switch_pressed()) return;
  limit_latch = true;
  mechanism.drop_moves();
}

std::string Ebb::answer(const std::string& line) {
  if (mechanism.keeps_ink) log.push_back(line);
  // A host that only asks whether the moves have ended is waiting, so time may as well fly.
  const bool is_poll = line == "QG" || line == "QM";
  for (int i = is_poll && is_polled_ ? 5000 : 25; i > 0; --i) tick();
  is_polled_ = is_poll || (is_polled_ && line == "QB");

  auto& complaints = mechanism.record.complaints;
  if (line.size() >= (is_third_series() ? 256U : 64U)) complaints.push_back("too long: " + line);
  if (line == "QE" && !knows_qe) return "!8 Err: Unknown command 'QE:5145'\r\n";
  std::string reply = run(line);
  if (reply.find('!') != std::string::npos) complaints.push_back(line + " got " + reply);
  return reply;
}

std::string Ebb::run(const std::string& line) {
  std::string name = line.substr(0, std::min<std::size_t>(line.find(','), 2));
  for (char& c : name) c = static_cast<char>(std::toupper(c));
  if (name == "PI") return pin(line);
  if (line == "PD,B,1,1") return ok;
  const auto known = commands().find(name);
  if (known == commands().end() || version_ < known->second.since) {
    std::string hex;
    for (const char c : name) hex += fmt::format("{:02X}", static_cast<int>(c));
    return fmt::format("!8 Err: Unknown command '{}:{}'\r\n", name, hex);
  }
  const Command& command = known->second;
  Numbers numbers;
  std::istringstream rest(line.substr(name.size()));
  while (numbers.size() < command.most && rest.peek() == ',') {
    rest.ignore();
    if (!(rest >> std::noskipws >> numbers.emplace_back())) return invalid;
  }
  const int next = rest.peek();
  if (numbers.size() < command.least) {
    return next == EOF ? "!4 Err: Missing parameter(s)\r\n"
                       : fmt::format("!5 Err: Need comma next, found: '{:c}'\r\n", next);
  }
  numbers.resize(command.most);
  return (this->*command.run)(numbers) + (next == EOF ? "" : "!7 Err: Extra parameter\r\n");
}

std::string Ebb::enqueue(const Queued& command, double ms) {
  const bool is_move = command.kind == Queued::Kind::sm || command.kind == Queued::Kind::lm;
  while (mechanism.fifo.size() >= depth) tick();
  if (is_move && (limit_latch || drops_moves)) return ok;
  mechanism.fifo.push_back(command);
  deepest = std::max(deepest, mechanism.fifo.size());
  unasked_ms_ += ms;
  longest_unasked_ms = std::max(longest_unasked_ms, unasked_ms_);
  return ok;
}

std::string Ebb::v(const Numbers& /*n*/) {
  return fmt::format("{}EBBv13_and_above EB Firmware Version {}\r\n",
                     has_future_replies ? "V," : "", version_text_);
}

std::string Ebb::em(const Numbers& n) {
  if (n[0] < 0 || n[0] > 5) return invalid;
  if (version_ >= 280)
    return enqueue({.kind = Queued::Kind::enable, .clear = n[1], .value = n[0]}, 0);
  if (mechanism.is_running()) mechanism.record.complaints.emplace_back("EM in mid-move");
  mechanism.enable(n[0]);
  return ok;
}

std::string Ebb::sm(const Numbers& n) {
  const std::int64_t ms = n[0];
  if (ms < 1) return invalid;
  Queued move{.kind = n[1] == 0 && n[2] == 0 ? Queued::Kind::wait : Queued::Kind::sm,
              .clear = n[3],
              .hold_ticks = 25 * ms};
  for (std::size_t i = 0; i < 2; ++i) {
    const std::int64_t steps = std::abs(n[i + 1]);
    const std::string error = fmt::format("!0 Err: <axis{}> step rate ", i + 1);
    std::int64_t rate = steps * whole_step / (25 * ms);
    if (is_third_series()) {
      if (steps > 25 * ms) return error + "too high\n\r\r\n";
      rate = static_cast<std::int64_t>(static_cast<float>(rate));
    } else {
      if (steps / ms >= 26) return error + "> 25K steps/second.\n\r";
      if (steps > 0 && steps <= ms / 1311) return error + "< 1.31Hz.\n\r";
      if (steps > 25 * ms) mechanism.record.complaints.emplace_back("Major malfunction");
      if (ms <= 30) rate -= rate % 65536;
    }
    move.motors.at(i) = {std::min(rate, whole_step - 1), 0, n[i + 1]};
  }
  return enqueue(move, static_cast<double>(ms));
}

std::string Ebb::lm(const Numbers& n) {
  if (n[1] == 0 && n[4] == 0) return invalid;
  Queued move{.kind = Queued::Kind::lm, .clear = n[6]};
  double ticks = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    const Motor motor{n[3 * i], n[3 * i + 2], n[3 * i + 1]};
    move.motors.at(i) = motor;
    if (motor.steps == 0) continue;
    if (motor.rate < 0 || motor.rate >= whole_step || (motor.rate == 0 && motor.accel <= 0))
      return invalid;
    const auto rate = static_cast<double>(motor.rate);
    const auto way = static_cast<double>(std::abs(motor.steps) * whole_step);
    const double last_rate =
        std::sqrt(std::max(0.0, rate * rate + 2 * static_cast<double>(motor.accel) * way));
    ticks = std::max(ticks, 2 * way / (rate + last_rate));
  }
  return enqueue(move, ticks / 25);
}

std::string Ebb::sp(const Numbers& n) {
  if (n[0] < 0 || n[0] > 1 || n[1] < 0 || n[1] > 65535) return invalid;
  const std::int64_t pin = n[2] == 0 ? 1 : n[2];
  if (pin != pen_pin_) slots_.at(slot_of(std::exchange(pen_pin_, pin) + 3)) = 0;
  return move_pen(n[0], n[1]);
}

std::string Ebb::tp(const Numbers& n) { return move_pen(bit(!mechanism.is_reported_up), n[0]); }

std::size_t Ebb::slot_of(std::int64_t output) const {
  const auto* found = std::ranges::find(slots_, output);
  return static_cast<std::size_t>((found == slots_.end() ? std::ranges::find(slots_, 0) : found) -
                                  slots_.begin());
}

std::string Ebb::move_pen(std::int64_t state, std::int64_t ms) {
  if (pen_pin_ != mechanism.lift_pin)
    mechanism.record.complaints.emplace_back("pulsed a pin with no servo");
  servo_timeout_ms = next_servo_timeout_ms_;
  const std::size_t slot = slot_of(pen_pin_ + 3);
  if (std::cmp_greater_equal(slot, servo_[8]) || drops_lifts) return ok;
  slots_.at(slot) = pen_pin_ + 3;
  const auto sweep = static_cast<double>(std::abs(servo_[4] - servo_[5]));
  const double servo_ms = pen_pin_ == 2 ? 20 + 1.28 * sweep / 72 : 45 + 2.69 * sweep / 179.76;
  return enqueue({.kind = Queued::Kind::pen,
                  .hold_ticks = 25 * ms,
                  .value = state,
                  .servo_ticks = 25 * (servo_ms - 1),
                  .is_widest_up = servo_[4] >= servo_[5],
                  .pin = pen_pin_},
                 static_cast<double>(ms));
}

std::string Ebb::s2(const Numbers& n) {
  const std::size_t slot = slot_of(n[1]);
  if (n[0] == 0 || std::cmp_less(slot, servo_[8])) slots_.at(slot) = n[0] == 0 ? 0 : n[1];
  return ok;
}

std::string Ebb::sl(const Numbers& n) {
  notes.at(static_cast<std::size_t>(n[1])) = n[0];
  return is_third_series() || n[1] == 0 ? ok : "OK\r\n!7 Err: Extra parameter\r\n";
}

std::string Ebb::sc(const Numbers& n) {
  if (n[1] < 0 || n[1] > 65535) return invalid;
  servo_[n[0]] = n[1];
  return ok;
}

std::string Ebb::sr(const Numbers& n) {
  next_servo_timeout_ms_ = n[0];
  return ok;
}

std::string Ebb::cu(const Numbers& n) {
  if (!is_third_series()) {
    mechanism.record.complaints.emplace_back("CU before 3.0.0");
  } else if (n[0] == 4) {
    if (n[1] < 1 || n[1] > 32) return invalid;
    mechanism.drain();
    depth = static_cast<std::size_t>(n[1]);
  } else if (n[0] == 51) {
    limit_latch = limit_latch && n[1] != 0;
    is_switch_armed_ = n[1] == 2;
  } else if (n[0] == 50) {
    mechanism.do_moves_enable = n[1] != 0;
  } else if (n[0] == 60) {
    dip_threshold = n[1];
  } else if (n[0] == 10 && std::exchange(has_future_replies, n[1] == 1)) {
    return "CUOK\r\n";
  }
  return ok;
}

std::string Ebb::qu(const Numbers& n) {
  return fmt::format("QU,{}{}\r\n{}", version_ < 302 ? fmt::format("{},", n[0]) : "",
                     n[0] == 2 ? 32 : depth, ok);
}

bool Ebb::ask_button() {
  unasked_ms_ = 0;
  return std::exchange(button_latch, false);
}

std::string Ebb::qg(const Numbers& /*n*/) {
  const bool dipped = std::exchange(supply_latch, !mechanism.has_supply) && dip_threshold > 0;
  return fmt::format("{:02X}\r\n",
                     bit(!mechanism.fifo.empty()) + 2 * bit(mechanism.is_stepping(1)) +
                         4 * bit(mechanism.is_stepping(0)) + 8 * bit(mechanism.is_running()) +
                         16 * bit(mechanism.is_reported_up) + 32 * bit(ask_button()) +
                         (is_third_series() ? 64 * bit(dipped) + 128 * bit(limit_latch) : 0xc0));
}

std::string Ebb::qm(const Numbers& /*n*/) {
  return fmt::format("QM,{},{},{},{}\n\r", bit(mechanism.is_running()),
                     bit(mechanism.is_stepping(0)), bit(mechanism.is_stepping(1)),
                     bit(!mechanism.fifo.empty()));
}

std::string Ebb::qb(const Numbers& /*n*/) { return fmt::format("{}\r\n{}", bit(ask_button()), ok); }

std::string Ebb::qs(const Numbers& /*n*/) {
  return fmt::format("{},{}\n\r{}", mechanism.counters[0], mechanism.counters[1], ok);
}

std::string Ebb::qc(const Numbers& /*n*/) {
  const int width = is_third_series() ? 1 : 4;
  return fmt::format("{:0{}},{:0{}}\r\n{}", 394, width, mechanism.has_supply ? supply_reading : 21,
                     width, ok);
}

std::string Ebb::qe(const Numbers& /*n*/) {
  const std::int64_t divisor = mechanism.step_mode == 0 ? 0 : 32 >> mechanism.step_mode;
  return fmt::format("{0},{0}\n\r{1}", divisor, ok);
}

std::string Ebb::qp(const Numbers& /*n*/) {
  return fmt::format("{}\n\r{}", bit(mechanism.is_reported_up), ok);
}

std::string Ebb::es(const Numbers& /*n*/) {
  const int was_cut = bit(mechanism.is_running());
  mechanism.drop_moves();
  return fmt::format("{}{}\n\r{}", was_cut, is_third_series() ? "" : ",0,0,0,0", ok);
}

std::string Ebb::pin(const std::string& line) const {
  if (line == "PI,B,1") return fmt::format("PI,{}\r\n", bit(mechanism.is_switch_pressed()));
  const bool is_enable_pin = line == "PI,E,0" || line == "PI,C,1";
  return fmt::format(
      "PI,{}\r\n",
      bit(is_enable_pin ? mechanism.step_mode == 0 : line != "PI,A,6" || mechanism.step_mode <= 1));
}

}  // namespace inkfield::virtual_ebb

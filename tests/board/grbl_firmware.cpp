#include "board/grbl_firmware.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <regex>
#include <set>
#include <utility>

namespace inkfield::virtual_grbl {
namespace {

constexpr std::size_t buffer_bytes = 128;

bool has(const std::multimap<char, double>& words, char letter, double value) {
  return std::ranges::count(words, std::pair<const char, double>{letter, value}) > 0;
}

double value_in(const std::multimap<char, double>& words, char letter, double otherwise) {
  return words.contains(letter) ? words.find(letter)->second : otherwise;
}

bool is_known(const std::pair<const char, double>& word) {
  static const std::set<double> g{0, 1, 4, 17, 21, 43.1, 49, 90, 92, 94};
  static const std::set<double> m{0, 2, 3, 5};
  const auto [letter, value] = word;
  if (letter == 'G' || letter == 'M') return (letter == 'G' ? g : m).contains(value);
  return std::string_view("XYZFPS").find(letter) != std::string_view::npos;
}

}  // namespace

void Grbl::receive(char byte) {
  if (byte == 0x18) return reset();
  if (is_deaf_ || (state == "Home" && byte == '?')) return;
  if (byte == '?') {
    report();
  } else if (byte == '!') {
    if (state != "Idle") return;
    state = "Hold";
    braking_mm_ = moves_.empty() ? 0 : 0.7;
  } else if (byte == '~') {
    if (state == "Hold") state = "Idle";
  } else if (input_.size() == buffer_bytes) {
    complaints.emplace_back("the receive buffer overflowed");
  } else {
    input_ += byte;
    fullest_bytes = std::max(fullest_bytes, input_.size());
  }
}

bool Grbl::is_busy() const {
  return state == "Hold" ? braking_mm_ > 0 : !moves_.empty() || dwell_left_.has_value();
}

bool Grbl::is_waiting_for_motion() const { return line_ && is_busy(); }

void Grbl::reset() {
  if (!moves_.empty() && is_busy()) {
    complaints.emplace_back("it was reset while it moved");
  }
  if ((!moves_.empty() && is_busy()) || state == "Home" ||
      (state == "Hold" && (sticks_in_hold || make == Make::old))) {
    say_fault("ALARM", 3);
    state = "Alarm";
    is_homed_ = false;
  }
  state = state == "Alarm" || state == "Sleep" ? "Alarm" : "Idle";
  input_.clear();
  line_.reset();
  moves_.clear();
  dwell_left_.reset();
  modes_ = make == Make::grblhal ? Modes{.offset = modes_.offset, .tool_length = modes_.tool_length}
                                 : Modes{};
  mechanism.lose_power();
  is_deaf_ = false;
  reports_ = 0;
  say("\r\n" + banner);
  if (state == "Alarm") say("[MSG:'$H'|'$X' to unlock]");
}

void Grbl::boot() {
  moves_.clear();
  counted_ = {};
  modes_ = {};
  stored_tool_length_ = 0;
  is_homed_ = false;
  state = settings[22] != 0 && make != Make::drawcore ? "Alarm" : "Idle";
  reset();
}

void Grbl::raise_alarm(int number) {
  if (number == 1) mechanism.place[0] += 0.4;  // it skids
  moves_.clear();
  dwell_left_.reset();
  state = "Alarm";
  is_deaf_ = true;
  is_homed_ = false;
  say_fault("ALARM", number);
  say("[MSG:Reset to continue]");
}

void Grbl::fall_asleep() {
  moves_.clear();
  dwell_left_.reset();
  state = "Sleep";
  mechanism.lose_power();
  say("[MSG:Sleeping]");
}

Axes Grbl::work_offset() const {
  Axes sum = stored_offset;
  for (std::size_t axis = 0; axis < 3; ++axis) sum.at(axis) += modes_.offset.at(axis);
  sum[2] += modes_.tool_length;
  return sum;
}

void Grbl::take_lines() {
  while (!is_deaf_ && state != "Hold" && state != "Sleep") {
    if (!line_) {
      const std::size_t end = input_.find_first_of("\r\n");
      if (end == std::string::npos) return;
      line_ = input_.substr(0, end);
      input_.erase(0, end + 1);
      log.push_back(*line_);
    }
    const std::optional<int> error = carry_out(*line_);
    if (!error) return;
    line_.reset();
    *error == 0 ? say("ok") : say_fault("error", *error);
  }
}

std::optional<int> Grbl::carry_out(const std::string& line) {
  static const std::regex unheard(R"(\([^)]*\)| )");
  static const std::regex word(R"(([A-Z])(-?[0-9]*\.?[0-9]+))");
  const std::string code = std::regex_replace(line, unheard, "");
  if (code.empty()) return 0;
  if (code.size() > 79) return 11;
  if (code.starts_with('$')) return carry_out_system(code);
  if (state == "Alarm") return 9;
  if (!std::regex_replace(code, word, "").empty()) return 1;
  if (const int error = garble(line); error != 0) return error;
  Words words;
  for (std::sregex_iterator at(code.begin(), code.end(), word); at != std::sregex_iterator(); ++at)
    words.emplace(at->str(1).front(), std::stod(at->str(2)));
  return std::ranges::all_of(words, is_known) ? carry_out_words(words) : 20;
}

std::optional<int> Grbl::carry_out_system(const std::string& line) {
  if (line == "$G") {
    print_modes();
  } else if (!moves_.empty()) {
    return 8;
  } else if (line == "$$") {
    print_settings();
  } else if (line == "$I") {
    print_build();
  } else if (line == "$#") {
    print_offsets();
  } else if (line.starts_with("$/") && make == Make::fluidnc) {
    return print_fluidnc_setting(line.substr(2));
  } else if (line == "$H") {
    return home();
  } else if (line == "$X") {
    if (make == Make::grblhal && settings[22] == 5 && !is_homed_) return 46;
    state = "Idle";
  } else if (line == "$SLP") {
    if (make == Make::grblhal || make == Make::old) return 3;
    fall_asleep();
  } else {
    complaints.push_back("it was sent " + line);
    return 3;
  }
  return 0;
}

bool Grbl::homes_low(std::size_t axis) const {
  return ((static_cast<unsigned>(settings.at(23)) >> axis) & 1U) != 0;
}

std::optional<int> Grbl::home() {
  if (settings[22] == 0) return 5;
  state = "Home";
  dwell_left_ = dwell_left_.value_or(3);
  if (dwell_left_ > 0) return std::nullopt;
  dwell_left_.reset();
  if (homes_z) mechanism.move_by({0, 0, switches[2] - mechanism.place[2]});
  mechanism.move_by({switches[0] - mechanism.place[0], switches[1] - mechanism.place[1], 0});
  for (std::size_t axis = 0; axis < (homes_z ? 3U : 2U); ++axis) {
    const double travel = settings[130 + static_cast<int>(axis)];
    const bool is_zero_there = make == Make::fluidnc || make == Make::drawcore;
    counted_.at(axis) =
        is_zero_there ? 0 : (homes_low(axis) ? settings[27] - travel : -settings[27]);
  }
  state = "Idle";
  is_homed_ = true;
  is_going_back_ = false;
  return 0;
}

bool Grbl::is_beyond_limits(const Axes& target) const {
  if (settings.at(20) == 0 || (make == Make::grblhal && !is_homed_)) return false;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double inward =
        make == Make::fluidnc && homes_low(axis) ? target.at(axis) : -target.at(axis);
    if (inward < 0 || inward > settings.at(130 + static_cast<int>(axis))) return true;
  }
  return false;
}

std::optional<int> Grbl::carry_out_words(const Words& words) {
  const bool has_axes = words.contains('X') || words.contains('Y') || words.contains('Z');
  const bool needs_rest = has(words, 'G', 4) || has(words, 'G', 92) || words.contains('M');
  if (moves_.size() >= (needs_rest ? 1 : planner_moves)) return std::nullopt;
  if (has(words, 'G', 4)) {
    dwell_left_ = dwell_left_.value_or(value_in(words, 'P', 0));
    if (dwell_left_ > 0) return std::nullopt;
    dwell_left_.reset();
  }
  modes_.feed = value_in(words, 'F', modes_.feed);
  if (has(words, 'G', 1) && modes_.feed == 0) return 22;
  if (has(words, 'G', 0) || has(words, 'G', 1)) modes_.motion = has(words, 'G', 1) ? 1 : 0;
  if (has(words, 'G', 43.1) || has(words, 'G', 49)) {
    stored_tool_length_ = modes_.tool_length = value_in(words, 'Z', 0);
    modes_.has_tool_length = has(words, 'G', 43.1);
    reports_ = 0;
    return 0;
  }
  switch_spindle(words);
  if (has(words, 'G', 92)) {
    for (std::size_t axis = 0; axis < (leaves_z_offset ? 2U : 3U); ++axis) {
      const double now = counted_.at(axis) - work_offset().at(axis);
      modes_.offset.at(axis) += now - value_in(words, static_cast<char>('X' + axis), now);
    }
    reports_ = 0;
  } else if (has_axes) {
    plan(words);
  }
  return 0;
}

void Grbl::switch_spindle(const Words& words) {
  modes_.speed = value_in(words, 'S', modes_.speed);
  if (!words.contains('M')) return;
  if (!has(words, 'M', 0)) modes_.is_spindle_on = has(words, 'M', 3);
  mechanism.is_output_on =
      modes_.is_spindle_on && modes_.speed > 0 && (settings[32] == 0 || modes_.motion == 1);
  if (modes_.is_spindle_on) mechanism.had_wide_pulses = mechanism.is_output_on;
}

void Grbl::plan(const Words& words) {
  const Axes from = moves_.empty() ? counted_ : moves_.back().target;
  Axes target = from;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto word = words.find(static_cast<char>('X' + axis));
    if (word == words.end()) continue;
    const double steps_per_mm = settings[100 + static_cast<int>(axis)];
    target.at(axis) =
        std::round((word->second + work_offset().at(axis)) * steps_per_mm) / steps_per_mm;
  }
  if (is_beyond_limits(target)) {
    complaints.emplace_back("a move lay beyond the soft limits");
    return raise_alarm(2);
  }
  const bool is_rapid = modes_.motion == 0;
  if (target != from) moves_.push_back({target, is_rapid ? settings[110] : modes_.feed, is_rapid});
}

void Grbl::move(double most_seconds) {
  const auto [target, feed, is_rapid] = moves_.front();
  Axes way{target[0] - counted_[0], target[1] - counted_[1], target[2] - counted_[2]};
  const double whole_mm = std::hypot(way[0], way[1], way[2]);
  const double mm =
      std::min({whole_mm, most_seconds * feed / 60, state == "Hold" ? braking_mm_ : infinity});
  for (std::size_t axis = 0; axis < 3; ++axis) {
    way.at(axis) *= mm / whole_mm;
    counted_.at(axis) += way.at(axis);
  }
  if (is_rapid && settings[32] == 1) mechanism.is_output_on = false;
  const double ink_before_mm = mechanism.ink_mm;
  mechanism.move_by(way);
  if (way[1] != 0) is_going_back_ = way[1] < 0;
  if (mechanism.lift == Lift::z_downward && mechanism.place[2] < -0.1) {
    complaints.emplace_back("the lift's belt skipped");
    mechanism.place[2] = 0;
  }
  if (mechanism.ink_mm > ink_before_mm && (drawing_feeds.empty() || drawing_feeds.back() != feed))
    drawing_feeds.push_back(feed);
  seconds += mm / feed * 60;
  if (whole_mm - mm < 1e-9) {
    counted_ = target;
    moves_.pop_front();
  }
  braking_mm_ = moves_.empty() ? 0 : std::max(0.0, braking_mm_ - mm);
}

void Grbl::advance(double most_seconds) {
  take_lines();
  if (!is_busy()) return;
  if (moves_.empty()) {
    const double dwelt = std::min(most_seconds, dwell_left_.value_or(0));
    dwell_left_ = dwell_left_.value_or(0) - dwelt;
    seconds += dwelt;
  } else {
    move(most_seconds);
  }
  take_lines();
}

}  // namespace inkfield::virtual_grbl

#pragma once

// An EiBotBoard's commands and their exact replies, as one version of its firmware has them.
// Time passes only with commands: 1 ms for each, as over USB, and for as long as an OK is withheld.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "board/mechanism.h"

namespace inkfield::virtual_ebb {

class Ebb {
 public:
  /// `version` is such as "2.8.1".
  explicit Ebb(const std::string& version);

  /// `line` is without its ending.
  [[nodiscard]] std::string answer(const std::string& line);

  /// Forgets all but where the carriage really is, and what is on the paper.
  void reboot();

  /// A fall of the supply to `reading`, too brief for anything but the latch to see.
  void dip(std::int64_t reading) { supply_latch = supply_latch || reading < dip_threshold; }

  Mechanism mechanism;
  bool button_latch = false;
  bool supply_latch = false;
  bool has_future_replies = false;
  bool limit_latch = false;  // on 3.x, moves are dropped while it is set
  bool drops_moves = false;  // for no reason that the board tells
  bool drops_lifts = false;
  bool knows_qe = true;
  std::int64_t supply_reading = 295;
  std::array<std::int64_t, 32> notes{};
  std::int64_t servo_timeout_ms = 60'000;  // as of the last SP
  std::int64_t dip_threshold = 0;
  std::size_t depth = 1;

  std::vector<std::string> log;  // kept only with the ink
  std::size_t deepest = 1;
  double longest_unasked_ms = 0;  // of moves queued between two questions about the button

 private:
  using Numbers = std::vector<std::int64_t>;
  struct Command {
    int since;
    std::size_t least;
    std::size_t most;
    std::string (Ebb::*run)(const Numbers&);
  };
  static const std::map<std::string, Command>& commands();

  std::string run(const std::string& line);
  std::string enqueue(const Queued& command, double ms);
  [[nodiscard]] bool is_third_series() const { return version_ >= 300; }
  void tick();
  bool ask_button();
  /// The slot that holds a servo's output, or else the first free one.
  [[nodiscard]] std::size_t slot_of(std::int64_t output) const;
  std::string move_pen(std::int64_t state, std::int64_t ms);

  std::string v(const Numbers& n);
  std::string em(const Numbers& n);
  std::string sm(const Numbers& n);
  std::string lm(const Numbers& n);
  std::string sp(const Numbers& n);
  std::string tp(const Numbers& n);
  std::string s2(const Numbers& n);
  std::string sl(const Numbers& n);
  std::string sc(const Numbers& n);
  std::string sr(const Numbers& n);
  std::string cu(const Numbers& n);
  std::string qu(const Numbers& n);
  std::string qg(const Numbers& n);
  std::string qm(const Numbers& n);
  std::string qb(const Numbers& n);
  std::string qs(const Numbers& n);
  std::string qc(const Numbers& n);
  std::string qe(const Numbers& n);
  std::string qp(const Numbers& n);
  std::string es(const Numbers& n);
  [[nodiscard]] std::string pin(const std::string& line) const;

  std::string version_text_;
  int version_;
  std::map<std::int64_t, std::int64_t> servo_{{4, 22565}, {5, 15302}, {8, 8}};
  std::int64_t next_servo_timeout_ms_ = 60'000;
  std::array<std::int64_t, 8> slots_{4};  // the output in each; that of pin B1 is 4
  std::int64_t pen_pin_ = 1;
  bool is_polled_ = false;
  bool is_switch_armed_ = false;
  double unasked_ms_ = 0;
};

}  // namespace inkfield::virtual_ebb

// virtual-board VERSION PORT [PACE]
//
// Plays an AxiDraw at the path PORT until it is terminated, then prints what it saw as JSON.
// PACE is the real seconds for each of the board's [0]. SIGUSR1 presses the pause button.
// The VERSION "grbl" plays a GRBL machine with a Z motor instead.

#include <csignal>
#include <iostream>
#include <nlohmann/json.hpp>

#include "board/grbl_board.h"
#include "board/virtual_board.h"

namespace {

std::atomic<bool> is_terminated = false;
std::atomic<bool> is_pressed = false;

extern "C" void on_signal(int number) { (number == SIGUSR1 ? is_pressed : is_terminated) = true; }

void play_grbl(const std::string& port, double pace) {
  inkfield::virtual_grbl::Board board(port);
  board.pace = pace;
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, on_signal);
  board.serve(is_terminated);
  const auto& mechanism = board.grbl.mechanism;
  std::cout << nlohmann::json{{"seconds", board.grbl.seconds},
                              {"ink_mm", mechanism.ink_mm},
                              {"place", {mechanism.place[0], mechanism.place[1]}},
                              {"pen_down", mechanism.is_pen_down()},
                              {"complaints", board.grbl.complaints}}
            << '\n';
}

void play_axidraw(const std::string& version, const std::string& port, double pace) {
  using inkfield::virtual_ebb::ticks_a_second;
  inkfield::virtual_ebb::VirtualBoard board(version, port);
  board.pace = pace;
  auto& mechanism = board.ebb.mechanism;
  mechanism.keeps_ink = false;
  mechanism.alarm_tick = 1;
  mechanism.alarm = [&] {
    if (is_pressed.exchange(false)) board.ebb.button_latch = true;
    mechanism.alarm_tick += 250;
  };
  for (const int number : {SIGINT, SIGTERM, SIGUSR1}) std::signal(number, on_signal);
  board.serve(is_terminated);
  mechanism.drain();
  const auto& record = mechanism.record;
  std::cout << nlohmann::json{{"seconds", static_cast<double>(record.busy_ticks) / ticks_a_second},
                              {"ink_mm", record.ink_mm},
                              {"top_drawing_speed", record.top_drawing_speed},
                              {"top_travel_speed", record.top_travel_speed},
                              {"place", {mechanism.place().x, mechanism.place().y}},
                              {"pen_down", mechanism.is_pen_down},
                              {"complaints", record.complaints}}
            << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 3) throw std::runtime_error("usage: virtual-board VERSION PORT [PACE]");
    const std::string version = argv[1];
    const double pace = argc > 3 ? std::stod(argv[3]) : 0;
    if (version == "grbl") {
      play_grbl(argv[2], pace);
    } else {
      play_axidraw(version, argv[2], pace);
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}

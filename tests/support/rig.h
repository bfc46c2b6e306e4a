#pragma once

#include <functional>
#include <string>
#include <vector>

#include "board/virtual_board.h"
#include "drawing/drawing.h"
#include "support/sandbox.h"

namespace inkfield {

/// A sandbox with a virtual machine at the port `./port`.
struct Workbench {
  Workbench() = default;
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  virtual ~Workbench() = default;

  /// Runs `inkfield ARGUMENTS --port port`, with `typed` on its stdin.
  [[nodiscard]] Outcome run(const std::string& arguments, const std::string& typed = "");
  /// Runs a shell command while the board answers.
  [[nodiscard]] Outcome shell(const std::string& command);

  /// To the inkfield of `run`.
  void signal(int number) const;

  /// An A4 SVG in mm with this content.
  void write_svg(const std::string& name, const std::string& content) const;
  [[nodiscard]] Drawing drawing_in(const std::string& svg) const;
  [[nodiscard]] std::vector<Polyline> strokes_in(const std::string& svg) const;

  Sandbox box;

 private:
  virtual void serve(const std::atomic<bool>& is_over) = 0;
};

/// With an AxiDraw.
struct Rig : Workbench {
  explicit Rig(const std::string& firmware) : board(firmware, box.path("port")) {}

  /// Has `event` happen this many of the board's seconds from now.
  void after(double seconds, std::function<void()> event);

  [[nodiscard]] virtual_ebb::Mechanism& mechanism() { return board.ebb.mechanism; }
  [[nodiscard]] virtual_ebb::Record& record() { return mechanism().record; }
  [[nodiscard]] double busy_seconds();
  [[nodiscard]] bool was_sent(const std::string& command) const;

  /// At home, at rest, the pen up, and nothing to complain of.
  void expect_parked();
  /// All of `strokes` on the paper within 0.05 mm, and nothing else.
  void expect_ink(const std::vector<Polyline>& strokes);

  virtual_ebb::VirtualBoard board;

 private:
  void serve(const std::atomic<bool>& is_over) override { board.serve(is_over); }
};

/// All of `strokes` in `ink` within 0.05 mm, and nothing else.
void expect_same_ink(const std::vector<Polyline>& ink, const std::vector<Polyline>& strokes);

[[nodiscard]] std::string svg_layer(const std::string& label, const std::string& path_data);

}  // namespace inkfield

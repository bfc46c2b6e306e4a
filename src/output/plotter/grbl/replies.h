// The lines that a GRBL board sends.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "plotter/plotter.h"

namespace inkfield {

/// Its positions are in the board's unit, which may be the inch.
struct GrblStatus {
  std::string state;    // as in "Idle" or "Hold:0"
  bool is_old = false;  // in the words of GRBL 0.9
  std::optional<MachinePosition> machine_position{};
  std::optional<MachinePosition> work_position{};
  std::optional<MachinePosition> work_offset{};
};

struct GrblReply {
  enum class Kind : std::uint8_t {
    ok,
    error,    // with its `number`
    alarm,    // the same
    banner,   // all of it in `text`
    too_old,  // a banner from before GRBL 0.9
    status,
    setting,  // $number=value
    message,  // [name:text], or FluidNC's $/name=text
    other,
  };

  Kind kind = Kind::other;
  int number = 0;
  double value = 0;
  std::string name{};
  std::string text{};
  GrblStatus status{};
};

[[nodiscard]] GrblReply parse_grbl_reply(std::string_view line);

/// Reads "1.5,-2,0". An axis that is missing is 0, and any after the third is left out.
[[nodiscard]] std::optional<MachinePosition> position_in(std::string_view text);

}  // namespace inkfield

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
  std::string state;  // as in "Idle" or "Hold:0"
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
    too_old,  // a banner or a status from before GRBL 1.1
    status,
    setting,  // $number=value
    message,  // [name:text]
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

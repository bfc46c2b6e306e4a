#pragma once

#include <cstdint>
#include <string>

namespace inkfield {

/// From now on Ctrl-C, Ctrl-Z, a closed terminal and `kill` only ask for a stop. A process that
/// died or slept at once would leave the pen on the paper.
void catch_stop_signals();
[[nodiscard]] bool is_stop_asked();

enum class Answer : std::uint8_t { enter, stop, no_keyboard };

/// Waits for Enter, and adds what came before it to `line`. On a terminal, whatever was typed
/// before the question does not count.
[[nodiscard]] Answer await_enter(std::string& line);

}  // namespace inkfield

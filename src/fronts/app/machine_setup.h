// Finds out what the user's machine is, by asking its board and the person beside it.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "plotter/connect.h"

namespace inkfield {

struct Question {
  std::string text;
  std::vector<std::string> choices{};  // none, if the answer is a length
  double usual_mm = 0;
};

/// Gives the index of a choice, or a length in mm. It throws Cancelled if the person stops.
using Ask = std::function<double(const Question&)>;

/// Saves the machine as this user's own, and returns what to tell them. It opens only a port that
/// the connection names, that has an AxiDraw's ids, or that the person chooses.
[[nodiscard]] std::vector<std::string> set_up_machine(Connection connection, const Ask& ask);

}  // namespace inkfield

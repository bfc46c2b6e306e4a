#pragma once

#include <sys/types.h>

namespace inkfield {

/// Keeps the computer from sleeping while it lives, even with its lid shut where the system allows
/// that. The system's own tool holds the lock, and lets go however this process ends.
class Wakefulness {
 public:
  Wakefulness();
  Wakefulness(const Wakefulness&) = delete;
  Wakefulness& operator=(const Wakefulness&) = delete;
  ~Wakefulness();

  [[nodiscard]] bool is_granted() const { return is_granted_; }

 private:
  pid_t holder_ = 0;
  int line_ = -1;  // to a `cat` that the tool runs, and which ends when this is closed
  bool is_granted_ = false;
};

}  // namespace inkfield

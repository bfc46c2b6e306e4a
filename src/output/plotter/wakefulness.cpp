#include "plotter/wakefulness.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string>
#include <vector>

#include "core/system.h"

namespace inkfield {

Wakefulness::Wakefulness() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return;
  line_ = ends[0];
  // The byte comes back only if the tool got its lock, and so started the `cat`.
  char byte = '\n';
  const bool is_sent = write(line_, &byte, 1) == 1;
  std::vector<std::string> command = awake_keeper();
  command.emplace_back("cat");
  holder_ = spawn_on(ends[1], command);
  close(ends[1]);
  pollfd echo{line_, POLLIN, 0};
  is_granted_ = is_sent && poll(&echo, 1, 5000) > 0 && read(line_, &byte, 1) == 1;
}

Wakefulness::~Wakefulness() {
  close(line_);
  if (holder_ == 0) return;
  if (!is_granted_) kill(holder_, SIGKILL);
  waitpid(holder_, nullptr, 0);
}

}  // namespace inkfield

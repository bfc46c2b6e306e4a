#include "plotter/wakefulness.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string>
#include <vector>

namespace inkfield {
namespace {

std::vector<std::string> inhibiting_command() {
#ifdef __APPLE__
  return {"caffeinate", "-is", "cat"};
#else
  return {"systemd-inhibit", "--what=sleep:idle:handle-lid-switch", "--who=inkfield",
          "--why=A plot is under way", "cat"};
#endif
}

/// In a session of its own, which Ctrl-C does not reach. Returns 0 if there is no such program.
pid_t spawn_on(int line, std::vector<std::string> words) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, line, 0);
  posix_spawn_file_actions_adddup2(&files, line, 1);
  posix_spawn_file_actions_addopen(&files, 2, "/dev/null", O_WRONLY, 0);
#ifndef __APPLE__
  posix_spawn_file_actions_addclosefrom_np(&files,
                                           3);  // or it would hold the studio's sockets open
#endif
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return failure == 0 ? child : 0;
}

}  // namespace

Wakefulness::Wakefulness() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return;
  line_ = ends[0];
  // The byte comes back only if the tool got its lock, and so started the `cat`.
  char byte = '\n';
  const bool is_sent = write(line_, &byte, 1) == 1;
  holder_ = spawn_on(ends[1], inhibiting_command());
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

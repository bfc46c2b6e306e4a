#include "core/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

namespace inkfield {

pid_t spawn_on(int line, std::vector<std::string> words, const char* errors) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, line, 0);
  posix_spawn_file_actions_adddup2(&files, line, 1);
  posix_spawn_file_actions_addopen(&files, 2, errors, O_WRONLY | O_CREAT, 0600);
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

}  // namespace inkfield

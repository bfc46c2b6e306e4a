#include "core/system.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fstream>

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#elif !defined(__linux__)
extern "C" char** environ;
#endif

namespace inkfield {
namespace {

#ifdef F_OFD_SETLK
constexpr int set_lock = F_OFD_SETLK;
constexpr int get_lock = F_OFD_GETLK;
#else
constexpr int set_lock = F_SETLK;
constexpr int get_lock = F_GETLK;
#endif

struct flock lock_of(short type, std::int64_t from, std::int64_t to) {
  struct flock lock{};
  lock.l_type = type;
  lock.l_whence = SEEK_SET;
  lock.l_start = from;
  lock.l_len = to - from;
  return lock;
}

std::string first_line_of(const std::filesystem::path& file) {
  std::string line;
  std::ifstream stream(file);
  std::getline(stream, line);
  return line;
}

}  // namespace

pid_t spawn_on(int line, std::vector<std::string> words, const char* errors) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) {
    if (line >= 0) {
      posix_spawn_file_actions_adddup2(&files, line, stream);
    } else {
      posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    }
  }
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors, O_WRONLY | O_CREAT, 0600);
  short flags = POSIX_SPAWN_SETPGROUP;
  // The program must not hold the studio's sockets open.
#ifdef POSIX_SPAWN_CLOEXEC_DEFAULT
  flags |= POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
  for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) == 0) posix_spawn_file_actions_addclose(&files, descriptor);
  }
#endif
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, flags);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return failure == 0 ? child : 0;
}

#ifdef __APPLE__
std::string browser_opener() { return "open"; }

std::vector<std::string> awake_keeper() { return {"caffeinate", "-is"}; }
#else
std::string browser_opener() { return "xdg-open"; }

std::vector<std::string> awake_keeper() {
  return {"systemd-inhibit", "--what=sleep:idle:handle-lid-switch", "--who=inkfield",
          "--why=A plot is under way"};
}
#endif

ssize_t send_quietly(int socket, const void* bytes, std::size_t count) {
#ifdef SO_NOSIGPIPE
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
  return send(socket, bytes, count, 0);
#else
  return send(socket, bytes, count, MSG_NOSIGNAL);
#endif
}

void lock_bytes(int descriptor, std::int64_t from, std::int64_t to) {
  struct flock lock = lock_of(F_RDLCK, from, to);
  fcntl(descriptor, set_lock, &lock);
}

bool others_lock_bytes(int descriptor, std::int64_t from, std::int64_t to) {
  struct flock lock = lock_of(F_WRLCK, from, to);
  return from < to && fcntl(descriptor, get_lock, &lock) == 0 && lock.l_type != F_UNLCK;
}

int open_nameless_file([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  // It gets its name through /proc, which a container may lack.
  if (access("/proc/self/fd", F_OK) == 0)
    return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
  return -1;
}

bool give_name(int nameless_file, const std::filesystem::path& name) {
  const std::string itself = "/proc/self/fd/" + std::to_string(nameless_file);
  return linkat(AT_FDCWD, itself.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

std::vector<UsbPort> usb_ports(const std::filesystem::path& root) {
  std::vector<UsbPort> ports;
  std::error_code absent;
  for (const std::filesystem::path& tty :
       std::filesystem::directory_iterator(root / "sys/class/tty", absent)) {
    const std::filesystem::path usb = tty / "device/..";
    const std::string id = first_line_of(usb / "idVendor") + ":" + first_line_of(usb / "idProduct");
    if (exists(usb, absent))
      ports.push_back({root / "dev" / tty.filename(), id, first_line_of(usb / "product")});
  }
  return ports;
}

}  // namespace inkfield

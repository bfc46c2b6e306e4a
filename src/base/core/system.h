// All that differs between Linux and other Unixes. Everything else calls only POSIX.

#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// Starts a program that reads from `line` and writes to it, unless that is -1, with its errors
/// going to a file. It is in a process group of its own, which Ctrl-C does not reach. Returns 0 if
/// there is no such program.
[[nodiscard]] pid_t spawn_on(int line, std::vector<std::string> words,
                             const char* errors = "/dev/null");

/// The program that opens an address in the user's browser.
[[nodiscard]] std::string browser_opener();

/// A command that keeps the computer awake while the command after it runs.
[[nodiscard]] std::vector<std::string> awake_keeper();

/// Sends some of the bytes, as `send` does, and raises no SIGPIPE.
[[nodiscard]] ssize_t send_quietly(int socket, const void* bytes, std::size_t count);

/// Takes a shared lock on some bytes of an open file. Where the system can, it belongs to the
/// descriptor and not to the whole process.
void lock_bytes(int descriptor, std::int64_t from, std::int64_t to);
[[nodiscard]] bool others_lock_bytes(int descriptor, std::int64_t from, std::int64_t to);

/// Opens a file in a folder that has no name yet, and so vanishes with the process. It is -1 where
/// the system or the disk has no such files.
[[nodiscard]] int open_nameless_file(const std::filesystem::path& folder);
[[nodiscard]] bool give_name(int nameless_file, const std::filesystem::path& name);

struct UsbPort {
  std::filesystem::path path;
  std::string id;  // "04d8:fd92"
  std::string product;
};

/// The serial ports, with what their USB devices say they are. Only Linux tells, so elsewhere there
/// are none. `root` is that of the file system.
[[nodiscard]] std::vector<UsbPort> usb_ports(const std::filesystem::path& root);

}  // namespace inkfield

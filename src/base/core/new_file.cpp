#include "core/new_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "core/error.h"
#include "core/system.h"

namespace inkfield {

NewFile::NewFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  target_ = weakly_canonical(absolute(path_), error);  // a symbolic link stays one
  if (error) fail(error.value());
  const std::filesystem::file_status earlier = status(target_, error);
  if (is_other(earlier)) fail(EINVAL);  // a device or a pipe must not be replaced
  // The temporary name is random, since another machine that shares the folder may have the same
  // process id.
  std::random_device entropy;
  temporary_ = target_.parent_path() / fmt::format(".inkfield-{:x}{:x}.tmp", entropy(), entropy());
  descriptor_ = open_nameless_file(target_.parent_path());  // which even kill -9 leaves no trace of
  is_nameless_ = descriptor_ >= 0;
  if (!is_nameless_)
    descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail(errno);
  if (exists(earlier)) fchmod(descriptor_, static_cast<mode_t>(earlier.permissions()));
}

NewFile::~NewFile() {
  close(descriptor_);
  unlink(temporary_.c_str());
}

void NewFile::fail(int why) const {
  throw RunError(
      fmt::format("cannot write {}: {}", path_.string(), std::generic_category().message(why)));
}

void NewFile::append(std::string_view bytes) noexcept {
  while (error_ == 0 && !bytes.empty()) {
    const ssize_t written = write(descriptor_, std::to_address(bytes.begin()), bytes.size());
    if (written < 0) error_ = errno;
    bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
}

void NewFile::finish() {
  if (error_ != 0) fail(error_);
  if (fsync(descriptor_) != 0) fail(errno);
  if (is_nameless_ && give_name(descriptor_, target_)) return;
  if (is_nameless_ && !give_name(descriptor_, temporary_)) fail(errno);
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
}

}  // namespace inkfield

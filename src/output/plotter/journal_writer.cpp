#include "plotter/journal_writer.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <system_error>
#include <utility>
#include "core/error.h"
#include "core/new_file.h"

namespace inkfield {

namespace {

/// Blanks after the first note, so that there are always bytes to write over that hold no stroke.
constexpr std::size_t spare_bytes = 8192;

}  // namespace

JournalWriter::JournalWriter(std::filesystem::path path, const PlotInk* ink, Spans left,
                             const SheetStart& start)
    : path_(std::move(path)), left_(std::move(left)) {
  if (ink != nullptr) {
    NewFile file(path_);
    encode_journal(*ink, [&](std::string_view line) { file.append(line); }, start);
    std::string first = encode_note(left_);
    file.append(first.insert(first.size() - 1, spare_bytes, ' '));
    file.finish();
    is_current_ = true;
  }
  descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor_ < 0)
    throw RunError(
        fmt::format("cannot write {}: {}", path_.string(), std::generic_category().message(errno)));
  syncer_ = std::thread([this] { keep_in_sync(); });
}

JournalWriter::~JournalWriter() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_one();
  syncer_.join();
  close(descriptor_);
}

void JournalWriter::remove_if_done() {
  std::error_code ignored;
  if (left_.empty()) std::filesystem::remove(path_, ignored);
}

void JournalWriter::note(Spans left) {
  if (left == left_ && is_current_) return;
  left_ = std::move(left);
  const std::string line = (is_current_ ? "" : "\n") + encode_note(left_);
  lseek(descriptor_, 0, SEEK_END);
  is_current_ = std::cmp_equal(write(descriptor_, line.data(), line.size()), line.size()) ||
                write_over_the_end("\n" + encode_note(left_));
  {
    const std::scoped_lock lock(mutex_);
    has_news_ = true;
  }
  changed_.notify_one();
}

bool JournalWriter::write_over_the_end(std::string_view line) {
  if (line.size() > spare_bytes) return false;
  const off_t start = lseek(descriptor_, 0, SEEK_END) - std::ssize(line);
  return pwrite(descriptor_, std::to_address(line.begin()), line.size(), start) == std::ssize(line);
}

void JournalWriter::keep_in_sync() {
  for (bool is_last = false; !is_last;
       has_sync_failed_ = fsync(descriptor_) != 0 && errno != EINVAL) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return has_news_ || is_closing_; });
    has_news_ = false;
    is_last = is_closing_;
  }
}

}  // namespace inkfield

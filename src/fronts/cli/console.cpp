#include "cli/console.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <iostream>
#include <system_error>
#include <utility>

#include "core/error.h"
#include "core/units.h"

namespace inkfield {
namespace {

using std::chrono::milliseconds;

constexpr std::string_view wipe_line = "\r\x1b[K";

std::string unsaid;

void print_line(std::string_view start, std::string_view text) noexcept {
  std::cerr << start;
  for (std::size_t at = 0; !unsaid.empty() && (at = text.find(unsaid)) != std::string_view::npos;
       text.remove_prefix(at + unsaid.size()))
    std::cerr << text.substr(0, at);
  std::cerr << text << '\n';
}

}  // namespace

void print_result(std::string_view text) {
  if (!(std::cout << text << std::flush)) {
    throw RunError("cannot write to stdout: " + std::generic_category().message(errno));
  }
}

void leave_unsaid(std::string text) { unsaid = std::move(text); }

void print_note(std::string_view text) noexcept { print_line("", text); }

void print_notes(std::span<const std::string> notes) {
  for (const std::string& note : notes) print_note(note);
}

void print_warning(std::string_view warning) { print_line("warning: ", warning); }

void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) print_warning(warning);
}

void print_error(std::string_view message) noexcept { print_line("error: ", message); }

ProgressBar::ProgressBar(bool quiet)
    : enabled_(!quiet && isatty(STDERR_FILENO) != 0),
      next_update_(Clock::now() + milliseconds(300)) {}

ProgressBar::~ProgressBar() { wipe(); }

void ProgressBar::wipe() {
  if (std::exchange(shown_, false)) std::cerr << wipe_line;
}

Progress ProgressBar::progress() {
  if (!enabled_) return Progress(nullptr);
  return Progress([this](std::string_view stage, double share) {
    show(stage, share, [&] {
      const double spent = std::chrono::duration<double>(Clock::now() - stage_start_).count();
      return spent > 1 && share > 0 ? duration_text(spent * (1 - share) / share + 0.5) + " left"
                                    : "";
    });
  });
}

void ProgressBar::show(std::string_view stage, double share,
                       const std::function<std::string()>& remark) {
  if (!enabled_) return;
  const Clock::time_point now = Clock::now();
  if (stage != stage_) {
    stage_ = stage;
    stage_start_ = now;
    if (shown_) next_update_ = now;
  }
  if (now < next_update_) return;
  next_update_ = now + milliseconds(100);
  // A terminal that is held up, as by Ctrl-S, must not hold up a pen on the paper.
  pollfd terminal{STDERR_FILENO, POLLOUT, 0};
  if (poll(&terminal, 1, 0) <= 0) return;
  shown_ = true;

  constexpr std::size_t width = 16;  // leaves room for a plot's remark in 80 columns
  const std::string done(static_cast<std::size_t>(share * width), '#');
  std::cerr << fmt::format("{}{:<14.13}[{:.<{}}] {:3.0f}%  {}", wipe_line, stage, done, width,
                           100 * share, remark());
}

}  // namespace inkfield

#include "plotter/journal.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "plotter/bed.h"

namespace inkfield {
namespace {

using Json = nlohmann::json;

constexpr int journal_version = 1;

std::string line_for(const Spans& left) {
  Json spans = Json::array();
  for (const Span span : left) spans.push_back({span.from, span.to});
  return Json{{"left", spans}}.dump() + "\n";
}

/// Discarded if it is torn.
Json json_in(std::string_view line) { return Json::parse(line, nullptr, false); }

std::optional<Spans> spans_in(const Json& note) {
  if (!note.contains("left") || !note["left"].is_array()) return std::nullopt;
  Spans spans;
  for (const Json& pair : note["left"]) {
    if (!pair.is_array() || pair.size() != 2 || !pair[0].is_number() || !pair[1].is_number())
      return std::nullopt;
    const Span span{pair[0], pair[1]};
    if (span.from < 0 || span.to < span.from || spans.size() == limits::journal_spans)
      return std::nullopt;
    spans.push_back(span);
  }
  return spans;
}

}  // namespace

std::string journal_key(const Drawing& drawing, const PlotterSettings& settings) {
  return fingerprint(drawing) +
         (is_turned(drawing.page, settings) ? fmt::format(" turned {}", drawing.page.size.x) : "");
}

Unfinished parse_journal(std::string_view text, const std::string& name) {
  const Json head = json_in(text.substr(0, text.find('\n')));
  if (head.contains("version") && head["version"].is_number() && head["version"] > journal_version)
    throw InputError(name + " was written by a newer inkfield; update this one");
  if (head.contains("drawing") && head["drawing"].is_string()) {
    for (std::size_t end = text.rfind('\n'); end != std::string_view::npos;
         end = text.rfind('\n')) {
      if (const auto left = spans_in(json_in(text.substr(end)))) return {head["drawing"], *left};
      text = text.substr(0, end);
    }
  }
  throw InputError(fmt::format(
      "{} is damaged, or is no journal; carry on with --force and --from, or delete it", name));
}

Journal::Journal(std::filesystem::path path, const Unfinished& start)
    : path_(std::move(path)), left_(start.left) {
  write_file(path_, Json{{"version", journal_version}, {"drawing", start.drawing}}.dump() + "\n" +
                        line_for(left_));
  descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  syncer_ = std::thread([this] { keep_in_sync(); });
}

Journal::~Journal() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_one();
  syncer_.join();
  close(descriptor_);
}

void Journal::remove_if_done() {
  std::error_code ignored;
  if (left_.empty()) std::filesystem::remove(path_, ignored);
}

void Journal::note(Spans left) {
  if (left == left_ && is_current_) return;
  left_ = std::move(left);
  const std::string line = (is_current_ ? "" : "\n") + line_for(left_);
  is_current_ = std::cmp_equal(write(descriptor_, line.data(), line.size()), line.size());
  {
    const std::scoped_lock lock(mutex_);
    has_news_ = true;
  }
  changed_.notify_one();
}

void Journal::keep_in_sync() {
  for (bool is_last = false; !is_last; fsync(descriptor_)) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return has_news_ || is_closing_; });
    has_news_ = false;
    is_last = is_closing_;
  }
}

}  // namespace inkfield

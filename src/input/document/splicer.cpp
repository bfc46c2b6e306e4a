#include "document/splicer.h"

#include <algorithm>
#include <tuple>
#include <utility>
#include "core/text.h"
#include "document/toml_text.h"

namespace inkfield {

Splicer::Splicer(std::string text)
    : text_(std::move(text)), comment_starts_(comment_starts_in(text_)) {
  for (std::size_t i = 0; i < text_.size(); ++i) {
    if (text_[i] == '\n') line_starts_.push_back(i + 1);
  }
}

void Splicer::insert(std::size_t at, std::string text) {
  if (!text.empty()) splices_.push_back({at, at, std::move(text)});
}

void Splicer::insert_after(int line, std::string lines) {
  if (!lines.empty()) insert(start_of(line + 1), std::move(lines));
}

void Splicer::replace(std::size_t from, std::size_t to, std::string text, int key_line) {
  insert(start_of(key_line), comments_between(from, to));
  splices_.push_back({from, to, std::move(text)});
}

void Splicer::remove_lines(int first, int last) {
  if (comments_between(start_of(first), start_of(last + 1)).empty()) {
    splices_.push_back({start_of(first), start_of(last + 1), {}});
    return;
  }
  for (int line = first; line <= last; ++line) {
    const std::size_t at = text_.find_first_not_of(" \t", start_of(line));
    if (text_[at] != '\n' && text_[at] != '#')
      splices_.push_back({at, at + 1, {'#', ' ', text_[at]}});
  }
}

std::string Splicer::result() {
  // Where two changes meet, plain keys go before sections, and inner sections before outer ones.
  std::ranges::stable_sort(splices_, {}, [](const Splice& s) {
    return std::tuple(s.from, s.to, s.text.starts_with('\n'));
  });
  std::string changed;
  std::size_t done = 0;
  for (const auto& [from, to, text] : splices_) {
    changed += text_.substr(done, std::max(from, done) - done) + text;
    done = std::max(done, to);
  }
  return changed + text_.substr(done);
}

std::size_t Splicer::start_of(int line) const {
  return line_starts_.at(static_cast<std::size_t>(line));
}

std::string_view Splicer::line_text(int line) const {
  return trimmed(text().substr(start_of(line), start_of(line + 1) - start_of(line)));
}

std::size_t Splicer::start_of(const Position& at) const { return offset_of(at.line, at.column); }

std::size_t Splicer::end_of(const Position& at) const {
  return offset_of(at.end_line, at.end_column);
}

/// Columns count characters, from 1.
std::size_t Splicer::offset_of(int line, int column) const {
  std::size_t at = start_of(line);
  for (; column > 1 && at < text_.size(); --column) {
    for (++at; at < text_.size() && (static_cast<unsigned char>(text_[at]) & 0xc0U) == 0x80U;) ++at;
  }
  return at;
}

std::string Splicer::comments_between(std::size_t from, std::size_t to) const {
  std::string lines;
  for (auto at = std::ranges::lower_bound(comment_starts_, from);
       at != comment_starts_.end() && *at < to; ++at)
    lines += text_.substr(*at, text_.find('\n', *at) + 1 - *at);
  return lines;
}

}  // namespace inkfield

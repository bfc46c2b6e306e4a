#include "app/unfinished.h"

#include <fmt/format.h>

#include <fstream>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"

namespace inkfield {
namespace {

std::string hash_of_saved(const std::filesystem::path& config) {
  return is_regular_file(config) ? hash_of(read_text(config, limits::config_bytes)) : "";
}

}  // namespace

std::filesystem::path journal_path_of(const SourceRequest& source) {
  return source.path.string() + ".journal";
}

std::optional<SheetStart> sheet_start_of(const SourceRequest& source) {
  const std::filesystem::path path = journal_path_of(source);
  if (source.path.empty() || !is_regular_file(path)) return std::nullopt;
  std::string head;
  if (file_size(path) <= limits::journal_bytes) std::getline(std::ifstream(path), head);
  return parse_sheet_start(head);
}

std::optional<StudioConfig> studio_config_of(const SourceRequest& source) {
  if (!source.text) return std::nullopt;
  const std::filesystem::path& config = source.config.empty() ? source.path : source.config;
  return StudioConfig{config.filename(), *source.text, hash_of_saved(config)};
}

SourceRequest with_its_svg(SourceRequest source) {
  const std::filesystem::path svg = source.path.parent_path() / source.path.stem();
  if (source.config.empty() && extension_of(source.path) == ".toml" &&
      extension_of(svg) == ".svg" && exists(svg))
    source.config = std::exchange(source.path, svg);
  return source;
}

SourceRequest as_begun(SourceRequest source) {
  const std::optional<StudioConfig> begun = sheet_start_of(source).value_or(SheetStart{}).config;
  if (!begun || source.text) return source;
  const bool is_svg = names_an_svg(source);
  const std::filesystem::path config = source.path.string() + (is_svg ? ".toml" : "");
  if (config.filename() != begun->name ||
      !(source.config.empty() ||
        weakly_canonical(absolute(source.config)) == weakly_canonical(absolute(config))))
    return source;
  if (is_svg) source.config = config;
  const std::string saved = hash_of_saved(config);
  if (saved.empty() || saved == begun->saved_hash || saved == hash_of(begun->text))
    source.text = begun->text;
  return source;
}

std::unique_ptr<FolderClaim> claim_journal(const SourceRequest& source) {
  const std::filesystem::path journal = journal_path_of(source);
  auto claim = std::make_unique<FolderClaim>(journal.parent_path(), FolderClaim::Kind::plot,
                                             journal.filename().string());
  if (!claim->is_shared()) return claim;
  throw InputError(
      fmt::format("another inkfield is plotting {}, and the two would share one journal; for a "
                  "second machine, plot a copy of the file",
                  source.path.string()));
}

void forget_sheet(const SourceRequest& source) {
  const auto claim = claim_journal(source);
  remove(journal_path_of(source));
}

}  // namespace inkfield

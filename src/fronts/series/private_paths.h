// A batch's folder gets passed on, so nothing in it may spell an absolute path of this machine.

#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "document/edit.h"

namespace inkfield {

/// The folders of a page's command. A path that was given as absolute is restated from `start`.
/// Where that would lead through the root, and so spell it all the same, it goes by a link in the
/// user's home folder.
struct CommandPlaces {
  std::filesystem::path start{};                  // where it is to be run
  std::set<std::filesystem::path> far_folders{};  // that need a link
};

/// The absolute paths among the files that an edit names.
[[nodiscard]] std::vector<std::string> absolute_paths_in(const Edit& edit);

/// `text` as one word of the command, with each of `paths` in it restated.
[[nodiscard]] std::string private_word(const std::string& text, std::vector<std::string> paths,
                                       CommandPlaces& places);

/// A swept value as names and lists show it. The value in the page's command is shown the same.
[[nodiscard]] std::string shown_value(const std::string& key, const std::string& value);

/// Makes the links that the command goes by. Failure is a RunError.
void link_far_folders(const CommandPlaces& places);

}  // namespace inkfield

#include "cli/remedies.h"

#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

std::string flags_as_begun(const std::string& edits) {
  if (edits == "?") return "the file, --seed and --set as they were, with --resume";
  return edits.empty() ? "--resume, with no --seed and no --set that changes strokes"
                       : "--seed and --set as they were (" + edits + "), with --resume";
}

}  // namespace

std::string terminal_words(Remedy remedy, const std::string& detail) {
  switch (remedy) {
    case Remedy::none: return "";
    case Remedy::set_key: return "add --set " + shell_word(detail);
    case Remedy::change_key: return "name another with --set " + detail;
    case Remedy::other_file: return "choose another name with -o";
    case Remedy::other_folder: return "choose another folder with -o";
    case Remedy::other_folder_or_replace: return "choose another folder with -o, or add --force";
    case Remedy::replace: return "--force replaces it";
    case Remedy::lower_dpi: return "use --dpi " + detail + " or less";
    case Remedy::split_pens: return "try --split-pens";
    case Remedy::smaller_grid: return "use a smaller --grid";
    case Remedy::extract_config:
      return "get its config with: inkfield config " + shell_word(detail);
    case Remedy::expect_tokens:
      return "to take the pictures as the config draws them, give --expect " + detail;
    case Remedy::no_edition: return "for prints without numbers, leave out --edition";
    case Remedy::other_server_port: return "choose another with --port";
    case Remedy::name_port: return "name the machine's serial port with --port";
    case Remedy::choose_port: return "choose one with --port: " + detail;
    case Remedy::list_ports: return "see inkfield machine list";
    case Remedy::resume_or_restart: return "carry on with --resume, or start again with --force";
    case Remedy::resume_as_begun:
      return "to finish that, give " + flags_as_begun(detail) +
             "; to forget it and start this one, use --force";
    case Remedy::restart_midway: return "carry on with --force and --from, or delete it";
    case Remedy::confirm_home:
      return terminal_words(Remedy::free_carriage) +
             ". Confirm it at the prompt of a plot without --yes, or give the place with --at";
    case Remedy::go_home: return "\"inkfield machine home\" takes the carriage back";
    case Remedy::free_carriage:
      return "\"inkfield machine off\" with the same file unlocks the board, lifts the pen and "
             "lets you slide the carriage home";
  }
  return "";
}

std::string terminal_words(const std::exception& error) {
  const auto* const own = dynamic_cast<const Error*>(&error);
  return with_remedy(error.what(), own != nullptr ? terminal_words(own->remedy, own->detail) : "");
}

}  // namespace inkfield

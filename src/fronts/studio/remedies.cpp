#include "studio/remedies.h"

#include "core/error.h"

namespace inkfield {

std::string page_words(Remedy remedy, const std::string& detail) {
  switch (remedy) {
    case Remedy::set_key: return "set " + detail + " in the config";
    case Remedy::change_key: return "change " + detail;
    case Remedy::other_folder:
    case Remedy::other_folder_or_replace:
      return "rename the config, so that its series gets a folder of its own";
    case Remedy::smaller_grid: return "choose larger sheets";
    case Remedy::expect_tokens: return "draw the series again, and look at your stars";
    case Remedy::replace: return "move that file away";
    case Remedy::lower_dpi: return "choose " + detail + " dpi or less";
    case Remedy::split_pens: return "use fewer pens";
    case Remedy::name_port: return "choose its port in the list, or press Set up the machine";
    case Remedy::choose_port: return "choose one in the list";
    case Remedy::resume_or_restart: return "press Resume, or Start afresh";
    case Remedy::resume_as_begun:
      return "finish that with the command that began it, or press Start afresh";
    case Remedy::restart_midway: return "press Start afresh";
    case Remedy::confirm_home: return "start a plot, which asks you to confirm that";
    case Remedy::go_home: return "press Go home";
    case Remedy::free_carriage:
      return "if the pen is down or the motors hold the carriage, press Motors off; then slide it "
             "home";
    default: return "";
  }
}

std::string page_words(const std::exception& error) {
  const auto* const own = dynamic_cast<const Error*>(&error);
  return with_remedy(error.what(), own != nullptr ? page_words(own->remedy, own->detail) : "");
}

}  // namespace inkfield

#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <string>

#include "core/progress.h"

namespace inkfield {

/// Too much slow work is under way, and the page is to ask again.
struct ServerBusy : std::exception {};

/// Work for one part of the page, such as the paper or a thumbnail. Newer work for the same part
/// cancels the older.
class CancelSlots {
 public:
  class Slot {
   public:
    /// It may throw ServerBusy.
    Slot(CancelSlots& slots, std::string part);
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot();

    Progress progress{Progress::Listener{}};

   private:
    CancelSlots* slots_;
    std::string part_;
  };

  /// Cancels the work for every part whose name starts so.
  void cancel(std::string_view start);

 private:
  std::mutex mutex_;
  std::map<std::string, const Slot*> running_;
};

}  // namespace inkfield

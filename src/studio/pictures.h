// The pictures that the page asks for.

#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "studio/json.h"

namespace inkfield {

/// Work for one part of the page, such as the paper or a thumbnail. Newer work for the same part
/// cancels the older.
class Turns {
 public:
  class Turn {
   public:
    Turn(Turns& turns, std::string part);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

    Progress progress{Progress::Listener{}};

   private:
    Turns* turns_;
    std::string part_;
  };

  /// Cancels the work for every part whose name starts so.
  void cancel(std::string_view start);

 private:
  std::mutex mutex_;
  std::map<std::string, const Turn*> running_;
};

/// The draft that `wish` describes, as a packet with the handles. An SVG's is its strokes before
/// any pass.
[[nodiscard]] std::string draft_packet(const SourceRequest& request, const PageJson& wish,
                                       const Progress& progress);

/// A small PNG of a draft.
[[nodiscard]] std::string thumbnail_of(const SourceRequest& request, const Progress& progress);

/// Draws exact pictures, and keeps the last, so that another view or an export needs no render.
class ExactPictures {
 public:
  /// A view as a packet, with the report, the warnings and the handles.
  [[nodiscard]] std::string packet(const SourceRequest& request, const std::string& view,
                                   const Progress& progress);
  /// The bytes that `render` would write to a file of this name.
  [[nodiscard]] std::string file(const SourceRequest& request, const std::string& name, double dpi,
                                 const Progress& progress);

 private:
  struct Picture;
  [[nodiscard]] std::shared_ptr<const Picture> picture_of(const SourceRequest& request,
                                                          const Progress& progress);

  std::mutex mutex_;
  std::shared_ptr<const Picture> last_;
};

/// Text that changes whenever one of the files is saved.
[[nodiscard]] std::string stamp_of(const Paths& files);

}  // namespace inkfield

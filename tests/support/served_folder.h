#pragma once

#include <httplib.h>

#include <nlohmann/json.hpp>

#include "studio/server.h"
#include "support/sandbox.h"

namespace inkfield {

/// A studio in the folder `art` of a sandbox.
struct ServedFolder {
  static std::filesystem::path art_in(const Sandbox& box) {
    box.ok("mkdir -p art/output && echo 'title = \"secret\"' > other.toml");
    box.ok("ln -s ../other.toml art/link.toml && ln -s ../../other.toml art/output/link.html");
    return box.path("art");
  }

  [[nodiscard]] int status_of(const std::string& path, const httplib::Headers& headers = {}) const {
    return httplib::Client(origin).Get(path, headers)->status;
  }
  [[nodiscard]] httplib::Response post(const std::string& path, const std::string& body) const {
    const char joint = path.find('?') == std::string::npos ? '?' : '&';
    httplib::Client client(origin);
    client.set_read_timeout(600);
    return *client.Post(path + joint + token, body, "application/octet-stream");
  }
  [[nodiscard]] nlohmann::json ask(const std::string& name, const nlohmann::json& request) const {
    return nlohmann::json::parse(post("/api/" + name, request.dump()).body);
  }
  /// The series' last status, or the refusal.
  [[nodiscard]] nlohmann::json draw_series(const std::string& name) const {
    box.write("art/" + name, "[magnets]\n[simulation]\nsteps = 5\n");
    nlohmann::json answer = ask("make", {{"name", name}, {"kind", "series"}, {"seeds", "1"}});
    while (answer.value("state", "") == "working")
      answer = ask("news", nlohmann::json::object()).at("job");
    return answer;
  }

  std::string listen{};
  Sandbox box{};
  StudioServer server{{art_in(box), 0, "", listen}};
  std::string origin = server.address().substr(0, server.address().rfind('/'));
  std::string token = server.address().substr(server.address().find('?') + 1);
};

}  // namespace inkfield

// What the studio's server refuses.

#include <gmock/gmock.h>
#include <httplib.h>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/limits.h"
#include "studio/server.h"
#include "support/sandbox.h"

namespace inkfield {
namespace {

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
    return *httplib::Client(origin).Post(path + joint + token, body, "application/octet-stream");
  }

  Sandbox box;
  StudioServer server{{art_in(box), 0}};
  std::string origin = server.address().substr(0, server.address().rfind('/'));
  std::string token = server.address().substr(server.address().find('?') + 1);
};

TEST(StudioServer, NeedsItsTokenHostAndOrigin) {
  const ServedFolder studio;
  const std::string page = "/?" + studio.token;
  EXPECT_THAT(studio.origin, testing::StartsWith("http://127.0.0.1:"));
  EXPECT_EQ(studio.status_of(page, {{"Origin", studio.origin}}), 200);
  for (const char* path : {"/", "/main.js", "/?token=", "/?token=0", "/output/a/index.html"})
    EXPECT_EQ(studio.status_of(path), 403) << path;
  for (const auto& [name, value] : httplib::Headers{
           {"Host", "example.org"}, {"Origin", "http://127.0.0.1:1"}, {"Origin", "null"}})
    EXPECT_EQ(studio.status_of(page, {{name, value}}), 403) << value;
  EXPECT_NE(ServedFolder().token, studio.token);
}

TEST(StudioServer, SharesItsPortWithNoOther) {
  const ServedFolder studio;
  const int port = std::stoi(studio.origin.substr(studio.origin.rfind(':') + 1));
  EXPECT_THROW(StudioServer({studio.box.path("art"), port}), RunError);
}

TEST(StudioServer, KeepsWithinItsFolder) {
  const ServedFolder studio;
  const std::vector<std::string> before = studio.box.files();
  for (const std::string& name : {std::string("../other.toml"), std::string("link.toml"),
                                  studio.box.path("other.toml").string(), std::string("run.sh")}) {
    const nlohmann::json request{{"name", name}, {"text", "a"}, {"base", "b"}};
    for (const char* path : {"/api/open", "/api/news", "/api/keep", "/api/save"})
      EXPECT_EQ(studio.post(path, request.dump()).status, 422) << path << name;
  }
  for (const char* name : {"..%2Fa.png", ".a.png", "a.toml"})
    EXPECT_EQ(studio.post(std::string("/upload?name=") + name, "a").status, 422) << name;
  for (const char* path : {"/output/..%2F..%2Fother.toml?", "/output/link.html?"})
    EXPECT_EQ(studio.status_of(path + studio.token), 422) << path;
  EXPECT_EQ(studio.box.files(), before);
}

TEST(StudioServer, LimitsUploadsAndReplacesNoFile) {
  const ServedFolder studio;
  EXPECT_EQ(studio.post("/upload?name=a.svg", std::string(limits::upload_bytes + 1, ' ')).status,
            413);
  for (const auto& [bytes, name] :
       {std::pair{"one", "a.svg"}, {"two", "a-2.svg"}, {"one", "a.svg"}}) {
    EXPECT_EQ(nlohmann::json::parse(studio.post("/upload?name=a.svg", bytes).body)["name"], name);
    EXPECT_EQ(studio.box.read(std::string("art/") + name), bytes);
  }
}

}  // namespace
}  // namespace inkfield

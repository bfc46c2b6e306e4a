// What the studio's server refuses.

#include <gmock/gmock.h>
#include <httplib.h>

#include <atomic>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/error.h"
#include "core/limits.h"
#include "support/served_folder.h"

namespace inkfield {
namespace {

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
    EXPECT_EQ(studio.status_of(path + studio.token), 404) << path;
  EXPECT_EQ(studio.box.files(), before);
}

TEST(StudioServer, SendsEachAnswerWholeAndNoMoreWhateverRangeIsAsked) {
  const ServedFolder studio;
  studio.box.write("art/output/a.svg", "<svg/>");
  for (const std::string& path :
       {std::string("/"), "/?" + studio.token, "/output/a.svg?" + studio.token,
        "/output/none?" + studio.token, "/no/such?" + studio.token}) {
    const httplib::Response whole = *httplib::Client(studio.origin).Get(path);
    for (const char* range : {"bytes=0-499", "bytes=-99999", "bytes=99999-", "bytes=0-1,70-499"}) {
      const httplib::Result got = httplib::Client(studio.origin).Get(path, {{"Range", range}});
      ASSERT_TRUE(got) << path << range;
      EXPECT_EQ(got->status, whole.status) << path << range;
      ASSERT_TRUE(got->body == whole.body) << path << range;
    }
  }
}

TEST(StudioServer, ReadsNothingOfARefusedRequestsBody) {
  const ServedFolder studio;
  const std::string host = studio.origin.substr(std::string_view("http://").size());
  // Were the body taken for the next request, it would be answered too.
  const std::string inner = "GET / HTTP/1.1\r\nConnection: close\r\n\r\n";
  studio.box.write(
      "head", "POST / HTTP/1.1\r\nContent-Length: " + std::to_string(inner.size()) + "\r\n\r\n");
  studio.box.write("body", inner);
  const std::string answers =
      studio.box
          .run("bash -c 'exec 3<>/dev/tcp/127.0.0.1/" + host.substr(host.find(':') + 1) +
               "; cat head >&3; read -r first <&3; echo $first; cat body >&3; cat <&3'")
          .out;
  EXPECT_THAT(answers, testing::StartsWith("HTTP/1.1 403"));
  EXPECT_EQ(answers.rfind("HTTP/1.1"), 0U) << answers;
}

TEST(StudioServer, DrawsNoSeriesThroughALinkThatLeadsOut) {
  for (const char* link :
       {"ln -s ../../../away art/output/a/thumbnails", "ln -s ../../../away art/output/a/records",
        "ln -s ../../../other.toml art/output/a/index.html",
        "ln -s ../../../away/new.svg art/output/a/a-1.svg",
        "ln -s ../../a.toml art/output/a/sheet.pdf",
        "mkdir -p art/output/a/outdated/1/2 && ln -s $PWD/away art/output/a/outdated/1/2/3",
        "rmdir art/output/a && ln -s ../../away art/output/a",
        "rm -r art/output && ln -s ../away art/output"}) {
    const ServedFolder studio;
    studio.box.ok(std::string("mkdir -p away art/output/a && ") + link +
                  " && mkdir -p art/output/a/records || true");
    const std::string before = studio.box.ok("find away -type f; cat other.toml");
    ASSERT_THAT(studio.draw_series("a.toml").value("message", ""), testing::HasSubstr("leads out"))
        << link;
    EXPECT_EQ(studio.box.ok("find away -type f; cat other.toml"), before) << link;
  }
}

TEST(StudioServer, DrawsASeriesOfAnyNameAndAgainBesideALinkWithinIt) {
  const ServedFolder studio;
  EXPECT_EQ(studio.draw_series("a..b.toml").value("state", ""), "done");
  studio.box.ok("ln -s a..b-1.svg art/output/a..b/best.svg");
  EXPECT_EQ(studio.draw_series("a..b.toml").value("state", ""), "done");
  EXPECT_EQ(studio.status_of("/output/a..b/index.html?" + studio.token), 200);
}

TEST(StudioServer, WritesNoJournalThroughALink) {
  const ServedFolder studio;
  studio.box.ok("ln -s ../other.toml art/a.toml.journal");
  // The text is no config, so that no plotter is looked for even if the link is let through.
  const nlohmann::json request{{"action", "restart"}, {"name", "a.toml"}, {"text", "?"}};
  EXPECT_THAT(studio.ask("plot", request).value("message", ""), testing::HasSubstr("leads out"));
}

TEST(StudioServer, OutlivesMalformedRequests) {
  const ServedFolder studio;
  const std::string deep = std::string(500'000, '[') + std::string(500'000, ']');
  for (const std::string& body :
       {std::string("{}"), std::string("[]"), std::string("{"),
        R"({"name": "a.toml", "text": "", "base": )" + deep + "}",
        std::string(R"({"name": 1, "text": [], "changes": 2, "seeds": "1", "action": 3})")}) {
    for (const std::string name : {"open", "change", "form", "keep", "save", "discard", "picture",
                                   "file", "thumbnail", "plot", "histogram"})
      EXPECT_THAT(studio.post("/api/" + name, body).status, testing::AnyOf(400, 422)) << name;
  }
  EXPECT_EQ(studio.status_of("/?" + studio.token), 200);
}

TEST(StudioServer, LetsOnlyOneOfTwoStudiosSaveOverTheSameText) {
  const ServedFolder studio;
  const StudioServer second({studio.box.path("art"), 0});
  for (int round = 0; round < 20; ++round) {
    studio.box.write("art/a.toml", "base");
    std::atomic<int> saves = 0;
    const auto save = [&](const std::string& address) {
      const nlohmann::json request{{"name", "a.toml"}, {"text", address}, {"base", "base"}};
      const auto reply =
          httplib::Client(address.substr(0, address.rfind('/')))
              .Post("/api/save" + address.substr(address.find('?')), request.dump(), "text/plain");
      if (nlohmann::json::parse(reply->body).at("isSaved") == true) ++saves;
    };
    {
      const std::jthread one(save, studio.server.address());
      const std::jthread other(save, second.address());
    }
    ASSERT_EQ(saves, 1);
  }
}

TEST(StudioServer, LimitsUploadsAndReplacesNoFile) {
  const ServedFolder studio;
  EXPECT_EQ(studio.post("/upload?name=a.svg", std::string(limits::upload_bytes + 1, ' ')).status,
            413);
  for (const auto& [bytes, name] :
       {std::pair{"one", "a.csv"}, {"two", "a-2.csv"}, {"one", "a.csv"}}) {
    EXPECT_EQ(nlohmann::json::parse(studio.post("/upload?name=a.csv", bytes).body)["name"], name);
    EXPECT_EQ(studio.box.read(std::string("art/") + name), bytes);
  }
}

}  // namespace
}  // namespace inkfield

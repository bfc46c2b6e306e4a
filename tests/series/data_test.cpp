// Guest lists, numbered copies and certificates.

#include <gmock/gmock.h>

#include "series/batch_box.h"

namespace inkfield {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct GuestBox : BatchBox {
  GuestBox() {
    write("a.toml", R"(version = 2
      page.size = "a6"
      pen = [{ name = "a" }]
      shape = [{ name = "t", text = "To {name}", font = "Hershey Sans", outline = "a" }])");
  }

  /// The fingerprint of each row's card.
  [[nodiscard]] std::vector<std::string> cards(const std::string& csv) const {
    write("g.csv", csv);
    (void)batch("--data g.csv --format svg");
    std::vector<std::string> all;
    for (const auto& row : manifest("output/a")) all.push_back(row["fingerprint"]);
    return all;
  }

  /// The fingerprint of a card with that text written into the config.
  [[nodiscard]] std::string card(const std::string& text) const {
    write("b.toml", "extends = 'a.toml'\nversion = 2\n[shape.t]\ntext = '''" + text + "'''");
    return nlohmann::json::parse(ok("inkfield stats b.toml --json"))["fingerprint"];
  }

  [[nodiscard]] std::string refusal(const std::string& csv) const {
    write("g.csv", csv);
    const Outcome outcome = run("inkfield batch a.toml --data g.csv");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_FALSE(std::filesystem::exists(path("output")));
    return outcome.err;
  }
};

TEST(GuestList, IsReadAsSpreadsheetsSaveIt) {
  const GuestBox box;
  const std::vector wanted{box.card("To Zoë"), box.card("To Lee, Jr"), box.card("To Zoë")};
  for (const char* const csv :
       {"name\nZoë\nLee, Jr\nZoë", "Name,Table\nZoë,1\n\"Lee, Jr\",2\nZoë,3\n",
        "\xef\xbb\xbfNAME;Table\r\nZoë;1\r\n;\r\n\r\nLee, Jr;2\r\n Zoe\xcc\x88 ;3\r\n",
        "Our wedding\t\n\nTable\tName\n1\tZoë\n2\tLee, Jr\n3\tZoë\n",
        "sep=;\nname;x\rZoë\rLee, Jr\rZoë"})
    EXPECT_EQ(box.cards(csv), wanted) << csv;
}

TEST(GuestList, TextFromACellStaysText) {
  const GuestBox box;
  EXPECT_THAT(box.cards("name\n007\n{seed}\n\"a \"\"b\"\"\nc\"\n=1+1\n"),
              ElementsAre(box.card("To 007"), box.card("To {seed}"), box.card("To a \"b\"\nc"),
                          box.card("To =1+1")));
  EXPECT_EQ(box.manifest("output/a")[3]["data.name"], "'=1+1");
}

TEST(GuestList, FilesSortByRowKeepTheirLettersAndFollowAChangedList) {
  const GuestBox box;
  (void)box.cards("name,seed\nЮлия,4\nAda,4\n../x,9\n");
  EXPECT_EQ(box.ok("cd output/a; ls *.svg | wc -l; ls *Юлия.svg | wc -l"), "3\n1\n");
  EXPECT_EQ(box.manifest("output/a")[2]["seed"], "9");
  EXPECT_THAT(box.ok("cd output/a; LC_ALL=C ls *.svg | head -1"), HasSubstr("Юлия"));
  (void)box.cards("name,seed\nAda,4\nBo,5\n");
  EXPECT_EQ(box.ok("cd output/a; ls *.svg | wc -l; ls outdated/*.svg | wc -l"), "2\n3\n");
}

TEST(GuestList, AColumnOfNumbersFillsTheCaptionsNumber) {
  const GuestBox box;
  box.write("g.csv", "Title,Name,Number\nDr,Ada,5\n");
  EXPECT_EQ(box.batch("--data g.csv --format svg --set 'caption.text=Seat {number}'"), 1);
  EXPECT_THAT(box.ok("inkfield config output/a/*-Ada.svg"), HasSubstr(R"("Seat 5")"));
}

TEST(GuestList, EveryRowIsCheckedBeforeAnyIsDrawn) {
  const GuestBox box;
  EXPECT_THAT(box.refusal("name\nAda\n\n東\n"), AllOf(HasSubstr("g.csv:4"), HasSubstr("U+6771")));
  EXPECT_THAT(box.refusal("guest,table\nAda,1\n"), HasSubstr("no column is headed \"name\""));
  EXPECT_THAT(box.refusal("name,table\nAda,1\n,2\n"), HasSubstr("g.csv:3"));
  EXPECT_THAT(box.refusal("name,table\nAda,1\nLee, Jr,2\n"), HasSubstr("g.csv:3"));
  EXPECT_THAT(box.refusal("name,seats\nAda,1\nTotal,1\n"), HasSubstr("looks like a total"));
  EXPECT_THAT(box.refusal("name\nZo\xeb\n"), HasSubstr("UTF-8"));
}

TEST(GuestList, ASweepReadsAFileOfValues) {
  const GuestBox box;
  box.write("names.txt", "Ada\r\n\r\nLee, Jr\r\n");
  EXPECT_EQ(box.batch("--sweep shape.t.text=@names.txt"), 2);
  EXPECT_EQ(box.manifest("output/a")[1]["fingerprint"], box.card("Lee, Jr"));
  EXPECT_EQ(box.run("inkfield batch a.toml --sweep shape.t.text=@missing.txt").code, 2);
  EXPECT_EQ(box.batch("--sweep 'shape.t.text=\"@ada\"'"), 1);
  EXPECT_EQ(box.manifest("output/a")[0]["fingerprint"], box.card("@ada"));
}

TEST(Copies, AreOnePictureWithANumberAndACertificateEach) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 7 --edition --copies 3 --format svg --set 'title=Marée <1>'"), 3);
  const nlohmann::json rows = box.manifest("output/a-edition");
  const std::string fingerprint = rows[0]["fingerprint"];
  EXPECT_EQ(rows[2]["fingerprint"], fingerprint);
  EXPECT_EQ(box.ok("md5sum output/a-edition/*.svg | cut -c-32 | sort -u | wc -l"), "3\n");
  EXPECT_THAT(box.ok("pdfinfo output/a-edition/certificates.pdf"),
              testing::ContainsRegex("Pages: +3\n"));
  EXPECT_THAT(box.ok("pdftotext -f 2 -l 2 output/a-edition/certificates.pdf -"),
              AllOf(HasSubstr("Marée <1>"), HasSubstr("2 of 3"), HasSubstr(fingerprint),
                    HasSubstr("Signature")));
  EXPECT_EQ(box.run("inkfield batch a.toml --seeds 7 --edition --copies 4 --format svg").code, 2);
}

}  // namespace

}  // namespace inkfield

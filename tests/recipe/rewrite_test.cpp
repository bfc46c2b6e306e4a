#include "document/rewrite.h"
#include <gmock/gmock.h>
#include "document/edit.h"
#include "document/toml.h"
#include "recipe/built_in.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

std::string with_sets(const std::string& text, const Sets& sets) {
  Value document = parse_toml(text, "a");
  for (const Edit& edit : edits_of(sets)) apply_edit(document, edit);
  return rewritten(text, document);
}

TEST(Rewriting, ChangesOnlyTheValuesThatChanged) {
  EXPECT_EQ(
      with_sets("# Mine\r\ntitle = 'é'  # é\r\nx = { a = 'é', b = 1.0 }\r\n", {"title=b", "x.b=2"}),
      "# Mine\r\ntitle = \"b\"  # é\r\nx = { a = 'é', b = 2 }\r\n");
  EXPECT_EQ(
      with_sets("# Mine\n\n[a]\nz = 1 # z\n\n# b\n[b]", {"seed=2", "a.y=3", "b.c=4", "d.e.f=5"}),
      "# Mine\nseed = 2\n\n[a]\nz = 1 # z\ny = 3\n\n# b\n[b]\nc = 4\n\n[d]\ne = { f = 5 }\n");
  EXPECT_EQ(with_sets("a.b = 1\n[[m.place]]\nat = [1, 2.0]\n",
                      {"a.c=2", "m.angle=3", "m.place[0].at[0]=7"}),
            "a.b = 1\na.c = 2\n[[m.place]]\nat = [7, 2.0]\n\n[m]\nangle = 3\n");
}

TEST(Rewriting, AddsAndRemovesEntriesAmongComments) {
  const std::string text = "a = [ # all\n  1.0, # one\n  # the last\n  2 # two\n]\n";
  EXPECT_EQ(with_sets(text, {"a=[1, 2, 3]"}),
            "a = [ # all\n  1.0, # one\n  # the last\n  2, # two\n  3,\n]\n");
  EXPECT_EQ(with_sets(text, {"a=[2]"}),
            "a = [ # all\n  # 1.0, # one\n  # the last\n  2 # two\n]\n");
  EXPECT_EQ(with_sets(text, {"a=0"}), "# all\n# one\n# the last\n# two\na = 0\n");
  EXPECT_EQ(with_sets("a = [1.0, 2, 3] # c\n", {"a=[1, 3]"}), "a = [1.0, 3] # c\n");
  EXPECT_EQ(with_sets("a = [1.0, 2, 3] # c\n", {"a=[1, 2]"}), "a = [1.0, 2] # c\n");
  EXPECT_EQ(with_sets("a = { b = 1, c = 2.0, d = 3 }\n", {"a={ c = 2, e = 4 }"}),
            "a = { c = 2.0, e = 4 }\n");
}

/// Changes, adds or removes something at random, somewhere within `value`.
void disturb(Value& value, const Stream& random, std::size_t depth = 0) {
  const auto [what, where] = random.pair(depth);
  const auto pick = [at = where](std::size_t count) {
    return static_cast<std::ptrdiff_t>(at * static_cast<double>(count));
  };
  auto* const table = value.as<Value::Table>();
  auto* const list = value.as<Value::List>();
  if (table != nullptr && !table->members.empty() && what < 0.8) {
    const auto member = table->members.begin() + pick(table->members.size());
    what < 0.1 ? (void)table->members.erase(member) : disturb(member->value, random, depth + 1);
  } else if (table != nullptr) {
    value.member("added") =
        parse_argument_value(std::array{"1", "{ a = 1 }", "[{ a = 1 }, { b = [2] }]"}.at(
                                 static_cast<std::size_t>(pick(3))),
                             {});
  } else if (list != nullptr && !list->empty() && what < 0.9) {
    const auto entry = list->begin() + pick(list->size());
    what < 0.5   ? disturb(*entry, random, depth + 1)
    : what < 0.7 ? (void)list->erase(entry)
                 : (void)list->insert(entry, Value(list->back()));
  } else {
    value = {what};
  }
}

constexpr auto oddly_laid_out = R"(# c1
a = [ # c2
  { x = 1, y = [ # c3
    1, 2 ], 'e' = "é#" }, # c4
  { x = 2 } # c5
  , { p.q = 3, p.r = [4, # c6
  5] }, 6,
  7 # c7
] # c8
b = [[1, 2], [3, 4],] # c9
[t] # c10
u = { v = 1, w = { x = 2, y = 3 }, z = true } # c11
[[t.l]] # c12
m = 1 # c13
[[t.l]]
m = 2 # c14
)";

TEST(Rewriting, LosesNoComment) {
  const std::string text = oddly_laid_out;
  for (int trial = 0; trial < 3000; ++trial) {
    Value wanted = parse_toml(text, "a");
    for (int change = 0; change <= trial % 5; ++change)
      disturb(wanted, Stream(trial) / std::to_string(change));
    const std::string changed = rewritten(text, wanted);
    SCOPED_TRACE(changed);
    ASSERT_TRUE(says_the_same(parse_toml(changed, "b"), wanted)) << to_toml(wanted);
    for (int number = 1; number <= 14; ++number)
      ASSERT_THAT(changed, testing::HasSubstr("# c" + std::to_string(number) + "\n"));
  }
}

TEST(Rewriting, AlwaysReadsBackAsWhatWasWanted) {
  std::vector<std::string> texts{project_file("tests/recipe/everything.toml"), "",
                                 "a.b.c = 1\n[x]\ny.z = 2\n[q.r]\n[[x.list]]\n[x.list.t]\nu = 1"};
  for (const BuiltInConfig& config : built_in_configs()) texts.emplace_back(config.text);
  for (const std::string& text : texts) {
    for (int trial = 0; trial < 150; ++trial) {
      Value wanted = parse_toml(text, "a");
      for (int change = 0; change <= trial % 3; ++change)
        disturb(wanted, Stream(trial) / std::to_string(change));
      const std::string changed = rewritten(text, wanted);
      SCOPED_TRACE(changed);
      ASSERT_TRUE(says_the_same(parse_toml(changed, "b"), wanted)) << to_toml(wanted);
    }
  }
}

}  // namespace

}  // namespace inkfield

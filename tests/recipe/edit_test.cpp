#include <gmock/gmock.h>
#include "app/source.h"
#include "core/text.h"
#include "document/toml.h"
#include "recipe/schema.h"
#include "recipe/writer.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

Location fault_in(const SourceRequest& request) {
  try {
    Source source = load_source(request, no_progress);
    (void)draw(source, no_progress);
  } catch (const InputError& error) {
    return error.where;
  }
  return {.key = "accepted"};
}

TEST(Errors, CarryTheirFileLineAndKey) {
  const Sandbox box;
  box.write("a.toml", "extends = 'base.toml'\n");
  for (const auto& [text, line, column, key] :
       std::vector<std::tuple<std::string, int, int, std::string>>{
           {"[magnets]\nexponent = 99", 2, 12, "magnets.exponent"},
           {"[magnets]\n\n  sped = 1", 3, 3, "magnets.sped"},
           {"[magnets]\n[[family]]\nname = 'a'\npen = 'red'", 4, 7, "family.a.pen"},
           {"[magnets]\n[page]\nsize = 'a9'", 3, 8, "page.size"},
           {"[magnets]\n[page]\nmargin = 200", 3, 10, "page.margin"},
           {"[magnets]\nplace = [{ at = [1, true] }]", 2, 21, "magnets.place[0].at[1]"},
           {"extends = 'absent.toml'", 1, 11, "extends"},
           {"[magnets]\nspeed = = 1", 2, 9, ""}}) {
    box.write("base.toml", text);
    const Location where = fault_in({box.path("a.toml")});
    EXPECT_EQ(std::tuple(where.file, where.line, where.column, where.key),
              std::tuple(box.path("base.toml").string(), line, column, key))
        << text;
  }
  box.write("base.toml", "[magnets]");
  const Location where =
      fault_in({box.path("a.toml"), {parse_edit("family.dust.count=-1", "--sweep")}});
  EXPECT_EQ(std::tuple(where.file, where.argument, where.key),
            std::tuple("", "--sweep family.dust.count=-1", "family.dust.count"));
}

TEST(Edits, TypedOnesNeedNoQuotingAndMatchThoseFromText) {
  const Edits typed{{"title", {std::string("1 = \"2\" # [x]")}},
                    {"family.dust.count", {std::int64_t{7}}},
                    {"pen.dust.offset", {Value::List{{0.1 + 0.2}, {-1.0}}}},
                    {"magnets.angle", {Value::Table{{{"min", {1.0}}, {"max", {2.0}}}}}}};
  const Recipe recipe = parse_recipe("[magnets]", "a", typed).recipe;
  EXPECT_EQ(recipe.title, "1 = \"2\" # [x]");
  EXPECT_EQ(recipe.pens[0].offset.x, 0.1 + 0.2);
  EXPECT_EQ(to_toml(recipe, Comments::none),
            to_toml(recipe_of("[magnets]", {R"(title='1 = "2" # [x]')", "family.dust.count=7",
                                            "pen.dust.offset=[0.30000000000000004, -1]",
                                            "magnets.angle={min = 1, max = 2}"}),
                    Comments::none));
}

TEST(Schema, HasTheRangesAndWordsThatTheReaderEnforces) {
  const auto key_refused = [](const std::string& key, Value value) {
    try {
      (void)parse_recipe("[magnets]", "a", {{key, std::move(value)}});
    } catch (const InputError& error) {
      return error.where.key;
    }
    return std::string();
  };
  int tried = 0;
  for (const TableSchema& table : config_schema()) {
    if (!is_among(table.path, std::vector<std::string>{"page", "simulation", "paths", "plotter",
                                                       "gcode", "hpgl", "magnets"}))
      continue;
    for (const KeySchema& key : table.keys) {
      const std::string path = table.path + "." + key.name;
      if (key.fallback.is_set()) {
        EXPECT_EQ(key_refused(path, key.fallback), "") << to_toml(key.fallback);
      }
      for (const std::string& word : key.choices) EXPECT_EQ(key_refused(path, {word}), "") << word;
      if (key.allowed.high == infinity) continue;
      EXPECT_EQ(key_refused(path, {2 * key.allowed.high}), path);
      ++tried;
    }
  }
  EXPECT_GT(tried, 20);
}

}  // namespace

}  // namespace inkfield

#include "svg/html_layout.h"

#include <algorithm>
#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "svg/html_style.h"

namespace inkfield {
namespace {

/// The baseline lies this many font sizes below the middle of a line, in a typical font.
constexpr double baseline_below_middle = 0.35;

/// Chinese, Japanese and Korean may break after any letter.
bool may_break_after(char32_t letter) { return letter == ' ' || letter == '-' || letter >= 0x2e80; }

bool is_block(const Style& style) {
  return style.has(Property::display) && !style.is(Property::display, "inline") &&
         !style.is(Property::display, "contents");
}

/// Whether a line or a flex box places the element, which is then no wider than its content.
bool is_atomic(const Style& style) {
  const std::string_view display = style[Property::display];
  return display.starts_with("inline") || display.starts_with("table");
}

bool has_loose_words(pugi::xml_node element) {
  return !element.find_child([](pugi::xml_node own) { return !trimmed(own.value()).empty(); })
              .empty();
}

/// Fills one block with lines and further blocks.
class BlockFiller {
 public:
  /// `room` is the size that percentages count from, and lines wrap at its width.
  BlockFiller(Walk& walk, HtmlStyle style, Point room)
      : walk_(&walk), style_(std::move(style)), room_(room) {}

  /// The block's size is that of its content.
  HtmlBox fill(pugi::xml_node element) && {
    if (local_name(element.name()) == "li") add_text(marker_of(element), style_);
    add_children(element, style_);
    end_line(false);
    walk_->note(*style_.context, is_flex() && box_.children.size() > 1, layout_loss);
    return std::move(box_);
  }

 private:
  static constexpr std::string_view layout_loss =
      "tables and rows in HTML drawn as plain lines of text";

  [[nodiscard]] bool is_flex() const { return style_[Property::display].ends_with("flex"); }

  static std::string marker_of(pugi::xml_node item) {
    if (local_name(item.parent().name()) != "ol") return "\u2022 ";
    int number = 1;
    for (auto own = item; !(own = own.previous_sibling(item.name())).empty() && number < 1000;)
      ++number;
    return std::to_string(number) + ". ";
  }

  void add_children(pugi::xml_node parent, const HtmlStyle& style) {
    for (const pugi::xml_node child : parent.children()) {
      walk_->progress->check();
      if (child.type() == pugi::node_element) {
        add_element(child, html_style_of(*walk_, child, style));
      } else {
        add_text(child.value(), style);
      }
    }
  }

  void add_element(pugi::xml_node element, const HtmlStyle& style) {
    const std::string tag = lower_case(local_name(element.name()));
    if (style.style().is(Property::display, "none")) return;
    walk_->note(*style.context, tag == "img" || tag == "svg" || tag == "canvas" || tag == "input",
                "pictures and controls in HTML left out");
    walk_->note(*style.context, tag == "table", layout_loss);
    if (tag == "svg") return;
    if (tag == "br") {
      end_line(true);
    } else if (is_block(style.style()) &&
               !(is_atomic(style.style()) && has_loose_words(element.parent()))) {
      end_line(false);
      add_box(block_of(element, style));
    } else {
      add_children(element, style);
      if (tag == "td" || tag == "th") add_text(" ", style);
    }
  }

  [[nodiscard]] HtmlBox block_of(pugi::xml_node element, const HtmlStyle& style) const {
    const Box margin = style.sides_from(Property::margin_top, room_.x);
    const Box padding = style.sides_from(Property::padding_top, room_.x);
    const Point insets = margin.low + margin.high + padding.low + padding.high;
    const auto width = style.length_of(Property::width, room_.x);
    const auto height = style.length_of(Property::height, room_.y);
    const double widest = style.length_of(Property::max_width, room_.x).value_or(infinity);
    const Point room{std::min(width.value_or(room_.x - insets.x), widest),
                     height.value_or(room_.y)};
    HtmlBox box = BlockFiller(*walk_, style, room).fill(element);
    box.size = Point{width ? room.x : box.size.x, height.value_or(box.size.y)} + insets;
    box.margin = margin;
    box.padding = padding;
    box.stretches = !width && !is_flex() && !style[Property::display].starts_with("inline");
    box.across = style[Property::display].starts_with("inline") ? style_.text_align : 0;
    if (style[Property::display].ends_with("flex"))
      box.down = style.share_of(Property::align_items);
    if (const std::string_view color = color_in(style[Property::background]); !color.empty()) {
      Context background = *style.context;
      background.style.values.at(static_cast<std::size_t>(Property::fill)) = color;
      background.is_text = false;
      box.background = std::make_shared<Context>(std::move(background));
    }
    return box;
  }

  void add_box(HtmlBox box) {
    if (is_flex()) box.across = style_.share_of(Property::justify_content);
    if (!box_.children.empty()) {
      // Margins that meet count once.
      const double shared =
          std::max(0.0, std::min(box.margin.low.y, box_.children.back().margin.high.y));
      box.margin.low.y -= shared;
      box.size.y -= shared;
    }
    box_.size = {std::max(box_.size.x, box.size.x), box_.size.y + box.size.y};
    box_.children.push_back(std::move(box));
  }

  void add_text(std::string_view text, const HtmlStyle& style) {
    const std::string_view spacing = style[Property::white_space];
    const bool keeps_breaks = spacing.starts_with("pre") || spacing == "break-spaces";
    for (std::size_t end = 0; keeps_breaks && (end = text.find('\n')) != std::string_view::npos;) {
      add_words(text.substr(0, end), style, spacing != "pre-line");
      end_line(true);
      text.remove_prefix(end + 1);
    }
    add_words(text, style, keeps_breaks && spacing != "pre-line");
  }

  void add_words(std::string_view text, const HtmlStyle& style, bool keeps_blanks) {
    const bool wraps = !style.style().is(Property::white_space, "nowrap") &&
                       !style.style().is(Property::white_space, "pre");
    std::u32string letters;
    for (const char32_t letter : code_points_of(one_line(text))) {
      const bool is_blank = letter == ' ' && !keeps_blanks;
      if (!letters.empty() && (is_blank || letters.size() == limits::text_characters ||
                               !have_one_font(*walk_, letters.back(), letter, *style.context)))
        add_run(std::exchange(letters, {}), style);
      if (!is_blank) letters += letter;
      if (wraps && may_break_after(letter)) {
        add_run(std::exchange(letters, {}), style);
        end_word();
      }
      if (is_blank && has_letters()) blank_ = set_run(*walk_, U" ", *style.context).width;
    }
    add_run(letters, style);
  }

  [[nodiscard]] bool has_letters() const { return !line_.runs.empty() || !word_.runs.empty(); }

  void add_run(const std::u32string& letters, const HtmlStyle& style) {
    if (letters.empty()) return;
    if (word_.runs.empty()) {
      blank_before_word_ = std::exchange(blank_, 0);
    } else {
      word_.size.x += std::exchange(blank_, 0);
    }
    TextRunShape shape = set_run(*walk_, letters, *style.context);
    // The points count now, since no run is painted until all are set.
    set_points_ += static_cast<double>(vertex_count(shape.lines));
    walk_->check_room(set_points_);
    word_.runs.push_back({std::move(shape), style.context, word_.size.x, style.drop});
    word_.size.x += word_.runs.back().shape.width;
    make_room(word_, style);
  }

  static void make_room(HtmlBox& line, double above, double below) {
    const double baseline = std::max(line.baseline, above);
    line.size.y = baseline + std::max(line.size.y - line.baseline, below);
    line.baseline = baseline;
  }

  static void make_room(HtmlBox& line, const HtmlStyle& style) {
    const double above = style.line_units() / 2 + baseline_below_middle * style.style().font.own;
    make_room(line, above, style.line_units() - above);
  }

  void end_word() {
    if (word_.runs.empty()) return;
    HtmlBox word = std::exchange(word_, {});
    room_.x = std::max(room_.x, word.size.x);  // a box grows to hold its longest word
    constexpr double slack = 0.5;              // a label's box is measured in whole px
    if (!line_.runs.empty() && line_.size.x + blank_before_word_ + word.size.x > room_.x + slack)
      end_line(false);
    const double start = line_.runs.empty() ? 0 : line_.size.x + blank_before_word_;
    for (HtmlRun& run : word.runs) {
      run.x += start;
      line_.runs.push_back(std::move(run));
    }
    line_.size.x = start + word.size.x;
    make_room(line_, word.baseline, word.size.y - word.baseline);
  }

  void end_line(bool even_if_empty) {
    end_word();
    if (line_.runs.empty() && !even_if_empty) return;
    make_room(line_, style_);
    line_.across = style_.text_align;
    add_box(std::exchange(line_, {}));
  }

  Walk* walk_;
  HtmlStyle style_;
  Point room_;
  HtmlBox box_;
  HtmlBox line_;
  HtmlBox word_;
  double blank_ = 0;  // the width of one that has been read, and that no letter follows yet
  double blank_before_word_ = 0;
  double set_points_ = 0;
};

}  // namespace

HtmlBox lay_out_html(Walk& walk, pugi::xml_node foreign_object, Point size,
                     const Context& context) {
  return BlockFiller(walk, html_style_within(walk, foreign_object, context), size)
      .fill(foreign_object);
}

}  // namespace inkfield

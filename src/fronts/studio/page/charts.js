// A histogram, and a curve whose points are dragged.

import { arrowOf, onDrag, svgElement } from "./dom.js";
import { clamp, rounded, toToml } from "./format.js";
import { ask } from "./server.js";

const width = 240;
const inset = 10;

/** @param {number} value */
const short = (value) => String(Number(value.toPrecision(3)));

/** @param {number} low @param {number} high @param {number} y */
const endLabels = (low, high, y) => [
  svgElement("text", { x: 4, y }, short(low)),
  svgElement("text", { x: width - 4, y, "text-anchor": "end" }, short(high)),
];

/** Returns the chart, and a function that shows a distribution in it. */
export function histogram() {
  const chart = svgElement("svg", {
    class: "chart",
    viewBox: `0 0 ${width} 54`,
    role: "img",
    "aria-label": "How often each value comes up",
  });
  let round = 0;
  /** @param {object} distribution */
  async function show(distribution) {
    const own = ++round;
    /** @type {{low: number, high: number, shares: number[]} | null} */
    const odds = await ask("histogram", { toml: toToml(distribution) }).catch(() => null);
    if (!odds || own !== round) return;
    const bar = (width - 2 * inset) / odds.shares.length;
    const tallest = Math.max(...odds.shares);
    const bars = odds.shares.map((share, i) =>
      svgElement("rect", {
        x: inset + i * bar,
        y: 40 - (36 * share) / tallest,
        width: bar - 0.5,
        height: (36 * share) / tallest,
      }),
    );
    chart.replaceChildren(...bars, ...endLabels(odds.low, odds.high, 51));
  }
  return { chart, show };
}

/** Shows all the values, with room to drag them further. A short legal range is shown whole. @param {Point} legal @param {number[]} values @returns {Point} */
function rangeOver([low, high], values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (high - low <= 1) return [Math.min(low, least), Math.max(high, most)];
  const room = (most - least || Math.abs(most) || 1) / 5;
  const [from, to] = [Math.max(least - room, low), Math.min(most + room, high)];
  return [Math.min(least, Number(from.toPrecision(3))), Math.max(most, Number(to.toPrecision(3)))];
}

/**
 * A double click adds a point or removes one, and so do the + key and Delete.
 * @param {Point[]} given @param {{id: string, label: string, xs: Point, ys: Point}} axes  with the legal ranges @param {Setter} set
 */
export function curveEditor(given, { id, label, xs, ys }, set) {
  const points = [...given];
  const height = 104;
  const ranges = [
    rangeOver(
      xs,
      points.map((p) => p[0]),
    ),
    rangeOver(
      ys,
      points.map((p) => p[1]),
    ),
  ];
  const spans = ranges.map(([low, high]) => high - low);
  const room = [width - 2 * inset, -(height - 3 * inset)];
  /** @param {Point} p */
  const toChart = (p) =>
    p.map(
      (value, axis) =>
        (axis ? height - 2 * inset : inset) +
        ((value - ranges[axis][0]) / spans[axis]) * room[axis],
    );
  const line = svgElement("polyline", { points: points.map(toChart).join(" ") });
  const zero = toChart([0, clamp(0, ...ranges[1])])[1];
  const chart = svgElement(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}` },
    svgElement("title", {}, "Drag a point. A double click adds one, or removes it."),
    svgElement("line", { x1: 0, x2: width, y1: zero, y2: zero }),
    svgElement("text", { x: 18, y: 11 }, short(ranges[1][1])),
    svgElement("text", { x: 18, y: height - 2 * inset - 2 }, short(ranges[1][0])),
    ...endLabels(ranges[0][0], ranges[0][1], height - 4),
    line,
  );
  /** @param {number[]} p @returns {Point} */
  const tidy = (p) => [rounded(p[0], spans[0] / 300), clamp(rounded(p[1], spans[1] / 100), ...ys)];
  /** @param {number[]} p */
  function add(p) {
    const fresh = tidy([clamp(p[0], ...ranges[0]), p[1]]);
    set([...points.filter(([x]) => x !== fresh[0]), fresh].sort((a, b) => a[0] - b[0]));
  }

  points.forEach((start, i) => {
    const [cx, cy] = toChart(start);
    const knob = svgElement("circle", {
      cx,
      cy,
      r: 5,
      tabindex: 0,
      role: "button",
      "aria-label": `${label}, point ${i + 1}: ${start[1]} at ${start[0]}`,
      "data-id": `${id} ${i}`,
    });
    /** @param {Point} from @param {number[]} by  in the chart's units @param {boolean} isLive */
    function move(from, by, isLive) {
      const gap = spans[0] / 100;
      const [x, y] = from.map((value, axis) => value + (by[axis] / room[axis]) * spans[axis]);
      points[i] = tidy([
        clamp(
          x,
          i > 0 ? points[i - 1][0] + gap : ranges[0][0],
          (points[i + 1]?.[0] ?? ranges[0][1] + gap) - gap,
        ),
        y,
      ]);
      toChart(points[i]).forEach((value, axis) =>
        knob.setAttribute(axis ? "cy" : "cx", String(value)),
      );
      line.setAttribute("points", points.map(toChart).join(" "));
      set([...points], isLive);
    }
    onDrag(knob, (by, isLive) =>
      move(
        start,
        by.map((px) => (px * width) / chart.clientWidth),
        isLive,
      ),
    );
    knob.ondblclick = (event) => {
      event.stopPropagation();
      if (points.length > 2) set(points.filter((_, k) => k !== i));
    };
    knob.onkeydown = (event) => {
      const arrow = arrowOf(event);
      const next = points[i + 1] ?? points[i - 1];
      if (arrow)
        move(
          points[i],
          arrow.map((step) => 3 * step),
          false,
        );
      if (event.key === "+") add(points[i].map((value, axis) => (value + next[axis]) / 2));
      if ((event.key === "Delete" || event.key === "Backspace") && points.length > 2)
        set(points.filter((_, k) => k !== i));
    };
    chart.append(knob);
  });
  chart.ondblclick = (event) => {
    const box = chart.getBoundingClientRect();
    const at = [event.clientX - box.left, event.clientY - box.top].map(
      (px) => (px * width) / box.width,
    );
    const origin = toChart([ranges[0][0], ranges[1][0]]);
    add(
      at.map(
        (value, axis) => ranges[axis][0] + ((value - origin[axis]) / room[axis]) * spans[axis],
      ),
    );
  };
  return chart;
}

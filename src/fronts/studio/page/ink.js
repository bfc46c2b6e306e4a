// Paints strokes on a canvas whose units are mm.

/**
 * @param {CanvasRenderingContext2D} context @param {Layer} layer
 * @param {Box} seen  strokes that lie wholly outside this are skipped
 * @param {number} pixel  its size in mm; shorter steps are skipped
 */
export function paintLayer(context, layer, seen, pixel) {
  const { numbers, width } = layer;
  const [left, top, right, bottom] = [
    seen[0] - width,
    seen[1] - width,
    seen[2] + width,
    seen[3] + width,
  ];
  context.strokeStyle = layer.color;
  context.lineWidth = width;
  context.lineCap = "round";
  // Round joins take long to paint, and do not show in a line of a few pixels.
  context.lineJoin = width < 4 * pixel ? "bevel" : "round";
  context.globalAlpha = layer.opacity;
  context.globalCompositeOperation = layer.opacity < 1 ? "multiply" : "source-over";
  for (let start = 0; start < numbers.length;) {
    const end = start + 1 + 2 * numbers[start];
    let [x, y] = [numbers[start + 1], numbers[start + 2]];
    let isDown = false;
    context.beginPath();
    for (let i = start + 3; i < end; i += 2) {
      const nextX = numbers[i];
      const nextY = numbers[i + 1];
      if (i + 2 < end && Math.abs(nextX - x) + Math.abs(nextY - y) < pixel) continue;
      const isSeen =
        Math.max(x, nextX) > left &&
        Math.min(x, nextX) < right &&
        Math.max(y, nextY) > top &&
        Math.min(y, nextY) < bottom;
      if (isSeen && !isDown) context.moveTo(x, y);
      if (isSeen) context.lineTo(nextX, nextY);
      isDown = isSeen;
      x = nextX;
      y = nextY;
    }
    context.stroke();
    start = end;
  }
  context.globalAlpha = 1;
  context.globalCompositeOperation = "source-over";
}

/**
 * The layers with only the ink that lies outside `spans`, which count along all their strokes.
 * @param {Layer[]} layers @param {Point[]} spans
 */
export function inkOutside(layers, spans) {
  let along = 0;
  /** @param {number} place */
  const isKept = (place) => !spans.some(([from, to]) => place >= from && place <= to);
  return layers.map((layer) => {
    const { numbers } = layer;
    /** @type {number[]} */
    const kept = [];
    for (let start = 0; start < numbers.length; start += 1 + 2 * numbers[start]) {
      let head = -1;
      for (let i = start + 3; i < start + 1 + 2 * numbers[start]; i += 2) {
        const step = Math.hypot(numbers[i] - numbers[i - 2], numbers[i + 1] - numbers[i - 1]);
        along += step;
        if (!isKept(along - step / 2)) {
          head = -1;
          continue;
        }
        if (head < 0) head = kept.push(1, numbers[i - 2], numbers[i - 1]) - 3;
        kept.push(numbers[i], numbers[i + 1]);
        kept[head] += 1;
      }
    }
    return { ...layer, numbers: Float32Array.from(kept) };
  });
}

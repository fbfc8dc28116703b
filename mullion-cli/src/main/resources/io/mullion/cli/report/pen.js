// Draws marks on a uPlot chart, at the chart's values, and remembers those that have something to say on hover.

const FONT = `12px ${getComputedStyle(document.body).fontFamily}`;
const color = tone => getComputedStyle(document.documentElement).getPropertyValue(`--${tone}`);

class Pen {
  /** Places are in pixels of the plotting area. */
  targets = [];

  constructor(plot) {
    this.plot = plot;
    this.ink = plot.ctx;
    this.width = plot.bbox.width / uPlot.pxRatio;
    this.height = plot.bbox.height / uPlot.pxRatio;
  }

  // Canvas draws nothing at huge coordinates, which a deep zoom would give.
  x = value => Math.max(-1e6, Math.min(1e6, this.plot.valToPos(value, 'x')));
  y = value => Math.max(-1e6, Math.min(1e6, this.plot.valToPos(value, 'y')));

  /** Runs `draw` on a new path, clipped to the plotting area. */
  with(tone, draw) {
    const { ink, plot: { bbox } } = this;
    ink.save();
    ink.setTransform(uPlot.pxRatio, 0, 0, uPlot.pxRatio, bbox.left, bbox.top);
    ink.beginPath();
    ink.rect(0, 0, this.width, this.height);
    ink.clip();
    ink.beginPath();
    ink.fillStyle = ink.strokeStyle = color(tone);
    ink.lineJoin = 'round';
    ink.setLineDash([]);
    draw(ink);
    ink.restore();
  }

  /** `place` gives an item's [x, y], and `tip` its lines of text. Marks get smaller as they crowd, down to `least`. */
  marks(items, { tone, shape = 'dot', place, tip, least = 1.2, most = 4, hidden = false }) {
    const inView = items.map(item => {
      const [x, y] = place(item);
      return { x: this.x(x), y: this.y(y), tip: () => tip(item), pull: shape === 'dot' ? 0 : 4 };
    }).filter(({ x, y }) => x >= 0 && x <= this.width && y >= 0 && y <= this.height);
    inView.forEach(target => this.targets.push(target));
    const size = Math.max(least, Math.min(most, 0.8 * Math.sqrt(this.width / inView.length)));
    if (hidden) return;
    this.with(tone, ink => {
      ink.lineWidth = size / 2;
      for (const { x, y } of inView) {
        ink.beginPath();
        if (shape === 'cross') {
          ink.moveTo(x - size, y - size);
          ink.lineTo(x + size, y + size);
          ink.moveTo(x + size, y - size);
          ink.lineTo(x - size, y + size);
          ink.stroke();
        } else {
          if (shape === 'dot') ink.arc(x, y, size, 0, 2 * Math.PI);
          else [[-1, 0], [0, -1], [1, 0], [0, 1]].forEach(([dx, dy]) => ink.lineTo(x + 1.3 * size * dx, y + 1.3 * size * dy));
          ink.fill();
        }
      }
    });
  }

  /** A null among the points breaks the line. */
  line(points, tone, { width = 1.5, dashed = false } = {}) {
    this.with(tone, ink => {
      ink.lineWidth = width;
      ink.setLineDash(dashed ? [5, 4] : []);
      points.forEach((point, i) => point && ink[points[i - 1] ? 'lineTo' : 'moveTo'](this.x(point[0]), this.y(point[1])));
      ink.stroke();
    });
  }

  /** Each box is [left, bottom, right, top]. Pale ones get an outline, if they are few enough to tell apart. */
  boxes(boxes, tone, pale = false) {
    const inView = boxes.map(([left, bottom, right, top]) => [this.x(left), this.y(top), this.x(right), this.y(bottom)])
      .filter(([left, top, right, bottom]) => right >= 0 && left <= this.width && bottom >= 0 && top <= this.height);
    this.with(tone, ink => {
      for (const [left, top, right, bottom] of inView) {
        const height = Math.max(1.5, bottom - top);
        ink.rect(left, bottom - height, Math.max(1, right - left), height);
      }
      ink.globalAlpha = pale ? 0.1 : 1;
      ink.fill();
      if (pale && inView.length <= 80) {
        ink.globalAlpha = 0.45;
        ink.lineWidth = 1;
        ink.stroke();
      }
    });
  }

  /** Centred above a point, and so many lines higher. */
  label(text, [x, y], tone, line = 0) {
    this.with(tone, ink => {
      Object.assign(ink, { font: FONT, textAlign: 'center', textBaseline: 'bottom' });
      ink.fillText(text, this.x(x), this.y(y) - 4 - 14 * line);
    });
  }

  /** Gives the whole height between two values a tip. */
  column(from, to, tip) {
    this.targets.push({ from: this.x(from), to: this.x(to), tip });
  }

  targetAt(x, y) {
    let nearest = null;
    let least = 24;
    for (const target of this.targets) {
      if (x >= target.from && x <= target.to) return target;
      const distance = Math.hypot(target.x - x, target.y - y) - target.pull;
      if (distance <= least) [nearest, least] = [target, distance];
    }
    return nearest;
  }
}

// Draws on the canvas of a uPlot chart. Its methods take the chart's values, not pixels.

const FONT = `12px ${getComputedStyle(document.body).fontFamily}`;

/** A tone is the name of a colour in the style sheet. */
const color = tone => getComputedStyle(document.documentElement).getPropertyValue(`--${tone}`);

class Painter {
  constructor(plot) {
    this.plot = plot;
    this.width = plot.bbox.width / uPlot.pxRatio;
    this.height = plot.bbox.height / uPlot.pxRatio;
  }

  // A canvas draws nothing at huge coordinates, which a deep zoom would give.
  x = value => Math.max(-1e6, Math.min(1e6, this.plot.valToPos(value, 'x')));
  y = value => Math.max(-1e6, Math.min(1e6, this.plot.valToPos(value, 'y')));

  /** A mark without a `y` lies along the bottom. */
  pixelOf = mark => [this.x(mark.x), mark.y === null ? this.height - 7 : this.y(mark.y)];

  shows(mark) {
    const [x, y] = this.pixelOf(mark);
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /** Runs `draw` on a new path, clipped to the plotting area. */
  paint(tone, draw) {
    const { ctx, bbox } = this.plot;
    ctx.save();
    ctx.setTransform(uPlot.pxRatio, 0, 0, uPlot.pxRatio, bbox.left, bbox.top);
    ctx.beginPath();
    ctx.rect(0, 0, this.width, this.height);
    ctx.clip();
    ctx.beginPath();
    ctx.fillStyle = ctx.strokeStyle = color(tone);
    ctx.lineJoin = 'round';
    ctx.setLineDash([]);
    draw(ctx);
    ctx.restore();
  }

  /** Marks get smaller as they crowd, from the radius `most` down to `least`. */
  marks(marks, { tone, shape = 'dot', least = 1.2, most = 4 }) {
    const pixels = marks.filter(mark => this.shows(mark)).map(this.pixelOf);
    const size = Math.max(least, Math.min(most, 0.8 * Math.sqrt(this.width / pixels.length)));
    this.paint(tone, ctx => {
      ctx.lineWidth = size / 2;
      for (const [x, y] of pixels) {
        ctx.beginPath();
        if (shape === 'cross') {
          ctx.moveTo(x - size, y - size);
          ctx.lineTo(x + size, y + size);
          ctx.moveTo(x + size, y - size);
          ctx.lineTo(x - size, y + size);
          ctx.stroke();
        } else {
          if (shape === 'dot') ctx.arc(x, y, size, 0, 2 * Math.PI);
          else [[-1, 0], [0, -1], [1, 0], [0, 1]].forEach(([dx, dy]) => ctx.lineTo(x + 1.3 * size * dx, y + 1.3 * size * dy));
          ctx.fill();
        }
      }
    });
  }

  ring(mark) {
    this.paint('picked', ctx => {
      ctx.lineWidth = 2.5;
      ctx.arc(...this.pixelOf(mark), 9, 0, 2 * Math.PI);
      ctx.stroke();
    });
  }

  /** Shades all between two values of the axis 'x' or 'y'. */
  band(axis, values) {
    const [from, to] = extent(values.map(this[axis]));
    const size = Math.max(3, to - from);
    const start = (from + to - size) / 2;
    this.paint('picked', ctx => {
      ctx.globalAlpha = 0.14;
      ctx.fillRect(...axis === 'x' ? [start, 0, size, this.height] : [0, start, this.width, size]);
    });
  }

  /** A null among the points breaks the line. */
  line(points, tone, { width = 1.5, dashed = false } = {}) {
    this.paint(tone, ctx => {
      ctx.lineWidth = width;
      ctx.setLineDash(dashed ? [5, 4] : []);
      points.forEach((point, i) => point && ctx[points[i - 1] ? 'lineTo' : 'moveTo'](this.x(point[0]), this.y(point[1])));
      ctx.stroke();
    });
  }

  /** Each box is [left, bottom, right, top]. Pale boxes get an outline, if they are few enough to tell apart. */
  boxes(boxes, tone, pale = false) {
    const inView = boxes.map(([left, bottom, right, top]) => [this.x(left), this.y(top), this.x(right), this.y(bottom)])
      .filter(([left, top, right, bottom]) => right >= 0 && left <= this.width && bottom >= 0 && top <= this.height);
    this.paint(tone, ctx => {
      for (const [left, top, right, bottom] of inView) {
        const height = Math.max(1.5, bottom - top);
        ctx.rect(left, bottom - height, Math.max(1, right - left), height);
      }
      ctx.globalAlpha = pale ? 0.1 : 1;
      ctx.fill();
      if (pale && inView.length <= 80) {
        ctx.globalAlpha = 0.45;
        ctx.lineWidth = 1;
        ctx.stroke();
      }
    });
  }

  /** Centres a text above a point, and `line` lines higher. */
  label(text, [x, y], tone, line = 0) {
    this.paint(tone, ctx => {
      Object.assign(ctx, { font: FONT, textAlign: 'center', textBaseline: 'bottom' });
      ctx.fillText(text, this.x(x), this.y(y) - 4 - 14 * line);
    });
  }
}

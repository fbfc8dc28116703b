// Charts that share an x axis, a legend and a zoom. uPlot does the scales, the axes, the cursor and the selection.

class Charts {
  plots = [];

  /** Null while all is in view. */
  zoomed = null;

  /** The y range of each chart on which a box was dragged. */
  boxed = new Map();

  /**
   * @param x the axis: its `title`, its `ticks`, the `room` that a tick needs, its whole `range()`, and its `least` extent
   * @param legend entries with an `id`, a `name`, a `tone` and a `shape`, and maybe `off` at first
   */
  constructor(x, legend) {
    this.x = x;
    this.legend = legend.filter(Boolean);
    this.off = new Set(this.legend.filter(entry => entry.off).map(entry => entry.id));
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.refresh());
  }

  shows = id => !this.off.has(id);
  range = () => this.zoomed ?? this.x.range();

  toolbar() {
    const toggle = ({ id, name, tone, shape }) => {
      const made = button('button', named(name, tone, shape), () => {
        if (!this.off.delete(id)) this.off.add(id);
        made.ariaPressed = this.shows(id);
        this.refresh();
      });
      made.ariaPressed = this.shows(id);
      return made;
    };
    const move = (sign, title, from, to) => Object.assign(button('button', sign, () => {
      const [min, max] = this.range();
      this.zoom(min + from * (max - min), min + to * (max - min));
    }), { title, ariaLabel: title });
    this.whenZoomed = [move('‹', 'Move left', -0.5, 0.5), move('›', 'Move right', 0.5, 1.5), move('−', 'Zoom out', -1, 2),
      button('button.reset', 'Show all', () => this.zoom(-Infinity, Infinity))];
    const [left, right, out, reset] = this.whenZoomed;
    this.refresh();
    return element('div.toolbar', element('div.legend', this.legend.map(toggle)),
      element('div.zoom', left, right, move('+', 'Zoom in, or drag on a chart', 1 / 3, 2 / 3), out, reset));
  }

  /** Stays within the whole range. */
  zoom(from, to, boxed = []) {
    const [min, max] = this.x.range();
    const length = Math.max(this.x.least, to - from);
    const start = Math.max(min, Math.min(max - length, (from + to - length) / 2));
    this.zoomed = length >= max - min ? null : [start, start + length];
    this.boxed = new Map(boxed);
    this.refresh();
  }

  refresh() {
    this.whenZoomed.forEach(made => made.disabled = !this.zoomed && this.boxed.size === 0);
    this.plots.forEach(plot => plot.setData(plot.data));
  }

  /**
   * Draws a chart at the end of `parent`, which must be in the page.
   *
   * @param y the axis: its `title`, its `ticks`, its `range(from, to)` for a part of x, and maybe a fixed `width`
   */
  add(parent, { height, y, draw, titled = true }) {
    const frame = Object.assign(element('div.chart'), { role: 'img', ariaLabel: `${y.title}, by ${this.x.title}` });
    add(parent, element('div', element('p.axis-title', y.title), frame));
    let pen;
    const plot = new uPlot({
      width: frame.clientWidth,
      height,
      padding: [8, 20, 0, 0],
      legend: { show: false },
      series: [{}, { paths: () => null, points: { show: false } }],
      scales: {
        x: { time: false, range: this.range },
        y: { range: self => this.boxed.get(self) ?? y.range(...this.range()) },
      },
      axes: [
        { ...axis(this.x.ticks, self => self.bbox.width / uPlot.pxRatio / this.x.room), size: sizeOfX, label: titled ? this.x.title : null },
        { ...axis(y.ticks, () => height / 42), size: (self, labels) => Math.max(y.width ?? 0, sizeOfY(self, labels)) },
      ],
      cursor: { points: { show: false }, drag: { x: true, y: true, uni: 30, dist: 6, setScale: false } },
      hooks: {
        draw: [self => draw(pen = new Pen(self))],
        setCursor: [self => showTip(self, frame, self.cursor.left < 0 ? null : pen?.targetAt(self.cursor.left, self.cursor.top))],
        setSelect: [self => this.zoomToSelection(self)],
      },
    }, [[0, 1], [0, 1]], frame);
    plot.over.addEventListener('dblclick', () => this.zoom(-Infinity, Infinity));
    new ResizeObserver(() => plot.setSize({ width: frame.clientWidth, height })).observe(frame);
    this.plots.push(plot);
  }

  zoomToSelection(plot) {
    const { left, top, width, height } = plot.select;
    if (width === 0 || height === 0) return;
    const box = [plot.posToVal(top + height, 'y'), plot.posToVal(top, 'y')];
    const isBox = height < plot.over.clientHeight - 1 && box[1] - box[0] > Math.abs(box[0]) * 1e-13;
    plot.setSelect({ width: 0, height: 0 }, false);
    this.zoom(plot.posToVal(left, 'x'), plot.posToVal(left + width, 'x'), isBox ? [[plot, box]] : []);
  }
}

function axis(ticksOf, room) {
  let ticks = [];
  const rule = { stroke: () => color('rule'), width: 1 };
  return {
    font: FONT,
    labelFont: FONT,
    labelSize: 20,
    lineGap: 1.2,
    stroke: () => color('soft'),
    grid: rule,
    ticks: { ...rule, size: 4 },
    // uPlot leaves an axis empty unless one of its own steps fits, so it gets one that does.
    incrs: (self, index, min, max) => [Math.max(5, max - min)],
    space: 1,
    splits: (self, index, min, max) => (ticks = ticksOf(min, max, Math.max(2, room(self)))).map(([value]) => value),
    values: () => ticks.map(([, label]) => label),
  };
}

const sizeOfX = (plot, labels) => labels?.some(label => label.includes('\n')) ? 44 : 26;

function sizeOfY({ ctx }, labels) {
  ctx.save();
  ctx.font = FONT;
  const widest = Math.max(16, ...(labels ?? []).flatMap(label => label.split('\n')).map(line => ctx.measureText(line).width));
  ctx.restore();
  return Math.ceil(widest) + 12;
}

function showTip(plot, frame, target) {
  frame.querySelectorAll('.tip, .ring').forEach(old => old.remove());
  if (!target) return;
  const put = (made, left, top) => Object.assign(made.style, { left: `${left}px`, top: `${top}px` });
  const tip = element('div.tip', target.tip().filter(Boolean).map(line => element('p', line)));
  add(frame, tip);
  const x = plot.over.offsetLeft + (target.x ?? plot.cursor.left);
  const y = plot.over.offsetTop + (target.y ?? plot.cursor.top);
  put(tip, Math.max(0, x + 14 + tip.offsetWidth > frame.clientWidth ? x - 14 - tip.offsetWidth : x + 14),
    y > frame.clientHeight / 2 ? y - 14 - tip.offsetHeight : y + 14);
  if (target.x !== undefined) {
    const ring = element('div.ring');
    put(ring, x, y);
    add(frame, ring);
  }
}

/** The legend's entry that brings times far from the others into view. */
const FAR_ENTRY = { id: 'far', name: 'Far-off times', tone: 'other', off: true };

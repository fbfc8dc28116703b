// One chart, whose marks can be read with the pointer or the keyboard. uPlot does the scales, the axes and the dragging.

/** How near to a mark the pointer must be, in pixels. */
const POINTER_REACH = 24;

class Chart {
  /** The y range of a box that the reader has dragged, or null. */
  box = null;

  /** The item at which the keyboard stands, or null. */
  cursor = null;

  usesKeyboard = false;

  /**
   * Draws a chart at the end of `parent`, which must be in the page.
   *
   * @param spec.y the axis: its `title`, its `ticks`, its `range(from, to)` for a part of x, and maybe a least `width`
   * @param spec.layers gives lists of `items` that look alike. A layer has the `place` [x, y] of an item, and may have
   *     its own way to `describe` one. The arrow keys step through all layers of one `series` together
   * @param spec.draw paints the layers, which by then have a mark for each item
   * @param spec.xTitle false if the next chart has the title for both
   */
  constructor(group, parent, spec) {
    this.group = group;
    this.spec = spec;
    this.collectMarks();
    this.frame = Object.assign(element('div.chart'), {
      tabIndex: 0, role: 'application', ariaRoleDescription: 'chart', ariaLabel: `${spec.y.title}, by ${group.x.title}`,
    });
    this.frame.setAttribute('aria-describedby', 'keyboard-help');
    this.emptyNote = element('p.empty', 'Nothing to draw for this selection.');
    add(parent, element('div', element('p.axis-title', spec.y.title), this.frame,
      spec.xTitle !== false && element('p.axis-title.below', group.x.title)));
    this.plot = new uPlot(this.options(), [[0, 1], [0, 1]], this.frame);
    add(this.plot.over, this.emptyNote);
    this.listen();
  }

  options() {
    const { group, spec: { y, height } } = this;
    // A tick can stand at either edge, so both sides have room for half of the longest time.
    const margin = Math.ceil(widthOfText('00:00:00.000') / 2) + 1;
    return {
      width: this.frame.clientWidth,
      height,
      padding: [8, margin, 0, 0],
      legend: { show: false },
      series: [{}, { paths: () => null, points: { show: false } }],
      scales: {
        x: { time: false, range: () => group.view() },
        y: { range: () => this.box ?? y.range(...group.view()) },
      },
      axes: [
        { ...axis(group.x.ticks, plot => plot.bbox.width / uPlot.pxRatio / group.x.room), size: heightOfLabels },
        { ...axis(y.ticks, () => height / 44), size: (plot, labels) => Math.max(y.width ?? margin, widthOfLabels(labels)) },
      ],
      cursor: { points: { show: false }, drag: { x: true, y: true, uni: 30, dist: 6, setScale: false }, bind: { dblclick: () => null } },
      hooks: {
        draw: [plot => this.draw(plot)],
        setCursor: [() => this.showTip()],
        setSelect: [() => this.zoomToDrag()],
      },
    };
  }

  listen() {
    const { frame, plot } = this;
    plot.over.addEventListener('pointermove', () => this.usesKeyboard = false);
    plot.over.addEventListener('click', event => this.pick(this.markNear(event.offsetX, event.offsetY)));
    plot.over.addEventListener('dblclick', () => this.group.showAll());
    frame.addEventListener('keydown', event => this.onKey(event));
    frame.addEventListener('focus', () => frame.matches(':focus-visible') && this.moveTo(this.cursorMark() ?? this.firstInView()));
    frame.addEventListener('blur', () => this.showTip());
    new ResizeObserver(() => plot.setSize({ width: frame.clientWidth, height: this.spec.height })).observe(frame);
  }

  collectMarks() {
    this.layers = this.spec.layers();
    for (const layer of this.layers) {
      layer.marks = layer.items.map(item => {
        const [x, y] = layer.place(item);
        return { item, x, y, layer };
      });
    }
    this.marks = this.layers.flatMap(layer => layer.marks);
  }

  redraw() {
    this.plot.setData(this.plot.data);
  }

  draw(plot) {
    const painter = this.painter = new Painter(plot);
    const { picked } = selection;
    this.spec.draw(painter, this.layers);
    this.marks.filter(({ item }) => item === picked || item === firingOf(picked) || item.kind === 'result' && belongsToPicked(item))
      .forEach(mark => painter.ring(mark));
    this.emptyNote.hidden = this.marks.some(mark => painter.shows(mark));
    this.showTip();
  }

  /** A layer of `columns` answers over its whole height. Dots give way to the rarer shapes. */
  markNear(left, top) {
    let [nearest, least] = [null, POINTER_REACH];
    for (const mark of this.marks) {
      if (mark.layer.columns) {
        if (Math.abs(this.plot.posToVal(left, 'x') - mark.x) <= 0.5) return mark;
      } else if (this.painter.shows(mark)) {
        const [x, y] = this.painter.pixelOf(mark);
        const distance = Math.hypot(x - left, y - top) - (mark.layer.shape ? 4 : 0);
        if (distance <= least) [nearest, least] = [mark, distance];
      }
    }
    return nearest;
  }

  pick(mark) {
    if (!mark?.item.kind) return;
    this.cursor = mark.item;
    select({ picked: mark.item });
  }

  zoomToDrag() {
    const { plot } = this;
    const { left, top, width, height } = plot.select;
    if (width === 0 || height === 0) return;
    const [from, to] = [plot.posToVal(left, 'x'), plot.posToVal(left + width, 'x')];
    const [low, high] = [plot.posToVal(top + height, 'y'), plot.posToVal(top, 'y')];
    // A box without a mark in it would leave the chart blank, so it zooms only along x.
    const isBox = height < plot.over.clientHeight - 1 && high - low > Math.abs(low) * 1e-13 &&
      this.marks.some(({ x, y }) => x >= from && x <= to && y !== null && y >= low && y <= high);
    plot.setSelect({ width: 0, height: 0 }, false);
    this.group.zoom(from, to, isBox ? { chart: this, range: [low, high] } : null);
  }

  cursorMark = () => this.marks.find(mark => mark.item === this.cursor && this.group.isInView(mark));

  /** The marks of one series, from left to right, without those beyond the whole range. */
  series = name => this.marks.filter(mark => mark.layer.series === name && this.group.isInReach(mark)).sort((a, b) => a.x - b.x);
  seriesNames = () => [...new Set(this.layers.map(layer => layer.series))];

  firstInView() {
    const inView = this.seriesNames().flatMap(this.series).filter(mark => this.group.isInView(mark));
    return inView.find(mark => this.painter?.shows(mark)) ?? inView[0];
  }

  /** The mark nearest to `mark` along x, in the next series that has one. */
  inNextSeries(mark, direction) {
    const names = this.seriesNames().filter(name => this.series(name).length > 0);
    const next = this.series(names.at((names.indexOf(mark.layer.series) + direction) % names.length));
    return next.reduce((a, b) => Math.abs(b.x - mark.x) < Math.abs(a.x - mark.x) ? b : a);
  }

  onKey(event) {
    const mark = this.cursorMark() ?? this.firstInView() ?? this.marks.find(other => this.group.isInReach(other));
    if (!mark || event.ctrlKey || event.metaKey || event.altKey) return;
    const series = this.series(mark.layer.series);
    const step = by => this.moveTo(series[Math.max(0, Math.min(series.length - 1, series.indexOf(mark) + by))]);
    const zoom = factor => {
      this.moveTo(mark);
      this.group.zoom(...this.group.view().map(x => mark.x + (x - mark.x) * factor));
    };
    const page = Math.ceil(series.length / 10);
    const action = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      PageUp: () => step(-page),
      PageDown: () => step(page),
      Home: () => step(-Infinity),
      End: () => step(Infinity),
      ArrowUp: () => this.moveTo(this.inNextSeries(mark, -1)),
      ArrowDown: () => this.moveTo(this.inNextSeries(mark, 1)),
      Enter: () => this.pick(mark),
      ' ': () => this.pick(mark),
      '+': () => zoom(1 / 3),
      '=': () => zoom(1 / 3),
      '-': () => zoom(3),
      Escape: () => {
        this.usesKeyboard = false;
        this.showTip();
      },
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Puts the keyboard's cursor on a mark, brings the mark into view, and has a screen reader say what it is. */
  moveTo(mark) {
    if (!mark) return;
    this.cursor = mark.item;
    this.usesKeyboard = true;
    if (!this.group.isInView(mark)) {
      const [from, to] = this.group.view();
      this.group.zoom(mark.x - (to - from) / 2, mark.x + (to - from) / 2);
    }
    byId('announcement').textContent = linesOf(mark).join('\n');
    this.showTip();
  }

  /** Gives the chart the focus, with the keyboard's cursor on an item. */
  focusOn(item) {
    this.moveTo(this.marks.find(mark => mark.item === item));
    this.frame.focus({ preventScroll: true });
    this.frame.scrollIntoView({ block: 'center' });
  }

  showTip() {
    const { frame, plot, painter } = this;
    frame.querySelectorAll('.tip, .ring').forEach(old => old.remove());
    if (!painter) return;
    const mark = this.usesKeyboard && document.activeElement === frame
      ? this.cursorMark() : plot.cursor.left >= 0 && this.markNear(plot.cursor.left, plot.cursor.top);
    if (!mark) return;
    const [markX, markY] = painter.pixelOf(mark);
    const x = plot.over.offsetLeft + markX;
    const y = plot.over.offsetTop + Math.max(0, Math.min(painter.height, markY));
    const put = (made, left, top) => Object.assign(made.style, { left: `${left}px`, top: `${top}px` });
    const [tip, ring] = [element('div.tip', linesOf(mark).map(line => element('p', line))), element('div.ring')];
    add(frame, tip, ring);
    put(ring, x, y);
    put(tip, Math.max(0, x + 14 + tip.offsetWidth > frame.clientWidth ? x - 14 - tip.offsetWidth : x + 14),
      y > frame.clientHeight / 2 ? y - 14 - tip.offsetHeight : y + 14);
  }
}

const linesOf = ({ item, layer }) => (layer.describe ?? describe)(item).filter(Boolean);

/** The options of a uPlot axis whose ticks come from one of our functions. */
function axis(ticksOf, room) {
  let ticks = [];
  const rule = { stroke: () => color('rule'), width: 1 };
  return {
    font: FONT,
    lineGap: 1.2,
    stroke: () => color('soft'),
    grid: rule,
    ticks: { ...rule, size: 4 },
    // uPlot leaves an axis empty unless one of its own steps fits, so it gets one that does.
    incrs: (plot, index, min, max) => [Math.max(5, max - min)],
    space: 1,
    splits: (plot, index, min, max) => (ticks = ticksOf(min, max, Math.max(2, room(plot)))).map(([value]) => value),
    values: () => ticks.map(([, label]) => label),
  };
}

const heightOfLabels = (plot, labels) => 11 + 15 * Math.max(1, ...(labels ?? []).map(label => label.split('\n').length));

const ruler = Object.assign(document.createElement('canvas').getContext('2d'), { font: FONT });
const widthOfText = text => ruler.measureText(text).width;
const widthOfLabels = labels => 12 + Math.ceil(Math.max(16, ...(labels ?? []).flatMap(label => label.split('\n')).map(widthOfText)));

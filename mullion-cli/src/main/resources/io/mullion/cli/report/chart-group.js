// Charts that share an x axis, a legend and a zoom. A zoom chooses the selection's period, which other groups follow.

/** The legend's entry that brings times far from the others into view. It is off at first. */
const FAR_ENTRY = { id: 'far', name: 'Far-off times', tone: 'other' };

class ChartGroup {
  charts = [];

  /** The part of x that is in view, or null while all is. */
  zoomed = null;

  /**
   * @param x the axis: its `title`, its `ticks`, the `room` that a tick needs, its whole `range()` and its `least`
   *     extent. With `valuesInPeriod()`, which gives the values of x to show for the selection, the group's zoom is shared
   * @param legend entries with an `id`, a `name`, a `tone` and a `shape`
   */
  constructor(x, legend) {
    this.x = x;
    this.legend = legend.filter(Boolean);
    this.hidden = new Set([FAR_ENTRY.id]);
    this.toggles = this.legend.map(({ id, name, tone, shape }) =>
      button('button', named(name, tone, shape), () => this.setShown(id, !this.shows(id))));
    const move = (sign, title, from, to) => Object.assign(button('button', sign, () => {
      const [min, max] = this.view();
      this.zoom(min + from * (max - min), min + to * (max - min));
    }), { title, ariaLabel: title });
    this.zoomIn = move('+', 'Zoom in', 1 / 3, 2 / 3);
    this.whenZoomed = [move('‹', 'Move left', -0.5, 0.5), move('›', 'Move right', 0.5, 1.5), move('−', 'Zoom out', -1, 2),
      button('button.reset', 'Show all', () => this.showAll())];
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.refresh());
    onSelection(change => this.follow(change));
  }

  shows = id => !this.hidden.has(id);
  view = () => this.zoomed ?? this.whole;
  isInView = ({ x }) => x >= this.view()[0] && x <= this.view()[1];
  isInReach = ({ x }) => x >= this.whole[0] && x <= this.whole[1];

  setShown(id, shown) {
    if (shown) this.hidden.delete(id); else this.hidden.add(id);
    this.refresh();
  }

  /** Adds the legend and the zoom buttons. This must come before the first chart. */
  addToolbar(parent) {
    const [left, right, out, reset] = this.whenZoomed;
    add(parent, element('div.toolbar', element('div.zoom.buttons', left, right, this.zoomIn, out, reset), element('div.legend', this.toggles)));
    this.refresh();
  }

  addChart(parent, spec) {
    const chart = new Chart(this, parent, spec);
    this.charts.push(chart);
    return chart;
  }

  showAll() {
    this.zoom(-Infinity, Infinity);
  }

  /** @param box a `chart`, and the `range` of y that it is to show */
  zoom(from, to, box = null) {
    this.zoomed = this.fitted(from, to);
    this.charts.forEach(chart => chart.box = chart === box?.chart ? box.range : null);
    if (this.x.valuesInPeriod) select({ period: this.zoomed || box ? this.periodInView(box) : null, zoomedBy: this });
    else this.refresh();
  }

  /** Zooms without choosing a period, so that the other charts and the tables stay as they are. */
  lookAt(from, to) {
    this.zoomed = this.fitted(from, to);
    this.charts.forEach(chart => chart.box = null);
    this.refresh();
  }

  /** Keeps a range within the whole, and widens it to the marks on both sides if it has none. Null stands for the whole. */
  fitted(from, to) {
    const [min, max] = this.whole;
    const within = (low, high) => {
      const length = Math.max(this.x.least, high - low);
      const start = Math.max(min, Math.min(max - length, (low + high - length) / 2));
      return length >= max - min ? null : [start, start + length];
    };
    const range = within(from, to);
    const places = this.charts.flatMap(chart => chart.marks).filter(this.isInReach).map(mark => mark.x);
    if (!range || places.some(x => x >= range[0] && x <= range[1])) return range;
    const before = extent(places.filter(x => x < range[0]))[1];
    const after = extent(places.filter(x => x > range[1]))[0];
    return within(...padded(extent([before, ...range, after].filter(Number.isFinite)), 0.1));
  }

  periodInView(box) {
    const marks = box
      ? box.chart.marks.filter(({ y }) => y === null || y >= box.range[0] && y <= box.range[1])
      : this.charts.flatMap(chart => chart.marks);
    const items = marks.filter(this.isInView).map(mark => mark.item);
    const usual = items.filter(item => this.shows('far') || !isFar(item));
    return items.length === 0 ? null : extent((usual.length > 0 ? usual : items).flatMap(periodOf));
  }

  /** Whether the period was chosen elsewhere. */
  isFollowing = () => selection.period !== null && selection.zoomedBy !== this;

  follow(change) {
    this.refresh();
    if (!this.x.valuesInPeriod || selection.zoomedBy === this || !('period' in change || 'keys' in change)) return;
    const values = selection.period ? this.x.valuesInPeriod() : [];
    this.zoomed = values.length > 0 ? this.fitted(...padded(extent(values), 0.04)) : null;
    this.charts.forEach(chart => chart.box = null);
    this.refreshButtons();
  }

  /** uPlot draws once, after the current event, however often this is called. */
  refresh() {
    this.whole = this.x.range();
    for (const chart of this.charts) {
      chart.collectMarks();
      chart.redraw();
    }
    this.refreshButtons();
  }

  refreshButtons() {
    const isZoomed = this.zoomed || this.charts.some(chart => chart.box) || this.x.valuesInPeriod && selection.period;
    this.whenZoomed.forEach(made => setEnabled(made, isZoomed));
    this.toggles.forEach((made, i) => made.ariaPressed = this.shows(this.legend[i].id));
  }
}

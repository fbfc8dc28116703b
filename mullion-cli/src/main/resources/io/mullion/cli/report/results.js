// The results of the drawn keys: a chart for each aggregate.

const drawnColumns = columns.filter(column => column.hasNumbers);

/** Sessions have no regular place in time, so each is a line along its own time. */
const hasSessions = run.hasBounds && !run.aligned;

/** If all keys share one window, there is no time to draw along. */
const hasOneWindow = keys.every(key => key.points.length <= 1) && new Set(keys.flatMap(key => key.points).map(point => point.x)).size === 1;

/** The values of x that a result covers. */
const reachOf = result => hasSessions ? [result.firing.start, result.x] : [result.x];

/** Joins a point to the one before only if no window is missing between them. */
function pathOf({ points, thinned }, column) {
  return points.flatMap((point, i) => {
    const value = point.values[column.index];
    if (value === null) return [null];
    if (hasSessions) return [null, [point.firing.start, value], [point.x, value]];
    const before = points[i - 1];
    const gap = run.hasBounds && before && (thinned ? isFar(point) !== isFar(before) : ownStartOf(point.firing) > before.firing.end);
    return gap ? [null, [point.x, value]] : [[point.x, value]];
  });
}

/** A crowded line has marks only for the points that it does not join, and a few more if its shape must tell it from another. */
function drawLine(painter, { marks, path, tone, shape }) {
  const inView = marks.filter(mark => painter.shows(mark));
  const crowded = !hasSessions && inView.length > painter.width / 8;
  const alone = new Set(path.filter((point, i) => point && !path[i - 1] && !path[i + 1]).map(([x]) => x));
  const isPlain = shape === 'dot';
  painter.line(path, tone, { width: crowded ? 1.1 : 1.6, dashed: !isPlain });
  painter.marks(crowded ? marks.filter(mark => alone.has(mark.x)) : marks, { tone, shape, most: crowded ? 1.5 : isPlain ? 3 : 4 });
  if (crowded && !isPlain) painter.marks(inView.filter((_, i) => i % Math.ceil(inView.length / 12) === 0), { tone, shape });
}

/** The values of a key between two values of x. If it has no point there, these are the ends of its line across. */
function valuesBetween(key, column, from, to) {
  const inside = key.points.filter(point => point.x >= from && reachOf(point)[0] <= to);
  const after = key.points.findIndex(point => point.x > to);
  return (inside.length === 0 && after > 0 ? key.points.slice(after - 1, after + 1) : inside)
    .map(point => point.values[column.index]).filter(value => value !== null);
}

/** Starts at zero, where that costs no more than half the height. */
function valueRange(values) {
  const [low, high] = extent(values);
  return padded([low > 0 && low <= high / 2 ? 0 : low, high], 0.06);
}

function titleOfResultsAxis() {
  if (!run.hasBounds) return 'The key’s results, in order';
  if (run.cumulativeStep !== null) return `Start of the window’s last step (${zoneName})`;
  return `${run.trailing ? 'Time of the row' : run.aligned ? 'Start of the window' : 'Time of the window'} (${zoneName})`;
}

/** The values of x of the results that share the picked item's time. */
function pickedReach() {
  if (!selection.picked) return [];
  const period = periodOf(selection.picked);
  const firing = firingOf(selection.picked);
  if (run.hasBounds && firing) return hasSessions ? period : [positionOf(firing)];
  return drawnKeys().flatMap(key => key.points).filter(point => overlap(periodOf(point), period)).flatMap(reachOf);
}

function addLineCharts(section) {
  const hasFar = results.some(isFar) && !results.every(isFar);
  const inReach = result => !hasFar || group.shows('far') || !isFar(result);
  const drawnPoints = () => drawnKeys().flatMap(key => key.points).filter(inReach);
  const group = new ChartGroup({
    title: titleOfResultsAxis(),
    ticks: run.hasBounds ? timeTicks : countTicks,
    room: 80,
    least: 4,
    range: () => padded(extent((run.hasBounds ? results.filter(inReach) : drawnPoints()).flatMap(reachOf)), 0.02),
    valuesInPeriod() {
      const values = drawnPoints().filter(inPeriod).flatMap(reachOf);
      return run.hasBounds ? values.concat(selection.period[0], selection.period[1] - 1) : values;
    },
  }, [hasFar && FAR_ENTRY]);
  group.addToolbar(section);
  // All cells come first, so that each chart finds its final width.
  const cells = drawnColumns.map(() => element('div'));
  add(section, keys.length > 1 && keyLegend(), element('div.charts', cells));
  drawnColumns.forEach((column, i) => group.addChart(cells[i], {
    height: drawnColumns.length === 1 ? 280 : 240,
    y: {
      title: column.name,
      ticks: results.map(result => result.values[column.index] ?? 0).every(n => Number.isSafeInteger(n) && n >= 0) ? countTicks : numberTicks,
      range: (from, to) => valueRange(drawnKeys().flatMap(key => valuesBetween(key, column, from, to))),
    },
    layers: () => drawnKeys().map(key => ({
      series: key,
      items: key.points.filter(point => point.values[column.index] !== null),
      place: point => [point.x, point.values[column.index]],
      describe: point => describeResult(point, [column]),
      path: pathOf(key, column),
      ...lookOfKey(key),
    })),
    draw(painter, layers) {
      const picked = pickedReach();
      if (picked.length > 0) painter.band('x', picked);
      layers.toReversed().forEach(layer => drawLine(painter, layer));
    },
  }));
}

/** Has the busiest keys even while they are not drawn, so that each is one click away. */
const keyLegend = () => followingSelection(element('div.legend.keys'), () =>
  [...new Set([...keys.slice(0, data.keys.drawnAtFirst), ...selection.keys])]
    .map(key => Object.assign(keyButton(key), { ariaPressed: drawnKeys().includes(key) })));

function barsOf(column) {
  const valueOf = key => key.points[0]?.values[column.index] ?? 0;
  const [low, high] = extent([0, ...drawnKeys().map(valueOf)]);
  const share = value => `${100 * value / (high - low || 1)}%`;
  return element('div', element('p.axis-title', column.name), table('table.bars', null, drawnKeys().map(key => {
    const [result] = key.points;
    const meter = toned(element('div.meter'), lookOfKey(key).tone);
    Object.assign(meter.style, { width: share(Math.abs(valueOf(key))), marginLeft: share(Math.min(0, valueOf(key)) - low) });
    const value = result && button('button.link', exactValue(result, column), () => select({ picked: result }));
    return [keyButton(key, column.index), meter, value ? withFocusId(value, `value ${key.rank} ${column.index}`) : 'none'];
  })));
}

function resultsIntroduction() {
  const repeats = run.hasBounds && reasons.some(reason => reason.timing !== 'ON_TIME');
  return note(
    keys.length > data.keys.drawnAtFirst && `Until you choose keys, the charts show the ${data.keys.drawnAtFirst} keys with the most rows` +
      (run.selectsResults ? ', among those that have results.' : '.'),
    keys.length > 1 && 'Click a key’s name to see that key alone.',
    repeats && run.aligned && (run.purges ? 'Each firing is a point, because --purge empties the window.' : 'If a window fired more than once, the chart shows its last result.'),
    repeats && hasSessions && 'If a window grew after it had fired, it has a line for each firing.',
    results.length === 0 && 'None of the keys on this page has a result.',
    run.aggregates > columns.length && `The page has the first ${columns.length} of the ${whole(run.aggregates)} aggregates.`);
}

function showResults() {
  const section = byId('results');
  if (reasons.length === 0) return add(section, note(`No window fired${sinceResume}.`));
  const undrawn = results.length > 0 ? columns.filter(column => !column.hasNumbers) : [];
  add(section, resultsIntroduction());
  if (drawnColumns.length > 0 && hasOneWindow) add(section, followingSelection(element('div.charts'), () => drawnColumns.map(barsOf)));
  else if (drawnColumns.length > 0) addLineCharts(section);
  add(section, pickedPanel(['result'], 'Show why it fired', showOnTimeline), note(
    keys.some(key => key.thinned) &&
      'Sampled: a key with very many results has only the lowest and the highest of each aggregate in each stretch of time, which can be the whole run. Zooming in brings no more.',
    undrawn.length > 0 && `No numbers to draw for ${undrawn.map(column => column.name).join(', ')}: the values are mostly text, or missing. ` +
      'The table of results has them.'));
}

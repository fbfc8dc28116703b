// Rows in the order of their arrival, with the watermark, the windows and their firings.

const hasClock = run.hasTime || run.byClock;
const firstRow = run.sorts ? 1 : (data.resumedAfter ?? 0) + 1;

/** With so many rows, the whole timeline is one diagonal line, and single marks need a zoom. */
const isLongRun = rows.length >= 400;

/** Both charts have this width of axis, so that their rows line up. */
const AXIS_WIDTH = 88;

const ROW_KINDS = [
  { id: 'inOrder', name: data.disorder ? 'Row in order' : 'Row', tone: 'kept', has: row => !row.late && row.lag === 0 },
  { id: 'behind', name: 'Row out of order', tone: 'behind', has: row => !row.late && row.lag > 0 },
  { id: 'late', name: 'Late row', tone: 'late', shape: 'cross', least: 2.2, has: row => row.late },
].filter(kind => rows.some(kind.has));

const FIRING_KINDS = Object.entries({
  other: 'Fired at the end', early: run.hasBounds ? 'Fired early' : 'Fired', again: 'Fired late', window: 'Fired on time',
}).map(([tone, name]) => ({ id: tone, name, tone, shape: 'diamond', least: 1.6, most: 4.5, has: firing => toneOfFiring(firing) === tone }))
  .filter(kind => firings.some(kind.has));

/** The chart group, and the rows, firings and window boxes that the selection leaves. */
const timeline = { group: null, rows: [], firings: [], windows: [] };

function narrowTimeline() {
  const ofKeys = selection.keys.length > 0
    ? selection.keys.flatMap(key => key.results).map(result => result.firing)
    : firings.filter(firing => firing.inSample);
  timeline.rows = rows.filter(hasChosenKey);
  timeline.firings = [...new Set([...ofKeys, firingOf(selection.picked)])].filter(Boolean);
  timeline.windows = run.hasBounds ? windowBoxes() : [];
}

/** The watermark rises after a row: in steps where each row is known, and otherwise somewhere between two rows. */
function watermarkLine() {
  const known = [
    ...rows.map(row => [row.number - 1, row.watermark]),
    ...firings.filter(firing => firing.cause === 'WATERMARK').map(firing => [firing.row, firing.watermark]),
    [data.lastRow, data.lastWatermark], [data.lastRow + 1, data.lastWatermark],
  ].filter(([, watermark]) => watermark !== null).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return known.flatMap((point, i) => point[0] - known[i - 1]?.[0] === 1 ? [[point[0], known[i - 1][1]], point] : [point]);
}

/** A window's box reaches from the first of the drawn rows that lie in it to its firing. */
function windowBoxes() {
  const byTime = timeline.rows.filter(row => !row.late).sort((a, b) => a.time - b.time);
  return timeline.firings.map(firing => {
    let [i, end] = [0, byTime.length];
    while (i < end) {
      const middle = (i + end) >> 1;
      if (byTime[middle].time < firing.start) i = middle + 1; else end = middle;
    }
    let opened = firing.place;
    for (; i < byTime.length && byTime[i].time < firing.end; i++) {
      if (run.aligned || byTime[i].label === firing.label) opened = Math.min(opened, byTime[i].number);
    }
    return [opened, firing.start, firing.place, firing.end];
  });
}

const layersOf = (kinds, series, place) => kinds.filter(kind => timeline.group.shows(kind.id))
  .map(kind => ({ ...kind, series, items: timeline[series].filter(kind.has), place }));
const rowLayers = heightOf => layersOf(ROW_KINDS, 'rows', row => [row.number, heightOf(row)]);
const firingLayers = heightOf => layersOf(FIRING_KINDS, 'firings', firing => [firing.place, heightOf(firing)]);
const drawLayers = (painter, layers) => layers.forEach(layer => painter.marks(layer.marks, layer));

const rowsBetween = (from, to) => timeline.rows.filter(row => row.number >= from && row.number <= to);
const firingsBetween = (from, to) => timeline.firings.filter(firing => firing.place >= from && firing.place <= to);

function addTimeChart(section, xTitle) {
  const { group } = timeline;
  const watermarks = hasWatermark ? watermarkLine() : [];
  const inReach = (start, end) => group.shows('far') || !isFarTime(start, end);
  function range(from, to) {
    if (periodsAreTimes && group.isFollowing()) return padded(selection.period, 0.06);
    const seen = rowsBetween(from, to);
    const usual = seen.filter(row => inReach(row.time));
    const times = (usual.length > 0 ? usual : seen).map(row => row.time);
    const [low, high] = extent(times);
    // When zoomed in, a long window or a distant watermark would undo the zoom.
    const isNear = time => !group.zoomed || times.length === 0 || Math.max(low - time, time - high) <= 2 * (high - low);
    const fired = run.hasBounds ? firingsBetween(from, to).filter(firing => inReach(firing.start, firing.end)) : [];
    return padded(extent(times.concat(
      fired.filter(firing => isNear(firing.end) || firing === firingOf(selection.picked)).map(firing => firing.end),
      watermarks.filter(([x, time]) => x >= from && x <= to && inReach(time) && isNear(time)).map(([, time]) => time),
    )), 0.06, SECOND);
  }
  group.addChart(section, {
    height: 340,
    xTitle,
    y: { title: `${run.byClock ? 'Time of arrival' : 'Event time'} (${zoneName})`, ticks: timeTicks, range, width: AXIS_WIDTH },
    layers: () => [...rowLayers(row => row.time), ...firingLayers(firing => run.hasBounds ? firing.end : null)],
    draw(painter, layers) {
      if (selection.picked) painter.band(periodsAreTimes ? 'y' : 'x', periodOf(selection.picked).map(at => periodsAreTimes ? at : at - 0.5));
      if (group.shows('windows')) painter.boxes(timeline.windows, 'window', true);
      // From afar, the line would hide the rows.
      const drawWatermark = () => group.shows('watermark') && painter.line(watermarks, 'watermark', { width: 1.25 });
      if (!group.zoomed) drawWatermark();
      drawLayers(painter, layers.filter(layer => layer.series === 'rows'));
      if (group.zoomed) drawWatermark();
      drawLayers(painter, layers.filter(layer => layer.series === 'firings'));
    },
  });
}

/** On a long run, disorder is too small to see against event time, so it has a chart of its own. */
function addLagChart(section) {
  const { group } = timeline;
  const range = (from, to) => {
    const top = extent([1, Math.min(run.outOfOrder ?? 0, 2 * data.disorder.largest),
      ...rowsBetween(from, to).filter(row => group.shows('far') || !isFar(row)).map(row => row.lag)])[1];
    return [-0.06 * top, 1.08 * top];
  };
  group.addChart(section, {
    height: 180,
    y: { title: `Behind the newest row before it${run.partitioned ? ' in its partition' : ''}`, ticks: durationTicks, range, width: AXIS_WIDTH },
    layers: () => rowLayers(row => row.lag),
    draw(painter, layers) {
      drawLayers(painter, layers);
      if (hasWatermark && group.shows('allowed')) painter.line(group.view().map(x => [x, run.outOfOrder]), 'watermark', { width: 1, dashed: true });
    },
  });
}

function addProgressChart(section) {
  const written = firing => firing.resultsBefore + firing.results;
  timeline.group.addChart(section, {
    height: 260,
    y: { title: 'Results written so far', ticks: countTicks, range: (from, to) => padded(extent(firingsBetween(from, to).map(written)), 0.06) },
    layers: () => firingLayers(written),
    draw: drawLayers,
  });
}

function timelineIntroduction() {
  if (!hasClock) return 'The rows have no time, so there is no watermark. The chart shows after which rows the windows fired.';
  if (run.byClock) return 'Each row gets the clock’s time as it arrives, so there is no watermark and no row is late.';
  if (run.waits) {
    return 'Without --out-of-order there is no watermark: all rows wait for the end of the input, and none is late.' +
      (run.sorts ? ' The rows are then sorted by time, and the windows fire as if the rows had come in that order.' : '');
  }
  const watermark = 'The watermark is the time up to which the run expects no more rows. ';
  if (run.trailing) {
    return watermark + 'A row gets its result when the watermark reaches its time. It is late if it comes at or behind the watermark.' +
      (run.hasBounds ? '' : ' The firings are along the bottom.');
  }
  if (!run.hasBounds) return 'These windows have no start or end in time, so the watermark closes none. Their firings are along the bottom.';
  return watermark + `A window closes when the watermark ${run.lateness > 0 ? `is ${duration(run.lateness)} past` : 'reaches'} its end. ` +
    'A row is late if all its windows have closed.';
}

function timelineSampling() {
  const { kept, late } = data.arrivals;
  const part = (sample, what) => sample.seen > 0 &&
    (sample.oneIn === 1 ? `all ${what} (${whole(sample.seen)})` : `about 1 in ${whole(sample.oneIn)} ${what} (of ${whole(sample.seen)})`);
  const parts = [hasClock && [late, 'late rows'], hasClock && [kept, late.seen > 0 ? 'other rows' : 'rows'], [data.firings.sample, 'firings']]
    .filter(Boolean);
  return parts.some(([sample]) => sample.oneIn > 1) &&
    `Sampled at random: the timeline shows ${new Intl.ListFormat('en-US').format(parts.map(pair => part(...pair)).filter(Boolean))}. ` +
    'Zooming in brings no more. The totals at the top of the page count all rows.';
}

function farNotice(far) {
  const [{ number, time }] = far;
  const jumped = hasWatermark && data.lastWatermark !== null && data.lastWatermark > usualTimes[1];
  return notice(
    `Row ${whole(number)} has the time ${moment(time)}, which is far from most others.${far.length > 1 ? ' There are more such rows.' : ''} ` +
    (jumped ? 'The watermark followed a far-off time, and that closed all earlier windows. --max-jump prevents this. ' : '') +
    'Choose “Far-off times” in the legend to see such rows.');
}

/** The row numbers around a row that show a few firings. */
function rowsAround(number) {
  const rowsPerFiring = run.waits ? 0 : (data.lastRow - firstRow) / Math.max(1, firings.length);
  const reach = Math.max(40 * data.arrivals.kept.oneIn, Math.min(4 * rowsPerFiring, (data.lastRow - firstRow) / 20));
  return [number - reach, number + reach];
}

/** Picks a row or a result, and leads the reader to the row or to the result's firing. It never narrows the selection. */
function showOnTimeline(item) {
  const { group } = timeline;
  const target = firingOf(item) ?? item;
  select({ picked: item, ...!hasChosenKey(item) && { keys: [] }, ...!inPeriod(item) && { period: null, zoomedBy: null } });
  group.setShown((target.kind === 'row' ? ROW_KINDS : FIRING_KINDS).find(kind => kind.has(target)).id, true);
  if (isFar(target)) group.setShown('far', true);
  const x = target.place ?? target.number;
  if ((isLongRun || firings.length >= 400) && !(run.waits && target.kind === 'firing')) group.lookAt(...rowsAround(x));
  else if (!group.isInView({ x })) group.lookAt(-Infinity, Infinity);
  group.charts[0].focusOn(target);
}

function closeUpButton() {
  if (!isLongRun || run.waits) return null;
  const [worst] = rows.filter(row => row.late).sort((a, b) => b.lag - a.lag);
  return worst
    ? button('button.link', 'Zoom to the worst late row.', () => showOnTimeline(worst))
    : button('button.link', 'Zoom to a few windows.', () => timeline.group.zoom(...rowsAround(rows[rows.length >> 1].number)));
}

function firstLateRows() {
  const first = rows.filter(row => data.arrivals.firstLate.includes(row.number));
  return first.length > 0 && [
    element('h3', first.length < data.arrivals.late.seen ? `The run’s first ${first.length} late rows` : 'Late rows'),
    table('table.stacked', ['Row', run.keyed && 'Key', 'Time', 'Watermark on arrival', 'Behind the newest row'], first.map(row => [
      button('button.link', whole(row.number), () => showOnTimeline(row)),
      run.keyed && keyName(row.label),
      unbrokenTimes(moment(row.time)),
      row.watermark === null ? 'from the checkpoint' : unbrokenTimes(moment(row.watermark)),
      duration(row.lag),
    ])),
  ];
}

/** The places of the period's rows and firings. Firings that all wait for the end would undo the zoom. */
function placesInPeriod() {
  const places = timeline.rows.filter(inPeriod).map(row => row.number);
  const fired = timeline.firings.filter(inPeriod).map(firing => firing.place);
  return run.waits && places.length > 0 ? places : places.concat(fired);
}

function showTimeline() {
  const section = byId('timeline');
  if (rows.length === 0 && firings.length === 0) return add(section, note(`No row reached the windows${sinceResume}.`));
  if (!hasClock && firings.length === 0) return add(section, note('The rows have no time, and no window fired.'));
  narrowTimeline();
  onSelection(change => ('keys' in change || 'picked' in change) && narrowTimeline());
  const far = rows.filter(isFar);
  const hasLag = data.disorder?.largest > 0;
  timeline.group = new ChartGroup({
    title: 'Arrival (row number)',
    ticks: (min, max, room) => countTicks(min, max, room).map(([row, label]) => [row, row > data.lastRow ? 'end' : label])
      .filter(([row]) => row <= data.lastRow + 1),
    room: 24 + 8 * whole(data.lastRow).length,
    least: 6,
    range: () => padded([firstRow - 0.5, data.lastRow + 1.2], 0.012),
    valuesInPeriod: placesInPeriod,
  }, [
    ...hasClock ? ROW_KINDS : [],
    hasWatermark && { id: 'watermark', name: 'Watermark', tone: 'watermark', shape: 'line' },
    run.hasBounds && firings.length > 0 && { id: 'windows', name: 'Window', tone: 'window', shape: 'box' },
    ...FIRING_KINDS.toReversed(),
    hasWatermark && hasLag && { id: 'allowed', name: '--out-of-order', tone: 'watermark', shape: 'dashes' },
    far.length > 0 && FAR_ENTRY,
  ]);
  const introduction = note(timelineIntroduction(),
    totals.fates.filtered + totals.fates.setAside + totals.fates.tombstones > 0 && 'Rows that were left out have no number.');
  add(section, add(introduction, ' ', closeUpButton()), far.length > 0 && farNotice(far));
  timeline.group.addToolbar(section);
  if (hasClock) addTimeChart(section, !hasLag); else addProgressChart(section);
  if (hasLag) addLagChart(section);
  add(section, pickedPanel(['row', 'firing'], 'Show in the table of results', showInTable, whyNotInTable), note(timelineSampling()), firstLateRows());
}

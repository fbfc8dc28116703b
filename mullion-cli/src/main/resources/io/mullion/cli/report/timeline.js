// Rows in the order of their arrival, with the watermark, the windows and their firings.

const hasWatermark = run.outOfOrder !== null && !run.byClock;
const hasClock = run.hasTime || run.byClock;
const firstRow = run.sorts ? 1 : (data.resumedAfter ?? 0) + 1;

/** Both charts have this width of axis, so that their rows line up. */
const AXIS_WIDTH = 88;

const ROW_KINDS = [
  { id: 'inOrder', name: data.disorder ? 'Row in order' : 'Row', tone: 'kept', has: row => !row.late && row.lag === 0 },
  { id: 'behind', name: 'Row out of order', tone: 'behind', has: row => !row.late && row.lag > 0 },
  { id: 'late', name: 'Late row', tone: 'late', shape: 'cross', least: 2.2, has: row => row.late },
].map(kind => ({ ...kind, rows: rows.filter(kind.has) })).filter(kind => kind.rows.length > 0);

const FIRING_KINDS = Object.entries({
  other: 'Fired at the end', early: run.hasBounds ? 'Fired early' : 'Fired', again: 'Fired late', window: 'Fired on time',
}).map(([tone, name]) => ({ id: tone, name, tone, shape: 'diamond', firings: firings.filter(firing => toneOf(firing) === tone) }))
  .filter(kind => kind.firings.length > 0);

/** What the end of the input fired stands one place after the last row. */
const placeOf = firing => firing.cause === 'END' ? data.lastRow + 1 : firing.row;

function rowTip(row) {
  const met = row.watermark !== null && `Watermark: ${moment(row.watermark)}`;
  return [
    `Row ${whole(row.number)}${row.late ? ': late' : ''}`,
    run.keyed && `Key: ${keyAt(row.key)}`,
    `Time: ${moment(row.time)}`,
    row.lag > 0 && `${duration(row.lag)} behind the newest row before it.`,
    met,
    row.late ? (run.trailing ? 'The watermark had reached its time.' : 'All its windows had closed.') : met && row.time <= row.watermark && 'The watermark had passed it, but it was not late.',
  ];
}

function firingTip(firing) {
  return [
    run.hasBounds ? `Window ${span(firing.start, firing.end)}` : 'Firing',
    `${reasonOf(firing)[0]}.`,
    firing.cause !== 'END' && `After row: ${whole(firing.row)}`,
    firing.cause !== 'END' && firing.watermark !== null && `Watermark: ${moment(firing.watermark)}`,
    count(firing.results, 'result') + (run.keyed ? `${firing.results > 1 ? ', the first' : ','} for ${keyAt(firing.key)}` : ''),
  ];
}

/** The watermark rises after a row: in steps where each row is known, and otherwise somewhere between two. */
function watermarkLine() {
  const known = [
    ...rows.map(row => [row.number - 1, row.watermark]),
    ...firings.filter(firing => firing.cause === 'WATERMARK').map(firing => [firing.row, firing.watermark]),
    [data.lastRow, data.lastWatermark], [data.lastRow + 1, data.lastWatermark],
  ].filter(([, watermark]) => watermark !== null).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return known.flatMap((point, i) => point[0] - known[i - 1]?.[0] === 1 ? [[point[0], known[i - 1][1]], point] : [point]);
}

/** A window reaches from the first of the drawn rows that lie in it to its firing. */
function windowBoxes() {
  const byTime = rows.filter(row => !row.late).sort((a, b) => a.time - b.time);
  return firings.map(firing => {
    let [i, end] = [0, byTime.length];
    while (i < end) {
      const middle = (i + end) >> 1;
      if (byTime[middle].time < firing.start) i = middle + 1; else end = middle;
    }
    let opened = placeOf(firing);
    for (; i < byTime.length && byTime[i].time < firing.end; i++) {
      if (run.aligned || byTime[i].key === firing.key) opened = Math.min(opened, byTime[i].number);
    }
    return [opened, firing.start, placeOf(firing), firing.end];
  });
}

function drawRows(pen, charts, height) {
  for (const kind of ROW_KINDS.filter(({ id }) => charts.shows(id))) {
    pen.marks(kind.rows, { ...kind, place: row => [row.number, height(row)], tip: rowTip });
  }
}

function drawFirings(pen, charts, height) {
  for (const kind of FIRING_KINDS.filter(({ id }) => charts.shows(id))) {
    pen.marks(kind.firings, { ...kind, least: 1.6, most: 4.5, place: firing => [placeOf(firing), height(firing)], tip: firingTip });
  }
}

const rowsBetween = (from, to) => rows.filter(row => row.number >= from && row.number <= to);
const firingsBetween = (from, to) => firings.filter(firing => placeOf(firing) >= from && placeOf(firing) <= to);

function addTimeChart(section, charts, titled) {
  const watermarks = hasWatermark ? watermarkLine() : [];
  const windows = run.hasBounds ? windowBoxes() : [];
  const inReach = (start, end) => charts.shows('far') && charts.legend.includes(FAR_ENTRY) || !isFar(start, end);
  function range(from, to) {
    const seen = rowsBetween(from, to);
    const usual = seen.filter(row => inReach(row.time));
    const times = (usual.length > 0 ? usual : seen).map(row => row.time);
    const [low, high] = extent(times);
    // When zoomed in, a long window or a distant watermark would undo the zoom.
    const isNear = time => !charts.zoomed || times.length === 0 || Math.max(low - time, time - high) <= 2 * (high - low);
    const others = [
      ...firingsBetween(from, to).filter(firing => run.hasBounds && inReach(firing.start, firing.end)).map(firing => firing.end),
      ...watermarks.filter(([x, time]) => x >= from && x <= to && inReach(time)).map(([, time]) => time),
    ];
    return padded(extent(times.concat(others.filter(isNear))), 0.06, SECOND);
  }
  charts.add(section, {
    height: titled ? 380 : 340,
    titled,
    y: { title: `${run.byClock ? 'Time of arrival' : 'Event time'} (${zoneName})`, ticks: timeTicks, range, width: AXIS_WIDTH },
    draw(pen) {
      if (charts.shows('windows')) pen.boxes(windows, 'window', true);
      // From afar, the line would hide the rows.
      const drawWatermark = () => charts.shows('watermark') && pen.line(watermarks, 'watermark', { width: 1.25 });
      if (!charts.zoomed) drawWatermark();
      drawRows(pen, charts, row => row.time);
      if (charts.zoomed) drawWatermark();
      drawFirings(pen, charts, firing => run.hasBounds ? firing.end : pen.plot.posToVal(pen.height - 7, 'y'));
    },
  });
}

/** On a long run, disorder is too small to see against event time. */
function addLagChart(section, charts) {
  const range = (from, to) => {
    const top = extent([1, Math.min(run.outOfOrder ?? 0, 2 * data.disorder.largest),
      ...rowsBetween(from, to).filter(row => charts.shows('far') || !isFar(row.time)).map(row => row.lag)])[1];
    return [-0.06 * top, 1.08 * top];
  };
  charts.add(section, {
    height: 200,
    y: { title: `Behind the newest row before it${run.partitioned ? ' in its partition' : ''}`, ticks: durationTicks, range, width: AXIS_WIDTH },
    draw(pen) {
      drawRows(pen, charts, row => row.lag);
      if (hasWatermark && charts.shows('allowed')) pen.line(charts.range().map(x => [x, run.outOfOrder]), 'watermark', { width: 1, dashed: true });
    },
  });
}

function addProgressChart(section, charts) {
  const written = firing => firing.resultsBefore + firing.results;
  charts.add(section, {
    height: 280,
    y: { title: 'Results written so far', ticks: countTicks, range: (from, to) => padded(extent(firingsBetween(from, to).map(written)), 0.06) },
    draw: pen => drawFirings(pen, charts, written),
  });
}

function timelineIntroduction() {
  if (!hasClock) return 'The rows have no time, so there is no watermark. This shows after which rows the windows fired.';
  if (run.byClock) return 'Each row gets the clock’s time as it arrives. So there is no watermark, and no row is late.';
  if (run.waits) {
    return 'Without --out-of-order there is no watermark: all rows wait for the end of the input, and none is late.' +
      (run.sorts ? ' They are then sorted by time, and the windows fire as if the rows had come in that order.' : '');
  }
  if (run.trailing) {
    return 'A row gets its result when the watermark reaches its time. It is late if it comes at or behind the watermark.' +
      (run.hasBounds ? '' : ' The firings are along the bottom.');
  }
  if (!run.hasBounds) return 'These windows have no start or end in time, so the watermark closes none. Their firings are along the bottom.';
  return `A window closes when the watermark ${run.lateness > 0 ? `is ${duration(run.lateness)} past` : 'reaches'} its end. ` +
    'A row is late if all its windows have closed.';
}

function timelineSampling() {
  const { kept, late } = data.arrivals;
  const part = (sample, what) => sample.seen > 0 &&
    (sample.oneIn === 1 ? `all ${what} (${whole(sample.seen)})` : `about 1 in ${whole(sample.oneIn)} ${what} (of ${whole(sample.seen)})`);
  const parts = [hasClock && [late, 'late rows'], hasClock && [kept, late.seen > 0 ? 'other rows' : 'rows'], [data.firings.sample, 'firings']]
    .filter(Boolean);
  return parts.some(([sample]) => sample.oneIn > 1) &&
    `Sampled at random: this shows ${new Intl.ListFormat('en-US').format(parts.map(pair => part(...pair)).filter(Boolean))}. ` +
    'Zooming brings no more. The counts on this page are of all rows.';
}

function farNotice(far) {
  const [{ number, time }] = far;
  const jumped = hasWatermark && data.lastWatermark !== null && data.lastWatermark > usualTimes[1];
  return notice(
    `Row ${whole(number)} has the time ${moment(time)}, far from most others${far.length > 1 ? ', and is not the only such row' : ''}. ` +
    (jumped ? 'The watermark followed such a time, which closed the windows before it; --max-jump prevents that. ' : '') +
    'Choose “Far-off times” to bring that into view.');
}

/** Zooms to a row, with enough around it to show a few firings. */
function zoomToRow(charts, number) {
  const perFiring = run.waits ? 0 : (data.lastRow - firstRow) / Math.max(1, firings.length);
  const reach = Math.max(40 * data.arrivals.kept.oneIn, Math.min(4 * perFiring, (data.lastRow - firstRow) / 20));
  charts.zoom(number - reach, number + reach);
}

/** A long run is one diagonal line until it is zoomed. */
function closeUp(charts) {
  if (rows.length < 400 || run.waits) return null;
  const [worst] = rows.filter(row => row.late).sort((a, b) => b.lag - a.lag);
  return button('button.link', worst ? 'Zoom to the worst late row.' : 'Zoom to a few windows.',
    () => zoomToRow(charts, (worst ?? rows[rows.length >> 1]).number));
}

function firstLateRows(section, charts) {
  const first = rows.filter(row => data.arrivals.firstLate.includes(row.number));
  const link = row => button('button.link', whole(row.number), () => {
    zoomToRow(charts, row.number);
    section.scrollIntoView({ behavior: 'smooth' });
  });
  return first.length > 0 && [
    element('h3', first.length < data.arrivals.late.seen ? `The first ${first.length} late rows` : 'Late rows'),
    table('table', ['Row', run.keyed && 'Key', 'Its time', 'The watermark that it met', 'Behind the newest'], first.map(row =>
      [link(row), run.keyed && keyAt(row.key), moment(row.time), row.watermark === null ? 'from the checkpoint' : moment(row.watermark), duration(row.lag)])),
  ];
}

function showTimeline() {
  const section = byId('timeline');
  if (rows.length === 0 && firings.length === 0) return add(section, note(`No row reached the windows${inThisPart}.`));
  if (!hasClock && firings.length === 0) return add(section, note('The rows have no time, and no window fired.'));
  const far = rows.filter(row => isFar(row.time));
  const hasLag = data.disorder?.largest > 0;
  const charts = new Charts({
    title: 'Arrival (row number)',
    ticks: (min, max, room) => countTicks(min, max, room).map(([row, label]) => [row, row > data.lastRow ? 'end' : label])
      .filter(([row]) => row <= data.lastRow + 1),
    room: 24 + 8 * whole(data.lastRow).length,
    least: 6,
    range: () => padded([firstRow - 0.5, data.lastRow + 1.2], 0.012),
  }, [
    ...hasClock ? ROW_KINDS : [],
    hasWatermark && { id: 'watermark', name: 'Watermark', tone: 'watermark', shape: 'line' },
    run.hasBounds && firings.length > 0 && { id: 'windows', name: 'Window', tone: 'window', shape: 'box' },
    ...[...FIRING_KINDS].reverse(),
    hasWatermark && hasLag && { id: 'allowed', name: '--out-of-order', tone: 'watermark', shape: 'dashes' },
    far.length > 0 && FAR_ENTRY,
  ]);
  const introduction = note(timelineIntroduction(),
    totals.fates.filtered + totals.fates.setAside + totals.fates.tombstones > 0 && 'Rows that were left out have no number.',
    'Point at a mark for its story, and drag to zoom.');
  add(section, add(introduction, ' ', closeUp(charts)), far.length > 0 && farNotice(far), charts.toolbar());
  if (hasClock) addTimeChart(section, charts, !hasLag); else addProgressChart(section, charts);
  if (hasLag) addLagChart(section, charts);
  add(section, note(timelineSampling()), firstLateRows(section, charts));
}

showTimeline();

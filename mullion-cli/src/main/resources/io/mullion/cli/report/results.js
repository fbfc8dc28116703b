// The results of the keys with the most rows: a chart for each aggregate, and a table of the keys.

const columns = data.leaders.columns.map(({ name, mostlyText }, index) => {
  const points = leaders.flatMap(leader => leader.lines[index]?.points ?? []);
  return { name, index, points, hasNumbers: !mostlyText && points.some(point => point.value !== null) };
});

const isFarPoint = point => run.hasBounds && isFar(point.start, point.x);

/** The leaders have one window between them, so there is no time to draw. */
const hasOneWindow = leaders.every(leader => !(leader.lines[0]?.points.length > 1)) && new Set(columns[0].points.map(point => point.x)).size === 1;

/** Joins a point to the one before only if no window is missing between them. A session is a line along its own time. */
function pathOf({ points, thinned }) {
  return points.flatMap((point, i) => {
    if (point.value === null) return [null];
    const here = [point.x, point.value];
    if (run.hasBounds && !run.aligned) return [null, [point.start, point.value], here];
    const gap = run.hasBounds && i > 0 && (thinned ? isFarPoint(point) !== isFarPoint(points[i - 1]) : point.start > points[i - 1].x);
    return gap ? [null, here] : [here];
  });
}

function drawLine(pen, leader, column) {
  const line = leader.lines[column.index];
  if (!line) return;
  const path = pathOf(line);
  const drawn = line.points.filter(point => point.value !== null);
  const [from, to] = [pen.plot.scales.x.min, pen.plot.scales.x.max];
  const crowded = drawn.filter(point => point.x >= from && point.x <= to).length > pen.width / 8 && (run.aligned || !run.hasBounds);
  const alone = new Set(path.filter((point, i) => point && !path[i - 1] && !path[i + 1]).map(([x]) => x));
  const tip = point => [
    leader.name,
    `${column.name}: ${decimal(point.value)}`,
    run.hasBounds ? `Window ${span(point.start, point.x)}` : `Its result number ${whole(point.x)}`,
    run.hasBounds && { EARLY: 'From an early firing.', LATE: 'From a late firing.' }[point.timing],
  ];
  const style = { tone: leader.tone, place: point => [point.x, point.value], tip, most: 3 };
  pen.line(path, leader.tone, { width: crowded ? 1.1 : 1.6 });
  pen.marks(drawn, { ...style, hidden: crowded });
  if (crowded) pen.marks(drawn.filter(point => alone.has(point.x)), { ...style, most: 1.5 });
}

/** From zero, where that costs no more than half the height. */
function rangeOf(values) {
  const [low, high] = extent(values);
  return padded([low > 0 && low <= high / 2 ? 0 : low, high], 0.06);
}

function addLineCharts(section, drawn) {
  const all = drawn.flatMap(column => column.points);
  const hasFar = all.some(isFarPoint) && !all.every(isFarPoint);
  const inReach = point => !hasFar || charts.shows('far') || !isFarPoint(point);
  const ends = point => run.hasBounds && !run.aligned ? [point.start, point.x] : [point.x];
  const charts = new Charts({
    title: run.hasBounds ? `${run.aligned ? 'End of the window' : 'Time of the window'} (${zoneName})` : 'The key’s results, in order',
    ticks: run.hasBounds ? timeTicks : countTicks,
    room: 80,
    least: 4,
    range: () => padded(extent(all.filter(inReach).flatMap(ends)), 0.02),
  }, [...run.keyed ? leaders.map(({ name, tone }) => ({ id: tone, name, tone })) : [], hasFar && FAR_ENTRY]);
  const shown = () => leaders.filter(leader => charts.shows(leader.tone));
  // All cells come first, so that each chart finds its final width.
  const cells = drawn.map(() => element('div'));
  add(section, charts.toolbar(), element('div.charts', cells));
  drawn.forEach((column, i) => charts.add(cells[i], {
    height: drawn.length === 1 ? 300 : 260,
    y: {
      title: column.name,
      ticks: column.points.every(point => point.value === null || Number.isSafeInteger(point.value) && point.value >= 0) ? countTicks : numberTicks,
      range: (from, to) => rangeOf(shown().flatMap(leader => leader.lines[column.index]?.points ?? [])
        .filter(point => point.value !== null && point.x >= from && ends(point)[0] <= to).map(point => point.value)),
    },
    draw: pen => shown().reverse().forEach(leader => drawLine(pen, leader, column)),
  }));
}

function barsOf(column) {
  const valueOf = leader => leader.lines[column.index]?.points[0].value ?? 0;
  const [low, high] = extent([0, ...leaders.map(valueOf)]);
  const share = value => `${100 * value / (high - low || 1)}%`;
  return element('div', element('p.axis-title', column.name), table('table.bars', null, leaders.map(leader => {
    const meter = toned(element('div.meter'), leader.tone);
    Object.assign(meter.style, { width: share(Math.abs(valueOf(leader))), marginLeft: share(Math.min(0, valueOf(leader)) - low) });
    return [named(leader.name, leader.tone), meter, valueOf(leader) === 0 ? leader.lastValues[column.index] ?? 'none' : rounded(valueOf(leader))];
  })));
}

function leadersTable(undrawn) {
  const atLeast = (leader, n) => (leader.missed > 0 ? 'at least ' : '') + whole(n);
  return table('table', ['Key', 'Rows', 'Late rows', 'Results', ...undrawn.map(column => `${column.name} (last result)`)], leaders.map(leader => [
    named(leader.name, leader.tone),
    ...[leader.rows, leader.late, leader.results].map(n => atLeast(leader, n)),
    ...undrawn.map(column => leader.lastValues[column.index] ?? 'none'),
  ]));
}

function showResults() {
  const section = byId('results');
  if (reasons.length === 0) return add(section, note(`No window fired${inThisPart}.`));
  const { followed, forgot } = data.leaders;
  const drawn = columns.filter(column => column.hasNumbers);
  const undrawn = columns.filter(column => !column.hasNumbers && column.points.length > 0);
  const repeats = run.hasBounds && reasons.some(reason => reason.timing !== 'ON_TIME');
  add(section, note(
    run.keyed && (forgot || followed > leaders.length) &&
      `The ${count(leaders.length, 'key')} with the most rows, of ${forgot ? 'too many to count' : whole(followed)}` +
      (run.ranks ? ', among those that --top kept.' : '.'),
    repeats && run.aligned && (run.purges ? 'Each firing is a point, since --purge empties the window.' : 'A window that fired more than once shows its last result.'),
    repeats && !run.aligned && 'A window that grew after a firing has a line for each extent that it fired with.',
    columns[0].points.length === 0 && 'None of these keys has a result to show.',
    run.aggregates > columns.length && `These are the first ${columns.length} of ${whole(run.aggregates)} aggregates.`));
  if (drawn.length > 0 && hasOneWindow) add(section, element('div.charts', drawn.map(barsOf)));
  else if (drawn.length > 0) addLineCharts(section, drawn);
  add(section, note(
    leaders.some(leader => leader.lines.some(line => line.thinned)) &&
      'Sampled: long lines have only the lowest and the highest result of each short stretch. Zooming brings no more.',
    leaders.some(leader => leader.missed > 0) &&
      'There were too many keys to follow all. One whose counts say “at least” may lack its first rows and results, and another key may have more rows.',
    undrawn.length > 0 && `No numbers to draw for ${undrawn.map(column => column.name).join(', ')}: the results of these keys are mostly text, or missing.`,
  ), leadersTable(undrawn));
}

showResults();

// The run's data, with names for the cells that the page holds as bare arrays.

const data = JSON.parse(document.getElementById('data').textContent);
const { run, totals } = data;

const inThisPart = data.resumedAfter === null ? '' : ' in this part';

const keyAt = index => data.labels[index] ?? '(no room for its name)';

const rows = data.arrivals.rows.map(([number, time, lag, watermark, key, late]) =>
  ({ number, time, lag, watermark, key, late: late === 1 }));

const firings = data.firings.list.map(([row, start, end, timing, cause, watermark, key, resultsBefore, results]) =>
  ({ row, start, end, timing, cause, watermark, key, resultsBefore, results }));

const reasons = data.firings.reasons.map(([cause, timing, results]) => ({ cause, timing, results }));

const leaders = data.leaders.keys.map((leader, rank) => ({
  ...leader,
  name: run.keyed ? keyAt(leader.label) : 'All rows',
  tone: 'key' + rank,
  lines: leader.lines.map(({ thinned, points }) =>
    ({ thinned, points: points.map(([x, start, value, timing]) => ({ x, start, value, timing })) })),
}));

const bins = (data.disorder?.bins ?? []).map(([upTo, kept, late], i, all) =>
  ({ above: all[i - 1]?.[0], upTo, kept, late }));

const sum = numbers => numbers.reduce((a, b) => a + b, 0);

/** The least and the greatest. */
const extent = numbers => numbers.reduce(([a, b], n) => [Math.min(a, n), Math.max(b, n)], [Infinity, -Infinity]);

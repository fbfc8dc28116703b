// The run's data, with names for the cells that the page holds as bare arrays.

const sum = numbers => numbers.reduce((a, b) => a + b, 0);

/** The least and the greatest. */
const extent = numbers => numbers.reduce(([a, b], n) => [Math.min(a, n), Math.max(b, n)], [Infinity, -Infinity]);

const keyName = label => run.keyed ? data.labels[label] ?? '(no room for its name)' : 'All rows';

const rows = data.arrivals.rows.map(([number, time, lag, watermark, label, late]) =>
  ({ kind: 'row', number, time, lag, watermark, label, late: late === 1 }));

/** A firing's `place` is its position among the rows. What the end of the input fired stands after the last row. */
const firings = data.firings.list.map(([row, start, end, timing, cause, watermark, label, resultsBefore, results, inSample]) => ({
  kind: 'firing', row, start, end, timing, cause, watermark, label, resultsBefore, results,
  inSample: inSample === 1,
  place: cause === 'END' ? data.lastRow + 1 : row,
}));

const reasons = data.firings.reasons.map(([cause, timing, results]) => ({ cause, timing, results }));
const resultsWritten = sum(reasons.map(reason => reason.results));

const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
const numberIn = text => NUMBER.test(text) && Number.isFinite(+text) ? +text : null;

/** The start of a window. Cumulative windows share theirs, so each has the start of its last step instead. */
function ownStartOf(firing) {
  const step = run.cumulativeStep;
  if (step === null) return firing.start;
  const lastStep = (start, end) => start + Math.floor((end - 1 - start) / step) * step;
  // Long steps of a calendar period follow the local clocks.
  return firing.ownStart ??= run.calendar && step > HOUR
    ? fromWall(lastStep(toWall(firing.start), toWall(firing.end))) : lastStep(firing.start, firing.end);
}

/** A window is drawn at its start, so that a day stands over its own date. A session or a trailing window is drawn at its end. */
function positionOf(firing, number) {
  if (!run.hasBounds) return number;
  if (run.trailing) return firing.end - 1;
  return run.aligned ? ownStartOf(firing) : firing.end;
}

/** The busiest key comes first. A key's `points` are the results that no later firing has replaced, from left to right. */
const keys = (() => {
  const firingAfter = new Map(firings.map(firing => [firing.resultsBefore, firing]));
  return data.keys.list.map(([label, rowCount, missed, lateCount, resultCount, thinned, list], rank) => {
    const key = { label, name: keyName(label), rank, rowCount, missed, lateCount, resultCount, thinned: thinned === 1 };
    key.results = list.map(([resultsBefore, number, ...texts]) => {
      const firing = firingAfter.get(resultsBefore);
      return { kind: 'result', key, label, firing, number, texts, values: texts.map(numberIn), x: positionOf(firing, number) };
    });
    const current = run.laterReplaces ? new Map(key.results.map(result => [result.firing.end, result])).values() : key.results;
    key.points = [...current].sort((a, b) => a.x - b.x);
    return key;
  });
})();

/** In the order of their firings. */
const results = keys.flatMap(key => key.results).sort((a, b) => a.firing.resultsBefore - b.firing.resultsBefore);

const columns = data.keys.columns.map(({ name, mostlyText }, index) =>
  ({ name, index, hasNumbers: !mostlyText && results.some(result => result.values[index] !== null) }));

const bins = (data.disorder?.bins ?? []).map(([upTo, kept, late], i, all) =>
  ({ above: all[i - 1]?.[0], upTo, kept, late }));

/** The times of most rows, with a margin of so many times their extent on each side. */
function timesOfMostRows(extents) {
  const times = rows.map(row => row.time).sort((a, b) => a - b);
  if (times.length < 4) return [-Infinity, Infinity];
  const skipped = Math.ceil(times.length / 20);
  const [low, high] = [times[skipped], times.at(-1 - skipped)];
  const margin = extents * Math.max(high - low, HOUR);
  return [low - margin, high + margin];
}

/** One row that is centuries away must not squash the others into a line. */
const usualTimes = timesOfMostRows(20);

const isFarTime = (start, end = start) => end < usualTimes[0] || start > usualTimes[1];

/** Null for a row. */
const firingOf = item => item?.kind === 'firing' ? item : item?.firing ?? null;

/** Whether a row, a firing or a result lies far from the usual times. */
const isFar = item => item.kind === 'row' ? isFarTime(item.time) : run.hasBounds && isFarTime(firingOf(item).start, firingOf(item).end);

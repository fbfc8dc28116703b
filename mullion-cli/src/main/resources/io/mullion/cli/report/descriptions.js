// Rows, firings and results in words, for tooltips, panels and tables.

/** What set a firing off, and maybe a sentence that explains it. */
function reasonOf({ cause, timing }) {
  if (cause === 'END') {
    if (run.sorts) {
      return [`The input ended, and then ${timing === 'EARLY' ? 'its sorted rows set off the trigger' : 'time passed the window’s end'}`,
        'Without --out-of-order, all rows are sorted by time before any of them reaches a window.'];
    }
    return ['The input ended', run.waits && run.hasBounds && 'Without --out-of-order, all windows wait for the end of the input.'];
  }
  if (cause === 'CLOCK') {
    return [timing === 'ON_TIME' ? 'The clock reached the window’s end' : 'A row or the clock set off the trigger'];
  }
  if (cause === 'ROW') {
    if (timing === 'LATE') return ['A row came after the window’s end', `--lateness keeps a window open for ${duration(run.lateness)} after its end.`];
    return [run.hasBounds ? 'A row set off the trigger before the window’s end' : 'A row filled the window, or set off its trigger'];
  }
  const rule = `The watermark ${run.outOfOrder > 0 ? `stays ${duration(run.outOfOrder)} behind` : 'follows'} the newest row` +
    `${run.partitioned ? ' of the slowest partition' : ''}${run.idles ? ', and moves on with the clock when no row comes' : ''}.`;
  if (run.trailing) return ['The watermark reached the row', rule];
  if (!run.hasBounds) return ['The watermark reached a trigger’s time, or a key expired', rule];
  if (timing === 'EARLY') return ['The watermark set off the trigger before the window’s end', rule];
  return [run.ranks && run.lateness > 0 || timing === 'LATE'
    ? 'The watermark passed the window’s end and its lateness' : 'The watermark reached the window’s end', rule];
}

const toneOfFiring = ({ cause, timing }) => cause === 'END' ? 'other' : { ON_TIME: 'window', EARLY: 'early', LATE: 'again' }[timing];

/** A trailing window ends at its own row, whose time it includes. */
const windowOf = firing => firing.windowText ??= timeRange(firing.start, run.trailing ? firing.end - 1 : firing.end);

const watermarkOf = firing => firing.cause !== 'END' && firing.watermark !== null && (firing.watermarkText ??= moment(firing.watermark));

/** All digits of the output, with commas between the thousands. */
function exactValue(result, column) {
  const text = result.texts[column.index] ?? 'none';
  return column.hasNumbers && NUMBER.test(text) ? text.replace(/\d+/, digits => digits.replace(/\B(?=(\d{3})+$)/g, ',')) : text;
}

const whyItFired = firing => [
  `${reasonOf(firing)[0]}.`,
  firing.cause !== 'END' && `After row: ${whole(firing.row)}`,
  watermarkOf(firing) && `Watermark: ${watermarkOf(firing)}`,
];

function describeRow(row) {
  const wasPassed = row.watermark !== null && row.time <= row.watermark;
  return [
    `Row ${whole(row.number)}${row.late ? ': late' : ''}`,
    run.keyed && `Key: ${keyName(row.label)}`,
    `Time: ${moment(row.time)}`,
    row.lag > 0 && `${duration(row.lag)} behind the newest row before it.`,
    row.watermark !== null && `Watermark: ${moment(row.watermark)}`,
    row.late && (run.trailing ? 'The watermark had already reached its time.' : 'All its windows had closed.'),
    !row.late && wasPassed && 'The watermark had passed its time, but the row was not late.',
  ];
}

const describeFiring = firing => [
  run.hasBounds ? `Window ${windowOf(firing)}` : 'Firing',
  ...whyItFired(firing),
  count(firing.results, 'result') + (run.keyed ? `${firing.results > 1 ? ', the first' : ','} for ${keyName(firing.label)}` : ''),
];

const describeResult = (result, shown = columns) => [
  result.key.name,
  ...shown.map(column => `${column.name}: ${exactValue(result, column)}`),
  run.hasBounds ? `Window ${windowOf(result.firing)}` : `Result number ${whole(result.number)}`,
  ...whyItFired(result.firing),
];

/** A list of lines, of which the first is a title. */
const describe = item => ({ row: describeRow, firing: describeFiring, result: describeResult })[item.kind](item).filter(Boolean);

function describePeriod([from, to]) {
  if (!periodsAreTimes) {
    if (from > data.lastRow) return 'The end of the input';
    return `Rows ${whole(from)} to ${to > data.lastRow + 1 ? 'the end' : whole(to - 1)}`;
  }
  const unit = to - from > MINUTE ? SECOND : 1;
  return timeRange(Math.floor(from / unit) * unit, Math.ceil(to / unit) * unit);
}

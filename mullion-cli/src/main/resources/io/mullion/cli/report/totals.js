// The exact counts: the heading, where the rows went, and why windows fired.

function showHeading() {
  const more = run.inputCount - 3;
  const title = run.inputs.slice(0, 3).join(', ') + (more > 0 ? ` and ${whole(more)} more` : '');
  document.title = `${title} · Mullion report`;
  add(byId('inputs'), title);
  add(byId('flags'), run.flags.map(flag => element('code', flag)));
  add(byId('notices'),
    data.resumedAfter !== null && notice(
      `This run resumed from a checkpoint, after ${count(data.resumedAfter, 'row')}. The totals of rows are for the whole run. ` +
      'The rest of the page covers only what happened since the run resumed.' +
      (run.sorts ? ' The timeline has all rows, because they were all read again.' : '')),
    run.endless && notice('A signal ended this run. Windows that were still open have not fired.'));
  add(byId('summary'), element('pre', totals.summary.join('\n')));
}

/** A total, and the parts that add up to it. */
function breakdown(total, caption, parts) {
  const piece = part => {
    const made = toned(element('span'), part.tone);
    made.style.flexGrow = part.count;
    return made;
  };
  return [
    element('p.figure', element('strong', whole(total)), ' ', caption),
    total > 0 && element('div.stack', parts.filter(part => part.count > 0).map(piece)),
    total > 0 && table('table.parts', null, parts.map(part => [
      [swatch(part.tone), part.name, part.count > 0 && part.detail && element('small', prose(part.detail))],
      whole(part.count),
      percent(part.count, total),
    ])),
  ];
}

/** If one time far from the others is what made the worst row late, a larger --out-of-order is seldom the cure. */
function wrongTimeAdvice() {
  const [low, high] = timesOfMostRows(1);
  const behindWatermark = row => row.watermark - row.time;
  const [worst] = rows.filter(row => row.late && row.watermark !== null).sort((a, b) => behindWatermark(b) - behindWatermark(a));
  const advice = (row, cure) => `Row ${whole(row.number)} has the time ${moment(row.time)}, which is far from most others. ${cure}` +
    (data.lateCure === null ? '' : ` Only if the time is right, run with ${data.lateCure}.`);
  if (worst?.watermark > high) {
    return advice(rows.find(row => row.time > worst.watermark) ?? rows.find(row => row.time > high) ?? worst,
      'The watermark followed that time, and so later rows were late. Mend the row, or keep the watermark from such times with --max-jump.');
  }
  return worst?.time < low && advice(worst, 'Mend the row, or leave it out with --where, and then see whether other rows are late.');
}

function lateAdvice() {
  if (data.lateCure === null) return 'A larger --out-of-order keeps such rows, and “mullion explain” finds the value.';
  return `Run with ${data.lateCure} to keep ${data.resumedAfter === null ? 'all these rows' : 'the rows that were late since the run resumed'}. ` +
    'Results then come later.';
}

function showRowTotals() {
  const fates = [
    ['windowed', 'kept', run.endless ? 'In windows that fired or are still open' : 'In windows that fired',
      [run.evicts && 'This includes rows that --evict removed.', run.ranks && 'This includes keys that --top left out.']
        .filter(Boolean).join(' ')],
    ['late', 'late', 'Late, and in no result', wrongTimeAdvice() || lateAdvice()],
    ['unfinished', 'unfinished', 'Left in unfinished windows',
      'These rows were still waiting for a window to fire when it or the input ended.' + (run.canFlush ? ' --flush fires such windows.' : '')],
    ['between', 'behind', 'Between windows', 'The windows slide by more than their size, which leaves gaps.'],
    ['filtered', 'other', `Left out by ${run.filters}`],
    ['setAside', 'again', 'Set aside as bad', 'These rows are in the file that --bad-rows names.'],
    ['tombstones', 'early', 'Tombstones', 'These are Kafka records without a value.'],
  ].map(([id, tone, name, detail]) => ({ id, tone, name, detail, count: totals.fates[id] }));
  const shown = fates.filter(fate => fate.count > 0 || fate.id === 'windowed' || fate.id === 'late');
  add(byId('accounting'), breakdown(totals.read, totals.read === 1 ? 'row read' : 'rows read', shown));
  // These rows are among those in windows, so they are no share of the bar.
  if (totals.partlyLate > 0) {
    add(byId('accounting'), element('p.partly-late', element('strong', 'WARNING: '),
      prose(`${whole(totals.partlyLate)} of these rows came too late for some windows, whose results are incomplete.`
        + ` ${totals.partlyLateCure} would have put them into all their windows.`)));
  }
}

function showReasonTotals() {
  const parts = new Map();
  for (const reason of reasons) {
    const [name, detail] = reasonOf(reason);
    parts.set(name, { name, detail, tone: toneOfFiring(reason), count: (parts.get(name)?.count ?? 0) + reason.results });
  }
  const total = resultsWritten;
  const caption = (total === 1 ? 'result' : 'results') + (total < totals.results ? `${sinceResume}, of ${whole(totals.results)} in all` : '');
  add(byId('reasons'), breakdown(total, caption, [...parts.values()].sort((a, b) => b.count - a.count)));
}

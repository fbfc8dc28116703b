// The exact counts: the heading, where the rows went, and why windows fired.

const TIMING_TONES = { ON_TIME: 'window', EARLY: 'early', LATE: 'again' };

function showHeading() {
  const more = run.inputCount - 3;
  const title = run.inputs.slice(0, 3).join(', ') + (more > 0 ? ` and ${whole(more)} more` : '');
  document.title = `${title} · Mullion report`;
  add(byId('inputs'), title);
  add(byId('flags'), run.flags.map(flag => element('code', flag)));
  add(byId('notices'),
    data.resumedAfter !== null && notice(
      `This run resumed from a checkpoint, after ${count(data.resumedAfter, 'row')}. The account of rows is for the whole run. ` +
      'The charts and the reasons for firing cover only this part' +
      (run.sorts ? ', but for the rows themselves, which were all read again.' : '.')),
    run.endless && notice( 'A signal ended this run. Windows that were still open have not fired.'));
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

function showAccounting() {
  const fates = [
    ['windowed', 'kept', run.endless ? 'In windows that fired or are still open' : 'In windows that fired',
      [run.evicts && 'This includes rows that --evict removed.', run.ranks && 'This includes keys that --top left out.']
        .filter(Boolean).join(' ')],
    ['late', 'late', 'Late, and in no result', `Raise --out-of-order${run.trailing ? '' : ' or --lateness'} to keep such rows.`],
    ['unfinished', 'unfinished', 'Left in unfinished windows',
      'Their earliest window never fired with them.' + (run.canFlush ? ' --flush fires it.' : '')],
    ['between', 'behind', 'Between windows', 'The slide is longer than the size.'],
    ['filtered', 'other', `Left out by ${run.filters}`],
    ['setAside', 'again', 'Set aside as bad', 'They are in the file of --bad-rows.'],
    ['tombstones', 'early', 'Tombstones', 'Records without a value.'],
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

/** What set a firing off, and more on that. */
function reasonOf({ cause, timing }) {
  if (cause === 'END') {
    if (run.sorts) {
      return [`The input ended, and then ${timing === 'EARLY' ? 'its sorted rows set off the trigger' : 'time passed the window’s end'}`,
        'Without --out-of-order, rows are sorted by time before any reaches a window.'];
    }
    return ['The input ended', run.waits && run.hasBounds && 'Without --out-of-order, all windows wait for that.'];
  }
  if (cause === 'CLOCK') {
    return [timing === 'ON_TIME' ? 'The clock reached the window’s end' : 'A row or the clock set off the trigger'];
  }
  if (cause === 'ROW') {
    if (timing === 'LATE') return ['A row came after the window’s end', `--lateness keeps a window for ${duration(run.lateness)} more.`];
    return [run.hasBounds ? 'A row set off the trigger before the window’s end' : 'A row filled the window, or set off its trigger'];
  }
  const trails = `It ${run.outOfOrder > 0 ? `is ${duration(run.outOfOrder)} behind` : 'follows'} the newest row` +
    `${run.partitioned ? ' of the slowest partition' : ''}${run.idles ? ', and runs on with the clock when no row comes' : ''}.`;
  if (run.trailing) return ['The watermark reached the row', trails];
  if (!run.hasBounds) return ['The watermark passed a tick or an expiry', trails];
  if (timing === 'EARLY') return ['The watermark set off the trigger before the window’s end', trails];
  return [run.ranks && run.lateness > 0 || timing === 'LATE'
    ? 'The watermark passed the window’s end and its lateness' : 'The watermark reached the window’s end', trails];
}

const toneOf = ({ cause, timing }) => cause === 'END' ? 'other' : TIMING_TONES[timing];

function showReasons() {
  const parts = new Map();
  for (const reason of reasons) {
    const [name, detail] = reasonOf(reason);
    parts.set(name, { name, detail, tone: toneOf(reason), count: (parts.get(name)?.count ?? 0) + reason.results });
  }
  const total = sum(reasons.map(reason => reason.results));
  const caption = (total === 1 ? 'result' : 'results') + (total < totals.results ? ` in this part, of ${whole(totals.results)}` : '');
  add(byId('reasons'), breakdown(total, caption, [...parts.values()].sort((a, b) => b.count - a.count)));
}

showHeading();
showAccounting();
showReasons();

// The table of results and firings, and the table of keys.

let resultTable = null;

function showResultTable() {
  const section = byId('table');
  if (results.length === 0) return section.remove();
  const hasTiming = run.hasBounds && reasons.some(reason => reason.timing !== 'ON_TIME');
  const hasRow = reasons.some(reason => reason.cause !== 'END');
  const idOf = result => `${result.key.rank} ${result.number}`;
  // A field has a heading, a text for the filter to search, and maybe a cell that is more than that text.
  const fields = [
    run.keyed && ['Key', result => result.key.name, result => keyButton(result.key, result.number)],
    run.hasBounds
      ? ['Window', result => windowOf(result.firing), (result, text) => unbrokenTimes(text)]
      : ['Number', result => whole(result.number)],
    ...columns.map(column => [column.name, result => exactValue(result, column), (result, text) => element(column.hasNumbers ? 'span.number' : 'span', text)]),
    hasTiming && ['Timing', result => ({ ON_TIME: 'on time', EARLY: 'early', LATE: 'late' })[result.firing.timing]],
    ['Why it fired', result => reasonOf(result.firing)[0],
      (result, text) => withFocusId(button('button.link.why', text, () => showOnTimeline(result)), `why ${idOf(result)}`)],
    hasRow && ['After row', ({ firing }) => firing.cause === 'END' ? '' : whole(firing.row), (result, text) => element('span.number', text)],
    hasRow && hasWatermark && ['Watermark', result => watermarkOf(result.firing) || '', (result, text) => unbrokenTimes(text)],
  ].filter(Boolean);
  add(section, note('Each line is one result, with the firing that wrote it. Click a reason to see that firing on the timeline.',
    run.hasBounds && `Times are in ${zoneName}.`,
    results.length < resultsWritten && `The page has room for ${whole(results.length)} of the ${whole(resultsWritten)} results. The run’s output has them all.`));
  add(section, followingSelection(element('div.hidden-results'), hiddenResultsNotice));
  resultTable = new PagedTable(section, {
    kind: 'table.stacked',
    noun: 'result',
    placeholder: 'A key, time, value or reason',
    pageSize: 12,
    headings: fields.map(([heading]) => heading),
    items: () => results.filter(isSelected),
    // The plain texts let a value be found as the output has it, without commas.
    textOf: result => result.searchText ??= [...fields.map(([, textOf]) => textOf(result)), ...result.texts].join(' '),
    cells: result => fields.map(([, textOf, cellOf]) => cellOf?.(result, textOf(result)) ?? textOf(result)),
    isMarked: belongsToPicked,
  });
  onSelection(() => resultTable.follow());
}

function hiddenResultsNotice() {
  const hidden = results.length - results.filter(isSelected).length;
  return hidden > 0 && add(notice(`The selection hides ${whole(hidden)} of the ${count(results.length, 'result')}. `),
    button('button.link', 'Show all results.', () => select(EVERYTHING)));
}

/** Null if the table has a result for the picked row or firing. */
function whyNotInTable(picked) {
  if (results.some(belongsToPicked)) return null;
  const missing = picked.kind === 'firing' ? 'of this firing' : run.hasBounds ? 'for this row’s key and time' : 'that this row set off';
  return `The page has no result ${missing}.` +
    (results.length < resultsWritten ? ' It has room for only some results, and the run’s output has them all.' : '');
}

/** Leads from the picked row or firing to its lines in the table. */
function showInTable() {
  if (!results.filter(isSelected).some(belongsToPicked)) select(EVERYTHING);
  resultTable.filter.value = '';
  resultTable.turnTo(belongsToPicked);
  const target = resultTable.body.querySelector('.marked .why');
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: 'center' });
}

function compareBox(key) {
  const box = Object.assign(element('input'), { type: 'checkbox', checked: selection.keys.includes(key), ariaLabel: `Compare ${key.name}` });
  box.addEventListener('change', () => toggleKey(key));
  return withFocusId(box, `compare ${key.rank}`);
}

function showKeyTable() {
  const section = byId('keys');
  if (!run.keyed || keys.length === 0) return section.remove();
  const { tracked, forgot, forgotResults } = data.keys;
  const atLeast = (isPartial, n) => element('span.number', (isPartial ? 'at least ' : '') + whole(n));
  add(section, note(
    (forgot || tracked > keys.length) && `The page lists ${count(keys.length, 'key')}, of ${forgot ? 'too many to count' : whole(tracked)}.`,
    run.selectsResults ? 'The keys that have results come first, and among them those with the most rows.' : 'The keys with the most rows come first.',
    keys.length > 1 && 'Click a name to see that key alone, or tick several keys to compare them.',
    keys.some(key => key.missed > 0) &&
      `A key whose counts say “at least” may lack its first rows${forgotResults ? ' and results' : ''}, and a key that is not listed may have more rows.`));
  const keyTable = new PagedTable(section, {
    kind: 'table',
    noun: 'key',
    placeholder: 'Part of a name',
    pageSize: 8,
    headings: ['Key', 'Rows', 'Late rows', 'Results'],
    items: () => keys,
    textOf: key => key.name,
    cells: key => [element('span.choice', keys.length > 1 && compareBox(key), keyButton(key)),
      atLeast(key.missed > 0, key.rowCount), atLeast(key.missed > 0, key.lateCount), atLeast(key.missed > 0 && forgotResults, key.resultCount)],
    isMarked: key => selection.keys.includes(key),
  });
  onSelection(() => keyTable.update());
}

// How far the rows were behind, in bins that widen.

/** A share that is estimated from so many rows is seldom wrong by more than ten percentage points. */
const LEAST_SAMPLE = 100;

/** For how many rows of the run a row of the page stands, at most. */
const rowWeight = Math.max(data.arrivals.kept.oneIn, data.arrivals.late.oneIn);

const rowsIn = some => sum(some.map(bin => bin.kept + bin.late));

/** The run's own counts are exact. Those of a selection come from the page's rows, which may be a sample. Null if that is too small. */
function selectedBins() {
  if (!isNarrowed()) return bins;
  const counted = bins.map(bin => ({ ...bin, kept: 0, late: 0 }));
  for (const row of rows.filter(isSelected)) {
    const i = bins.findIndex(bin => row.lag <= bin.upTo);
    const part = row.late ? 'late' : 'kept';
    counted[i][part] = Math.min(bins[i][part], counted[i][part] + data.arrivals[part].oneIn);
  }
  return rowWeight > 1 && rowsIn(counted) < LEAST_SAMPLE * rowWeight ? null : counted;
}

function disorderSummary(counted) {
  if (!counted) {
    return note(`The page has a sample of the rows, with ${whole(rows.filter(isSelected).length)} in the selection.`,
      'That is too few to estimate their disorder. Choose more keys or a longer time, or run again with --where for these rows alone.');
  }
  const [all, behind] = [rowsIn(counted), rowsIn(counted.slice(1))];
  const isEstimate = isNarrowed() && rowWeight > 1;
  return note(
    `${isNarrowed() ? 'In the selection, ' : ''}${whole(behind)} of ${count(all, 'row')} (${percent(behind, all)}) came after a newer row` +
      (isNarrowed() ? '.' : `, by at most ${duration(data.disorder.largest)}.`),
    hasWatermark && `${count(rowsIn(counted.filter(bin => bin.upTo > run.outOfOrder)), 'row')} exceeded --out-of-order.` +
      (run.trailing ? '' : ' Such a row still counts if one of its windows is open.'),
    isEstimate && 'These counts are estimates from a sample of the rows.');
}

function showDisorder() {
  const section = byId('disorder');
  if (!data.disorder) return add(section, note(run.byClock ? 'In processing time, no row is out of order.' : 'The rows have no time, so none is out of order.'));
  if (data.disorder.largest === 0) return add(section, note(rowsIn(bins) === 0 ? `No row reached the windows${sinceResume}.` : 'Every row came in the order of time.'));

  // The first bin has the rows that were in order.
  const first = bins.findIndex((bin, i) => i > 0 && rowsIn([bin]) > 0);
  const bounds = [bins[first].above, ...bins.slice(first).map(bin => bin.upTo)];
  const allowed = hasWatermark ? bounds.indexOf(run.outOfOrder) : -1;
  let counted = bins;
  let shown = bins.slice(first);
  onSelection(() => {
    counted = selectedBins();
    shown = counted?.slice(first) ?? [];
  });
  const describeBin = bin => {
    const further = rowsIn(shown.slice(shown.indexOf(bin) + 1));
    return [
      `Over ${duration(bin.above)}, up to ${duration(bin.upTo)} behind`,
      count(rowsIn([bin]), 'row') + (bin.late > 0 ? `, of which ${whole(bin.late)} late` : ''),
      `${count(further, 'row')} (${percent(further, rowsIn(counted))}) further behind`,
    ];
  };
  const group = new ChartGroup({
    title: 'Behind the newest row before it (the bins widen to the right)',
    ticks: (min, max, room) => multiples(Math.ceil((max - min) / room), Math.max(0, min), Math.min(bounds.length - 1, max))
      .map(i => [i, duration(bounds[i])]),
    room: 56,
    least: 2,
    range: () => [-0.1, bounds.length - 0.9],
  }, [
    shown.some(bin => bin.kept > 0) && { id: 'kept', name: 'Not late', tone: 'behind', shape: 'bar' },
    shown.some(bin => bin.late > 0) && { id: 'late', name: 'Late', tone: 'late', shape: 'bar' },
    allowed >= 0 && { id: 'allowed', name: '--out-of-order', tone: 'watermark', shape: 'dashes' },
  ]);
  const part = (bin, id) => group.shows(id) ? bin[id] : 0;
  const top = bin => part(bin, 'kept') + part(bin, 'late');
  add(section, followingSelection(element('div'), () => disorderSummary(counted)));
  group.addToolbar(section);
  group.addChart(section, {
    height: 230,
    y: {
      title: 'Rows',
      ticks: countTicks,
      range: (from, to) => [0, 1.25 * Math.max(1, ...shown.filter((bin, i) => i + 1 > from && i < to).map(top))],
    },
    layers: () => [{ items: shown, columns: true, place: bin => [shown.indexOf(bin) + 0.5, top(bin)], describe: describeBin }],
    draw(painter) {
      const bars = (id, bottom) => shown.flatMap((bin, i) => part(bin, id) > 0 ? [[i + 0.06, bottom(bin), i + 0.94, bottom(bin) + bin[id]]] : []);
      painter.boxes(bars('kept', () => 0), 'behind');
      painter.boxes(bars('late', bin => part(bin, 'kept')), 'late');
      if (allowed >= 0 && group.shows('allowed')) {
        painter.line([[allowed, 0], [allowed, painter.plot.scales.y.max]], 'watermark', { width: 1, dashed: true });
      }
      const longestLabel = Math.max(...shown.map(bin => Math.max(whole(bin.kept).length + 1, bin.late && whole(bin.late).length + 5)));
      if (painter.x(1) - painter.x(0) <= 6 * longestLabel) return;
      shown.forEach((bin, i) => {
        const [kept, late] = [part(bin, 'kept'), part(bin, 'late')];
        if (kept > 0) painter.label(whole(kept), [i + 0.5, top(bin)], 'soft');
        if (late > 0) painter.label(`${whole(late)} late`, [i + 0.5, top(bin)], 'late', kept > 0 ? 1 : 0);
      });
    },
  });
}

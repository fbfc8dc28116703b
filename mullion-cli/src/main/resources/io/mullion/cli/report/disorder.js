// How far the rows were behind: all of them, in bins that widen.

function showDisorder() {
  const section = byId('disorder');
  if (!data.disorder) return add(section, note(run.byClock ? 'In processing time, rows are in order as they come.' : 'The rows have no time, so none is out of order.'));
  const rowsOf = some => sum(some.map(bin => bin.kept + bin.late));
  const all = rowsOf(bins);
  if (data.disorder.largest === 0) return add(section, note(all === 0 ? `No row reached the windows${inThisPart}.` : 'Every row came in the order of time.'));

  const shown = bins.slice(bins.findIndex((bin, i) => i > 0 && rowsOf([bin]) > 0));
  const behind = rowsOf(shown);
  const bounds = [shown[0].above, ...shown.map(bin => bin.upTo)];
  const allowed = hasWatermark ? bounds.indexOf(run.outOfOrder) : -1;
  const tip = (bin, i) => [
    `Over ${duration(bin.above)}, up to ${duration(bin.upTo)} behind`,
    count(rowsOf([bin]), 'row') + (bin.late > 0 ? `, of which ${whole(bin.late)} late` : ''),
    `${count(rowsOf(shown.slice(i + 1)), 'row')} (${percent(rowsOf(shown.slice(i + 1)), all)}) further behind`,
  ];
  const charts = new Charts({
    title: 'Behind the newest row before it (the bins widen)',
    ticks: (min, max, room) => multiples(Math.ceil((max - min) / room), Math.max(0, min), Math.min(shown.length, max))
      .map(i => [i, duration(bounds[i])]),
    room: 56,
    least: 2,
    range: () => [-0.1, shown.length + 0.1],
  }, [
    shown.some(bin => bin.kept > 0) && { id: 'kept', name: 'Not late', tone: 'behind', shape: 'bar' },
    shown.some(bin => bin.late > 0) && { id: 'late', name: 'Late', tone: 'late', shape: 'bar' },
    allowed >= 0 && { id: 'allowed', name: '--out-of-order', tone: 'watermark', shape: 'dashes' },
  ]);
  const part = (bin, id) => charts.shows(id) ? bin[id] : 0;
  const top = bin => part(bin, 'kept') + part(bin, 'late');
  add(section, note(
    `${whole(behind)} of ${count(all, 'row')} (${percent(behind, all)}) came after a newer one, by at most ${duration(data.disorder.largest)}.`,
    hasWatermark && `${count(rowsOf(shown.filter(bin => bin.upTo > run.outOfOrder)), 'row')} exceeded --out-of-order.` +
      (run.trailing ? '' : ' Such a row still counts if one of its windows is open.'),
  ), charts.toolbar());
  charts.add(section, {
    height: 250,
    y: {
      title: 'Rows',
      ticks: countTicks,
      range: (from, to) => [0, 1.25 * Math.max(1, ...shown.filter((bin, i) => i + 1 > from && i < to).map(top))],
    },
    draw(pen) {
      const bars = (id, bottom) => shown.flatMap((bin, i) => part(bin, id) > 0 ? [[i + 0.06, bottom(bin), i + 0.94, bottom(bin) + bin[id]]] : []);
      pen.boxes(bars('kept', () => 0), 'behind');
      pen.boxes(bars('late', bin => part(bin, 'kept')), 'late');
      if (allowed >= 0 && charts.shows('allowed')) {
        pen.line([[allowed, 0], [allowed, pen.plot.scales.y.max]], 'watermark', { width: 1, dashed: true });
      }
      const labelled = pen.x(1) - pen.x(0) > 6 * Math.max(...shown.map(bin => Math.max(whole(bin.kept).length + 1, bin.late && whole(bin.late).length + 5)));
      shown.forEach((bin, i) => {
        const [kept, late] = [part(bin, 'kept'), part(bin, 'late')];
        if (labelled && kept > 0) pen.label(whole(kept), [i + 0.5, top(bin)], 'soft');
        if (labelled && late > 0) pen.label(`${whole(late)} late`, [i + 0.5, top(bin)], 'late', kept > 0 ? 1 : 0);
        pen.column(i, i + 1, () => tip(bin, i));
      });
    },
  });
}

showDisorder();

// Reads the page's data, and says what kind of run it was.

const data = JSON.parse(document.getElementById('data').textContent);
const { run, totals } = data;

const hasWatermark = run.outOfOrder !== null && !run.byClock;
const sinceResume = data.resumedAfter === null ? '' : ' since the run resumed';

/** Whether results have a place in time. Otherwise they have only a place among the rows as those arrived. */
const periodsAreTimes = run.hasBounds || run.sorts;

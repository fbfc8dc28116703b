package io.mullion.cli.report;

import io.mullion.table.row.Key;

/**
 * A row as it was read.
 *
 * @param number its place among the rows that reached the windows, from 1
 * @param lag how far it was behind the newest row before it
 * @param watermark the watermark when it arrived
 */
record Arrival(long number, long time, long lag, long watermark, Key key) {}

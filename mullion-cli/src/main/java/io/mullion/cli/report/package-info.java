/**
 * The page of {@code --report}. Each part of a run has a class that keeps a bounded account of it, and gives that as
 * maps and lists. The page's scripts, among the resources, put it into words and charts.
 */
@NullMarked
package io.mullion.cli.report;

import org.jspecify.annotations.NullMarked;

/**
 * The page of {@code --report}. {@link io.mullion.cli.report.Report} watches a run, and hands each row and result to
 * classes that keep a bounded account of them. Their accounts go into the page as JSON. The page's scripts, which are
 * among the resources, turn that into sentences, charts and tables that share one selection of keys and time.
 */
@NullMarked
package io.mullion.cli.report;

import org.jspecify.annotations.NullMarked;

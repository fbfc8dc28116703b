/** Where rows come from, how they move time, and how a run finds its place in them again. */
@NullMarked
package io.mullion.cli.source;

import org.jspecify.annotations.NullMarked;

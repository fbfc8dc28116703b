/** The host that is a Flink operator. Only {@code WindowsOperator} uses Flink's runtime. */
@NullMarked
package io.mullion.flink.internal;

import org.jspecify.annotations.NullMarked;

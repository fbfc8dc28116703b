/** A source and an exactly-once sink for Kafka topics. */
@NullMarked
package io.mullion.kafka;

import org.jspecify.annotations.NullMarked;

package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;

/** Expressions that a fuzzer chooses. The slow profile runs it in a JVM of its own. */
class ExpressionFuzz {
    @FuzzTest(maxDuration = "1m")
    void isRefusedWithItsPlaceOrComputedAlike(byte[] data) {
        AnyExpression.check(data == null ? "" : new String(data, UTF_8));
    }
}

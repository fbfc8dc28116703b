package io.mullion.table.value;

/** A time in a result, with its spelling in the run's zone. */
public record PrintedTime(long millis, String text) {
    @Override
    public String toString() {
        return text;
    }
}

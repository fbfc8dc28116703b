package io.mullion.internal.heap;

import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Host;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.util.TimeDomain;
import java.io.IOException;

/** Makes the elements that keys hold outside logs part of a total, as those in a {@link CountedLog} are. */
final class ElementCountingHost<S extends KeyState> implements Host<S, S> {
    private final Host<S, S> host;
    private final Algorithm<?, S> algorithm;
    private final CountedLog.Total total;

    ElementCountingHost(Host<S, S> host, Algorithm<?, S> algorithm, CountedLog.Total total) {
        this.host = host;
        this.algorithm = algorithm;
        this.total = total;
    }

    /** Counts a key that has been restored or changed. */
    void count(S state) {
        total.entries += algorithm.elementsOutsideLogs(state);
    }

    @Override
    public S beginChange(S state) throws IOException {
        total.entries -= algorithm.elementsOutsideLogs(state);
        return host.beginChange(state);
    }

    @Override
    public void keep(S state) throws IOException {
        count(state);
        host.keep(state);
    }

    @Override
    public void drop(S state) throws IOException {
        host.drop(state);
    }

    @Override
    public S find(Object key) throws IOException {
        return host.find(key);
    }

    @Override
    public long alarmTime(S state, TimeDomain domain) {
        return host.alarmTime(state, domain);
    }

    @Override
    public void setAlarm(S state, TimeDomain domain, long time) throws IOException {
        host.setAlarm(state, domain, time);
    }

    @Override
    public void cancelAlarm(S state, TimeDomain domain) throws IOException {
        host.cancelAlarm(state, domain);
    }
}

package io.mullion.kafka;

import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** Tells the user why a run is waiting, once for each cause, and when the wait is over. */
final class WaitNotice {
    private final TopicClients clients;
    private @Nullable String told;
    private boolean unanswered;

    WaitNotice(TopicClients clients) {
        this.clients = clients;
    }

    void noAnswer() {
        unanswered = true;
        tell(clients + " does not answer. Waiting for it.");
    }

    /** @param cause a clause, which a cure may follow as a sentence without its full stop */
    void because(String cause) {
        tell("Waiting for " + clients + ": " + cause + ".");
    }

    private void tell(String message) {
        if (!message.equals(told)) {
            told = message;
            clients.context.log(Level.WARNING, message);
        }
    }

    void endIfUnanswered() {
        if (unanswered) {
            end();
        }
    }

    void end() {
        if (told != null) {
            clients.context.log(
                    Level.INFO, unanswered ? clients + " answers again." : "The wait for " + clients + " is over.");
            told = null;
            unanswered = false;
        }
    }
}

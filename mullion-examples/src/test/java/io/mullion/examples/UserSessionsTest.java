package io.mullion.examples;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UserSessionsTest {
    @Test
    void printsVisitsAsTheyEndAndTheClickThatCameTooLate() {
        // The click of 11:00 takes the watermark to 10:40, past 09:37 and 10:10, and past the 10:00 of the help page.
        assertThat(Printed.by(UserSessions::main))
                .containsExactly(
                        "2024-03-04T09:05:00Z bob: 2 clicks in 2 minutes, from /offers to /kettles",
                        "2024-03-04T09:00:00Z ann: 3 clicks in 40 minutes, from /home to /checkout",
                        "Too late: Click[user=ann, page=/help, time=2024-03-04T09:30:00Z]",
                        "2024-03-04T11:00:00Z bob: 2 clicks in 4 minutes, from /home to /checkout");
    }
}

package io.mullion.examples;

import static io.mullion.testkit.Timeline.window;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.examples.ShoppingCarts.Action;
import io.mullion.examples.ShoppingCarts.Cart;
import io.mullion.examples.ShoppingCarts.Event;
import io.mullion.testkit.Timeline;
import io.mullion.windows.Timing;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShoppingCartsTest {
    private static final long GAP = 30 * 60_000;
    private static final Event CHECKOUT = new Event("ann", Action.CHECKOUT, "");

    @Test
    void printsThePlanTheWaitAndTheCarts() {
        List<String> lines = Printed.by(ShoppingCarts::main);
        assertThat(lines)
                .anyMatch(line -> line.contains("at a checkout, or when the session ends"))
                .anyMatch(line -> line.contains("items that were taken out again"));
        assertThat(lines.subList(lines.size() - 3, lines.size()))
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("ann ordered [mug]"),
                        // The job adds when the window expires.
                        line -> assertThat(line)
                                .startsWith("bob waits for a checkout until 09:35 (changes so far: 2);"),
                        line -> assertThat(line).isEqualTo("bob abandoned [teapot, tea]"));
    }

    @Test
    void aCheckoutFiresAtOnceAndStartsAnEmptyCart() {
        Timeline.of(ShoppingCarts::carts)
                .element(add("mug"), 0)
                .element(CHECKOUT, 10)
                .emits("ann", window(0, 10 + GAP), new Cart(true, List.of("mug")), Timing.EARLY)
                .element(add("tea"), 20)
                .watermark(18 + GAP)
                .watermark(19 + GAP)
                .emits("ann", window(0, 20 + GAP), new Cart(false, List.of("tea")), Timing.ON_TIME)
                .verify();
    }

    @Test
    void aCartThatWasOrderedIsNotAbandoned() {
        Timeline.of(ShoppingCarts::carts)
                .element(add("mug"), 0)
                .element(CHECKOUT, 0)
                .emits("ann", new Cart(true, List.of("mug")))
                .watermark(2 * GAP)
                .verify();
    }

    @Test
    void aRemovalCancelsOneEarlierAddition() {
        Timeline.of(ShoppingCarts::carts)
                .element(remove("tea"), 0)
                .element(add("mug"), 1)
                .element(add("mug"), 2)
                .element(add("mug"), 3)
                .element(remove("mug"), 4)
                .element(add("tea"), 5)
                .finish()
                .emits("ann", new Cart(false, List.of("mug", "mug", "tea")))
                .verify();
    }

    @Test
    void aCartThatWasEmptiedIsNotReported() {
        Timeline.of(ShoppingCarts::carts)
                .element(add("mug"), 0)
                .element(remove("mug"), 1)
                .watermark(2 * GAP)
                .verify();
    }

    private static Event add(String item) {
        return new Event("ann", Action.ADD, item);
    }

    private static Event remove(String item) {
        return new Event("ann", Action.REMOVE, item);
    }
}
